"""The host's routes for past nights, the season and backups. docs/api.md describes each."""

import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from bunco.rules.errors import Illegal, Malformed
from bunco.rules.house import whole_number
from bunco.scorekeeper.history import History
from bunco.service.documents import Document, season_facts
from bunco.store.backup import LARGEST_BACKUP, TOO_LARGE
from bunco.store.journal import Journal, JournalError
from bunco.store.saved_game import SavedGame
from bunco.web import past
from bunco.web.desk import Desk, json_body
from bunco.web.downloads import attachment

_LONGEST_PAUSE_S = 60.0  # in an upload


class PastRoutes:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._loop, self._folder = desk, desk.loop, desk.folder
        self._turn = asyncio.Lock()  # a night must not change between its reading and its resuming

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/host/nights", self.nights),
            web.post("/api/host/nights", self.act),
            self._desk.get("/api/host/tonight", lambda loop, _: past.after_the_night(loop)),
            web.get("/api/host/season", self.season),
            web.get("/api/host/backup", self.backup, allow_head=False),
            web.post("/api/host/restore", self.restore),
        ]

    async def nights(self, request: web.Request) -> web.Response:
        if (before := whole_number(request.query.get("before", "0"))) is None:
            raise Malformed("'before' must be a game's id")
        return web.json_response(body=await self._desk.children.run("bunco.web.nights", self._folder, before))

    async def act(self, request: web.Request) -> web.Response:
        loop, sent = self._loop, await json_body(request)

        if sent.get("do") not in past.PUT_ASIDE_ACTIONS:
            return await self._desk.write(request, lambda: past.correct(loop, sent))
        async with self._turn:
            game = await self._desk.read(lambda: past.put_aside_night(loop, sent))
            history, saved = await asyncio.to_thread(self._replayed, game)
            return await self._desk.write(request, lambda: past.change_night(loop, sent, history, saved))

    def _replayed(self, game: int) -> tuple[History, SavedGame]:
        try:
            with closing(Journal(self._folder)) as journal:
                history, saved = journal.replayed(game)
        except JournalError as error:
            raise Illegal(str(error)) from None
        assert isinstance(history, History)
        return history, saved

    async def season(self, request: web.Request) -> web.Response:
        return web.json_response(await self._desk.children.job(season_facts, self._folder))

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
