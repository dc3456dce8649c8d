"""Asking paper tables for their results: who won at each, or the totals, then any Buncos in the room.

Answers are kept as drafts and entered together, so a round never ends with its Buncos missing.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from bunco.console.app import App
from bunco.console.menus.number import Number
from bunco.console.menus.widgets import KeyedQuestion, Numbered, Option
from bunco.console.scenes.paper_marks import MARK_WORDS, AnyMarks
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.rules.doubts import doubt
from bunco.rules.entries import Amend, Result, Swap
from bunco.rules.errors import Illegal
from bunco.rules.setup import table_name
from bunco.rules.standings import played
from bunco.rules.table import result_of
from bunco.rules.words import listed
from bunco.scorekeeper.drafts import Draft, draft_at, drop_draft, keep_draft
from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy

MOST_IN_ORDER = 6  # tables; a larger room reports in any order


class PaperResults:
    """The results of some tables in one round. With no `then`, it changes one that may already stand."""

    def __init__(
        self, app: App, number: int, tables: Sequence[int], *, then: Callable[[], None] | None = None
    ) -> None:
        self.app, self.console, self.history, self.game = app, app.console, app.history, app.history.game
        self.number, self._then, self._round_id = number, then, self.game.round.id
        self._found = {table: self.game.round.entries_at(table)[-1:] for table in tables}
        prizes = self.game.setup.rules.prizes
        self._marks = [mark for mark in MARK_WORDS if mark == "buncos" or f"most_{mark}" in prizes]

    @property
    def earlier(self) -> bool:
        return self.number < self.game.round.number

    @property
    def changing(self) -> bool:
        return self._then is None

    @property
    def tables(self) -> list[int]:
        return [table for table in self._found if self.open_to(table)]

    def open_to(self, table: int) -> bool:
        """False once the round has moved on, or this table's result has come from elsewhere."""
        now = self.game.round
        if now.id != self._round_id or table > len(self.game.rounds[self.number - 1].tables):
            return False
        unchanged = now.entries_at(table)[-1:] == self._found[table]
        return self.earlier or unchanged or now.table(table).winner is None

    def title(self, table: int) -> str:
        name = table_name(table, len(self.game.rounds[self.number - 1].tables))
        return f"{name}, round {self.number}" if self.earlier else name

    def names(self, table: int) -> tuple[str, ...]:
        return tuple(map(self.history.short_name, self.game.rounds[self.number - 1].seating[table - 1]))

    def standing(self, table: int) -> Result:
        """Answers start from what stands, so that fixing the winner loses no Bunco."""
        if self.earlier:
            state = next(each for each in played(self.game.rounds) if each[:2] == (self.number, table)).state
            return result_of(state, table)
        return result_of(self.game.round.table(table), table)

    def _draft(self, table: int) -> Draft | None:
        draft = draft_at(self.history, table)
        return draft if draft and draft.round == self.number else None

    def result(self, table: int) -> Result:
        draft = self._draft(table)
        return draft.result if draft else self.standing(table)

    def keep(self, result: Result, *, first_total: int | None = None) -> None:
        keep_draft(self.history, Draft(self.number, result, first_total))

    def _answered(self) -> list[int]:
        """The tables before the first that has no answer yet."""
        return [*takewhile(lambda table: (draft := self._draft(table)) and draft.has_winner, self.tables)]

    def begin(self) -> None:
        """The last answer, if any was given before, is asked for again: she may have left to undo it."""
        self.ask_table(max(self._answered(), default=self.tables[0]))

    def ask(self) -> None:
        """Opens the first question that has no answer yet."""
        if left := self.tables[len(self._answered()) :]:
            self.ask_table(left[0])
        else:
            self.ask_marks(0)

    def ask_table(self, table: int) -> None:
        if not self.changing:
            self.console.close_menus()
        self.console.open(WhoWon(self, table))
        draft = self._draft(table)
        if draft and draft.first_total is not None:
            self.ask_totals(table, partial(self.after, table), draft.first_total)
        elif self.console.choices.paper == "Totals":
            self.ask_totals(table, partial(self.after, table))

    def after(self, table: int) -> None:
        self.console.sound(Sound.SCORE)
        if following := next((each for each in self.tables if each > table), None):
            self.ask_table(following)
        else:
            self.ask_marks(0)

    def back_from(self, table: int | None) -> None:
        """To the question before this table's, or with None to the last table's."""
        self.console.close()
        before = [each for each in self.tables if table is None or each < table]
        if before and not (table and self.changing):
            if isinstance(self.console.scene, WhoWon):
                self.console.close()
            self.ask_table(before[-1])
        elif table:
            drop_draft(self.history, table)

    def ask_totals(self, table: int, then: Callable[[], None], first: int | None = None) -> None:
        """Totals on their own say who won. Those added to a named winner are checked against her."""
        result, goal = self.result(table), self.game.setup.rules.goal
        if isinstance(self.console.scene, WhoWon):
            result = replace(result, winner=None)

        def ask(side: int, done: Callable[[int], None], given: int | None = None) -> None:
            pair = listed(self.names(table)[side - 1 :: 2])
            value = result.totals[side - 1] if result.totals and given is None else given
            near = goal if side == result.winner else goal // 2
            title = f"{self.title(table)}: points"
            self.console.open(Number(self.console, title, lambda _: pair, value, (0, 999), done, near=near))

        def ask_second(first: int) -> None:
            self.keep(result, first_total=first)
            ask(2, partial(both, first))

        def both(first: int, second: int) -> None:
            if first == second:
                raise Illegal(f"both have {first}. They must roll off first")
            self.console.close()
            self.console.close()
            self.keep(replace(result, totals=(first, second)))
            then()

        ask(1, ask_second, first)
        if first is not None:
            ask_second(first)

    def ask_marks(self, step: int) -> None:
        if step == len(self._marks):
            self.check(self.tables)
            return
        if not (step or self.changing):
            self.console.close_menus()
        back = self.console.close if step else partial(self.back_from, None)
        self.console.open(AnyMarks(self, self._marks[step], partial(self.ask_marks, step + 1), back))

    def _worry(self, table: int) -> str:
        result, now = self.result(table), self.game.round
        if result.totals and result.winner and result.totals[result.winner - 1] < max(result.totals):
            return f"On those points {listed(self.names(table)[2 - result.winner :: 2])} won."
        rings = not self.earlier and now.bell is None and now.terms(table).rings
        return doubt(result, self.game.setup.rules, had_to_reach_goal=rings)

    def check(self, tables: list[int]) -> None:
        for place, table in enumerate(tables, 1):
            if worry := self._worry(table):
                text = worry if self.changing else f"{self.title(table)}: {worry}"
                go_on = partial(self.check, tables[place:])
                self.console.open(KeyedQuestion(self.console, text, "Keep it", go_on, no="Change"))
                return
        self.enter()

    def enter(self) -> None:
        results = [self.result(table) for table in self.tables]
        if not all(result.winner or result.totals for result in results):
            self.ask()  # a table's draft has lapsed, as when its phone made an entry meanwhile
            return
        for given in results:
            result = replace(given, winner=None) if given.totals else given
            self.app.enter(Amend(self.number, result) if self.earlier else result)
            drop_draft(self.history, result.table)
        self.console.close_menus()
        if self._then:
            self._then()
        else:
            table = results[0].table
            pair = listed(self.names(table)[(self.standing(table).winner or 1) - 1 :: 2])
            self.console.tell(f"{self.title(table)}: {pair} won", Sound.SCORE)


