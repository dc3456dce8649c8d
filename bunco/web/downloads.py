"""The files that the host's page downloads: sheets, results, records and the season."""

import json
import mimetypes
from functools import partial
from pathlib import PurePath

from aiohttp import web

from bunco.club.door import open_heading
from bunco.rules.errors import Illegal
from bunco.service import documents
from bunco.service.documents import Document, Sheets
from bunco.web.desk import Desk
from bunco.web.fields import NUMBER

_OF_A_GAME = ("sheets.pdf", "results.pdf", "results.csv", "record.txt")
_OF_THE_DOOR = {"sheets.pdf": None} | {f"{part}.pdf": part for part in documents.PARTS}
_MOST_NAMED = 12


def routes(desk: Desk) -> list[web.RouteDef]:
    return [
        web.get(f"/api/host/games/{{game:{NUMBER}}}/{{file}}", partial(_of_a_game, desk)),
        web.get("/api/host/check-in/{file}", partial(_of_the_door, desk)),
        web.get("/api/host/season.pdf", partial(_of_the_season, desk)),
    ]


def attachment(name: str, made: Document) -> web.Response:
    """The texts that could not be printed are named in a header."""
    headers = {"Content-Disposition": f'attachment; filename="bunco-{name}"'}
    if texts := made.unprintable:
        headers["Bunco-Unprintable"] = json.dumps({"count": len(texts), "texts": texts[:_MOST_NAMED]})
    return web.Response(
        body=made.data, content_type=mimetypes.types_map[PurePath(name).suffix], headers=headers
    )


async def _of_a_game(desk: Desk, request: web.Request) -> web.Response:
    number, name = int(request.match_info["game"]), request.match_info["file"]
    if name not in _OF_A_GAME:
        raise web.HTTPNotFound

    def tables_to_scan() -> tuple[str, int]:
        latest = desk.loop.host.latest
        return (latest.key, len(latest.game.round.tables)) if latest and latest.id == number else ("", 0)

    sheets = Sheets(_paper(request), None, _links(desk, request, *await desk.read(tables_to_scan)))
    made = await desk.children.job(documents.game_file, desk.folder, number, name, sheets)
    return attachment(f"{number}-{name}", made)


async def _of_the_door(desk: Desk, request: web.Request) -> web.Response:
    if (name := request.match_info["file"]) not in _OF_THE_DOOR:
        raise web.HTTPNotFound
    if (
        heading := await desk.read(lambda: open_heading(desk.loop.host.box_notes, desk.loop.host.latest))
    ) is None:
        raise Illegal("there is no list at the door")
    links = _links(desk, request, heading.key, heading.most_tables)
    sheets = Sheets(_paper(request), _OF_THE_DOOR[name], links)
    return attachment(name, await desk.children.job(documents.door_file, desk.folder, sheets))


async def _of_the_season(desk: Desk, request: web.Request) -> web.Response:
    made = await desk.children.job(documents.season_file, desk.folder, _paper(request))
    return attachment("season.pdf", made)


def _paper(request: web.Request) -> str:
    return "a4" if request.query.get("paper") == "a4" else "letter"


def _links(desk: Desk, request: web.Request, game: str, tables: int) -> dict[int, str]:
    by_name = request.query.get("address") == "name"
    return {
        table: desk.address.table_link(table, desk.codes.table(game, table), by_name=by_name)
        for table in range(1, tables + 1)
    }
