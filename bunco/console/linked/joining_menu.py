"""Joining from the menu, with a table's number and then its code, and leaving."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.console import Console
from bunco.console.menus.number import Number
from bunco.console.menus.widgets import Option, Question
from bunco.console.scene import Scene
from bunco.face import views
from bunco.host.starting import make_way_for_party
from bunco.rules.errors import Illegal
from bunco.sync.box_codes import DIGITS, GROUP, MOST_TABLES, grouped


class Member(Protocol):
    """This box, as one that joins parties."""

    @property
    def last_joined(self) -> tuple[int, str]: ...  # the table and its code
    @property
    def unsent(self) -> int: ...
    def join(self, table: int, code: str) -> None: ...
    def leave(self) -> None: ...


class CodeEntry(Scene):
    """A digit at a time. It starts from the last code used, so that a wrong digit is quick to mend."""

    def __init__(self, console: Console, last: str, done: Callable[[str], None]) -> None:
        self.console, self._done = console, done
        self._digits, self._place = list(last or "0" * DIGITS), 0

    def view(self) -> views.View:
        place = self._place
        part = "".join(self._digits[place - place % GROUP : place + 1])
        so_far = grouped("".join(self._digits[:place]).ljust(DIGITS, "_"))
        return views.Number(
            f"Code: digit {place + 1} of {DIGITS}", so_far, part, "Skip back  Next +1  Roll OK"
        )

    def roll(self) -> None:
        if self._place + 1 < DIGITS:
            self._place += 1
        else:
            self._done("".join(self._digits))

    def next(self) -> None:
        self._digits[self._place] = str((int(self._digits[self._place]) + 1) % 10)

    def skip(self) -> None:
        if self._place:
            self._place -= 1
        else:
            self.console.close()

    def key(self, key: str) -> None:
        if key == "*":
            self.skip()
        elif key.isdigit():
            self._digits[self._place] = key
            self.roll()
        else:
            raise Illegal("type the code from the host's screen")


class JoiningMenu:
    def __init__(self, app: App, member: Member) -> None:
        self._app, self._console, self._member = app, app.console, member

    def options(self) -> list[Option]:
        """For a box that has joined."""
        return [
            Option("Join again", self._ask_table, id="join"),
            Option("Leave the party", self._ask_to_leave, id="leave"),
        ]

    def join(self) -> None:
        act(self._app, make_way_for_party(), lambda _: self._ask_table())

    def _ask_table(self) -> None:
        console, (table, code) = self._console, self._member.last_joined

        def ask_code(chosen: int) -> None:
            console.open(CodeEntry(console, code, partial(self._member.join, chosen)))

        console.open(Number(console, "Which table is this?", table_words, table, (1, MOST_TABLES), ask_code))

    def _ask_to_leave(self) -> None:
        text = "Leave the host's party?"
        if unsent := self._member.unsent:
            text = f"The host lacks {unsent} of our entries. Leave anyway?"
        self._console.open(Question(self._console, text, "Leave", self._member.leave, no="Stay"))


def table_words(table: int) -> str:
    return "The Head table" if table == 1 else "Head is table 1"
