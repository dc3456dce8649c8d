"""On the hosting box: the menu of linked boxes and their codes, and its word of each that comes or goes."""

from collections.abc import Callable
from functools import partial

from bunco.console.app import App
from bunco.console.linked.joining_menu import table_words
from bunco.console.menus.number import Number
from bunco.console.menus.picker import Picker
from bunco.console.menus.widgets import Option, Pages, Question
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.host.linked_boxes import LinkedBoxes
from bunco.sync.box_codes import MOST_TABLES, grouped


class BoxesMenu:
    def __init__(self, app: App, code_for: Callable[[int], str]) -> None:
        self._app, self._console, self._code_for = app, app.console, code_for
        self.boxes = LinkedBoxes(app.host, self)

    def linked(self, table: str) -> None:
        self._console.lines.append(f"{table}'s box is linked")

    def asks(self, table: str) -> None:
        self._console.tell(f"A box asks for {table}: see the menu")

    def lost(self, table: str) -> None:
        self._console.tell(f"No link to {table}", Sound.LAPSE)

    def option(self) -> Option:
        count = sum(map(len, self.boxes.present.values()))
        return Option("Linked boxes", self._open, "Off" if self.boxes.trouble else str(count), id="boxes")

    def _open(self) -> None:
        if self.boxes.trouble:
            self._show("No link", self.boxes.trouble)
        else:
            self._console.open(Picker(self._console, "Linked boxes", self._tables))

    def _tables(self) -> list[Option]:
        console, history = self._console, self._app.latest
        count = len(history.game.round.tables) if history and history.party else 3
        tables = {*range(1, count + 1), *(table for table, boxes in self.boxes.present.items() if boxes)}
        other = Number(console, "Which table?", table_words, count + 1, (1, MOST_TABLES), self._show_code)
        return [
            *map(self._table, sorted(tables)),
            Option("Another table", lambda: console.open(other), id="another"),
        ]

    def _table(self, table: int) -> Option:
        boxes, action = self.boxes, partial(self._show_code, table)
        if asking := boxes.asking_for(table):
            status, action = "Spare", partial(self._offer, table, asking[-1])
        elif boxes.present.get(table):
            status = "Linked"
        else:
            status = "No link" if boxes.has_table(table, boxes.box_of(table)) else "Code"
        return Option(self._name(table), action, status, id=f"table {table}")

    def _name(self, table: int) -> str:
        history = self.boxes.party_with(table)
        return history.table_name(table) if history else f"Table {table}"

    def _offer(self, table: int, box: str) -> None:
        text = f"Score {self._name(table)} on the box that is waiting?"
        self._console.open(Question(self._console, text, "Use it", lambda: self.boxes.give(table, box)))

    def _show_code(self, table: int) -> None:
        self._show(
            grouped(self._code_for(table)),
            f"That is the code for {self._name(table)}. On its box, choose Join a party, and table {table}.",
        )

    def _show(self, title: str, text: str) -> None:
        self._console.open(Pages(self._console, lambda: [views.Message(title, text, "Next: done")]))
