"""`bunco play` with no terminal: keys from standard input, and a line for each thing that happens."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from bunco.devices.keyboard import Control, Keyboard, printable
from bunco.devices.worker import Part
from bunco.face.inputs import Input, Paused, Typed
from bunco.face.sounds import Sound
from bunco.face.views import Frame


class Script(Part):
    def __init__(self, *, send: Callable[[Input], None], quit: Callable[[], None]) -> None:
        self._send, self._quit = send, quit
        super().__init__("script")

    def show(self, frame: Frame) -> None:
        """A script has no screen."""

    def play(self, sounds: Sequence[Sound]) -> None:
        """Nor can it hear."""

    def say(self, line: str) -> None:
        encoding = sys.stdout.encoding or "utf-8"
        try:
            print(printable(line).encode(encoding, "replace").decode(encoding), flush=True)
        except BrokenPipeError:  # as under `head`. Python would complain of it again at exit
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), sys.stdout.fileno())
            self._quit()

    def _work(self) -> None:
        with suppress(OSError):  # input that cannot be read has ended
            if sys.stdin:
                self._read(sys.stdin.fileno())
        if not self.stopping:
            self._quit()

    def _read(self, source: int) -> None:
        keyboard, mid_line = Keyboard(), False
        while not self.stopping:
            if not self.wait(source=source):
                continue
            data, at = os.read(source, 4096), time.monotonic()
            if not data:
                if mid_line:
                    self._send(Paused(at))
                return
            for key in keyboard.read(data, at):
                if key is Control.QUIT:
                    return
                mid_line = key is not Control.LINE_END
                self._send(Paused(at) if isinstance(key, Control) else Typed(key, at))
