"""The host's routes for the list at the door. docs/api.md describes each."""

import json
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from bunco.rules.errors import Illegal
from bunco.web import check_in
from bunco.web.desk import Desk, json_body
from bunco.web.downloads import attachment
from bunco.web.fields import Json

_FILES = ("sheets.pdf", "door.pdf", "guests.pdf", "cards.pdf", "tallies.pdf")


class CheckInRoutes:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._loop = desk, desk.loop
        self._epoch = ""

    def _new_epoch(self) -> None:
        """A restart or a restore may take the list back to an earlier version, so phones start again."""
        self._epoch = secrets.token_hex(4)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/host/check-in", self.changes),
            web.post("/api/host/check-in", self.act),
            web.get("/api/host/check-in/{file}", self.download),
        ]

    def _changes(self, request: web.Request) -> Json:
        """On the loop."""
        if not self._epoch:
            self._new_epoch()
            self._loop.saver.after_restore.append(self._new_epoch)
        return check_in.changes(self._loop.app, self._epoch, request.query.get("since", ""))

    async def changes(self, request: web.Request) -> web.Response:
        return web.json_response(await self._desk.read(lambda: self._changes(request)))

    async def act(self, request: web.Request) -> web.Response:
        sent = await json_body(request)

        def act() -> Json:
            return {"said": check_in.act(self._loop.app, sent)} | self._changes(request)

        return await self._desk.write(request, act)

    async def download(self, request: web.Request) -> web.Response:
        if (name := request.match_info["file"]) not in _FILES:
            raise web.HTTPNotFound
        heading = await self._desk.read(lambda: check_in.open_heading(self._loop.app))
        if heading is None:
            raise Illegal("there is no list at the door")
        by_name = request.query.get("address") == "name"
        links = {
            table: self._desk.address.table_link(
                table, self._desk.codes.table(heading.key, table), by_name=by_name
            )
            for table in range(1, heading.most_tables + 1)
        }
        warnings: list[str] = []
        with TemporaryDirectory(prefix="bunco-") as scratch:
            made, links_file = Path(scratch, name), Path(scratch, "links.json")
            links_file.write_text(json.dumps(links))
            options: list[object] = ["--paper", "a4" if request.query.get("paper") == "a4" else "letter"]
            options += ["--only", made.stem] * (made.stem != "sheets")
            options += ["--links", links_file] * (made.stem in ("sheets", "cards"))
            options += ["--data", self._loop.saver.journal.folder]
            await self._desk.children.run(
                "bunco", "sheets", "--check-in", "-o", made, *options, warnings=warnings
            )
            return attachment(made.read_bytes(), "application/pdf", f"bunco-{name}", warnings)
