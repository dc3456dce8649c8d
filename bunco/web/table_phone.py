"""A table's phone: taking the table, its taps and its answers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from aiohttp import web

from bunco.host.host import Host, Stale
from bunco.rules.errors import Illegal, Malformed
from bunco.scorekeeper.history import History
from bunco.scorekeeper.holds import Why
from bunco.scorekeeper.scorers import ScoredBy
from bunco.service.loop import Loop
from bunco.sync import wire
from bunco.sync.table_state import NOT_FOR_PHONES, free_next_round
from bunco.sync.taps import OutOfOrder, Tap
from bunco.web.desk import Desk, json_body
from bunco.web.fields import NUMBER, Json, sentence

T = TypeVar("T")

PhoneId = Annotated[str, re.compile("[0-9a-z]{8,32}")]

MOST_TAPS = 50  # in one request
MOST_STEPS = 2000  # in a tap's basis


class OtherGame(Illegal):
    def __init__(self) -> None:
        super().__init__("the box has gone on to another game")


@dataclass(frozen=True, slots=True)
class Sitting:
    phone: PhoneId
    take_over: bool | None = None
    give_up: bool | None = None  # for a phone that took the wrong table


@dataclass(frozen=True, slots=True)
class Delivery:
    phone: PhoneId
    taps: list[Tap]
    heard: int | None = None  # the bell, sent once the phone holds no more taps from before it


@dataclass(frozen=True, slots=True)
class Answering:
    question: str
    answer: int


def routes(desk: Desk) -> list[web.RouteDef]:
    """The guard has asked for the table's code before any of these is reached."""

    def route(name: str, kind: type[T], work: Callable[[Loop, str, int, T], Json]) -> web.RouteDef:
        async def handle(request: web.Request) -> web.Response:
            game, table = request.match_info["game"], int(request.match_info["table"])
            sent = wire.read(await json_body(request), kind)  # off the loop, since taps take a while to read
            return await desk.write(request, lambda: work(desk.loop, game, table, sent))

        return web.post(f"/api/games/{{game:[0-9a-f]+}}/tables/{{table:{NUMBER}}}/{name}", handle)

    return [
        route("phone", Sitting, sit_down),
        route("taps", Delivery, deliver),
        route("answer", Answering, answer),
    ]


def _origin(table: int, phone: str) -> str:
    """With the table in it, one table's code cannot use up another's sequence numbers."""
    return f"phone {table} {phone}"


def _history(host: Host, game: str) -> History:
    if host.latest is None or host.latest.key != game:
        raise OtherGame
    if host.latest.game.setup.rules.on_cards:
        raise Illegal("this night is on score cards, so no table is scored")
    return host.latest


def sit_down(loop: Loop, game: str, table: int, sent: Sitting) -> Json:
    """Gives this phone the table, unless that would take it from another scorer unasked."""
    history = _history(loop.host, game)
    history.game.round.table(table)
    by, scorer, begun = (
        history.scored_by(table),
        history.phone_at(table),
        history.game.round.entries_at(table),
    )
    if sent.give_up:
        if scorer == sent.phone and not begun:
            history.claim(table, "")
    elif by in NOT_FOR_PHONES:
        raise Illegal(NOT_FOR_PHONES[by])
    else:
        in_use = scorer or (history.party and by is ScoredBy.BOX and begun)
        if sent.take_over or (free_next_round(history, table) and not in_use):
            history.claim(table, sent.phone)
    return {"scoring": history.phone_at(table) == sent.phone}


def deliver(loop: Loop, game: str, table: int, sent: Delivery) -> Json:
    history, origin = _history(loop.host, game), _origin(table, sent.phone)
    taken = history.taken(origin)
    _check(sent.taps, taken)
    taps, barred = [tap.at(table) for tap in sent.taps], NOT_FOR_PHONES.get(history.scored_by(table), "")
    loop.announce(loop.host.take_taps(origin, taps, barred=barred))
    rows = [row for tap in taps if (row := history.from_elsewhere.get(origin, {}).get(tap.sequence))]
    if history.scored_by(table) is ScoredBy.PAPER and any(
        row.number and row.sequence > taken for row in rows
    ):
        history.claim(table, sent.phone)
    speaks_for_it = history.scored_by(table) is ScoredBy.PHONE and history.phone_at(table) in (
        None,
        sent.phone,
    )
    if sent.heard is not None and sent.heard == history.game.round.bell and speaks_for_it:
        history.heard.add((table, sent.heard))
    held = []
    for row in rows:
        if row.number is None:
            why = hold.why if (hold := history.holds.of(origin, row.sequence)) else None
            flags = {"harmless": True} if why is Why.REPEAT else {"waiting": True} if why is Why.EARLY else {}
            held.append({"sequence": row.sequence, "why": sentence(row.held), **flags})
    return {"seen": len(history.game.entries), "taken": history.taken(origin), "held": held}


def _check(taps: list[Tap], taken: int) -> None:
    if len(taps) > MOST_TAPS:
        raise Malformed(f"send at most {MOST_TAPS} taps at a time")
    last = taken
    for tap in taps:
        if len(tap.basis or ()) > MOST_STEPS:
            raise Malformed(f"a tap's 'basis' has at most {MOST_STEPS} steps")
        if tap.sequence > last + 1:
            raise OutOfOrder(f"a tap is missing; the box has taken {taken}")
        last = max(last, tap.sequence)


def answer(loop: Loop, game: str, table: int, sent: Answering) -> Json:
    history, asked = _history(loop.host, game), loop.host.question_at(table)
    if asked is None or asked.id != sent.question:
        raise Stale
    loop.announce(loop.host.answer(sent.question, sent.answer))
    return {"seen": len(history.game.entries)}
