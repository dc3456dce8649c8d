"""A table's phone: taking the table, its taps and its answers. All but the readers run on the loop."""

import re

from bunco.console.app import App
from bunco.host.host import Stale
from bunco.rules.errors import Illegal, Malformed
from bunco.scorekeeper.history import History
from bunco.scorekeeper.holds import Why
from bunco.scorekeeper.scorers import ScoredBy
from bunco.sync import wire
from bunco.sync.taps import OutOfOrder, Tap
from bunco.web.fields import Json, needed, sentence

MOST_TAPS = 50  # in one request
MOST_STEPS = 2000  # in a tap's basis

_NOT_FOR_PHONES = {
    ScoredBy.COMPUTERS: "computers play this table",
    ScoredBy.LINK: "this table has a box of its own",
}


class OtherGame(Illegal):
    def __init__(self) -> None:
        super().__init__("the box has gone on to another game")


def read_phone(sent: object) -> str:
    phone = needed(sent, "phone", str)
    if not re.fullmatch(r"[0-9a-z]{8,32}", phone):
        raise Malformed("'phone' must be 8 to 32 small letters and digits")
    return phone


def _origin(table: int, phone: str) -> str:
    """With the table in it, one table's code cannot use up another's sequence numbers."""
    return f"phone {table} {phone}"


def read_taps(sent: object, game: str, table: int) -> list[Tap]:
    taps = needed(sent, "taps", list)
    if len(taps) > MOST_TAPS:
        raise Malformed(f"send at most {MOST_TAPS} taps at a time")
    found = [wire.read(tap, Tap).at(table) for tap in taps]
    if any(len(tap.basis or ()) > MOST_STEPS for tap in found):
        raise Malformed(f"a tap's 'basis' has at most {MOST_STEPS} steps")
    return found


def _history(app: App, game: str) -> History:
    if app.latest is None or app.latest.key != game:
        raise OtherGame
    if app.latest.game.setup.rules.on_cards:
        raise Illegal("this night is on score cards, so no table is scored")
    return app.latest


def free_next_round(history: History, table: int) -> bool:
    """Whether a phone that comes in the next round gets this table without having to take it over."""
    by = history.assigned(table, history.game.round)
    return by not in _NOT_FOR_PHONES and (
        by is not ScoredBy.BOX or not history.party or history.scorers.had_phone(table)
    )


def sit_down(app: App, game: str, table: int, phone: str, *, take_over: bool) -> Json:
    """Gives this phone the table, unless that would take it from another scorer unasked."""
    history = _history(app, game)
    history.game.round.table(table)
    by, scorer = history.scored_by(table), history.phone_at(table)
    if by in _NOT_FOR_PHONES:
        raise Illegal(_NOT_FOR_PHONES[by])
    in_use = history.party and by is ScoredBy.BOX and history.game.round.entries_at(table)
    free = scorer == phone or not (scorer or in_use or not free_next_round(history, table))
    if take_over or free:
        history.claim(table, phone)
    return {"scoring": take_over or free}


def give_up(app: App, game: str, table: int, phone: str) -> Json:
    """For a phone that took the wrong table. One that has begun its round stays a phone's."""
    history = _history(app, game)
    history.game.round.table(table)
    if history.phone_at(table) == phone and not history.game.round.entries_at(table):
        history.claim(table, "")
    return {"scoring": history.phone_at(table) == phone}


def deliver(app: App, game: str, table: int, phone: str, taps: list[Tap], heard: int | None) -> Json:
    """`heard` is the bell that the phone has heard, sent once it holds no more taps from before it."""
    history, origin = _history(app, game), _origin(table, phone)
    taken, exists = history.taken(origin), table <= len(history.game.round.tables)
    if any(
        tap.sequence > max([taken, *(each.sequence for each in taps[:place])]) + 1
        for place, tap in enumerate(taps)
    ):
        raise OutOfOrder(f"a tap is missing; the box has taken {taken}")
    app.announce(app.host.take_taps(origin, taps, barred=_NOT_FOR_PHONES.get(history.scored_by(table), "")))
    rows = [row for tap in taps if (row := history.from_elsewhere.get(origin, {}).get(tap.sequence))]
    if (
        exists
        and history.scored_by(table) is ScoredBy.PAPER
        and any(row.number and row.sequence > taken for row in rows)
    ):
        history.claim(table, phone)
    speaks_for_it = history.scored_by(table) is ScoredBy.PHONE and history.phone_at(table) in (None, phone)
    if heard is not None and heard == history.game.round.bell and speaks_for_it:
        history.heard.add((table, heard))
    held = []
    for row in rows:
        if row.number is None:
            why = hold.why if (hold := history.holds.of(origin, row.sequence)) else None
            flags = {"harmless": True} if why is Why.REPEAT else {"waiting": True} if why is Why.EARLY else {}
            held.append({"sequence": row.sequence, "why": sentence(row.held), **flags})
    return {"seen": len(history.game.entries), "taken": history.taken(origin), "held": held}


def answer(app: App, game: str, table: int, question: str, choice: int) -> Json:
    history, asked = _history(app, game), app.host.question_at(table)
    if asked is None or asked.id != question:
        raise Stale
    app.announce(app.host.answer(question, choice))
    return {"seen": len(history.game.entries)}
