"""Asks systemd to switch the box off, once there has been time to read the screen."""

import logging
import threading
import time
from collections.abc import Callable

from bunco.service.loop import Loop

READING_S = 3.0  # the panel goes dark the moment that systemd agrees
_PATIENCE_S = 30.0

_log = logging.getLogger(__name__)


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
    import subprocess

    command = ["systemctl", "--no-ask-password", "poweroff"]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE_S)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    if done.returncode <= 0:  # the shutdown's own SIGTERM may reach systemctl before its answer does
        return ""
    return done.stderr.decode(errors="replace").strip() or f"systemctl ended with status {done.returncode}"
