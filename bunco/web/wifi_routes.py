"""The host's routes for Wi-Fi. No answer or error ever holds a password."""

from functools import partial

from aiohttp import web

from bunco.network.radio import Radio
from bunco.rules.errors import Illegal, Malformed
from bunco.web.desk import Desk, json_body
from bunco.web.fields import needed, optional


def routes(desk: Desk, radio: Radio | None) -> list[web.RouteDef]:
    path = "/api/host/wifi"
    return [web.get(path, partial(_show, desk, radio)), web.post(path, partial(_change, radio))]


async def _show(desk: Desk, radio: Radio | None, request: web.Request) -> web.Response:
    if not radio:
        return web.json_response({"state": "off"})
    if "scan" in request.query:
        await radio.survey()
    others = (each for each in radio.in_range if each.name != radio.hotspot[0])
    return web.json_response(
        {
            "state": radio.status.state,
            "network": radio.hotspot[0] if radio.hosting else radio.network,
            "in_range": [
                {"name": each.name, "signal": each.signal, "locked": each.locked} for each in others
            ],
            "known": sorted({each.name for each in radio.known}),
            "busy": radio.busy,
            "problem": radio.problem,
            "scoring": (await radio.box.duties()).scoring,
            "by_name": desk.address.link("/host", by_name=True),
        }
    )


async def _change(radio: Radio | None, request: web.Request) -> web.Response:
    sent = await json_body(request)
    if not radio:
        raise Illegal("this box leaves its Wi-Fi alone; set hotspot = true under [web] in its config")
    if not radio.status.radio:
        raise Illegal("the box finds no Wi-Fi radio; if it has just started, try again in a minute")
    match needed(sent, "do", str):
        case "join":
            name, password = needed(sent, "name", str), optional(sent, "password", str) or ""
            radio.ask(partial(radio.join, *radio.to_join(name, password)))
        case "forget":
            radio.ask(partial(radio.forget, needed(sent, "name", str)))
        case "scan":
            radio.ask(radio.rescan)
        case _:
            raise Malformed("'do' must be join, forget or scan")
    return web.json_response({"busy": True}, status=202)
