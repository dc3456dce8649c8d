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

from bunco.rules.errors import Illegal
from bunco.store.journal import JournalError
from bunco.store.record import LARGEST_RECORD

_SOCKET_NAME = "service.socket"
PATIENCE_S = 20.0  # for a command that holds the lock, or a service that is starting
QUEUE_S = 120.0  # for the service to take an order; a small Pi is slow to read a large record
_LONGEST_SOCKET_PATH = 100
_LARGEST_ORDER = 6 * LARGEST_RECORD + 1000  # JSON may spend six bytes on one
_TAKING = b" "  # JSON allows it before the answer

_log = logging.getLogger(__name__)


class Unanswered(Illegal):
    """The service stopped after it took the order, so only the journal can say whether that was done."""

    def __init__(self) -> None:
        super().__init__("the box stopped before it had done that, so nothing was changed; try again")


@contextmanager
def _descriptor(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Or raises BlockingIOError. The folder itself is locked, which works on a full or read-only disk."""
    folder.mkdir(parents=True, exist_ok=True)
    with _descriptor(folder) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield


@contextmanager
def _socket_path(folder: Path) -> Iterator[str]:
    """A socket's path is limited to some 100 bytes, so a long one goes by way of the folder's descriptor."""
    with _descriptor(folder) as descriptor:
        is_short = len(os.fsencode(folder / _SOCKET_NAME)) < _LONGEST_SOCKET_PATH
        yield f"{folder}/{_SOCKET_NAME}" if is_short else f"/proc/self/fd/{descriptor}/{_SOCKET_NAME}"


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
    service, give_up = None, time.monotonic() + PATIENCE_S
    with ExitStack() as stack:
        while service is None:
            with suppress(BlockingIOError):
                stack.enter_context(locked(folder))
                break
            if service := connected(folder):
                stack.enter_context(service)
            elif time.monotonic() > give_up:
                raise JournalError(f"another bunco is using {folder} and does not answer; stop it")
            else:
                time.sleep(0.05)
        yield service


class Listener:
    """The running box's end, for the lock's holder. `answer` is called on a thread with each order's line."""

    def __init__(self, folder: Path, answer: Callable[[bytes, socket.socket], object]) -> None:
        self._path, self._answer = folder / _SOCKET_NAME, answer
        self._socket: socket.socket | None = None
        self._was_saved = True

    def open(self) -> None:
        self._socket = listening = socket.socket(socket.AF_UNIX)
        try:
            self._path.unlink(missing_ok=True)
            with _socket_path(self._path.parent) as short:
                listening.bind(short)
            self._path.chmod(0o660)  # the owner's commands come in by the service's group
            listening.listen()
            threading.Thread(target=self._accept, args=[listening], name="orders", daemon=True).start()
        except OSError as error:
            self.close()
            words = "import and party cannot reach this box: no socket in %s (%s)"
            _log.warning(words, self._path.parent, error.strerror)

    def follow_disk(self, *, saved: bool) -> None:
        """A read-only disk has no room for the socket, so it is tried again whenever saving comes back."""
        if saved and not (self._was_saved or self._socket):
            self.open()
        self._was_saved = saved

    def close(self) -> None:
        """An order that has been taken is still answered. The next command waits for the lock."""
        if listening := self._socket:
            self._socket = None
            with suppress(OSError):
                self._path.unlink()
            with listening, suppress(OSError):
                listening.shutdown(socket.SHUT_RDWR)

    def _accept(self, listening: socket.socket) -> None:
        while True:
            try:
                command, _ = listening.accept()
            except OSError:
                return
            with command, suppress(OSError), command.makefile("rb") as orders:
                command.settimeout(10)
                if line := orders.readline(_LARGEST_ORDER):
                    command.sendall(json.dumps(self._answer(line, command)).encode() + b"\n")


def say_taken(command: socket.socket) -> None:
    """The service's last step before it carries out an order. Raises if that has been withdrawn."""
    with suppress(OSError):
        command.sendall(_TAKING)
    if has_hung_up(command):
        raise Illegal("that was called off, so nothing was changed")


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


def exchange(service: socket.socket, order: object) -> Any:
    """The command's end: sends an order as JSON, and returns the reply."""
    try:
        service.settimeout(QUEUE_S)
        service.sendall(json.dumps(order).encode() + b"\n")
        service.recv(1, socket.MSG_PEEK)
    except (OSError, KeyboardInterrupt) as error:
        if _withdrawn(service):
            if isinstance(error, KeyboardInterrupt):
                raise
            raise Illegal("the box did not answer, so nothing was changed; try again") from None
    service.settimeout(None)  # it is too late to withdraw, so this waits for as long as the disk takes
    try:
        with service.makefile("rb") as replies:
            return json.loads(replies.readline())
    except KeyboardInterrupt:
        _log.warning("bunco: the box has already taken that, and goes on with it; see 'bunco history'")
        raise
    except (OSError, ValueError):
        raise Unanswered from None


def _withdrawn(service: socket.socket) -> bool:
    service.setblocking(False)
    try:
        service.shutdown(socket.SHUT_WR)
        return not service.recv(1, socket.MSG_PEEK)
    except OSError:
        return True
