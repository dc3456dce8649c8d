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
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from bunco.rules.errors import Illegal, Refused
from bunco.service.loop import Loop, NotSaved
from bunco.service.orders import Order, carry_out, carry_out_long, check, is_long, prepared, try_the_disk
from bunco.store.journal import JournalError
from bunco.store.record import LARGEST_RECORD

SOCKET_NAME = "service.socket"
PATIENCE_S = 20.0  # for a command that holds the lock, or a service that is starting
QUEUE_S = 120.0  # for the service to take an order; a small Pi is slow to read a large record
_TAKING = b" "  # JSON allows it before the answer
_LONGEST_SOCKET_PATH = 100
_LARGEST_ORDER = 6 * LARGEST_RECORD + 1000  # JSON may spend six bytes on one
_LARGEST_QUICK_ORDER = 20_000  # bytes, which are 5,000 rolls at most

_log = logging.getLogger(__name__)


class Unanswered(Illegal):
    """The service stopped after it took the order, so only the journal can say whether that was done."""

    def __init__(self) -> None:
        super().__init__("the box stopped before it had done that, so nothing was changed; try again")


@contextmanager
def _socket_path(folder: Path) -> Iterator[str]:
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
        with _socket_path(folder) as path:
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


def hand_over(service: socket.socket, order: Order) -> int:
    try:
        service.settimeout(QUEUE_S)
        service.sendall(json.dumps(order).encode() + b"\n")
        service.recv(1, socket.MSG_PEEK)
    except (OSError, KeyboardInterrupt) as error:
        if _withdrawn(service):
            if isinstance(error, KeyboardInterrupt):
                raise
            raise Illegal("the box did not answer, so nothing was changed; try again") from None
    reply = _reply(service)
    if "error" in reply:
        raise Refused(reply["error"])
    if "warning" in reply:
        _log.warning("bunco: warning: %s", reply["warning"])
    return int(reply["answer"])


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


@contextmanager
def answering(folder: Path, loop: Loop, trouble: Callable[[OSError], None]) -> Iterator[None]:
    """Takes commands' orders to the loop. Only for the lock's holder."""
    path = folder / SOCKET_NAME
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            path.unlink(missing_ok=True)
            with _socket_path(folder) as short:
                listener.bind(short)
            path.chmod(0o660)  # the owner's commands come in by the service's group
            listener.listen()
            threading.Thread(target=_accept, args=(listener, loop), name="door", daemon=True).start()
        except OSError as error:
            trouble(error)
        try:
            yield
        finally:
            with suppress(OSError):
                listener.shutdown(socket.SHUT_RDWR)
            with suppress(OSError):
                path.unlink()


def _accept(listener: socket.socket, loop: Loop) -> None:
    while True:
        try:
            connection, _ = listener.accept()
        except OSError:
            return
        with connection, suppress(OSError), connection.makefile("rb") as orders:
            connection.settimeout(10)
            if line := orders.readline(_LARGEST_ORDER):
                connection.sendall(json.dumps(_answer(line, connection, loop)).encode() + b"\n")


def _answer(line: bytes, command: socket.socket, loop: Loop) -> dict[str, object]:
    def accept() -> None:
        check(loop.app, loop.saver, order)
        try_the_disk(loop.app, loop.saver, order)
        with suppress(OSError):
            command.sendall(_TAKING)
        if has_hung_up(command):
            raise Illegal("that was called off, so nothing was changed")

    def take() -> int:
        accept()
        if len(line) > _LARGEST_QUICK_ORDER:
            loop.please_wait("Storing a long game")
        return carry_out(loop.app, loop.saver, order)

    try:
        order = prepared(json.loads(line))
        if is_long(order):
            answer = carry_out_long(
                loop.app, loop.saver, order, accept, lambda work: loop.call(work).result()
            )
            return {"answer": answer}
        return {"answer": loop.call(take, must_save=True).result()}
    except NotSaved as error:
        return {"answer": error.result, "warning": str(error)} if error.done else {"error": str(error)}
    except Refused as error:
        return {"error": str(error)}
    except MemoryError:
        return {"error": "the box has not enough memory for that"}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {"error": "the service could not read the request; restart it after an upgrade"}
