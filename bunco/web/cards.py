"""Score cards from the host's page and from guests' phones, and a timed round's clock."""

import time
from dataclasses import asdict

from aiohttp import web

from bunco.host.awarding import enter_cards
from bunco.host.host import Stale
from bunco.host.rounds import pause_clock
from bunco.rules import cards
from bunco.rules.entries import Card
from bunco.rules.errors import Illegal, Malformed, quoted
from bunco.rules.names import name_key
from bunco.scorekeeper.history import History
from bunco.scorekeeper.sent_cards import would_lead
from bunco.service.loop import Loop
from bunco.web.desk import Desk, Query, performed
from bunco.web.fields import Json, needed, optional
from bunco.web.table_phone import OtherGame


def _read_card(sent: object) -> Card:
    return Card(
        needed(sent, "name", str), *(needed(sent, name, int) for name in ("wins", "losses", "buncos"))
    )


def _guest(history: History, name: str, sat: int, card: Card | None) -> Json:
    def written(card: Card | None) -> Json | None:
        return asdict(card) | {"doubt": cards.doubt(card, sat, history.game.round)} if card else None

    sent = history.sent_cards.waiting.get(name)
    return {"name": name, "rounds": sat, "card": written(card), "sent": written(sent)}


def routes(desk: Desk) -> list[web.RouteDef]:
    return [
        web.get("/api/timer", _now),
        desk.post("/api/host/timer", _pause),
        desk.get("/api/card", _own_card),
        desk.post("/api/card", _send),
        desk.get("/api/host/cards", _everyone),
        desk.post("/api/host/cards", _enter),
    ]


def _game(loop: Loop, sent: Json) -> History:
    latest = loop.host.latest
    if latest is None or latest.key != needed(sent, "game", str):
        raise OtherGame
    return latest


async def _now(request: web.Request) -> web.Response:
    return web.json_response({"now": time.monotonic()})


def _pause(loop: Loop, sent: Json) -> Json:
    history = _game(loop, sent)
    if needed(sent, "round", int) != history.game.round.id:
        raise Stale
    performed(loop, pause_clock(needed(sent, "paused", bool), time.monotonic()), sent)
    return {}


def _own_card(loop: Loop, query: Query) -> Json:
    if "name" not in query:
        raise Malformed("'name' is missing")
    history, asked = loop.host.history, query["name"]
    rounds, name = history.game.rounds, history.game.round.everyone.get(name_key(asked))
    if name is None:
        raise Illegal(f"{quoted(asked)} did not play in this game")
    return _guest(history, name, history.sent_cards.rounds_sat[name], cards.card_of(rounds, name))


def _send(loop: Loop, sent: Json) -> Json:
    """It needs no code, since nothing counts until the host accepts it."""
    card = _read_card(sent)
    _game(loop, sent).sent_cards.send(card)
    return _own_card(loop, {"name": card.name})


def _everyone(loop: Loop, query: Query) -> Json:
    history = loop.host.history
    game, sat = history.game, history.sent_cards.rounds_sat
    given = cards.handed_in(game.rounds)
    guests = [_guest(history, name, sat[name], given.get(name)) for name in game.round.everyone.values()]
    sent = history.sent_cards
    return {
        "game": history.key,
        "guests": guests,
        "doubt": cards.room_doubt(game.rounds),
        "warnings": [[name, warning] for name in sent.waiting if (warning := sent.warning(name))],
        "leading": would_lead(history, sent.plain()),
    }


def _enter(loop: Loop, sent: Json) -> Json:
    lists = (
        tuple(map(_read_card, optional(sent, name, list) or ())) for name in ("enter", "accept", "discard")
    )
    action = enter_cards(*lists)
    _game(loop, sent)
    performed(loop, action, sent)
    return {}
