"""Joining from the menu: a table's number, then its code, by buttons or keypad."""

from collections.abc import Callable

from bunco.console.app import App
from bunco.console.console import Console
from bunco.console.menus.number import Number
from bunco.console.menus.widgets import Question
from bunco.console.scene import Scene
from bunco.face import views
from bunco.link.codes import DIGITS, GROUP, MOST_TABLES, grouped
from bunco.rules.errors import Illegal


class CodeEntry(Scene):
    """A digit at a time. It starts from the last code used, so that a slip is quick to mend."""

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


def ask_to_join(app: App, table: int, last_code: str, join: Callable[[int, str], None]) -> None:
    console = app.console

    def ask_code(chosen: int) -> None:
        console.open(CodeEntry(console, last_code, lambda code: join(chosen, code)))

    def ask_table() -> None:
        console.open(Number(console, "Which table is this?", table_words, table, (1, MOST_TABLES), ask_code))

    if app.unfinished:
        console.open(Question(console, "Put this game aside, and join another box?", "Join", ask_table))
    else:
        ask_table()


def table_words(table: int) -> str:
    return "The Head table" if table == 1 else "Head is table 1"


def ask_to_leave(console: Console, unsent: int, leave: Callable[[], None]) -> None:
    text = f"The host lacks {unsent} of our entries. Leave anyway?" if unsent else "Leave the host's party?"
    console.open(Question(console, text, "Leave", leave, no="Stay"))
