"""A button's edges, stamped and passed on. What they mean is the console's business."""

import logging
import time
from collections.abc import Callable

from bunco.devices.gpio import Gpio
from bunco.face.inputs import Button, Edge, Input

log = logging.getLogger(__name__)

STABLE_S = 0.01  # each edge is this late, and anything shorter, such as a solenoid's spike, is ignored
_OLDEST_S = 60.0  # a stamp older than this, or from the future, was made by some other clock


class Contact:
    """Holds are timed in the console from the edges' stamps, so gpiozero's Button would add only a thread."""

    def __init__(self, gpio: Gpio, button: Button, number: int, send: Callable[[Input], None]) -> None:
        self._button, self._send = button, send
        self._input = gpio.input(f"{button.value} button", number, STABLE_S)
        self._input.when_activated = lambda: self._changed(True, self._input.active_time)
        self._input.when_deactivated = lambda: self._changed(False, self._input.inactive_time)

    def close(self) -> None:
        self._input.close()

    def _changed(self, down: bool, age: float | None) -> None:
        try:
            now = time.monotonic()
            self._send(Edge(self._button, down, now - age if age and 0 < age < _OLDEST_S else now))
        except Exception:  # all buttons share this thread, which has no handler
            log.exception("A press of %s was lost.", self._button.value)
