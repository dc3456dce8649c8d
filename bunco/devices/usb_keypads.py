"""USB number pads and keyboards, taken from the system whenever they are plugged in."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bunco.devices.worker import Part
from bunco.face.inputs import Input, Plugged

if TYPE_CHECKING:
    from bunco.devices.pad import Pad

log = logging.getLogger(__name__)

LOOK_S = 0.25
_PATIENCE_S = 5.0  # udev gives a new device its group a moment after it appears
_INPUTS = "sys/class/input"
_USB = "0003"  # a Pi's HDMI ports have digit keys too, for a TV's remote
_ONES = 1 << 2 | 1 << 79  # KEY_1 and KEY_KP1


class Found(NamedTuple):
    node: Path
    name: str
    place: Path  # in sysfs: unlike the node, it is new each time that the device is plugged in


def find(root: Path) -> Iterator[Found]:
    """Asks sysfs, so that evdev, and asyncio with it, is not loaded by a box that has no pad."""
    for event in sorted((root / _INPUTS).glob("event*")):
        with suppress(OSError, ValueError):
            device = (event / "device").resolve()
            words = (device / "capabilities/key").read_text().split()
            # The words are 32 or 64 bits wide, which a 32-bit system on a 64-bit kernel makes hard to know.
            widths = (64,) if any(len(word) > 8 for word in words) else (32, 64)
            keys = (sum(int(word, 16) << bits * n for n, word in enumerate(words[::-1])) for bits in widths)
            if (device / "id/bustype").read_text().strip() == _USB and any(each & _ONES for each in keys):
                name = (device / "name").read_text(errors="replace").strip()
                yield Found(root / "dev/input" / event.name, name, device)


class UsbKeypads(Part):
    def __init__(self, send: Callable[[Input], None]) -> None:
        self._root = Path(os.environ.get("BUNCO_USB_ROOT", "/"))  # tests must leave real keyboards alone
        self._send = send
        self._pads: dict[Found, Pad] = {}
        self._left_alone: set[Found] = set()
        self._failing_since: dict[Found, float] = {}
        super().__init__("usb keypads")

    def _work(self) -> None:
        listed: list[str] = []
        while not self.stopping:
            ready = self.ready(LOOK_S, [pad.descriptor for pad in self._pads.values()])
            for found, pad in list(self._pads.items()):
                if pad.descriptor in ready:
                    self._read(found, pad)
            with suppress(OSError):
                before, listed = listed, os.listdir(self._root / _INPUTS)
                if listed != before or self._failing_since:
                    self._look()
        for pad in self._pads.values():
            pad.close()

    def _look(self) -> None:
        present = list(find(self._root))
        self._left_alone.intersection_update(present)
        self._failing_since = {each: at for each, at in self._failing_since.items() if each in present}
        for found in present:
            if found not in self._pads and found not in self._left_alone:
                self._take(found)

    def _take(self, found: Found) -> None:
        from bunco.devices.pad import Pad

        try:
            self._pads[found] = Pad(found.node)
        except (OSError, ImportError, ValueError) as error:  # evdev decodes its name strictly
            if time.monotonic() < self._failing_since.setdefault(found, time.monotonic()) + _PATIENCE_S:
                return
            self._left_alone.add(found)
            log.warning("%r cannot be used as a keypad (%s). Try `bunco doctor`.", found.name, error)
        else:
            log.info("%r is connected as a keypad.", found.name)
            self._send(Plugged(True, time.monotonic(), usb=True))
        self._failing_since.pop(found, None)

    def _read(self, found: Found, pad: "Pad") -> None:
        try:
            for pressed in pad.read():
                self._send(pressed)
            if not pad.keys.given_back:
                return
            self._left_alone.add(found)
            log.info("%r is given back to the system until it is next plugged in.", found.name)
        except OSError:
            log.warning("%r was unplugged. Play goes on.", found.name)
        self._pads.pop(found).close()
        if not self._pads:
            self._send(Plugged(False, time.monotonic(), usb=True))
