"""The tables that have yet to report, taken in any order. Each answer is entered at once."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.menus.picker import Picker
from bunco.console.menus.widgets import KeyedQuestion, Numbered, Option
from bunco.console.scenes.paper_result import MOST_IN_ORDER, PaperResults, WhoWon
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.host.rounds import GoOn
from bunco.rules.errors import Illegal
from bunco.rules.setup import table_name
from bunco.rules.words import counted
from bunco.scorekeeper.drafts import drop_draft
from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy


class Due(NamedTuple):
    round: int  # counted through the night
    table: int


def due(history: History) -> list[Due]:
    """The last round's first. A table cannot report until the box knows who sits at it."""
    now = history.game.round
    playing = (
        [n for n, state in enumerate(now.tables, 1) if not state.winner] if now.bell and now.playing else []
    )
    return [
        *(Due(now.number - 1, table) for table in now.guests.unsettled),
        *(Due(now.number, table) for table in playing if not (now.ended or now.guests.waits_for(table))),
    ]


def in_any_order(history: History) -> bool:
    """A small room is asked table by table, which takes fewer presses."""
    now = history.game.round
    return bool(now.guests.unsettled or (len(now.tables) > MOST_IN_ORDER and due(history)))


def menu_options(app: App) -> list[Option]:
    return (
        [Option("Results", lambda: app.console.open(TablesDue(app)), id="results")]
        if due(app.history)
        else []
    )


class TablesDue(Numbered):
    def __init__(self, app: App, after: Due | None = None) -> None:
        """`after` has just been answered."""
        self.app, self.history, self._round = app, app.history, app.history.game.round.id
        self._number, self._last = app.history.game.round.number, after
        super().__init__(app.console, "", self._choices)
        left = due(self.history)
        following = next((each for each in left if after and each > after), left[0] if left else None)
        if following:
            self.move_to(len(self._actions(left)) + left.index(following))

    def stale(self) -> bool:
        return self.history.game.round.id != self._round

    def offered(self) -> list[Option]:
        return self._choices()

    def _actions(self, left: list[Due]) -> list[Option]:
        now, actions = self.history.game.round, []
        if not left:
            actions.append(Option("Done", self._done, key="#"))
        if self._reported():
            actions.append(Option("Add a Bunco", self._ask_bunco, key="C"))
        if left and not now.guests.unsettled and now.number < now.setup.rules.rounds:
            actions.append(Option("Go on without", self._ask_to_go_on, key="D"))
        return actions

    def _choices(self) -> list[Option]:
        left = due(self.history)
        return [*self._actions(left), *(Option(self.name(each), partial(self.ask, each)) for each in left)]

    def keys(self, options: Sequence[Option]) -> list[str]:
        return [option.key for option in options]

    def name(self, which: Due) -> str:
        game = self.history.game
        name = table_name(which.table, len(game.rounds[which.round - 1].tables))
        return name if which.round == game.round.number else f"{name}, round {which.round}"

    def view(self) -> views.View:
        left = len(due(self.history))
        title = f"{counted(left, 'table')} to go" if left else "No result is due"
        return views.Menu(
            title, *self.items(), "Type a table's number" * (self.console.keypad_present and left > 0)
        )

    def key(self, key: str) -> None:
        if key.isdigit():
            self.show(key)
        elif key in "AB":
            raise Illegal("type the table's number first")
        else:
            super().key(key)

    def show(self, digits: str) -> None:
        """Shows the table with that number, which a further digit changes."""
        now, table = self.history.game.round, int(digits)
        self.console.close_down_to(self)
        if not 1 <= table <= len(now.tables):
            raise Illegal(f"there is no table {table}")
        if now.bell is None:  # only the last round's results are due
            if table in now.guests.unsettled:
                self.ask(Due(now.number - 1, table), str(table))
            else:
                self.console.open(_Waiting(self, table, None))
        elif first := (table if table in now.guests.unsettled else now.guests.waits_for(table)):
            self.console.open(_Waiting(self, table, Due(now.number - 1, first)))
        else:
            self.ask(Due(now.number, table), str(table))

    def ask(self, which: Due, digits: str = "") -> None:
        self.console.close_down_to(self)
        self.console.open(_TableWon(self, _OneTable(self.app, which), digits))

    def _reported(self) -> list[int]:
        now = self.history.game.round
        return [
            n
            for n in self.history.tables(ScoredBy.PAPER)
            if now.table(n).winner and not now.guests.waits_for(n)
        ]

    def _ask_bunco(self) -> None:
        def ask(table: int) -> None:
            self.console.close()
            drop_draft(self.history, table)
            _OneTable(self.app, Due(self._number, table)).ask_marks(0)

        tables = self._reported()
        options = [Option(self.history.table_name(n), partial(ask, n), key=str(n)) for n in tables]
        cursor = tables.index(self._last.table) if self._last and self._last.table in tables else 0
        self.console.open(Picker(self.console, "At which table?", lambda: options, cursor=cursor))

    def _ask_to_go_on(self) -> None:
        act(self.app, GoOn(anyway=True), lambda _: self.console.go_home(), asking=_Sure, no="Wait")

    def _done(self) -> None:
        self.console.go_home()
        if not self.history.game.round.playing:
            self.console.home.next()


