"""The host's routes for backups. docs/api.md describes each."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from bunco.rules.errors import Illegal
from bunco.service.documents import Document
from bunco.store.backup import LARGEST_BACKUP, TOO_LARGE
from bunco.web.desk import Desk
from bunco.web.downloads import attachment

_LONGEST_PAUSE_S = 60.0  # in an upload


class PastRoutes:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._folder = desk, desk.folder
        self._turn = asyncio.Lock()  # one restore at a time

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/host/backup", self.backup, allow_head=False),
            web.post("/api/host/restore", self.restore),
        ]

    async def backup(self, request: web.Request) -> web.StreamResponse:
        with TemporaryDirectory(prefix="bunco-") as scratch:
            await self._bunco("backup", "-o", made := Path(scratch, "backup.zip"))
            return attachment("backup.zip", Document(made.read_bytes()))

    async def restore(self, request: web.Request) -> web.Response:
        replace = ["--replace"] * (request.query.get("replace") == "true")
        async with self._turn:
            with TemporaryDirectory(prefix="bunco-") as scratch:
                await _receive(request, upload := Path(scratch, "backup"))
                said = await self._bunco("restore", upload, *replace)
        # The backup's own code is now the host's. Whoever sent the file could read it there.
        return web.json_response({"message": said.decode().splitlines()[0], "code": self._desk.codes.host})

    async def _bunco(self, *arguments: object) -> bytes:
        return await self._desk.children.run("bunco", *arguments, "--data", self._folder)


async def _receive(request: web.Request, path: Path) -> None:
    size = request.content_length or 0
    try:
        with path.open("wb") as file:
            while size <= LARGEST_BACKUP and (
                chunk := await asyncio.wait_for(request.content.readany(), _LONGEST_PAUSE_S)
            ):
                file.write(chunk)
                size = max(size, file.tell())
    except TimeoutError:
        raise web.HTTPRequestTimeout(text="that took too long to arrive; try again") from None
    except ConnectionError:
        raise
    except OSError as error:
        raise Illegal(f"the box has no room for that file ({error.strerror}); nothing was changed") from None
    if size > LARGEST_BACKUP:
        raise web.HTTPRequestEntityTooLarge(LARGEST_BACKUP, size, text=TOO_LARGE)
