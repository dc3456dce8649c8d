"""Score cards from the host's page and from guests' phones, and a timed round's clock."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Any

from aiohttp import web

from bunco.console.app import App
from bunco.host.entering_cards import enter_cards
from bunco.host.host import Stale
from bunco.rules import cards
from bunco.rules.entries import Card
from bunco.rules.errors import Illegal, Malformed, quoted
from bunco.rules.names import name_key
from bunco.scorekeeper.history import History
from bunco.scorekeeper.sent_cards import would_lead
from bunco.web.fields import Json, needed, optional
from bunco.web.guard import check_still_wanted, json_body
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


class CardRoutes:
    def __init__(
        self,
        app: App,
        admit: Callable[[web.Request], None],
        read: Callable[[Callable[[], Any]], Awaitable[Any]],
        write: Callable[[Callable[[], Json]], Awaitable[web.Response]],
    ) -> None:
        self._app, self._admit, self._read, self._write = app, admit, read, write

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/timer", self.now),
            web.post("/api/host/timer", self.pause),
            web.get("/api/card", self.own_card),
            web.post("/api/card", self.send),
            web.get("/api/host/cards", self.all_cards),
            web.post("/api/host/cards", self.enter),
        ]

    def _game(self, sent: Json) -> History:
        if self._app.latest is None or self._app.latest.key != needed(sent, "game", str):
            raise OtherGame
        return self._app.latest

    async def now(self, request: web.Request) -> web.Response:
        return web.json_response({"now": time.monotonic()})

    async def pause(self, request: web.Request) -> web.Response:
        self._admit(request)
        sent = await json_body(request)

        def pause() -> Json:
            check_still_wanted(request)
            history = self._game(sent)
            if needed(sent, "round", int) != history.game.round.id:
                raise Stale
            history.clock.pause(self._app.console.now, paused=needed(sent, "paused", bool))
            return {}

        return await self._write(pause)

    def _own(self, asked: str) -> Json:
        history = self._app.history
        rounds, name = history.game.rounds, history.game.round.everyone.get(name_key(asked))
        if name is None:
            raise Illegal(f"{quoted(asked)} did not play in this game")
        return _guest(history, name, history.sent_cards.rounds_sat[name], cards.card_of(rounds, name))

    async def own_card(self, request: web.Request) -> web.Response:
        if "name" not in request.query:
            raise Malformed("'name' is missing")
        return web.json_response(await self._read(lambda: self._own(request.query["name"])))

    async def send(self, request: web.Request) -> web.Response:
        """It needs no code, since nothing counts until the host accepts it."""
        sent = await json_body(request)
        card = _read_card(sent)

        def send() -> Json:
            self._game(sent).sent_cards.send(card)
            return self._own(card.name)

        return await self._write(send)

    def _everyone(self) -> Json:
        history = self._app.history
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

    async def all_cards(self, request: web.Request) -> web.Response:
        self._admit(request)
        return web.json_response(await self._read(self._everyone))

    async def enter(self, request: web.Request) -> web.Response:
        self._admit(request)
        sent = await json_body(request)
        given, accepted, discarded = (
            [*map(_read_card, optional(sent, name, list) or ())] for name in ("enter", "accept", "discard")
        )

        def enter() -> Json:
            check_still_wanted(request)
            history, host = self._game(sent), self._app.host
            for card in (*given, *accepted):
                cards.checked(card, history.game.round)
            self._app.announce(enter_cards(host, given) + enter_cards(host, accepted, accepting=True))
            for card in discarded:
                if history.sent_cards.waiting.get(card.name) == card:
                    history.sent_cards.drop(card.name)
            return {}

        return await self._write(enter)
