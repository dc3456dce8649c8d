"""What stands before every route: who may ask, and a plain sentence for whatever goes wrong."""

import asyncio
import json
import logging

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bunco.host.host import Stale
from bunco.network.address import Address
from bunco.rules.errors import Illegal, Malformed, Refused
from bunco.service.children import Failed
from bunco.service.loop import NotSaved
from bunco.service.one_writer import has_hung_up
from bunco.sync.taps import OutOfOrder
from bunco.web.actions import Ask
from bunco.web.codes import WINDOW_S, TooManyGuesses, WrongCode
from bunco.web.fields import Json, sentence
from bunco.web.table_phone import OtherGame

LARGEST_JSON = 512 * 1024
_SLOWEST_BODY_S = 60.0

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Server": "Bunco",
}
# The first that fits: status, and a name for programs.
_FAILURES: tuple[tuple[type[Exception], int, str], ...] = (
    (Malformed, 400, "malformed"),
    (OutOfOrder, 409, "out_of_order"),
    (OtherGame, 409, "other_game"),
    (Stale, 409, "stale"),
    (Refused, 409, "refused"),
    (Failed, 422, "failed"),
)

_log = logging.getLogger(__name__)


def _failure(status: int, kind: str, text: object, **more: object) -> web.Response:
    return web.json_response({"error": kind, "message": sentence(text), **more}, status=status)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


def guard(address: Address) -> Middleware:
    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not address.answers_to(host):
            return _failure(403, "wrong_host", "the box does not answer to that name; use its address")
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}".lower():
            return _failure(403, "wrong_origin", "only the box's own pages may ask that")
        try:
            return await handler(request)
        except Ask as ask:
            choices = [each._asdict() for each in ask.choices]
            return _failure(409, "ask", ask, yes=ask.yes, sure=ask.token, choices=choices)
        except NotSaved as error:
            return _failure(503, "not_saved", error, done=error.done)
        except WrongCode:
            return _failure(403, "wrong_code", "that is not the code")
        except TooManyGuesses:
            response = _failure(429, "too_many_guesses", "too many wrong codes; try again in a minute")
            response.headers["Retry-After"] = f"{WINDOW_S:.0f}"
            return response
        except web.HTTPNotFound:
            if not request.path.startswith(("/api/", "/static/")):
                raise web.HTTPFound("/") from None
            return _failure(404, "not_found", "there is no such address")
        except web.HTTPError as error:
            return _failure(error.status, "bad_request", error.text)
        except ConnectionError:
            return _failure(400, "bad_request", "the request was cut short")
        except Exception as error:
            for kind, status, name in _FAILURES:
                if isinstance(error, kind):
                    return _failure(status, name, error.plain if isinstance(error, Refused) else error)
            _log.exception("a page's request failed")
            return _failure(500, "fault", "the box could not do that; the game goes on")

    return guarded


def check_still_wanted(request: web.Request) -> None:
    """From any thread. A page that gave up waiting has told its user that nothing happened."""
    transport = request.transport
    if transport is None or has_hung_up(transport.get_extra_info("socket")):
        raise Illegal("that was called off, so nothing was done")


async def body(request: web.Request, limit: int) -> bytes:
    data = bytearray()
    try:
        async with asyncio.timeout(_SLOWEST_BODY_S):
            async for chunk in request.content.iter_any():
                data += chunk
                if len(data) > limit:
                    text = f"that is over {limit // 1024:,} kB, which is the limit"
                    raise web.HTTPRequestEntityTooLarge(limit, len(data), text=text)
    except TimeoutError:
        raise web.HTTPRequestTimeout(text="that took too long to arrive; try again") from None
    return bytes(data)


async def json_body(request: web.Request) -> Json:
    try:
        sent = json.loads(await body(request, LARGEST_JSON))
        json.dumps(sent, ensure_ascii=False).encode()  # half a surrogate pair could never be saved
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise Malformed("send a JSON object")
    return sent
