"""`bunco play` on a terminal, which is left as it was found."""

import os
import signal
import sys
import termios
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from itertools import zip_longest
from typing import Self

from bunco.devices.faults import DeviceError
from bunco.devices.keyboard import Control, Keyboard, printable
from bunco.devices.textart import page
from bunco.devices.worker import Worker
from bunco.face.inputs import Input, Typed
from bunco.face.sounds import Sound
from bunco.face.views import Frame

_TAKE = "\x1b[?1049h\x1b[?25l\x1b[?7l"  # the second screen, no cursor, long lines clipped
_GIVE_BACK = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
_NEWS_LINES = 8
_SOUND_S = 1.5  # how long a sound's name stays up
_SOUND_NAMES = {Sound.BELL_TUNE: "bell", Sound.WIPEOUT: "wipe-out"}


class Terminal:
    """One thread reads keys and paints, so a slow terminal never holds up the loop."""

    def __init__(self, *, send: Callable[[Input], None], quit: Callable[[], None]) -> None:
        self._send, self._quit = send, quit
        self._frame: Frame | None = None
        self._news: tuple[str, ...] = ()
        self._sound = ("", 0.0)  # its name, and until when
        self._bells = self._bells_rung = 0
        self._painted: list[str] = []
        self._size = (0, 0)
        self._taken = False
        self._painting = threading.RLock()
        self._worker = Worker("terminal", self._work)

    def __enter__(self) -> Self:
        try:
            self._keys, self._screen = sys.stdin.fileno(), sys.stdout.fileno()
            self._found = termios.tcgetattr(self._keys)
        except (OSError, termios.error) as error:
            raise DeviceError("Standard input is not a terminal. Run `bunco play` in one.") from error
        with ExitStack() as undo:
            if threading.current_thread() is threading.main_thread():
                for number, handler in ((signal.SIGWINCH, self._resized), (signal.SIGTSTP, self._suspend)):
                    undo.callback(signal.signal, number, signal.signal(number, handler))
            undo.callback(self._give_back)
            self._take()
            undo.callback(self._worker.stop)
            self._worker.start()
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def show(self, frame: Frame) -> None:
        self._frame = frame
        self._worker.wake()

    def play(self, sounds: Sequence[Sound]) -> None:
        if sounds:
            names = dict.fromkeys(_SOUND_NAMES.get(sound, sound.name.lower()) for sound in sounds)
            self._sound = (", ".join(names), time.monotonic() + _SOUND_S)
            self._bells += sounds.count(Sound.BELL)
            self._worker.wake()

    def say(self, line: str) -> None:
        self._news = (*self._news, printable(line))[-_NEWS_LINES:]
        self._worker.wake()

    def _work(self) -> None:
        keyboard = Keyboard()
        source: int | None = self._keys
        while not self._worker.stopping:
            sound, until = self._sound
            left = until - time.monotonic()
            self._paint(sound if left > 0 else "")
            if self._worker.wait(left if left > 0 else None, source=source) and not self._read(keyboard):
                source = None
                self._quit()

    def _read(self, keyboard: Keyboard) -> bool:
        """Pass on what was typed. False when that is the end."""
        try:
            data, at = os.read(self._keys, 4096), time.monotonic()
        except OSError:  # the window was closed
            return False
        for key in keyboard.read(data, at):
            if key is Control.QUIT:
                return False
            if not isinstance(key, Control):
                self._send(Typed(key, at))
        return bool(data)

    def _paint(self, sound: str) -> None:
        from bunco.screens.draw import draw

        if (frame := self._frame) is None:
            return
        columns, rows = size = self._measure()
        lines = page(frame, draw(frame), sound=sound, news=self._news, columns=columns, rows=rows)
        with self._painting:
            if not self._taken:
                return
            bells = self._bells
            text = "\a" * (bells - self._bells_rung)
            if size != self._size:
                text, self._painted = text + "\x1b[2J", []
            for row, (line, old) in enumerate(zip_longest(lines, self._painted, fillvalue=""), 1):
                if line != old:
                    text += f"\x1b[{row};1H\x1b[2K{line}"
            self._painted, self._size, self._bells_rung = lines, size, bells
            self._write(text)

    def _measure(self) -> tuple[int, int]:
        columns = rows = 0  # as a serial console reports
        with suppress(OSError):
            columns, rows = os.get_terminal_size(self._screen)
        return columns or 80, rows or 24

    def _write(self, text: str) -> None:
        data = text.encode()
        with suppress(OSError):  # a closed window also ends the input, which quits
            while data:
                data = data[os.write(self._screen, data) :]

    def _take(self) -> None:
        with self._painting:
            mode = termios.tcgetattr(self._keys)
            mode[0] &= ~termios.IXON  # S is Skip, and a slip to Ctrl-S would freeze the screen
            mode[3] &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN)
            # Ctrl-C and Ctrl-\ arrive as bytes, and quit in good order. Ctrl-Z is still a signal.
            mode[6][termios.VINTR] = mode[6][termios.VQUIT] = os.fpathconf(self._keys, "PC_VDISABLE")
            mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
            termios.tcsetattr(self._keys, termios.TCSANOW, mode)
            self._taken, self._size = True, (0, 0)
            self._write(_TAKE)

    def _give_back(self) -> None:
        with self._painting, suppress(termios.error):
            if self._taken:
                self._taken = False
                self._write(_GIVE_BACK)
                termios.tcflush(self._keys, termios.TCIFLUSH)  # late keys must not reach the shell
                termios.tcsetattr(self._keys, termios.TCSANOW, self._found)

    def _resized(self, *_: object) -> None:
        self._worker.wake()

    def _suspend(self, *_: object) -> None:
        self._give_back()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)  # returns at `fg`
        signal.signal(signal.SIGTSTP, self._suspend)
        if not self._worker.stopping:
            self._take()
            self._worker.wake()
