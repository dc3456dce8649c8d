"""How a table's box finds its host at a new address: it asks the whole network, and the host answers.

Both ends sign, so a box never follows another group's host. The key is one that the host gave the box, since
a short password could be worked out from an overheard signature. Until a box has one, it uses its password.
"""

import hmac
import ipaddress
import logging
import re
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bunco.link.logins import finder_key, table_login
from bunco.network.address import own_interfaces, own_number
from bunco.rules.errors import Illegal
from bunco.service.guesses import Guesses, TooManyGuesses, WrongCode

PORT = 1883  # the broker's too. A code does not carry one
ANSWER_S = 0.7
_QUESTION = re.compile(rb"bunco/v1/where ([0-9]{1,3}) ([0-9a-f]{16}) [0-9a-f]{32}")

_log = logging.getLogger(__name__)


def own_address() -> str:
    if address := own_number():
        return address
    raise Illegal("this box is on no network")


def broadcast_addresses() -> list[str]:
    return [str(each.network.broadcast_address) for each in own_interfaces()]


def can_move(host: str, port: int) -> bool:
    """A name follows its host anyway, and a broker on loopback or another port was placed by hand."""
    try:
        return port == PORT and not ipaddress.IPv4Address(host).is_loopback
    except ValueError:
        return False


def find_host(table: int, key: str) -> str | None:
    nonce, give_up = secrets.token_hex(8), time.monotonic() + ANSWER_S
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        for everyone in broadcast_addresses():
            with suppress(OSError):
                line.sendto(_signed("where", table, nonce, key), (everyone, PORT))
        while (left := give_up - time.monotonic()) > 0:
            line.settimeout(left)
            answer, (address, _) = line.recvfrom(128)
            if hmac.compare_digest(answer, _signed("here", table, nonce, key)):
                return str(address)
    return None


@contextmanager
def answering(secret: str, address: tuple[str, int]) -> Iterator[None]:
    """On the host. If the port is taken, tables can still Join again by hand."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as line:
        try:
            line.bind(address)
        except OSError as error:
            _log.warning("Tables cannot find this box if it moves: UDP port %d: %s.", address[1], error)
        else:
            threading.Thread(target=_answer, args=(line, secret), name="link finding", daemon=True).start()
        try:
            yield
        finally:
            with suppress(OSError):  # it complains, but still wakes the thread
                line.shutdown(socket.SHUT_RDWR)


def _answer(line: socket.socket, secret: str) -> None:
    guesses = Guesses()
    while True:
        try:
            question, asker = line.recvfrom(128)
        except OSError:
            return
        if asker is None:  # shut down
            return
        if asked := _QUESTION.fullmatch(question):
            table, nonce = int(asked[1]), asked[2].decode()
            key = finder_key(secret, table)
            with suppress(OSError, WrongCode, TooManyGuesses):
                if not hmac.compare_digest(question, _signed("where", table, nonce, key)):
                    key = table_login(secret, table).password
                    right = _signed("where", table, nonce, key)
                    guesses.check(asker[0], question.decode(), right.decode(), time.monotonic())
                line.sendto(_signed("here", table, nonce, key), asker)


def _signed(word: str, table: int, nonce: str, key: str) -> bytes:
    text = f"bunco/v1/{word} {table} {nonce}".encode()
    return b"%b %b" % (text, hmac.new(key.encode(), text, "sha256").hexdigest()[:32].encode())
