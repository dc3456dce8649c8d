"""Stands in front of Mosquitto, which would let anyone try thousands of tables' codes a second.

It checks each login itself, with the same brake as the web's codes, and then only carries bytes. It is a
process of its own, so that nothing waits for the game's loop, and the broker outlasts a restart of the game.

    python -m bunco.link.gate SECRET_FILE BROKER_PORT PORT [ADDRESS]
"""

import asyncio
import io
import sys
import time
from asyncio import StreamReader, StreamWriter
from collections import deque
from contextlib import closing, suppress

from bunco.link.logins import Login, password_of, read_secret
from bunco.rules.errors import Malformed
from bunco.service.guesses import Guesses, TooManyGuesses, WrongCode

_LOGIN_S = 10.0
_LARGEST = 64 * 1024
_MOST_KNOWN_WRONG = 1000

# From the MQTT standard: CONNECT's first byte and flags, and the CONNACKs that say "not authorised".
_CONNECT, _USER, _PASSWORD, _WILL = 0x10, 0x80, 0x40, 0x04
_REFUSAL, _REFUSAL_IN_5 = bytes.fromhex("20020005"), bytes.fromhex("2003008700")


class Gate:
    def __init__(self, secret_file: str, broker_port: int) -> None:
        self._secret_file, self._broker_port = secret_file, broker_port
        self._guesses = Guesses()
        # A box with a mistyped code tries it again and again, and must not use up its turns.
        self._known_wrong: deque[int] = deque(maxlen=_MOST_KNOWN_WRONG)

    async def serve(self, reader: StreamReader, writer: StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, Malformed):
            async with asyncio.timeout(_LOGIN_S):
                header, body = await _first_packet(reader)
            version, login = _login_in(body)
            if not self._admits(writer.get_extra_info("peername")[0], login):
                writer.write(_REFUSAL_IN_5 if version == 5 else _REFUSAL)
                return
            from_broker, to_broker = await asyncio.open_connection("127.0.0.1", self._broker_port)
            to_broker.write(header + body)
            await asyncio.gather(_carry(reader, to_broker), _carry(from_broker, writer))

    def _admits(self, address: str, login: Login) -> bool:
        right = password_of(read_secret(self._secret_file), login.user)  # the installer may have changed it
        attempt = hash((login.password, right))
        if right is None or attempt in self._known_wrong:
            return False
        try:
            self._guesses.check(address, login.password, right, time.monotonic())
        except WrongCode:
            self._known_wrong.append(attempt)
            return False
        except TooManyGuesses:
            return False
        return True


async def _carry(source: StreamReader, sink: StreamWriter) -> None:
    with closing(sink), suppress(OSError):
        while data := await source.read(_LARGEST):
            sink.write(data)
            await sink.drain()


async def _first_packet(reader: StreamReader) -> tuple[bytes, bytes]:
    header = await reader.readexactly(2)
    while header[-1] & 0x80 and len(header) < 5:
        header += await reader.readexactly(1)
    length = _length(io.BytesIO(header[1:]))
    if header[0] != _CONNECT or length > _LARGEST:
        raise Malformed("it is no MQTT client")
    return header, await reader.readexactly(length)


def _length(data: io.BytesIO) -> int:
    """Seven bits to a byte, lowest first. The eighth says that more follow."""
    length = 0
    for shift in (0, 7, 14, 21):
        byte = int.from_bytes(data.read(1))
        length |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return length


def _login_in(connect: bytes) -> tuple[int, Login]:
    """The protocol's version, and the login. A packet that is cut short gives an empty one."""
    data = io.BytesIO(connect)

    def number(size: int) -> int:
        return int.from_bytes(data.read(size))

    def text() -> str:
        return data.read(number(2)).decode(errors="replace")

    def skip_properties() -> None:
        if version == 5:
            data.read(_length(data))

    text()  # the protocol's name
    version, flags, _keepalive = number(1) & 0x7F, number(1), number(2)  # a bridge sets the version's top bit
    skip_properties()
    text()  # the client's id
    if flags & _WILL:
        skip_properties()
        _topic, _message = text(), text()
    return version, Login(text() if flags & _USER else "", text() if flags & _PASSWORD else "")


async def _run(secret_file: str, broker_port: str, port: str, address: str | None = None) -> None:
    server = await asyncio.start_server(Gate(secret_file, int(broker_port)).serve, address, port, backlog=512)
    print("The gate is open.", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_run(*sys.argv[1:]))
