"""Tells systemd that the box is ready and alive, and asks it to switch the box off."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

from bunco.service.loop import Loop

READING_S = 3.0  # the panel goes dark the moment that systemd agrees
_PATIENCE_S = 30.0
_FEEDS_PER_TIMEOUT = 8  # the loop may be asleep when one falls due
_SLOW_WORK_S = 900  # as long as the unit allows for a start

_log = logging.getLogger(__name__)


@contextmanager
def supervised() -> Iterator["Pulse | None"]:
    """Yields None unless systemd started us."""
    address = os.environ.pop("NOTIFY_SOCKET", "")  # or the box's children would speak in its name
    if not address:
        yield None
        return
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.setblocking(False)  # a busy systemd must not hold up a roll
        pulse = Pulse(line, "\0" + address[1:] if address[0] == "@" else address)
        try:
            yield pulse
        finally:
            pulse.say("STOPPING=1")


class Pulse:
    def __init__(self, line: socket.socket, address: str) -> None:
        self._line, self._address = line, address
        self._timeout_s = _watchdog_s()
        self._every_s = self._timeout_s / _FEEDS_PER_TIMEOUT
        self._due = -inf
        self._ready = self._mourned = self._unheard = self._has_time = False

    def follow(self, loop: Loop, *, alive: Callable[[], bool]) -> None:
        """READY follows the first frame. The watchdog is fed by the loop itself, and only while `alive()`."""
        loop.watchers.append(lambda: self._beat(alive))
        loop.before_slow_work.append(self.ask_for_time)

    def ask_for_time(self) -> None:
        """Until the next beat."""
        self._has_time = self._timeout_s < _SLOW_WORK_S and self._set_timeout(_SLOW_WORK_S)

    def _set_timeout(self, seconds: float) -> bool:
        return self.say(f"WATCHDOG_USEC={round(seconds * 1e6)}")

    def _beat(self, alive: Callable[[], bool]) -> None:
        if self._has_time:
            self._has_time = not self._set_timeout(self._timeout_s)
        if (now := time.monotonic()) < self._due:
            return
        if not alive():
            if not self._mourned:
                _log.error(
                    "A button's, the keypad's or an output's thread has died; systemd will restart us."
                )
            self._mourned = True
            return
        self._ready = self._ready or self.say("READY=1")
        if self._ready and (self._every_s == inf or self.say("WATCHDOG=1")):
            self._due = now + self._every_s

    def say(self, news: str) -> bool:
        try:
            self._line.sendto(news.encode(), self._address)
        except OSError as error:
            if not self._unheard:
                _log.warning("systemd did not hear %s (%s). It is tried again.", news, error)
            self._unheard = True
            return False
        self._unheard = False
        return True


def _watchdog_s() -> float:
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
    return int(microseconds) / 1e6 if ours and microseconds.isdecimal() else inf


class PowerSwitch:
    def __init__(self, loop: Loop) -> None:
        self._loop, self._asking = loop, False

    def all_saved(self) -> bool:
        return self._loop.saver.saved

    def switch_off(self, refused: Callable[[], None]) -> None:
        """`refused` is called on the loop if the system stays on."""
        if not self._asking:
            self._asking = True
            threading.Thread(target=self._ask, args=[refused], name="power", daemon=True).start()

    def _ask(self, refused: Callable[[], None]) -> None:
        time.sleep(READING_S)
        if refusal := _power_off():
            _log.error("The box could not be switched off: %s", refusal)
            self._asking = False
            self._loop.call(refused)


def _power_off() -> str:
    """Why not, or nothing if the system is going down."""
    import subprocess  # a box starts without it

    command = ["systemctl", "--no-ask-password", "poweroff"]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE_S)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    if done.returncode <= 0:  # the shutdown's own SIGTERM may reach systemctl before its answer does
        return ""
    return done.stderr.decode(errors="replace").strip() or f"systemctl ended with status {done.returncode}"