def unreported(history: History) -> list[int]:
    """The paper tables that have no result yet."""
    return [
        table for table in history.tables(ScoredBy.PAPER) if history.game.round.table(table).winner is None
    ]


def resume(app: App, then: Callable[[], None]) -> None:
    """Goes back to results that were half entered, if there are any."""
    now, paper = app.history.game.round, unreported(app.history)
    for table in range(1, max(len(each.tables) for each in app.history.game.rounds) + 1):
        if draft := draft_at(app.history, table):
            if (
                draft.round == now.number
                and now.bell is not None
                and table in paper
                and len(now.tables) <= MOST_IN_ORDER
            ):
                PaperResults(app, now.number, paper, then=then).ask()
            else:
                PaperResults(app, draft.round, [table]).ask()
            return


def _keys(names: Sequence[str]) -> tuple[str, ...]:
    """Letters where guests go by numbers, so that nobody takes a key for one of them."""
    return tuple("ABCD" if any(letter.isdigit() for name in names for letter in name) else "1234")


class WhoWon(Numbered):
    def __init__(self, asking: PaperResults, table: int) -> None:
        self._asking, self._table = asking, table
        super().__init__(asking.console, "", self._answers, cursor=(asking.result(table).winner or 1) - 1)

    def stale(self) -> bool:
        return not self._asking.open_to(self._table)

    def answer_keys(self) -> tuple[str, ...]:
        return _keys(self._asking.names(self._table))

    def _answers(self) -> list[Option]:
        one, two, other, _ = self.answer_keys()
        return [
            Option("Side 1", partial(self.won, 1), key=one),
            Option("Side 2", partial(self.won, 2), key=two),
            Option("Other pairs", self._ask_pair, key=other),
        ]

    def view(self) -> views.View:
        (options, cursor), (one, two, three, four) = self.listed(), self._asking.names(self._table)
        title = self._asking.title(self._table)
        return views.WhoWon(title, ((one, three), (two, four)), cursor, tuple(self.keys(options)))

    def leave(self) -> None:
        self._asking.back_from(self._table)

    def key(self, key: str) -> None:
        keys = self.keys(self._answers())
        if key not in (*keys, "*"):
            raise Illegal(f"press {keys[0]} or {keys[1]} for the winners")
        super().key(key)

    def won(self, side: int) -> None:
        result = self._asking.result(self._table)
        stand = result.totals and result.totals[side - 1] == max(result.totals)
        self._asking.keep(replace(result, winner=side, totals=result.totals if stand else None))
        self._asking.after(self._table)

    def _ask_pair(self) -> None:
        asking, table = self._asking, self._table
        if asking.earlier:
            raise Illegal("seats in a past round cannot change")

        def both_won(first: int, second: int) -> None:
            result, opposite = asking.result(table), (first + 1) % 4 + 1
            asking.app.enter(Swap((table, second), (table, opposite)))
            # Marks stay with the seats in a swap, but these were given by name.
            moved = {second: opposite, opposite: second}
            marks = {mark: tuple(moved.get(s, s) for s in getattr(result, mark)) for mark in MARK_WORDS}
            asking.keep(Result(table, None, None, *marks.values()))
            self.console.close()
            self.won(2 - first % 2)

        names = asking.names(table)
        pairs = [
            Option(listed([names[first - 1], names[second - 1]]), partial(both_won, first, second), key=key)
            for key, (first, second) in zip(self.answer_keys(), ((1, 2), (1, 4), (2, 3), (3, 4)), strict=True)
        ]
        self.console.open(Numbered(self.console, "Which two won?", lambda: pairs))
