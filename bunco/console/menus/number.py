"""Asking for one number."""

from collections.abc import Callable

from bunco.console.console import Console
from bunco.console.scene import Scene
from bunco.face import views
from bunco.rules.errors import Illegal


class Number(Scene):
    """Next and Skip step it up and down; the keypad types it.

    With no value it starts blank, and accepts nothing until one is given. The buttons then start `near` it.
    """

    def __init__(
        self,
        console: Console,
        title: str,
        label: Callable[[int], str],
        value: int | None,
        limits: tuple[int, int],
        done: Callable[[int], object],
        *,
        near: int = 0,
    ) -> None:
        self.console, self._title, self._label, self._done = console, title, label, done
        self._value, self._blank = near if value is None else value, value is None
        self._limits, self._typed = limits, False

    def view(self) -> views.View:
        hint = f"{self.console.key_name('#')} OK   * clear" if self._typed else "Skip -1  Next +1  Roll OK"
        if self._blank:
            return views.Number(self._title, self._label(self._value), "", "Type it, or press Next")
        return views.Number(self._title, self._label(self._value), str(self._value), hint)

    def roll(self) -> None:
        low, high = self._limits
        self._typed = False  # if this is refused, the next digit starts afresh
        if self._blank:
            raise Illegal("give the number first")
        if not low <= self._value <= high:
            raise Illegal(f"give a number from {low} to {high}")
        self._done(self._value)

    def next(self) -> None:
        self._step(1)

    def skip(self) -> None:
        self._step(-1)

    def _step(self, by: int) -> None:
        low, high = self._limits
        if self._blank:
            self._blank = False
            return
        if not low <= self._value + by <= high and low <= self._value <= high:
            raise Illegal(f"from {low} to {high}. Hold Skip to leave")
        self._value, self._typed = max(low, min(high, self._value + by)), False

    def key(self, key: str) -> None:
        if key == "#":
            self.roll()
        elif key == "*" and self._typed:
            self._blank, self._typed = True, False
        elif key == "*":
            self.console.close()
        elif not key.isdigit():
            raise Illegal(f"type a number, then {self.console.key_name('#')}")
        else:
            value = self._value * 10 + int(key) if self._typed else int(key)
            if value > self._limits[1]:
                raise Illegal(f"the most is {self._limits[1]}")
            self._value, self._typed, self._blank = value, True, False
