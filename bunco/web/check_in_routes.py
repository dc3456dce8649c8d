"""The host's routes for the list at the door. docs/api.md describes each."""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from bunco.network.address import Address
from bunco.rules.errors import Illegal
from bunco.service.children import Children
from bunco.service.loop import Loop
from bunco.web import check_in
from bunco.web.codes import Codes
from bunco.web.downloads import attachment
from bunco.web.fields import Json
from bunco.web.guard import check_still_wanted, json_body

_FILES = ("sheets.pdf", "door.pdf", "guests.pdf", "cards.pdf", "tallies.pdf")


class CheckInRoutes:
    def __init__(
        self,
        loop: Loop,
        codes: Codes,
        address: Address,
        children: Children,
        admit_host: Callable[[web.Request], None],
        write: Callable[[Callable[[], Json]], Awaitable[web.Response]],
    ) -> None:
        """`write` does its work on the loop."""
        self._loop, self._codes, self._address, self._children = loop, codes, address, children
        self._admit_host, self._write = admit_host, write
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
        self._admit_host(request)
        return web.json_response(await asyncio.wrap_future(self._loop.call(lambda: self._changes(request))))

    async def act(self, request: web.Request) -> web.Response:
        self._admit_host(request)
        sent = await json_body(request)

        def act() -> Json:
            check_still_wanted(request)
            return {"said": check_in.act(self._loop.app, sent)} | self._changes(request)

        return await self._write(act)

    async def download(self, request: web.Request) -> web.Response:
        self._admit_host(request)
        if (name := request.match_info["file"]) not in _FILES:
            raise web.HTTPNotFound
        heading = await asyncio.wrap_future(self._loop.call(lambda: check_in.open_heading(self._loop.app)))
        if heading is None:
            raise Illegal("there is no list at the door")
        by_name = request.query.get("address") == "name"
        links = {
            table: self._address.table_link(table, self._codes.table(heading.key, table), by_name=by_name)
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
            await self._children.run("bunco", "sheets", "--check-in", "-o", made, *options, warnings=warnings)
            return attachment(made.read_bytes(), "application/pdf", f"bunco-{name}", warnings)
