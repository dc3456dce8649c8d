"""The passive buzzer. It plays what happened last, not a backlog."""

import threading
import time
from collections.abc import Sequence

from bunco.devices.gpio import Pin
from bunco.devices.tunes import TUNES
from bunco.devices.worker import Part, Worker
from bunco.face.sounds import Sound

_BREATH_MS = 40  # between two sounds, so that they are heard as two
_WAKING_S = 0.023  # lgpio's idle PWM thread sleeps 20 ms at a time, and then waits for a cycle to begin
_LONG_MS = 600  # a shorter sound answers a press, and would only confuse if it came late


class Buzzer(Part):
    def __init__(self, pin: Pin) -> None:
        self._pin = pin
        self._waiting: list[Sound] = []
        self._playing: Sound | None = None
        self._lock = threading.Lock()
        self._worker = Worker("buzzer", self._work)

    def play(self, sounds: Sequence[Sound]) -> None:
        """New sounds cut the old ones short, except the bell's tune, which the whole room must hear."""
        bell = Sound.BELL_TUNE
        with self._lock:
            owed = [bell] if bell in self._waiting else []
            if self._playing is not bell:
                self._playing = None
            if self._playing or owed:
                sounds = [sound for sound in sounds if _is_long(sound) and sound not in owed]
                if not sounds and self._playing:  # so a tune that waits behind the bell is still played
                    return
            self._waiting = [*owed, *sounds]
        self._worker.wake()

    def _work(self) -> None:
        try:
            while not self._worker.stopping:
                with self._lock:
                    sound = self._playing = self._waiting.pop(0) if self._waiting else None
                if sound is None:
                    self._stop()
                    self._worker.wait()
                else:
                    self._perform(sound)
        finally:
            self._stop()

    def _perform(self, sound: Sound) -> None:
        for hertz, ms in (*TUNES[sound], (0, _BREATH_MS)):
            if hertz:
                self._tone(hertz)
            else:
                self._pin.state = 0  # the PWM runs on through a rest, or the next note would start late
            end = time.monotonic() + ms / 1000
            while (left := end - time.monotonic()) > 0:
                self._worker.wait(left)
                if self._playing is None or self._worker.stopping:
                    return

    def _tone(self, hertz: int) -> None:
        from gpiozero.exc import PinPWMUnsupported

        idle = self._pin.frequency is None
        try:
            self._pin.frequency = hertz
        except PinPWMUnsupported:
            self._pin.state = True  # a back end without PWM can still click out the rhythm
        else:
            if idle:  # it has started silently, so that none of the note is lost
                time.sleep(_WAKING_S)
            self._pin.state = 0.5

    def _stop(self) -> None:
        if self._pin.frequency is not None:
            self._pin.frequency = None
        self._pin.state = False  # stopping PWM leaves the pin wherever its cycle had got to


def _is_long(sound: Sound) -> bool:
    return sum(ms for _, ms in TUNES[sound]) >= _LONG_MS
