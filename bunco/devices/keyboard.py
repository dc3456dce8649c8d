"""Text at a computer, both ways: its bytes as the box's keys, and our lines made safe to print."""

import unicodedata
from collections.abc import Iterator
from enum import Enum, auto

from bunco.face.inputs import KEYS, Gesture


class Control(Enum):
    QUIT = auto()
    LINE_END = auto()


Key = Gesture | Control | str

_ESCAPE = "\x1b"
_ALWAYS: dict[str, Key] = {
    "\n": Control.LINE_END,
    "\x03": Control.QUIT,
    "\x04": Control.QUIT,
    "\x1c": Control.QUIT,
}
_KEYS: dict[str, Key] = {
    **{key: key for key in KEYS},
    **{gesture.value[0]: gesture for gesture in Gesture},
    "Q": Control.QUIT,
}
_ALT_S = 0.05  # a key this soon after Escape was pressed with Alt
_STRING_S = 1.0  # a terminal's reply never pauses this long; Alt-] only looked like the start of one


class _Within(Enum):
    TEXT = auto()
    ESCAPE = auto()
    SEQUENCE = auto()  # ESC [ or ESC O: arrows end in A to D, and function keys hold digits
    STRING = auto()  # ESC ] and its kin, up to a bell or the next escape


class Keyboard:
    """Skips escape sequences and unknown bytes, however they are split between reads."""

    def __init__(self) -> None:
        self._within = _Within.TEXT
        self._last_at = 0.0

    def read(self, data: bytes, at: float) -> Iterator[Key]:
        for char in data.decode("ascii", "replace"):
            pause, self._last_at = at - self._last_at, at
            if char in _ALWAYS:
                self._within = _Within.TEXT
                yield _ALWAYS[char]
            elif self._is_text(char, pause) and char.upper() in _KEYS:
                yield _KEYS[char.upper()]

    def _is_text(self, char: str, pause: float) -> bool:
        within, self._within = self._within, _Within.TEXT
        if char == _ESCAPE:
            self._within = _Within.ESCAPE
        elif within is _Within.ESCAPE:
            if char in "[O" or " " <= char <= "/":
                self._within = _Within.SEQUENCE
            elif char in "]PX^_":
                self._within = _Within.STRING
            else:
                return pause > _ALT_S
        elif within is _Within.SEQUENCE:
            if char == "[" or " " <= char <= "?":  # the Linux console's F1 is ESC [ [ A
                self._within = within
        elif within is _Within.STRING and pause < _STRING_S:
            if char != "\a":
                self._within = within
        else:
            return True
        return False


_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(line: str) -> str:
    """A name may hold anything, and a terminal obeys control characters."""
    return "".join(
        "?" if char in _REORDERING or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") else char
        for char in line
    )
