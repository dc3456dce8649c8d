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

_WITH_KIND = {"add": naming.add_person, "kind": naming.set_kind}
_WITH_TO = {"rename": naming.rename_person, "merge": naming.merge_people}
_PLAIN = {
    "remove": naming.remove_person,
    "separate": naming.separate_person,
    "spelling": naming.check_spelling,
}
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
    if do in _WITH_KIND:
        return _WITH_KIND[do](name, _kind(sent))
    if do in _WITH_TO:
        return _WITH_TO[do](name, tidy(needed(sent, "to", str)))
    if do in _PLAIN:
        return _PLAIN[do](name)
    raise Malformed(f"{quoted(do)} is not an action; they are {', '.join([*_WITH_KIND, *_WITH_TO, *_PLAIN])}")
