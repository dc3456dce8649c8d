"""The running box's end of the socket by which commands reach it. one_writer.py gives the protocol."""

import json
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bunco.rules.errors import Illegal, Refused
from bunco.scorekeeper.events import GameResumed, GameStarted
from bunco.service.loop import Loop, NotSaved
from bunco.service.one_writer import SOCKET_NAME, has_hung_up, socket_path
from bunco.service.orders import Answer, Restore, carry_out, from_json, receipt
from bunco.service.stored_nights import save_first
from bunco.store.record import LARGEST_RECORD

_TAKING = b" "  # JSON allows it before the answer
_LARGEST_ORDER = 6 * LARGEST_RECORD + 1000  # JSON may spend six bytes on one
_LARGEST_QUICK_ORDER = 20_000  # bytes, which are 5,000 rolls at most


@contextmanager
def answering(folder: Path, loop: Loop, trouble: Callable[[OSError], None]) -> Iterator[None]:
    """Takes commands' orders to the loop. Only for the lock's holder."""
    path = folder / SOCKET_NAME
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            path.unlink(missing_ok=True)
            with socket_path(folder) as short:
                listener.bind(short)
            path.chmod(0o660)  # the owner's commands come in by the service's group
            listener.listen()
            threading.Thread(target=_accept, args=(listener, loop), name="orders", daemon=True).start()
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
        save_first(loop.saver, [*loop.host.take_changes(), receipt(order, None)])  # which tries the disk
        with suppress(OSError):
            command.sendall(_TAKING)
        if has_hung_up(command):
            raise Illegal("that was called off, so nothing was changed")

    def take() -> Answer:
        accept()
        if isinstance(order.action, Restore):
            return _restore(loop, order.action)
        if len(line) > _LARGEST_QUICK_ORDER:
            loop.please_wait("Storing a long game")
        done, answer = carry_out(loop.host, order)
        # Nobody need be at the box, so it waits with a new game as it does with a stored one.
        loop.announce(tuple(GameResumed() if isinstance(each, GameStarted) else each for each in done.events))
        loop.saver.copy_soon()
        return answer

    try:
        order = from_json(json.loads(line))
        return {"answer": loop.call(take, must_save=True).result()}
    except NotSaved as error:
        return {"answer": error.result, "warning": str(error)} if error.done else {"error": str(error)}
    except Refused as error:
        return {"error": str(error), "plain": error.plain}
    except MemoryError:
        return {"error": "the box has not enough memory for that"}
    except (ValueError, KeyError, TypeError, AttributeError, ImportError, RecursionError):
        return {"error": "the service could not read the request; restart it after an upgrade"}


def _restore(loop: Loop, order: Restore) -> Answer:
    from bunco.service.restoring import swap_in  # few boxes ever load it

    loop.please_wait("Restoring the backup")
    swap_in(loop.host, loop.saver, order)
    with suppress(OSError):  # so that the next command waits for the box to start again
        (loop.saver.journal.folder / SOCKET_NAME).unlink()
    return Answer(0)