class _Sure(KeyedQuestion):
    """No key of a result agrees to it, since the host may type on without looking."""

    def keys(self, options: Sequence[Option]) -> list[str]:
        return ["#", "C"]


class _OneTable(PaperResults):
    """Buncos are asked about only if the host says that there are some."""

    def __init__(self, app: App, which: Due) -> None:
        super().__init__(app, which.round, [which.table])
        self.which = which

    def after(self, table: int) -> None:
        if self.console.choices.paper == "Totals":
            self.console.close()
            self.ask_totals(table, partial(self.check, [table]))
        else:
            self.check([table])

    def back_from(self, table: int | None) -> None:
        self.console.close()
        drop_draft(self.history, self.which.table)

    def enter(self) -> None:
        super().enter()
        if (
            self.game.round.bell or self.game.round.guests.unsettled
        ):  # otherwise the keys are Head's dice again
            self.console.open(TablesDue(self.app, self.which))


class _TableWon(WhoWon):
    """Letters answer, since digits are the table's number."""

    def __init__(self, tables: TablesDue, asking: _OneTable, digits: str) -> None:
        self._tables, self._digits = tables, digits
        super().__init__(asking, asking.which.table)

    def answer_keys(self) -> tuple[str, ...]:
        return tuple("ABCD")

    def key(self, key: str) -> None:
        if key.isdigit():
            self._tables.show(self._digits + key)
        elif key != "#" or not self._digits:  # people end a number with it
            super().key(key)

    def won(self, side: int) -> None:
        stands = self._asking.standing(self._table)
        winner = stands.winner or (stands.totals and 1 + (stands.totals[1] > stands.totals[0]))
        if winner == side:  # a result would take the place of its rolls
            self.leave()
            self.console.tell(f"{self._asking.title(self._table)} has that already", Sound.KEY)
        elif winner:
            text = f"{self._asking.title(self._table)} has the other pair as winners. Change that?"
            self.console.open(_Sure(self.console, text, "Change", partial(super().won, side)))
        else:
            super().won(side)


class _Waiting(Numbered):
    """A table that cannot report yet. It refuses letters, which might be meant for either round."""

    def __init__(self, tables: TablesDue, table: int, first: Due | None) -> None:
        """`first` is the result that it waits for; None is the bell."""
        self._tables, self._table, self._first = tables, table, first
        go_on = partial(tables.ask, first) if first else self.leave
        super().__init__(tables.console, "", lambda: [Option("", go_on, key="#")])

    def stale(self) -> bool:
        return self._first is not None and self._first not in due(self._tables.history)

    def view(self) -> views.View:
        title = self._tables.history.table_name(self._table)
        if self._first is None:
            return views.Message(title, "Its result is not due until the bell.", "Next: back")
        return views.Message(
            title, f"First say who won at {self._tables.name(self._first)}.", "Next: say who won"
        )

    def next(self) -> None:
        self.roll()

    def key(self, key: str) -> None:
        if key.isdigit():
            self._tables.show(f"{self._table}{key}")
        elif key in "#*":
            super().key(key)
        else:
            raise Illegal("this table cannot report yet")
