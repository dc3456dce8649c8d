"""The host's routes for the list of people and for the time. docs/api.md describes each."""

import asyncio
from contextlib import closing
from pathlib import Path

from aiohttp import web

from bunco.club.merges import merged_name, merges
from bunco.club.people import Kind
from bunco.club.turnout import is_stand_in, names_in
from bunco.console.app import App
from bunco.host.renaming import rename_everywhere
from bunco.rules.errors import Malformed, quoted
from bunco.rules.names import name_key, tidy
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.loop import Loop
from bunco.store.journal import Journal
from bunco.store.turnouts import check_one_person
from bunco.web.desk import Ask, Desk, json_body
from bunco.web.fields import Json, needed, optional

_ACTIONS = ("add", "kind", "remove", "rename", "separate")
_LATEST_MS = 4_102_444_800_000  # the year 2100
_WIDEST_OFFSET = 15 * 60
_LONGEST_ZONE = 64


def routes(desk: Desk) -> list[web.RouteDef]:
    async def change(request: web.Request) -> web.Response:
        sent = await json_body(request)
        do, name = needed(sent, "do", str), tidy(needed(sent, "name", str))
        if do not in _ACTIONS:
            raise Malformed(f"{quoted(do)} is not an action; they are {', '.join(_ACTIONS)}")
        if do == "rename":
            await asyncio.to_thread(_check_one_person, desk.folder, name, tidy(needed(sent, "to", str)))
        return await desk.write(request, lambda: _change(desk.loop.app, do, name, sent))

    return [
        desk.get("/api/host/people", lambda loop, _: _listed(loop.app)),
        web.post("/api/host/people", change),
        desk.post("/api/host/clock", _set_time),
    ]


def _set_time(loop: Loop, sent: Json) -> Json:
    zone, now, offset = optional(sent, "zone", str) or "", sent.get("now"), sent.get("offset")
    if type(now) is not int or not 0 <= now < _LATEST_MS:
        raise Malformed("'now' must be the milliseconds since 1970")
    if type(offset) is not int or abs(offset) > _WIDEST_OFFSET:
        raise Malformed("'offset' must be the minutes east of Greenwich, such as -360 for Chicago")
    if calendar := loop.host.world.calendar:
        calendar.set_time(now / 1000, zone[:_LONGEST_ZONE], offset)
    return {"date": loop.host.world.today()}


def _listed(app: App) -> Json:
    everyone, also, latest = app.people.everyone(), app.people.other_names(), app.latest
    players = names_in(latest) if latest else []
    known = app.people.known_before(players)
    return {
        "people": [
            {"name": each.name, "kind": each.kind, "also": also.get(name_key(each.name), [])}
            for each in everyone
        ],
        "players": [{"name": name, "unnamed": is_stand_in(name), "known": name in known} for name in players],
    }


def _kind(sent: Json) -> Kind:
    if (kind := needed(sent, "kind", str)) not in tuple(Kind):
        raise Malformed("'kind' must be regular, sub or guest")
    return Kind(kind)


def _change(app: App, do: str, name: str, sent: Json) -> Json:
    people = app.people
    if do == "add":
        people.add(name, _kind(sent))
    elif do == "kind":
        people.set_kind(name, _kind(sent))
    elif do == "remove":
        people.remove(name)
    elif do == "separate":
        people.separate(name)
    else:
        to = tidy(needed(sent, "to", str))
        people.check_rename(name, to)
        if (other := people.find(to)) and other != people.find(name) and sent.get("sure") != other.name:
            question = (
                f"{other.name} is on the list too. Are they one person, with all their nights added up?"
            )
            raise Ask(question, "Merge them", other.name)
        app.announce(rename_everywhere(app.host, name, to))
    return _listed(app)


def _check_one_person(folder: Path, name: str, to: str) -> None:
    with closing(Journal.for_reading(folder)) as journal:
        check_one_person(journal, merged_name(name, merges(journal.notes(BOX_NOTES))), to)
