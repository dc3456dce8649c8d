"""The host's routes for the list at the door. docs/api.md describes each."""

import secrets

from aiohttp import web

from bunco.web import check_in
from bunco.web.desk import Desk, json_body
from bunco.web.fields import Json


class CheckInRoutes:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._loop = desk, desk.loop
        # A restart or a restore may take the list back to an earlier version, so phones start again.
        self._epoch = secrets.token_hex(4)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/host/check-in", self.changes),
            web.post("/api/host/check-in", self.act),
        ]

    def _changes(self, request: web.Request) -> Json:
        """On the loop."""
        return check_in.changes(self._loop.app, self._epoch, request.query.get("since", ""))

    async def changes(self, request: web.Request) -> web.Response:
        return web.json_response(await self._desk.read(lambda: self._changes(request)))

    async def act(self, request: web.Request) -> web.Response:
        sent = await json_body(request)

        def act() -> Json:
            return {"said": check_in.act(self._loop.app, sent)} | self._changes(request)

        return await self._desk.write(request, act)
