"""One question for all the paper tables: who had a Bunco? Minis and wipe-outs too, if they win prizes."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from bunco.console.menus.picker import Picker
from bunco.console.menus.seat_picking import Seat, guest_numbers, guests_at
from bunco.console.menus.widgets import OnPress, Option
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.rules.errors import Illegal
from bunco.rules.standings import marked_to

if TYPE_CHECKING:
    from bunco.console.scenes.paper_result import PaperResults

MARK_WORDS = {"buncos": "Buncos", "minis": "minis", "wipeouts": "wipe-outs"}
_MOST_MARKS = 9


class AnyMarks(Picker):
    """Each pick adds one to a guest, and Skip or * straight afterwards takes it off again."""

    types_dice = False

    def __init__(self, asking: "PaperResults", mark: str, done: OnPress, back: OnPress) -> None:
        super().__init__(asking.console, "", self._choices, taken=guest_numbers(asking.history))
        self._asking, self._mark, self._done, self._back = asking, mark, done, back
        self._added: list[Seat] = []  # since the cursor was last moved with a button

    def stale(self) -> bool:
        return not self._asking.tables

    def _seats(self, table: int) -> tuple[int, ...]:
        seats: tuple[int, ...] = getattr(self._asking.result(table), self._mark)
        return seats

    def _noted(self, table: int) -> tuple[int, ...]:
        """What the round already has, which only a change of result can take away."""
        return () if self._asking.changing else getattr(self._asking.standing(table), self._mark)

    def _keep(self, table: int, seats: tuple[int, ...]) -> None:
        self._asking.keep(replace(self._asking.result(table), **{self._mark: seats}))  # type: ignore[arg-type]

    def _choices(self) -> list[Option]:
        asking, tables = self._asking, self._asking.tables
        seating = asking.game.rounds[asking.number - 1].seating
        counts = Counter(marked_to(seating[n - 1], seat) for n in tables for seat in self._seats(n))

        def guest(at: Seat, name: str) -> Option:
            value = f"×{counts[name]}" if counts[name] else ""
            return Option(asking.history.short_name(name), partial(self._add, at), value)

        options = [Option("Done" if counts else "None", self._done, key="#")]
        options += guests_at(asking.app, seating, tables, guest)
        if asking.changing and tables:
            totals = asking.result(tables[0]).totals
            points = partial(asking.ask_totals, tables[0], lambda: self.move_to(0))
            options.append(Option("{}-{}".format(*totals) if totals else "Points", points, key="A"))
        if any(self._seats(table) != self._noted(table) for table in tables):
            options.append(Option("Clear", self._clear, key="C"))
        return options

    def view(self) -> views.View:
        more = any(map(self._noted, self._asking.tables))
        items, cursor = self.items()
        title = f"{'More' if more else 'Any'} {MARK_WORDS[self._mark]}?"
        return views.Menu(title, items, cursor, self.hint(), columns=2)

    def _add(self, at: Seat) -> None:
        table, seat = at
        if self._seats(table).count(seat) == _MOST_MARKS:
            raise Illegal(f"{_MOST_MARKS} is the most")
        self._keep(table, (*self._seats(table), seat))
        self._added.append(at)
        if self.console.scene is not self:
            self.console.close()  # her table's list
            self.console.tell(f"One for {self._asking.names(table)[seat - 1]}", Sound.KEY)

    def _clear(self) -> None:
        for table in self._asking.tables:
            self._keep(table, self._noted(table))
        self._added.clear()
        self.move_to(0)

    def _take_off(self) -> None:
        table, _ = self._added.pop()
        self._keep(table, self._seats(table)[:-1])

    def next(self) -> None:
        self._added.clear()
        super().next()

    def skip(self) -> None:
        if self._added:
            self._take_off()
        else:
            super().skip()

    def leave(self) -> None:
        if self._added:
            self._take_off()
        else:
            self._back()

    def key(self, key: str) -> None:
        super().key("#" if key == "0" and not self.typed_number else key)
