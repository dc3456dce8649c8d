"""The solenoid that strikes the bell. Left on it burns, so every path out of here ends low."""

import threading
import time

from bunco.devices.faults import DeviceError
from bunco.devices.gpio import Gpio
from bunco.devices.wiring import BELL_PULSE_CEILING_MS, HIGH_AT_BOOT
from bunco.devices.worker import Part

REST_S = 0.3  # between strikes: the plunger falls back, and the driver's on-time limit recovers
_MOST_OWED = 4  # beyond this, strikes would only ring late and warm the coil
_GRACE_S = 0.02  # for a pulse that the back end times, before Python ends it regardless


class Bell(Part):
    def __init__(self, gpio: Gpio, number: int, pulse_ms: int) -> None:
        if number in HIGH_AT_BOOT:
            raise DeviceError(
                f"GPIO {number} is high while a Pi boots, which would hold the bell's solenoid on. "
                "Wire the bell to another pin, such as 23, and name that in the config."
            )
        self._gpio, self._number = gpio, number
        self._pulse_s = max(1, min(pulse_ms, BELL_PULSE_CEILING_MS)) / 1000
        self._pin = gpio.output("bell", number)
        self._owed = 0
        self._lock = threading.Lock()
        super().__init__("bell")

    def strike(self) -> None:
        with self._lock:
            self._owed = min(self._owed + 1, _MOST_OWED)
        self.wake()

    def __exit__(self, *_: object) -> None:
        try:
            super().__exit__()
        finally:
            self._pin.state = False

    def _work(self) -> None:
        rested = 0.0
        while not self.stopping:
            if not self._owed:
                self.wait()
            elif (left := rested - time.monotonic()) > 0:
                self.wait(left)
            else:
                with self._lock:
                    self._owed -= 1
                self._pulse()
                rested = time.monotonic() + REST_S

    def _pulse(self) -> None:
        try:
            if self._gpio.pulse(self._number, self._pulse_s):
                time.sleep(self._pulse_s + _GRACE_S)
            else:
                self._pin.state = True
                time.sleep(self._pulse_s)
        finally:
            self._pin.state = False


def force_off(pin: int) -> None:
    """Drive the bell's pin low from a new process: a Pi keeps a dead process's outputs as they were."""
    Gpio().output("bell", pin)
