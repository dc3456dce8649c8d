"""The OLED's thread: it shows the newest frame, and brings a lost panel back."""

import logging
import time

from bunco.devices.controller import PAGES, WIDTH, Bus, Controller, Pages, pack
from bunco.devices.gpio import Gpio
from bunco.devices.wiring import Panel
from bunco.devices.worker import Part
from bunco.face.views import Frame, Light

log = logging.getLogger(__name__)

CHECK_S = 0.5  # how often a lit panel is checked, and a lost one looked for


class Oled(Part):
    def __init__(self, gpio: Gpio, panel: Panel) -> None:
        self._panel = panel
        self._bus = Bus(gpio, panel)
        self._newest: Frame | None = None
        self._drawn: Frame | None = None
        self._pages: Pages = [bytes(WIDTH)] * PAGES
        self._controller: Controller | None = None
        self._lost = False
        super().__init__("oled")

    def show(self, frame: Frame) -> None:
        self._newest = frame
        self.wake()

    def _work(self) -> None:
        check_at = 0.0
        try:
            while not self.stopping:
                frame = self._newest
                if frame is None:
                    self.wait()
                    continue
                self._draw(frame)
                if due := time.monotonic() >= check_at:
                    check_at = time.monotonic() + CHECK_S
                self._update(frame.light, check=due)
                resting = frame.light is Light.ASLEEP and not self._lost
                self.wait(None if resting else check_at - time.monotonic())
        finally:
            self._disconnect()

    def _draw(self, frame: Frame) -> None:
        from bunco.screens.draw import draw

        if frame.light is not Light.ASLEEP and frame is not self._drawn:
            self._drawn = frame
            try:
                self._pages = pack(draw(frame), upside_down=self._panel.upside_down)
            except Exception:  # a restart would resume the game and fail on the same screen
                log.exception("This screen could not be drawn: %r", frame)

    def _update(self, light: Light, *, check: bool) -> None:
        try:
            self._controller = self._controller or Controller(self._panel, self._bus)
            self._controller.show(self._pages, light)
            if check:
                self._controller.check()
        except Exception as error:  # luma raises OSError, errors of its own, and ImportError for spidev
            self._disconnect()
            if not self._lost:
                log.warning("The OLED is not answering (%s). Play goes on. %s", error, self._advice(error))
            self._lost = True
        else:
            if self._lost:
                log.warning("The OLED is back.")
            self._lost = False

    def _advice(self, error: Exception) -> str:
        if isinstance(error, ImportError):
            return f"Install the missing module with `sudo apt install python3-{error.name}`."
        return f"Check its wires, and that {self._panel.interface.upper()} is on: `bunco doctor` looks."

    def _disconnect(self) -> None:
        if self._controller:
            self._controller.disconnect()
