"""The rig's fakes in this process, for tests of one part."""

import gc
import importlib
import os
import sys
import threading
from contextlib import ExitStack

import pytest
import smbus2
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from bunco.devices import controller, oled
from bunco.devices.box import Box
from bunco.devices.wiring import Panel, Pins
from bunco.screens.draw import draw
from tests.rig import wait_for
from tests.rig.buses import Wire
from tests.rig.glass import Glass


class Bench:
    def __init__(self, monkeypatch, stack):
        self._monkeypatch, self._stack = monkeypatch, stack
        self.inputs, self.tones = [], []
        self.sent = self.changed = 0
        tones = self.tones

        class HeardPin(MockPWMPin):
            def _set_frequency(self, value):
                super()._set_frequency(value)
                if value:
                    tones.append(value)

        monkeypatch.setattr(Device, "pin_factory", MockFactory(pin_class=HeardPin))

    def open(self, *, pins=None, bell_pulse_ms=30, send=None, plugged=True, **panel):
        self.panel = Panel(**panel)
        self.glass = Glass(self.panel.driver)
        self.wire = Wire(
            deliver=self._deliver, status=lambda: self.glass.status, level=lambda n: self.pin(n).state
        )
        self.wire.plugged = plugged
        self._monkeypatch.setattr(smbus2, "SMBus", self.wire.smbus)
        self._monkeypatch.setitem(sys.modules, "spidev", self.wire.spidev())
        send = send or self.inputs.append
        box = Box(pins=pins or Pins(), panel=self.panel, bell_pulse_ms=bell_pulse_ms, send=send)
        return self._stack.enter_context(box)

    def close(self):
        self._stack.close()

    def pin(self, number):
        return Device.pin_factory.pin(number)

    def pulses(self, number):
        """Seconds spent low before, and then high in, each finished pulse."""
        spans = [state.timestamp for state in self.pin(number).states[1:]]
        return list(zip(spans[::2], spans[1::2], strict=False))

    def see(self, frame):
        picture = draw(frame).rotate(180 * self.panel.upside_down).tobytes()
        wait_for(lambda: self.glass.on and self.glass.pixels.tobytes() == picture, every=0.0005)

    def replug(self):
        self.glass.lose_power()
        self.wire.plugged = True

    def _deliver(self, is_data, payload, sent):
        self.sent += sent
        self.changed += self.glass.write(is_data, payload)


@pytest.fixture
def bench(monkeypatch):
    with ExitStack() as stack:
        yield Bench(monkeypatch, stack)


@pytest.fixture
def hurried(monkeypatch):
    """The panel is checked without the usual pauses."""
    monkeypatch.setattr(oled, "CHECK_S", 0.0005)
    monkeypatch.setattr(controller, "REPAINT_S", {"spi": 0.05, "i2c": 0.05})


@pytest.fixture
def in_use():
    """Counts what could leak: threads and descriptors."""
    importlib.import_module("luma.oled.device")  # which starts four threads for good
    gc.collect()  # or what earlier tests dropped could be closed between two counts
    return lambda: (threading.active_count(), len(os.listdir("/dev/fd")))
