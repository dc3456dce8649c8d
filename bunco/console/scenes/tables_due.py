"""Which paper results are due. A small room is asked in order, and a large one picks from a list."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.menus.picker import Picker
from bunco.console.menus.widgets import Numbered, OnPress, Option
from bunco.console.scenes.paper_result import LetteredQuestion, PaperResults
from bunco.face import views
from bunco.host.rounds import start_next_round
from bunco.rules.errors import Illegal
from bunco.rules.words import counted
from bunco.scorekeeper.drafts import Drafts, draft_at
from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy

MOST_IN_ORDER = 6  # tables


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


def unreported(history: History) -> list[int]:
    """The paper tables that have no result yet."""
    return [table for table in history.tables(ScoredBy.PAPER) if not history.game.round.table(table).winner]


def take_results(app: App, then: OnPress) -> bool:
    """Asks for whatever is due, if anything. `then` follows a small room's results."""
    history, now = app.history, app.history.game.round
    if now.guests.unsettled or (len(now.tables) > MOST_IN_ORDER and due(history)):
        app.console.open(TablesDue(app))
    elif paper := unreported(history):
        PaperResults(app, Drafts(history, now.number, paper), then, whole_room=True).begin()
    else:
        return False
    return True


def resume_results(app: App, then: OnPress) -> None:
    """Goes back to results that were half entered, if there are any."""
    history, now, paper = app.history, app.history.game.round, unreported(app.history)
    tables = range(1, max(len(each.tables) for each in history.game.rounds) + 1)
    if draft := next(filter(None, (draft_at(history, table) for table in tables)), None):
        table, in_order = draft.result.table, now.bell is not None and len(now.tables) <= MOST_IN_ORDER
        if in_order and draft.round == now.number and table in paper:
            PaperResults(app, Drafts(history, now.number, paper), then, whole_room=True).resume()
        else:
            PaperResults(app, Drafts(history, draft.round, [table])).resume()


def menu_options(app: App) -> list[Option]:
    results = Option("Results", lambda: app.console.open(TablesDue(app)), id="results")
    return [results] if due(app.history) else []


class TablesDue(Numbered):
    def __init__(self, app: App, after: Due | None = None) -> None:
        """`after` has just been answered."""
        super().__init__(app.console, "", self.offered)
        self.app, self.history, self._round, self._last = app, app.history, app.history.game.round.id, after
        if left := due(self.history):
            following = next((each for each in left if after and each > after), left[0])
            self.move_to([option.id for option in self.offered()].index(following))

    def stale(self) -> bool:
        return self.history.game.round.id != self._round

    def offered(self) -> list[Option]:
        now, left, options = self.history.game.round, due(self.history), []
        if not left:
            options.append(Option("Done", self._done, key="#", id="done"))
        if self._reported():
            options.append(Option("Add a Bunco", self._ask_bunco, key="C", id="bunco"))
        if left and not now.guests.unsettled and now.number < now.setup.rules.rounds:
            options.append(Option("Go on without", self._go_on, key="D", id="go on"))
        return options + [Option(self.name(each), partial(self.ask, each), id=each) for each in left]

    def keys(self, options: Sequence[Option]) -> list[str]:
        return [option.key for option in options]

    def name(self, which: Due) -> str:
        return Drafts(self.history, which.round, ()).title(which.table)

    def view(self) -> views.View:
        if not (left := due(self.history)):
            return views.Listing("No result is due", *self.items())
        hint = "Type a table's number" if self.console.keypad_present else ""
        return views.Listing(f"{counted(len(left), 'table')} to go", *self.items(), hint)

    def key(self, key: str) -> None:
        if key.isdigit():
            self.show("", key)
        elif key in "AB":
            raise Illegal("type the table's number first")
        else:
            super().key(key)

    def show(self, digits: str, digit: str) -> None:
        """Shows the table with the number typed so far, which a further digit changes."""
        now, table = self.history.game.round, int(digits + digit)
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
        drafts, again = Drafts(self.history, which.round, [which.table]), partial(self._again, which)
        PaperResults(self.app, drafts, again, digit=partial(self.show, digits)).ask(which.table)

    def _again(self, after: Due) -> None:
        now = self.history.game.round
        if now.bell or now.guests.unsettled:  # otherwise the keys are Head's dice again
            self.console.open(TablesDue(self.app, after))

    def _reported(self) -> list[int]:
        now, paper = self.history.game.round, self.history.tables(ScoredBy.PAPER)
        return [table for table in paper if now.table(table).winner and not now.guests.waits_for(table)]

    def _ask_bunco(self) -> None:
        def ask(table: int) -> None:
            self.console.close()
            drafts = Drafts(self.history, self.history.game.round.number, [table])
            drafts.drop()
            PaperResults(self.app, drafts, partial(self._again, Due(drafts.number, table))).ask("buncos")

        tables = self._reported()
        options = [Option(self.history.table_name(n), partial(ask, n), key=str(n)) for n in tables]
        cursor = tables.index(self._last.table) if self._last and self._last.table in tables else 0
        self.console.open(Picker(self.console, "At which table?", lambda: options, cursor=cursor))

    def _go_on(self) -> None:
        act(
            self.app,
            start_next_round(anyway=True),
            lambda done: self.console.go_home(),
            asking=LetteredQuestion,
            no="Wait",
        )

    def _done(self) -> None:
        self.console.go_home()
        if not self.history.game.round.playing:
            self.console.home.next()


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
        text = f"First say who won at {self._tables.name(self._first)}."
        return views.Message(title, text, "Next: say who won")

    def next(self) -> None:
        self.roll()

    def key(self, key: str) -> None:
        if key.isdigit():
            self._tables.show(str(self._table), key)
        elif key in "#*":
            super().key(key)
        else:
            raise Illegal("this table cannot report yet")
