"""Score cards from the host's page and from guests' phones, and a timed round's clock."""

import time
from dataclasses import asdict

from aiohttp import web

from bunco.host.awarding import enter_cards
from bunco.host.host import Stale
from bunco.host.rounds import pause_clock
from bunco.rules import cards
from bunco.rules.entries import Card
from bunco.rules.errors import Malformed
from bunco.scorekeeper.history import History
from bunco.service.loop import Loop
from bunco.web.desk import Desk, Query, performed
from bunco.web.fields import Json, needed, optional
from bunco.web.table_phone import OtherGame


def _read_card(sent: object) -> Card:
    return Card(
        needed(sent, "name", str), *(needed(sent, name, int) for name in ("wins", "losses", "buncos"))
    )


def _guest(history: History, name: str, card: Card | None) -> Json:
    sat, sent = history.sent_cards.rounds_sat[name], history.sent_cards.waiting.get(name)

    def written(card: Card | None) -> Json | None:
        return asdict(card) | {"doubt": cards.doubt(card, sat, history.game.round)} if card else None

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
    history = loop.host.history
    rounds, name = history.game.rounds, history.game.round.player(query["name"])
    return _guest(history, name, cards.card_of(rounds, name))


def _send(loop: Loop, sent: Json) -> Json:
    """It needs no code, since nothing counts until the host accepts it."""
    card = _read_card(sent)
    _game(loop, sent).sent_cards.send(card)
    return _own_card(loop, {"name": card.name})


def _everyone(loop: Loop, query: Query) -> Json:
    history = loop.host.history
    game, sent, given = history.game, history.sent_cards, cards.handed_in(history.game.rounds)
    return {
        "game": history.key,
        "guests": [_guest(history, name, given.get(name)) for name in game.round.everyone.values()],
        "doubt": cards.room_doubt(game.rounds),
        "warnings": [[name, warning] for name in sent.waiting if (warning := sent.warning(name))],
        "leading": sent.would_lead(),
    }


def _enter(loop: Loop, sent: Json) -> Json:
    lists = [[*map(_read_card, optional(sent, name, list) or ())] for name in ("enter", "accept", "discard")]
    _game(loop, sent)
    performed(loop, enter_cards(*lists), sent)
    return {}
