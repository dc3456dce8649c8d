"""One writer for a data folder: its lock, and the socket through which commands reach the holder.

A command that reports failure has changed nothing, however late the service gets to its order:
- The service says that it is taking the order, and only then looks whether the command has withdrawn it.
- A command that gives up withdraws the order, and only then looks whether the service has said so.
At least one of them therefore sees the other. A command that was killed counts as having withdrawn.
"""

import fcntl
import json
import logging
import os
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from bunco.rules.errors import Illegal, Refused
from bunco.service.orders import Answer, Order, as_json
from bunco.store.journal import JournalError

SOCKET_NAME = "service.socket"
PATIENCE_S = 20.0  # for a command that holds the lock, or a service that is starting
QUEUE_S = 120.0  # for the service to take an order; a small Pi is slow to read a large record
_LONGEST_SOCKET_PATH = 100

_log = logging.getLogger(__name__)


class Unanswered(Illegal):
    """The service stopped after it took the order, so only the journal can say whether that was done."""

    def __init__(self) -> None:
        super().__init__("the box stopped before it had done that, so nothing was changed; try again")


@contextmanager
def socket_path(folder: Path) -> Iterator[str]:
    """A socket's path is limited to some 100 bytes, so a long one goes by way of the folder's descriptor."""
    path = str(folder / SOCKET_NAME)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield (
            path
            if len(os.fsencode(path)) < _LONGEST_SOCKET_PATH
            else f"/proc/self/fd/{descriptor}/{SOCKET_NAME}"
        )
    finally:
        os.close(descriptor)


def connected(folder: Path) -> socket.socket | None:
    """A connection to the service that is running on this folder, if one is."""
    connection = socket.socket(socket.AF_UNIX)
    try:
        with socket_path(folder) as path:
            connection.connect(path)
    except (FileNotFoundError, ConnectionRefusedError):
        connection.close()
        return None
    return connection


@contextmanager
def lock_or_service(folder: Path) -> Iterator[socket.socket | None]:
    """Yields None while holding the folder's lock, or a connection to the service that holds it."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        # The folder itself is locked, which works on a full or read-only disk too.
        descriptor = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        give_up = time.monotonic() + PATIENCE_S
        while True:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                service = None
                break
            except BlockingIOError:
                if service := connected(folder):
                    stack.enter_context(service)
                    break
                if time.monotonic() > give_up:
                    raise JournalError(
                        f"another bunco is using {folder} and does not answer; stop it"
                    ) from None
                time.sleep(0.05)
        yield service


def has_hung_up(connection: socket.socket) -> bool:
    """Whether the other end has closed, or has said that it will send no more. It never waits."""
    try:
        with connection.dup() as same:
            same.setblocking(False)
            return not same.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return False
    except OSError:
        return True


def hand_over(service: socket.socket, order: Order) -> Answer:
    try:
        service.settimeout(QUEUE_S)
        service.sendall(json.dumps(as_json(order)).encode() + b"\n")
        service.recv(1, socket.MSG_PEEK)
    except (OSError, KeyboardInterrupt) as error:
        if _withdrawn(service):
            if isinstance(error, KeyboardInterrupt):
                raise
            raise Illegal("the box did not answer, so nothing was changed; try again") from None
    reply = _reply(service)
    if "error" in reply:
        raise Refused(reply["error"], reply.get("plain", ""))
    if "warning" in reply:
        _log.warning("bunco: warning: %s", reply["warning"])
    return Answer(*reply["answer"])


def _withdrawn(service: socket.socket) -> bool:
    service.setblocking(False)
    try:
        service.shutdown(socket.SHUT_WR)
        return not service.recv(1, socket.MSG_PEEK)
    except OSError:
        return True


def _reply(service: socket.socket) -> dict[str, Any]:
    """It is too late to withdraw, so this waits for as long as the disk takes."""
    service.settimeout(None)
    try:
        with service.makefile("rb") as replies:
            reply: dict[str, Any] = json.loads(replies.readline())
    except KeyboardInterrupt:
        _log.warning("bunco: the box has already taken that, and goes on with it; see 'bunco history'")
        raise
    except (OSError, ValueError):
        raise Unanswered from None
    return reply
