"""One USB number pad or keyboard, read through evdev."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bunco.devices.pad_keys import PadKeys
from bunco.face.inputs import Pressed

_UP, _DOWN = 0, 1  # 2 is the kernel repeating a held key


class Pad:
    """Grabbed while it is open, so that no key reaches a login prompt. Raises OSError once unplugged."""

    def __init__(self, node: Path) -> None:
        import evdev

        self._device = evdev.InputDevice(str(node))
        try:
            self._device.grab()
        except OSError:
            self.close()
            raise
        self.descriptor: int = self._device.fd
        self.keys = PadKeys()

    def read(self) -> Iterator[Pressed]:
        from evdev import ecodes

        with suppress(BlockingIOError):
            for event in self._device.read():
                name = ecodes.KEY.get(event.code) if event.type == ecodes.EV_KEY else None
                if (event.type, event.code) == (ecodes.EV_SYN, ecodes.SYN_DROPPED):
                    self.keys.release_all()  # or a lost release would leave Shift down all night
                elif not isinstance(name, str):  # none of ours has two names
                    continue
                elif event.value == _UP:
                    self.keys.release(name.removeprefix("KEY_"))
                elif event.value == _DOWN:
                    # The kernel's stamp is on the wall clock, so it is good only for the gap between keys.
                    meant = self.keys.press(name.removeprefix("KEY_"), event.timestamp())
                    if meant:
                        yield Pressed(*meant, time.monotonic())

    def close(self) -> None:
        with suppress(OSError):
            self._device.close()
