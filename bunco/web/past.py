"""The host's routes for past nights and the season. docs/api.md describes each."""

from aiohttp import web

from bunco.club.season_dates import trusted_day
from bunco.host import past_nights
from bunco.host.action import Action
from bunco.host.host import Stale
from bunco.printing.chat import chat_text
from bunco.rules.errors import Malformed, quoted
from bunco.rules.house import whole_number
from bunco.service.documents import season_facts
from bunco.service.loop import Loop
from bunco.web.desk import Desk, Query, performed
from bunco.web.fields import Json, needed, optional
from bunco.web.nights import list_nights

_NEED_GAME = ("resume", "end", "names")
_ACTIONS = ("date", "practice", "season_starts", *_NEED_GAME)


def routes(desk: Desk) -> list[web.RouteDef]:
    async def nights(request: web.Request) -> web.Response:
        if (before := whole_number(request.query.get("before", "0"))) is None:
            raise Malformed("'before' must be a game's id")
        return web.json_response(await desk.children.job(list_nights, desk.folder, before))

    async def season(request: web.Request) -> web.Response:
        return web.json_response(await desk.children.job(season_facts, desk.folder))

    return [
        web.get("/api/host/nights", nights),
        desk.post("/api/host/nights", _act),
        desk.get("/api/host/tonight", _after_the_night),
        web.get("/api/host/season", season),
    ]


def _after_the_night(loop: Loop, _: Query) -> Json:
    history = loop.host.latest
    text = chat_text(history.game, trusted_day(history)) if history and history.game.over else ""
    return {"text": text, "backup_due": loop.host.world.backup_is_due()}


def _act(loop: Loop, sent: Json) -> Json:
    do, latest = needed(sent, "do", str), loop.host.latest
    if do not in _ACTIONS:
        raise Malformed(f"{quoted(do)} is not an action; they are {', '.join(_ACTIONS)}")
    if do in _NEED_GAME and optional(sent, "game", str) != (latest and latest.key):
        raise Stale
    said = performed(loop, _action(loop, do, sent), sent).said
    loop.saver.copy_soon()
    return {"game": sent["night"]} if do in _NEED_GAME else {"said": said}


def _action(loop: Loop, do: str, sent: Json) -> Action:
    if do == "season_starts":
        return past_nights.StartSeason(optional(sent, "date", str) or None)
    game = loop.host.world.nights.id_of(needed(sent, "night", str))
    match do:
        case "date":
            return past_nights.DateNight(game, needed(sent, "date", str))
        case "practice":
            return past_nights.MarkPractice(game, needed(sent, "practice", bool))
        case "resume":
            return past_nights.ResumeNight(game)
        case "end":
            return past_nights.EndNight(game)
    names = needed(sent, "names", dict)
    return past_nights.NameGuests(game, {old: needed(names, old, str) for old in names})
