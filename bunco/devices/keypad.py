"""The keypad's serial line, plugged in or not. Its bytes are stamped and passed on unread."""

import logging
import os
import termios
import time
from collections.abc import Callable
from contextlib import suppress

from bunco.devices.wiring import KEYPAD_BAUD
from bunco.devices.worker import Part
from bunco.face.inputs import Input, Plugged, Received, is_plain

log = logging.getLogger(__name__)

RETRY_S = 0.25
WORD_GAP_S = 0.003  # three bytes' time at 9600 baud
_MOST_BYTES = 256
# USB ignores the baud rate, so a port gone wrong could fill the loop's inbox faster than it empties.
READS_A_SECOND, READS_IN_A_BURST = 100, 200
_FAULTS = (OSError, termios.error, ValueError)  # SerialException is an OSError; termios.error is not


class Keypad(Part):
    def __init__(self, port: str, send: Callable[[Input], None]) -> None:
        self._port, self._send = port, send
        self._complaint = ""
        super().__init__("keypad")

    def _work(self) -> None:
        while not self.stopping:
            if os.path.exists(self._port):
                self._connect()
            self.wait(RETRY_S)

    def _connect(self) -> None:
        import serial

        try:
            line = serial.Serial(self._port, KEYPAD_BAUD, timeout=0, exclusive=True)
        except _FAULTS as error:
            if str(error) != self._complaint:
                self._complaint = str(error)
                log.warning(
                    "The keypad at %s cannot be opened (%s). Check that it is a serial port, that nothing "
                    "else has it open, and that this user is in the dialout group.",
                    self._port,
                    error,
                )
            return
        self._complaint = ""
        try:
            self._send(Plugged(True, time.monotonic()))
            log.info("The keypad is connected at %s.", self._port)
            self._listen(line.fileno())
        finally:
            with suppress(*_FAULTS):
                line.close()
        if not self.stopping:
            self._send(Plugged(False, time.monotonic()))
            log.warning("The keypad was unplugged. Play goes on.")

    def _listen(self, line: int) -> None:
        free_at = 0.0
        while not self.stopping:
            if not self.wait(source=line):
                continue
            at = time.monotonic()
            data = more = _read(line)
            # A banner's first letter may be a key, as in "Adafruit". Sent with the rest, it is seen as noise.
            while more and data[-1:].isalpha() and len(data) < _MOST_BYTES:
                more = _read(line) if self.wait(WORD_GAP_S, source=line) else b""
                data += more
            if not data:  # ready but empty is how a port says that it has gone
                return
            self._send(Received(data, at))
            free_at = max(free_at, at - READS_IN_A_BURST / READS_A_SECOND) + 1 / READS_A_SECOND
            if free_at > at:
                if len(data) >= _MOST_BYTES and not is_plain(data):  # real keys would queue behind it
                    with suppress(*_FAULTS):
                        termios.tcflush(line, termios.TCIFLUSH)
                self.wait(free_at - at)


def _read(line: int) -> bytes:
    try:
        return os.read(line, _MOST_BYTES)
    except OSError:
        return b""
