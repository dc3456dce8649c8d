"""A list of people or tables, which is as long as it needs to be."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import count

from bunco.console.console import Console
from bunco.console.menus.widgets import Menu, Option
from bunco.face import views
from bunco.rules.errors import Illegal

_NUMBERED = re.compile(r"\D*(\d{1,4})")  # "No. 7", "Player 2", "Table 12"


def own_number(label: str) -> str:
    found = _NUMBERED.fullmatch(label)
    return str(int(found[1])) if found else ""


class Picker(Menu):
    """Whoever is known by a number is picked by typing that number, and the rest take the numbers left.

    A short list of plain names needs one key. In any other a number may have more digits, so # ends it.
    """

    def __init__(
        self,
        console: Console,
        title: str,
        options: Callable[[], Sequence[Option]],
        *,
        cursor: int = 0,
        taken: Collection[str] = (),  # the numbers of guests, who may not all be in this list
    ) -> None:
        super().__init__(console, title, options, cursor=cursor)
        self._taken, self.typed_number = taken, ""

    def offered(self) -> Sequence[Option]:
        return self._options()

    def keys(self, options: Sequence[Option]) -> list[str]:
        if self.types_dice:
            return [""] * len(options)
        own = [option.key or own_number(option.label) for option in options]
        taken = {*own, *self._taken}
        left = (str(number) for number in count(1) if str(number) not in taken)
        # Of two who share a number, such as Ann 2 and Bea 2, the second takes another.
        return [key if key and own.index(key) == place else next(left) for place, key in enumerate(own)]

    def shown_keys(self, options: Sequence[Option]) -> list[str]:
        keyed = zip(options, super().shown_keys(options), strict=True)
        return ["" if key == own_number(option.label) else key for option, key in keyed]

    def _ends_with_hash(self, options: Sequence[Option]) -> bool:
        keyed = zip(options, self.keys(options), strict=True)
        return any(len(key) > 1 or key == own_number(option.label) != "" for option, key in keyed)

    def hint(self) -> str:
        enter = self.console.key_name("#")
        if self.typed_number:
            return f"Typed {self.typed_number}. Now {enter}"
        typing = self.console.keypad_present and not self.types_dice
        return f"A number, then {enter}" if typing and self._ends_with_hash(self.listed()[0]) else ""

    def view(self) -> views.View:
        return views.Listing(self.title, *self.items(), self.hint())

    def move_to(self, cursor: int) -> None:
        self.typed_number = ""
        super().move_to(cursor)

    def roll(self) -> None:
        typed, self.typed_number = self.typed_number, ""
        if typed and typed not in self.keys(self.listed()[0]):
            raise Illegal(f"there is no {typed} in this list")
        super().roll()

    def key(self, key: str) -> None:
        options, cursor = self.listed()
        if key.isdigit() and self._ends_with_hash(options):
            typed, keys = (self.typed_number + key)[:5], self.keys(options)
            self.move_to(keys.index(typed) if typed in keys else cursor)
            self.typed_number = typed
            self.console.keep_picking()
        elif self.typed_number and key == "#":
            self.console.keep_picking()
            self.roll()
        elif self.typed_number and key == "*":
            self.typed_number = ""
        else:
            super().key(key)
