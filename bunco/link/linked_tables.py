"""On the hosting box: which boxes are connected, which has each table, and the menu that shows it."""

from collections.abc import Callable
from functools import partial

from bunco.console.app import App
from bunco.console.menus.number import Number
from bunco.console.menus.picker import Picker
from bunco.console.menus.widgets import Option, Pages, Question
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.link.codes import MOST_TABLES, grouped
from bunco.link.joining import table_words
from bunco.link.messages import needed_at
from bunco.rules.errors import Illegal
from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy

MOST_BOXES_A_TABLE = 4  # its own, and spares


class Roster:
    def __init__(self, app: App, code_for: Callable[[int], str]) -> None:
        self.app, self._code_for = app, code_for
        self.present: dict[int, dict[str, str]] = {}  # by table, then box: its greeting
        self._knows: dict[int, dict[str, frozenset[str]]] = {}  # the same way: its later house rules
        self._warned: dict[int, str] = {}  # by table: the game in which its box was said to be too old
        self.changed: set[int] = set()  # tables that are owed news
        self.trouble = ""  # why no box can connect
        app.world.unlinked = self.unlinked

    def party_with(self, table: int) -> History | None:
        history = self.app.latest
        return history if history and history.party and table <= len(history.game.round.tables) else None

    def box_of(self, table: int) -> str:
        return self.app.latest.box_at(table) if self.app.latest else ""

    def has_table(self, table: int, box: str) -> bool:
        history = self.party_with(table)
        return history is not None and self.box_of(table) == box and history.scored_by(table) is ScoredBy.LINK

    def too_old(self, table: int, box: str) -> bool:
        """It lacks one of this game's house rules, so it would show wrong scores and winners."""
        history, knows = self.party_with(table), self._knows.get(table, {}).get(box, frozenset())
        return history is not None and not knows.issuperset(needed_at(table, history.game.setup.rules))

    def unlinked(self) -> list[int]:
        tables = self.app.latest.tables(ScoredBy.LINK) if self.app.latest else []
        return [table for table in tables if self.box_of(table) not in self.present.get(table, {})]

    def arrive(self, table: int, box: str, hello: str, knows: frozenset[str] = frozenset()) -> None:
        boxes = self.present.setdefault(table, {})
        if box not in boxes and len(boxes) >= MOST_BOXES_A_TABLE:
            return
        new, boxes[box] = box not in boxes, hello
        known = self._knows.get(table, {}) | {box: knows}
        self._knows[table] = {each: known[each] for each in boxes}
        if self.has_table(table, box) and self.too_old(table, box):  # it has gone back to an older version
            self.app.history.assign(table, ScoredBy.PAPER)
        self.changed.add(table)
        self.seat_first_box(table)
        if new and (history := self.party_with(table)) and self.app.unfinished:
            name = history.table_name(table)
            if self.has_table(table, box):
                self.app.console.lines.append(f"{name}'s box is linked")
            elif self.too_old(table, box):
                self._warn(history, table)
            else:
                self.app.console.tell(f"A box asks for {name}: see the menu")

    def leave(self, table: int, box: str) -> None:
        if self.present.get(table, {}).pop(box, None) is not None:
            self.changed.add(table)
            if self.has_table(table, box) and self.app.unfinished:
                self.app.console.tell(f"No link to {self.app.history.table_name(table)}", Sound.LAPSE)

    def seat_first_box(self, table: int) -> None:
        """A table's first box gets it unasked, unless the host has chosen another way to score it."""
        history, boxes = self.party_with(table), self.present.get(table)
        if history and boxes and self.app.unfinished and not self.box_of(table):
            chosen = history.scorers.assignment(table)
            free = not history.scorers.had_phone(table) and history.scored_by(table) is not ScoredBy.COMPUTERS
            if free and (chosen is None or chosen.by is ScoredBy.LINK):
                if box := next((box for box in boxes if not self.too_old(table, box)), ""):
                    self.give(table, box)
                elif self._warned.get(table) != history.key:
                    self._warn(history, table)

    def _warn(self, history: History, table: int) -> None:
        self._warned[table] = history.key
        self.app.console.tell(f"{history.table_name(table)}'s box is too old for these rules", Sound.LAPSE)

    def give(self, table: int, box: str) -> None:
        history = self.party_with(table)
        if history is None:
            raise Illegal(f"there is no table {table} now")
        history.assign(table, ScoredBy.LINK, box)
        self.changed.add(table)

    def option(self) -> Option:
        console = self.app.console

        def show() -> None:
            if self.trouble:
                console.open(Pages(console, lambda: [views.Message("No link", self.trouble, "Next: done")]))
            else:
                console.open(Picker(console, "Linked boxes", self._tables))

        count = sum(map(len, self.present.values()))
        return Option("Linked boxes", show, "Off" if self.trouble else str(count))

    def _tables(self) -> list[Option]:
        console, history = self.app.console, self.app.latest
        count = len(history.game.round.tables) if history and history.party else 3
        tables = sorted({*range(1, count + 1), *(table for table, boxes in self.present.items() if boxes)})
        other = Number(console, "Which table?", table_words, count + 1, (1, MOST_TABLES), self._show_code)
        return [
            *(
                Option(self._name(table), partial(self._choose, table), self._status(table))
                for table in tables
            ),
            Option("Another table", lambda: console.open(other)),
        ]

    def _name(self, table: int) -> str:
        history = self.party_with(table)
        return history.table_name(table) if history else f"Table {table}"

    def _asking(self, table: int) -> list[str]:
        boxes = self.present.get(table, {}) if self.party_with(table) and self.app.unfinished else {}
        return [box for box in boxes if not self.has_table(table, box) and not self.too_old(table, box)]

    def _all_too_old(self, table: int) -> bool:
        boxes = self.present.get(table, {})
        return bool(boxes) and all(self.too_old(table, box) for box in boxes)

    def _status(self, table: int) -> str:
        if self._asking(table):
            return "Spare"
        if self._all_too_old(table):
            return "Too old"
        if self.present.get(table):
            return "Linked"
        return "No link" if self.has_table(table, self.box_of(table)) else "Code"

    def _choose(self, table: int) -> None:
        console, asking = self.app.console, self._asking(table)
        if asking:
            text = f"Score {self._name(table)} on the box that is waiting?"
            console.open(Question(console, text, "Use it", lambda: self.give(table, asking[-1])))
        elif self._all_too_old(table):
            text = "That box cannot score these house rules. Update it, or use paper or a phone there."
            console.open(Pages(console, lambda: [views.Message(self._name(table), text, "Next: done")]))
        else:
            self._show_code(table)

    def _show_code(self, table: int) -> None:
        text = (
            f"That is the code for {self._name(table)}. On its box, choose Join a party, and table {table}."
        )
        card = views.Message(grouped(self._code_for(table)), text, "Next: done")
        self.app.console.open(Pages(self.app.console, lambda: [card]))
