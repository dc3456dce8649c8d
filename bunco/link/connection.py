"""One connection to the broker, which keeps trying. The only importer of paho.

Everything goes at most once, in a clean session: what counts is the host's own receipt, never the broker's.
"""

import logging
import socket
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from bunco.link.logins import Login
from bunco.rules.errors import Refused
from bunco.service.loop import Loop, NotSaved

if TYPE_CHECKING:
    from paho.mqtt.client import Client

KEEPALIVE_S = 5
_CONNECT_S = 3.0
_FAREWELL_S = 1.0
_COMPLAIN_EVERY_S = 60.0

Work = Callable[[], None]

_log = logging.getLogger(__name__)


class Message(NamedTuple):
    topic: str
    payload: bytes
    retain: bool = False


class Connection:
    """`up` and `down` run on the loop. `read` and `find` run on the network's thread."""

    def __init__(
        self,
        loop: Loop,
        broker: tuple[str, int],
        login: Login,
        *,
        client_id: str,
        topics: Sequence[str],
        farewell: Message,
        up: Callable[[str], None],  # given the broker's address
        down: Callable[[bool], None],  # given whether the broker refused the login
        read: Callable[[str, bytes], Work],  # returns the loop's work
        find: Callable[[], str | None] = lambda: None,  # after a failure, may give the broker's new address
    ) -> None:
        self._loop, self._broker, self._login, self._client_id = loop, broker, login, client_id
        self._topics, self._farewell = topics, farewell
        self._up, self._down, self._read, self._find = up, down, read, find
        self._client: Client | None = None
        self._starter = threading.Thread(target=self._connect, name="link", daemon=True)
        self._closed = self._refused = False
        self._complained_at = -inf

    def start(self) -> None:
        """Returns at once, since loading paho would hold up the keys. Only the first call counts."""
        if self._starter.ident is None and not self._closed:
            self._starter.start()

    def publish(self, message: Message) -> None:
        if self._client and self._client.is_connected():
            self._client.publish(message.topic, message.payload, retain=message.retain)

    def close(self, *, wait: bool) -> None:
        """Says farewell, on a thread of its own, since a dead network takes seconds to give up."""
        self._closed = True
        closer = threading.Thread(target=self._disconnect, name="link closing", daemon=True)
        closer.start()
        closer.join(_FAREWELL_S * wait)

    def _connect(self) -> None:
        from paho.mqtt.client import Client
        from paho.mqtt.enums import CallbackAPIVersion

        client = Client(CallbackAPIVersion.VERSION2, self._client_id)
        client.username_pw_set(*self._login)
        client.will_set(self._farewell.topic, self._farewell.payload, retain=self._farewell.retain)
        client.reconnect_delay_set(1, 2)
        client.connect_timeout = _CONNECT_S
        client.on_socket_open = _without_delay
        client.on_connect, client.on_message = self._connected, self._received
        client.on_connect_fail = client.on_disconnect = self._lost
        client.connect_async(*self._broker, keepalive=KEEPALIVE_S)
        self._client = client
        client.loop_start()

    def _disconnect(self) -> None:
        if self._starter.ident is not None:
            self._starter.join()
        if self._client:
            self.publish(self._farewell)
            self._client.disconnect()
            self._client.loop_stop()

    def _connected(self, client: "Client", _data: Any, _flags: Any, reason: Any, _properties: Any) -> None:
        self._refused = reason.is_failure
        if not self._refused:
            client.subscribe([(topic, 0) for topic in self._topics])
            self._on_the_loop(partial(self._up, self._broker[0]))

    def _lost(self, client: "Client", *_: Any) -> None:
        refused, self._refused = self._refused, False
        self._on_the_loop(lambda: self._down(refused))
        if not self._closed and (host := self._find()) and host != self._broker[0] and not self._closed:
            self._broker = host, self._broker[1]
            client.connect_async(*self._broker, keepalive=KEEPALIVE_S)

    def _received(self, _client: "Client", _data: Any, message: Any) -> None:
        if message.retain:  # from the broker's store, and of any age. Boxes ask each other instead
            return
        try:
            self._on_the_loop(self._read(message.topic, message.payload))
        except (Refused, UnicodeError) as error:
            if time.monotonic() > self._complained_at + _COMPLAIN_EVERY_S:
                self._complained_at = time.monotonic()
                _log.warning("A message from the broker was ignored: %s.", error)

    def _on_the_loop(self, work: Work) -> None:
        self._loop.call(lambda: None if self._closed else work()).add_done_callback(_report)


def _without_delay(_client: "Client", _data: Any, line: Any) -> None:
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _report(done: "Future[None]") -> None:
    error = done.exception()
    if error and not isinstance(error, NotSaved):  # which here means only that the box is stopping
        _log.error("the link failed to handle a message", exc_info=error)
