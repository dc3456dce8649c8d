"""The routes under /api. docs/api.md describes each."""

import asyncio

import segno
from aiohttp import web

from bunco.network.radio import Radio
from bunco.rules.state import state
from bunco.web import (
    actions,
    backup_routes,
    cards,
    check_in,
    downloads,
    guest_list,
    house_rules,
    past,
    people,
    table_phone,
)
from bunco.web.audiences import read_audience
from bunco.web.desk import Desk
from bunco.web.fields import NUMBER, Json
from bunco.web.wifi_routes import WifiRoutes


def _qr(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(border=3, dark="#22103a", light="#fff", omitsize=True)


class Api:
    def __init__(self, desk: Desk, radio: Radio | None = None) -> None:
        self._desk, self._feed, self._guesses = desk, desk.feed, desk.guesses
        self._app, self._codes, self._address = desk.loop.app, desk.codes, desk.address
        self._state: tuple[object, Json] | None = None
        self._asking = asyncio.Lock()
        self._joining: Json = {}
        self._wifi = WifiRoutes(radio, desk.address)

    def routes(self) -> list[web.RouteDef]:
        desk = self._desk
        return [
            web.get("/api/state", self.state),
            web.get("/api/events", self.events, allow_head=False),
            web.get("/api/names", self.names),
            web.get("/api/join", self.join),
            *table_phone.routes(desk),
            desk.post("/api/host", actions.do_action),
            *people.routes(desk),
            *self._wifi.routes(),
            *cards.routes(desk),
            *guest_list.routes(desk),
            desk.get("/api/host/rules", house_rules.offered),
            desk.post("/api/host/rules", house_rules.keep),
            *check_in.routes(desk),
            *past.routes(desk),
            *backup_routes.routes(desk),
            web.get(f"/api/host/tables/{{table:{NUMBER}}}", self.table_code),
            *downloads.routes(desk),
        ]

    async def state(self, request: web.Request) -> web.Response:
        def latest() -> Json | None:
            history = self._app.latest
            if history is None:
                return None
            version = (
                history,
                len(history.game.entries),
                [each.id for each in self._app.host.questions],
            )
            if self._state is None or self._state[0] != version:
                self._state = version, state(history.game)
            return self._state[1]

        async with self._asking:  # however many ask, the keys queue behind one
            found = await self._desk.read(latest)
        if found is None:
            return web.json_response({"error": "no_game", "message": "No game has been started."}, status=404)
        return web.json_response(found)

    async def events(self, request: web.Request) -> web.StreamResponse:
        # A browser's EventSource cannot send the code, so the host's page is known by having sent it before.
        host = "host" in request.query and self._guesses.has_proved(request.remote or "", self._codes.host)
        return await self._feed.watch(request, read_audience(request.query), host=host)

    async def names(self, request: web.Request) -> web.Response:
        return web.json_response((await self._feed.latest()).names.found(request.query.get("find", "")[:100]))

    async def join(self, request: web.Request) -> web.Response:
        if self._joining.get("address") != (address := self._address.short()):
            self._joining = {"address": address, "qr": _qr(self._address.link())}
        return web.json_response(self._joining)

    async def table_code(self, request: web.Request) -> web.Response:
        table = int(request.match_info["table"])
        code = self._codes.table(await self._desk.read(lambda: self._app.history.key), table)
        link = self._address.table_link(table, code)
        return web.json_response({"code": code, "link": link, "qr": _qr(link)})
