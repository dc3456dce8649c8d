"""The host's routes for backing up and restoring. docs/api.md describes each."""

import asyncio
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from bunco.rules.errors import Illegal
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service import whole_box
from bunco.service.children import LONGEST_OF_OURS_S
from bunco.service.documents import Document
from bunco.store.backup import LARGEST_BACKUP, TOO_LARGE
from bunco.store.journal import Journal
from bunco.web.codes import Codes
from bunco.web.desk import Desk
from bunco.web.downloads import attachment

_LONGEST_PAUSE_S = 60.0  # in an upload


def routes(desk: Desk) -> list[web.RouteDef]:
    return [
        web.get("/api/host/backup", partial(_backup, desk), allow_head=False),
        web.post("/api/host/restore", partial(_restore, desk)),
    ]


async def _backup(desk: Desk, request: web.Request) -> web.StreamResponse:
    return attachment("backup.zip", Document(await desk.children.job(whole_box.backup_of, desk.folder)))


async def _restore(desk: Desk, request: web.Request) -> web.Response:
    """The box starts again, and this server with it. The answer waits until the next server is listening."""
    replace, address = request.query.get("replace") == "true", request.get_extra_info("sockname")
    with TemporaryDirectory(prefix="bunco-") as scratch:
        await _receive(request, upload := Path(scratch, "backup"))
        async with desk.last_request:
            restored = await desk.children.job(whole_box.restore, desk.folder, upload, replace=replace)
            await desk.closed.wait()
            await _listening(*address[:2])
    with closing(Journal.for_reading(desk.folder)) as journal:
        codes = Codes.kept_in(journal.notes(BOX_NOTES))
    # The backup's own code is now the host's. Whoever sent the file could read it there.
    response = web.json_response({"message": restored.message, "code": codes and codes.host})
    response.force_close()
    return response


async def _listening(host: str, port: int) -> None:
    async with asyncio.timeout(LONGEST_OF_OURS_S):
        while True:
            with suppress(OSError):
                _, line = await asyncio.open_connection(host, port)
                line.close()
                return
            await asyncio.sleep(0.1)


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
