"""One question for all the paper tables: who had a Bunco? Minis and wipe-outs too, if they win prizes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bunco.console.app import App
from bunco.console.menus.picker import Picker
from bunco.console.menus.seat_picking import Seat, guest_numbers, guests_at
from bunco.console.menus.widgets import OnPress, Option
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.rules.entries import Result
from bunco.rules.errors import Illegal
from bunco.rules.standings import marked_to
from bunco.scorekeeper.drafts import Drafts

MARK_WORDS = {"buncos": "Buncos", "minis": "minis", "wipeouts": "wipe-outs"}
_MOST_MARKS = 9


class AnyMarks(Picker):
    """Each pick adds one to a guest, and Skip or * straight afterwards takes it off again."""

    types_dice = False

    def __init__(
        self,
        app: App,
        drafts: Drafts,
        mark: str,
        done: OnPress,
        back: OnPress,
        ask_points: Callable[[Result, OnPress], None] | None,  # given when one table's result is changed
    ) -> None:
        super().__init__(app.console, "", self._choices, taken=guest_numbers(app.history))
        self._app, self._drafts, self._mark = app, drafts, mark
        self._done, self._back, self._ask_points = done, back, ask_points
        self._added: list[Seat] = []  # since the cursor was last moved with a button

    def stale(self) -> bool:
        return not self._drafts.tables

    def _seats(self, table: int) -> tuple[int, ...]:
        seats: tuple[int, ...] = getattr(self._drafts.result(table), self._mark)
        return seats

    def _noted(self, table: int) -> tuple[int, ...]:
        """What the round already has, which only a change of result can take away."""
        return () if self._ask_points else getattr(self._drafts.standing(table), self._mark)

    def _keep(self, table: int, seats: tuple[int, ...]) -> None:
        self._drafts.keep(replace(self._drafts.result(table), **{self._mark: seats}))  # type: ignore[arg-type]

    def _choices(self) -> list[Option]:
        drafts, tables = self._drafts, self._drafts.tables
        seating = drafts.round.seating
        counts = Counter(marked_to(seating[n - 1], seat) for n in tables for seat in self._seats(n))

        def guest(at: Seat, name: str) -> Option:
            value = f"×{counts[name]}" if counts[name] else ""
            return Option(drafts.history.short_name(name), partial(self._add, at), value, id=at)

        options = [Option("Done" if counts else "None", self._done, key="#", id="done")]
        options += guests_at(self._app, seating, tables, guest)
        if self._ask_points and tables:
            result = drafts.result(tables[0])
            points = partial(self._ask_points, result, lambda: self.move_to(0))
            label = "{}-{}".format(*result.totals) if result.totals else "Points"
            options.append(Option(label, points, key="A", id="points"))
        if any(self._seats(table) != self._noted(table) for table in tables):
            options.append(Option("Clear", self._clear, key="C", id="clear"))
        return options

    def view(self) -> views.View:
        more = any(map(self._noted, self._drafts.tables))
        items, cursor = self.items()
        title = f"{'More' if more else 'Any'} {MARK_WORDS[self._mark]}?"
        return views.Listing(title, items, cursor, self.hint(), columns=2)

    def _add(self, at: Seat) -> None:
        table, seat = at
        if self._seats(table).count(seat) == _MOST_MARKS:
            raise Illegal(f"{_MOST_MARKS} is the most")
        self._keep(table, (*self._seats(table), seat))
        self._added.append(at)
        if self.console.scene is not self:
            self.console.close()  # her table's list
            self.console.tell(f"One for {self._drafts.names(table)[seat - 1]}", Sound.KEY)

    def _clear(self) -> None:
        for table in self._drafts.tables:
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
