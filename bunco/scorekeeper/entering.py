"""Making entries in a history, and saying what each brought about."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bunco.rules import standings
from bunco.rules.entries import Entry, Next, Rename, Roll, Undo, table_of
from bunco.rules.errors import Refused
from bunco.rules.round import Logged
from bunco.scorekeeper import events as ev
from bunco.scorekeeper.changes import HERE
from bunco.scorekeeper.computers import won_by_computers
from bunco.scorekeeper.events import Event
from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy
from bunco.scorekeeper.steps import Steps, entry_of, starts_with
from bunco.scorekeeper.wording import entry_words


def make(history: History, entry: Entry, origin: str = HERE, sequence: int | None = None) -> list[Event]:
    game = history.game
    was, was_over, table = game.round, game.over, table_of(entry)
    bell, watched = was.bell, {table, *(history.tables(ScoredBy.BOX) if was.bell is None else ())}
    playing = [each for each in watched if each and each <= len(was.tables) and not was.table(each).winner]
    latest = game.latest(table) if isinstance(entry, Undo) else None
    words = entry_words(history, latest) if latest else ""
    undone = history.enter(entry, origin=origin, sequence=sequence)
    now = game.round
    if undone:
        taken_back = ev.TakenBack(words, here=origin == HERE)
        return [taken_back] if now.id == was.id else [ev.RoundReopened(), taken_back]
    if isinstance(entry, Next):
        opened = ev.RoundOpened(now.in_set, now.target)
        return [opened, ev.OpeningBell()] if history.party else [opened]
    if now.begun and history.party and now.number == 1:
        history.note_under_way()
    happened: list[Event] = [
        ev.Rolled(history.live(entry.table), entry)
        if isinstance(entry, Roll)
        else ev.Entered(entry_words(history, Logged(0, entry)))
    ]
    if bell is None and now.bell is not None:
        happened.append(ev.BellRang())
    happened += [
        ev.TableWon(history.live(each))
        for each in playing
        if each <= len(now.tables) and now.table(each).winner
    ]
    return [*happened, ended(history)] if game.over and not was_over else happened


def ended(history: History) -> Event:
    """For a game that has just come to be over, by an entry or an answer."""
    history.hold_back_prizes()
    winners = () if history.party else tuple(standings.winners(history.game.rounds))
    return ev.GameEnded(winners, bool(winners) and won_by_computers(history.game))


def take_back(
    history: History, table: int | None, origin: str = HERE, sequence: int | None = None
) -> list[Event]:
    target, undo = history.undo_target(table).logged, Undo(table if history.party else None)
    with _keeping_renames(history, table):
        while (latest := history.game.latest(undo.table)) and latest.number != target.number:
            history.enter(undo)
        return make(history, undo, origin, sequence)


@contextmanager
def _keeping_renames(history: History, table: int | None) -> Iterator[None]:
    """A table game's only undo takes back whatever is latest, so a rename in its way is made again."""
    log = history.game.round.log.values() if table and not history.party else ()
    renames = [each for each in log if isinstance(each.entry, Rename)]
    yield
    for each in renames:
        if each.number not in history.game.round.log:
            history.enter(each.entry)


def rewrite(history: History, table: int, steps: Steps, origin: str) -> list[Event]:
    """Brings a table to these steps, by undos and entries like any others. Rolls make no sound again."""
    game, happened = history.game, list[Event]()
    with _keeping_renames(history, table):
        while (ours := history.steps(table, game.round)) and not _leads_to(history, ours, steps):
            happened += make(history, Undo(table if history.party else None), origin)
    for step in steps[len(ours) :]:
        rung, rings = history.party and game.round.bell is not None, game.round.terms(table).rings
        with suppress(Refused):  # it had no effect at its own table either
            happened += make(history, entry_of(step, bell_has_rung=rung, rings=rings), origin)
    return [event for event in happened if not isinstance(event, ev.Rolled)]


def _leads_to(history: History, ours: Steps, steps: Steps) -> bool:
    return ours == steps[: len(ours)] if history.game.round.bell else starts_with(steps, ours)
