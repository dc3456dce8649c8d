"""What becomes of entries from elsewhere: counted at once, or held, or counted when their round opens."""

from collections.abc import Sequence
from dataclasses import replace

from bunco.rules.entries import Roll, Undo
from bunco.rules.errors import Illegal, Refused
from bunco.scorekeeper.changes import Row, counted_for
from bunco.scorekeeper.entering import make, rewrite, take_back
from bunco.scorekeeper.events import Event
from bunco.scorekeeper.history import History
from bunco.scorekeeper.holds import Hold, Why
from bunco.scorekeeper.scorers import ScoredBy
from bunco.scorekeeper.steps import entry_of, starts_with, step_of
from bunco.sync.taps import Tap, Verdict, check, round_at, same_seats


def take(
    history: History, origin: str, taps: Sequence[Tap], barred: str, happened: list[Event]
) -> Hold | None:
    """Makes or holds each, adding to `happened`. Returns the last one's hold."""
    hold, in_touch = None, history.latest_from(origin)
    for place, tap in enumerate(taps):
        if tap.offline and tap.basis is not None:  # its own count may be from before a recovery here
            tap = replace(tap, seen=min(tap.seen, in_touch))
        try:
            check(history, origin, tap)
        except Refused:
            if place == 0:
                raise
            break
        if tap.sequence > history.taken(origin):
            hold = _take_one(history, origin, tap, barred, happened)
    return hold


def _take_one(history: History, origin: str, tap: Tap, barred: str, happened: list[Event]) -> Hold | None:
    now, table = history.game.round, tap.table
    entry = tap.entry
    computers_turn = (
        table <= len(now.tables) and now.bell is None and history.is_computer(table, now.table(table).turn)
    )
    if isinstance(entry, Roll) and computers_turn:
        barred = barred or "it was a computer's turn"
    verdict = Verdict(history, origin, tap, barred)
    why, reason = verdict.why, verdict.reason
    if why is None:
        try:
            happened += _count(history, origin, tap, offline=verdict.offline)
            return None
        except Refused as refusal:
            why, reason = Why.CONFLICT, str(refusal)
    history.add(Row(history.id, None, origin, tap.sequence, tap.round, entry, history.party, held=reason))
    history.holds.keep(hold := verdict.hold(why))
    return hold


def _count(history: History, origin: str, tap: Tap, *, offline: bool) -> list[Event]:
    now, table = history.game.round, tap.table
    if isinstance(tap.entry, Undo):
        if now.ended:
            raise Illegal("the game was ended early")
        if not now.entries_at(table):
            raise Illegal("there is nothing to undo at this table in this round")
        return take_back(history, table, origin, tap.sequence)
    rings, rung, before = (
        now.terms(table).rings,
        history.party and now.bell is not None,
        len(history.game.entries),
    )
    step = step_of(tap.entry, bell_had_rung=tap.heard_bell, rings=rings)
    happened = make(history, entry_of(step, bell_has_rung=rung, rings=rings), origin, tap.sequence)
    if offline and not step.after_bell:
        doubt_bell(history, table, before, tap.seen, rang=tap.offline is True)
    elif step.after_bell and history.party and not rung and tap.basis is not None:
        history.holds.set_unsure(now.id, table, before)  # its bell was undone, or else lost in a recovery
    elif step.after_bell and now.bell and tap.seen < now.bell:  # the table itself said when it rang
        history.holds.set_unsure(now.id, table, None)
    return happened


def doubt_bell(history: History, table: int, before: int, seen: int, *, rang: bool) -> None:
    """After entries from a table that was cut off. If they rang, the room heard it before the box."""
    now = history.game.round
    if not history.party or now.bell is None:
        return
    if now.table(table).before_bell:
        history.holds.set_unsure(now.id, table, min(before, now.bell))
    elif rang and now.terms(table).rings:
        for other in range(1, len(now.tables) + 1):
            if other != table and (now.entries_at(other) or history.scored_by(other) is not ScoredBy.PAPER):
                history.holds.set_unsure(now.id, other, seen)


def catch_up(history: History) -> list[Event]:
    """Counts the entries that were waiting for this round or its bell."""
    game, happened = history.game, list[Event]()
    for hold in history.holds.open(Why.EARLY):
        at = round_at(history, hold.round, hold.table)
        if hold.round > game.round.number:
            continue
        fits = at is game.round and not at.ended and same_seats(history, hold.round_id, at, hold.table)
        if not (fits and starts_with(hold.steps, history.steps(hold.table, game.round))):
            history.holds.keep(replace(hold, why=Why.CONFLICT, after=len(game.entries)))
            continue
        ready = tuple(step for step in hold.steps if game.round.bell or not step.after_bell)
        before = len(game.entries)
        happened += rewrite(history, hold.table, ready, counted_for(hold.origin))
        if ready == hold.steps:
            history.holds.keep(replace(hold, settled=True))
            if hold.offline:
                history.holds.set_unsure(game.round.id, hold.table, before)
    return happened
