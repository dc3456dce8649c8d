"""The host's routes for the list of people and for the time. docs/api.md describes each."""

from aiohttp import web

from bunco.club.register import Kind
from bunco.club.turnout import is_stand_in, names_in
from bunco.host import naming
from bunco.host.action import Action
from bunco.host.host import Host
from bunco.rules.errors import Malformed, quoted
from bunco.rules.names import tidy
from bunco.service.loop import Loop
from bunco.web.desk import Desk, performed
from bunco.web.fields import Json, needed, optional

_LATEST_MS = 4_102_444_800_000  # the year 2100
_WIDEST_OFFSET = 15 * 60
_LONGEST_ZONE = 64


def routes(desk: Desk) -> list[web.RouteDef]:
    return [
        desk.get("/api/host/people", lambda loop, _: _listed(loop.host)),
        desk.post("/api/host/people", _change),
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


def _listed(host: Host) -> Json:
    people = host.people
    also = people.other_names()
    return {
        "people": [
            {"name": each.name, "kind": each.kind, "also": also.get(each.id, [])}
            for each in people.everyone()
        ],
        "players": [
            {
                "name": name,
                "unnamed": is_stand_in(name),
                "known": people.known_before(people.playing_as(name)),
            }
            for name in (names_in(host.latest) if host.latest else ())
        ],
        "doubtful": [new.name for new, _ in people.lookalikes()],
    }


def _kind(sent: Json) -> Kind:
    if (kind := needed(sent, "kind", str)) not in tuple(Kind):
        raise Malformed("'kind' must be regular, sub or guest")
    return Kind(kind)


def _change(loop: Loop, sent: Json) -> Json:
    said = performed(loop, _action(sent), sent).said
    return _listed(loop.host) | {"said": said}


def _action(sent: Json) -> Action:
    do, name = needed(sent, "do", str), tidy(needed(sent, "name", str))
    match do:
        case "add":
            return naming.add_person(name, _kind(sent))
        case "kind":
            return naming.set_kind(name, _kind(sent))
        case "remove":
            return naming.remove_person(name)
        case "rename":
            return naming.rename_person(name, tidy(needed(sent, "to", str)))
        case "merge":
            return naming.merge_people(name, tidy(needed(sent, "to", str)))
        case "separate":
            return naming.separate_person(name)
        case "spelling":
            return naming.check_spelling(name)
    raise Malformed(
        f"{quoted(do)} is not an action; they are add, kind, remove, rename, merge, separate, spelling"
    )
