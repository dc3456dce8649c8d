"""The host's routes for past nights, the season and backups. docs/api.md describes each."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from bunco.rules.errors import Illegal, Malformed
from bunco.rules.house import whole_number
from bunco.scorekeeper.history import History
from bunco.service.children import Children
from bunco.service.loop import Loop
from bunco.store.backup import LARGEST_BACKUP, TOO_LARGE
from bunco.store.journal import Journal, JournalError
from bunco.store.saved_game import SavedGame
from bunco.web import past
from bunco.web.codes import Codes
from bunco.web.downloads import attachment
from bunco.web.fields import Json
from bunco.web.guard import check_still_wanted, json_body

_LONGEST_PAUSE_S = 60.0  # in an upload


class PastRoutes:
    def __init__(
        self,
        loop: Loop,
        codes: Codes,
        children: Children,
        admit: Callable[[web.Request], None],
        write: Callable[[Callable[[], Json]], Awaitable[web.Response]],
    ) -> None:
        self._loop, self._codes, self._children, self._admit, self._write = (
            loop,
            codes,
            children,
            admit,
            write,
        )
        self._turn = asyncio.Lock()  # a night must not change between its reading and its resuming

    @property
    def _folder(self) -> Path:
        return self._loop.saver.journal.folder

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/host/nights", self.nights),
            web.post("/api/host/nights", self.act),
            web.get("/api/host/tonight", self.tonight),
            web.get("/api/host/season", self.season),
            web.get("/api/host/season.pdf", self.season_pdf),
            web.get("/api/host/backup", self.backup, allow_head=False),
            web.post("/api/host/restore", self.restore),
        ]

    async def nights(self, request: web.Request) -> web.Response:
        self._admit(request)
        if (before := whole_number(request.query.get("before", "0"))) is None:
            raise Malformed("'before' must be a game's id")
        return web.json_response(body=await self._children.run("bunco.web.nights", self._folder, before))

    async def act(self, request: web.Request) -> web.Response:
        self._admit(request)
        loop, sent = self._loop, await json_body(request)

        def unless_called_off(work: Callable[[], Json]) -> Awaitable[web.Response]:
            def checked() -> Json:
                check_still_wanted(request)
                return work()

            return self._write(checked)

        if sent.get("do") not in past.PUT_ASIDE_ACTIONS:
            return await unless_called_off(lambda: past.correct(loop, sent))
        async with self._turn:
            game = await asyncio.wrap_future(loop.call(lambda: past.put_aside_night(loop, sent)))
            history, saved = await asyncio.to_thread(self._replayed, game)
            return await unless_called_off(lambda: past.change_night(loop, sent, history, saved))

    def _replayed(self, game: int) -> tuple[History, SavedGame]:
        try:
            with closing(Journal(self._folder)) as journal:
                history, saved = journal.replayed(game)
        except JournalError as error:
            raise Illegal(str(error)) from None
        assert isinstance(history, History)
        return history, saved

    async def tonight(self, request: web.Request) -> web.Response:
        self._admit(request)
        asked = self._loop.call(lambda: past.after_the_night(self._loop))
        return web.json_response(await asyncio.wrap_future(asked))

    async def season(self, request: web.Request) -> web.Response:
        self._admit(request)
        return web.json_response(body=await self._bunco("season", "--json"))

    async def season_pdf(self, request: web.Request) -> web.StreamResponse:
        paper = "a4" if request.query.get("paper") == "a4" else "letter"
        return await self._download(
            request, "bunco-season.pdf", "application/pdf", "season", "--paper", paper
        )

    async def backup(self, request: web.Request) -> web.StreamResponse:
        return await self._download(request, "bunco-backup.zip", "application/zip", "backup")

    async def _download(
        self, request: web.Request, name: str, kind: str, *command: str
    ) -> web.StreamResponse:
        self._admit(request)
        with TemporaryDirectory(prefix="bunco-") as scratch:
            made, warnings = Path(scratch, name), list[str]()
            await self._children.run("bunco", *command, "-o", made, "--data", self._folder, warnings=warnings)
            return attachment(made.read_bytes(), kind, name, warnings)

    async def restore(self, request: web.Request) -> web.Response:
        self._admit(request)
        replace = ["--replace"] * (request.query.get("replace") == "true")
        async with self._turn:
            with TemporaryDirectory(prefix="bunco-") as scratch:
                await _receive(request, upload := Path(scratch, "backup"))
                said = await self._bunco("restore", upload, *replace)
        # The backup's own code is now the host's. Whoever sent the file could read it there.
        return web.json_response({"message": said.decode().splitlines()[0], "code": self._codes.host})

    async def _bunco(self, *arguments: object) -> bytes:
        return await self._children.run("bunco", *arguments, "--data", self._folder)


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
