"""Pushes the room to every page that is watching, as server-sent events.

The loop pays a flag for each entry. A few times a second it is asked what changed; that is written
out once, and each page is sent the parts of its own share that it lacks. Nothing is queued for a page
that has stopped reading: when it reads again, it is sent the room as it is then.
"""

import asyncio
import logging
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from aiohttp import web

from bunco.service.loop import Loop, NotSaved
from bunco.web.audiences import Audience, Share, Snapshot
from bunco.web.fields import Json
from bunco.web.room import Room

PUSH_EVERY_S = 0.2
HEARTBEAT_S = 4.0  # pages take a much longer silence for a lost link
_WAKE_EVERY_S = 1.0  # with no news, to see whose heartbeat is due
MOST_WATCHERS = 2000
HOSTS_BEYOND = 50  # places that only the host's pages may take
MOST_STALLED_S = 30.0  # a page that reads nothing for this long is cut off
_SLICE = 16 * 1024  # the most that is held for one page, and what its socket is asked to hold
_LOOK_EVERY_S = 0.04
_WATCHERS_A_SECOND = 2500  # so a very large room is pushed to less often
_WRITES_AT_A_TIME = 40

_log = logging.getLogger(__name__)


def _event(pieces: Sequence[bytes]) -> Iterator[bytes]:
    """In slices, so that pages share the pieces and none has a copy of the whole."""
    ready = bytearray(b"data:{")
    for place, piece in enumerate(pieces):
        if place:
            ready += b","
        for start in range(0, len(piece), _SLICE):
            ready += piece[start : start + _SLICE]
            if len(ready) >= _SLICE:
                yield bytes(ready)
                ready.clear()
    yield bytes(ready + b"}\n\n")


@lru_cache(maxsize=4)
def _common_event(pieces: tuple[bytes, ...]) -> list[bytes]:
    """Pages that follow the whole room are mostly sent the same news, so it is sliced once."""
    return list(_event(pieces))


class Feed:
    def __init__(self, loop: Loop) -> None:
        self._loop, self._room = loop, Room(loop)
        self._snapshot = Snapshot({})
        self._watchers: set[asyncio.Event] = set()  # each is set when its page may have news
        self._arrivals: set[asyncio.Event] = set()
        self._wanted = asyncio.Event()
        self._dirty, self._looking = True, False
        self._round: object = None

    def after_each_pass(self) -> None:
        """On the loop, as one of its watchers."""
        if not self._looking:
            self._dirty = True
        self._looking = False
        history = self._loop.host.latest
        if history and self._round != (history.id, history.game.round.id):
            self._round, self._dirty = (history.id, history.game.round.id), True

    def touch(self) -> None:
        """After a call of our own, which may have shared a pass with _look()."""
        self._dirty = True

    def _look(self) -> Json:
        self._dirty, self._looking = False, True
        return self._room.parts(time.monotonic())

    async def latest(self) -> Snapshot:
        if not self._watchers:  # then nothing keeps it up to date
            await self._refresh()
        return self._snapshot

    async def watch(self, request: web.Request, audience: Audience, *, host: bool) -> web.StreamResponse:
        transport, watching = request.transport, len(self._watchers) + len(self._arrivals)
        if watching >= MOST_WATCHERS + HOSTS_BEYOND * host or transport is None:
            raise web.HTTPServiceUnavailable(text=f"The box already has {MOST_WATCHERS} pages watching.")
        transport.set_write_buffer_limits(high=0)
        with suppress(OSError):  # it has gone already
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2 * _SLICE)
        response, due = web.StreamResponse(), asyncio.Event()
        response.content_type = "text/event-stream"
        self._arrivals.add(due)
        self._wanted.set()
        try:
            await response.prepare(request)
            await self._keep_up(request, response, audience, due)  # until the page goes, which cancels this
        except (TimeoutError, ConnectionError):
            transport.abort()
        finally:
            self._arrivals.discard(due)
            self._watchers.discard(due)
        return response

    async def _keep_up(
        self, request: web.Request, response: web.StreamResponse, audience: Audience, due: asyncio.Event
    ) -> None:
        sent: Share = {}
        sent_at, version = time.monotonic(), 0
        while await due.wait():
            due.clear()
            news: list[bytes] = []
            common = sent and audience == Audience()  # a first event is large, and each joins at its own time
            if version != self._snapshot.version:
                version = self._snapshot.version
                sent, news = self._snapshot.news(audience, sent)
            if news or time.monotonic() > sent_at + HEARTBEAT_S - _WAKE_EVERY_S:
                sent_at = time.monotonic()
                for data in _common_event(tuple(news)) if common else _event(news):
                    async with asyncio.timeout(MOST_STALLED_S):
                        await response.write(data)
                        await request.writer.drain()

    async def push(self) -> None:
        pushed, pushed_at = self._snapshot, time.monotonic()
        while True:
            if not self._watchers and not self._arrivals:
                self._wanted.clear()
                await self._wanted.wait()
            arrivals = set(self._arrivals)  # one that comes during the look may know of something later
            if self._dirty or arrivals:
                await self._refresh()
            changed = self._snapshot is not pushed
            arrivals = arrivals & self._arrivals if self._snapshot.parts else set()
            self._arrivals -= arrivals
            self._watchers |= arrivals
            if changed or time.monotonic() > pushed_at + _WAKE_EVERY_S:
                pushed, pushed_at, arrivals = self._snapshot, time.monotonic(), self._watchers
            for count, due in enumerate(list(arrivals), 1):
                due.set()
                if count % _WRITES_AT_A_TIME == 0:
                    await asyncio.sleep(0)
            rest = max(PUSH_EVERY_S, len(self._watchers) / _WATCHERS_A_SECOND)
            await asyncio.sleep(rest if changed else _LOOK_EVERY_S)

    async def _refresh(self) -> None:
        try:
            parts = await asyncio.wrap_future(self._loop.call(self._look))
        except NotSaved:  # the box is stopping
            return
        except Exception:
            _log.exception("the pages could not be brought up to date")
            self._room = Room(self._loop)
            await asyncio.sleep(HEARTBEAT_S)
            return
        if parts is not self._snapshot.parts:
            self._snapshot = Snapshot(parts, self._snapshot)
