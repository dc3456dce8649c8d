"""One round in the whole room. A table game is a room of one table.

Invariants
- A round is its opening and its log: scoring the log again makes the same round.
- A method that raises Illegal has changed nothing.
- The bell rings at most once, and `playing` counts the tables that have no winner.
- On score cards no table ever has a winner, and the bell leaves none playing.
"""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from bunco.rules import table as play
from bunco.rules import unsettled
from bunco.rules.entries import (
    Amend,
    Arrive,
    Award,
    Bell,
    Card,
    End,
    Entry,
    GuestChange,
    Rename,
    Replace,
    Result,
    Shout,
    Swap,
    TableEntry,
    When,
)
from bunco.rules.entry_list import EntryList
from bunco.rules.errors import Illegal
from bunco.rules.moving import changed, without_spare_table
from bunco.rules.names import name_key
from bunco.rules.setup import Seats, Setup, table_name
from bunco.rules.table import Table, Terms


class Opening(NamedTuple):
    number: int  # counted through the night
    id: int  # the number of the entry that opened it, 0 for the first; never reused after an undo
    opener: int
    seating: tuple[Seats, ...]
    everyone: Mapping[str, str]  # all who have had a seat, by name_key, in order of arrival
    moved_by: tuple[int, ...] = ()  # if the last round left a table unsettled, its winners, with 0 for that


class Logged(NamedTuple):
    """An entry that has not been taken back."""

    number: int
    entry: Entry
    before: Table | None = None  # its table as it found it
    void: bool = False  # refused when scored again after an undo: kept, with no effect


class Closed(NamedTuple):
    """What it takes, with the game's entries, to make the log of a round again once it has been left."""

    end: int  # the number of the Next
    kept: Mapping[int, Logged]  # the host's entries, void ones, and the one that rang
    undone: frozenset[int]  # with the undos themselves


CHECKPOINT_EVERY = 1000  # entries in the log, so a home party has none
_FIXED, _LOGS = ("setup", "opening", "_terms"), ("log", "_by_table", "_entries", "_read", "_checkpoints")


class Round:
    def __init__(self, setup: Setup, opening: Opening) -> None:
        self.setup, self.opening = setup, opening
        self.number, self.id = opening.number, opening.id
        self.set, place = divmod(opening.number - 1, len(setup.rules.targets))
        self.set, self.in_set, self.target = self.set + 1, place + 1, setup.rules.targets[place]
        self._terms = [
            Terms.at(table, setup.rules, self.target) for table in (1, 2)
        ]  # Head's, and the rest's
        self.everyone = opening.everyone
        self.bell: int | None = None  # the number of the entry that rang it
        self.ended = False
        self.after_move: list[GuestChange | Swap] = []  # to happen just after the next move
        self.left_in_play = 0  # guests whose leaving may yet close a table
        self.in_question: frozenset[int] = frozenset()  # tables whose entries are in doubt; no entry sets it
        self.amends: list[Amend] = []
        self.awards: dict[str, str] = {}
        self.cards: dict[str, Card] = {}  # those handed in during this round, by present name
        self.log = {}
        self.closed: Closed | None = None
        self._entries: EntryList | None = None  # the game's, while the log is forgotten
        self._by_table: dict[int, list[Logged]] = {}
        self._read: set[int] = set()  # tables whose entries were asked for after it closed
        self._checkpoints: dict[int, dict[str, Any]] = {}  # its state just after the entry of that number
        self._table_entries = 0
        self._last_dependent = 0
        self.moved_by = opening.moved_by
        self._skipped = self.unsettled  # those whose amendments still say who sits where
        self._seat(list(opening.seating))
        self._hide(self.seating)

    @property
    def unsettled(self) -> tuple[int, ...]:
        """The last round's tables that have no result yet."""
        return tuple(table for table, side in enumerate(self.moved_by, 1) if not side)

    @property
    def guessed_seating(self) -> list[Seats]:
        """Everyone has a seat in it, but it is not to be shown."""
        return unsettled.with_names(self.seating, self._guessed)

    def waits_for(self, table: int) -> int | None:
        """An unsettled table whose result will say who sits at this one."""
        return next(filter(None, map(self._depends_on.get, range(4 * table - 4, 4 * table))), None)

    def _hide(self, seating: list[Seats]) -> None:
        self._depends_on = places = unsettled.depending_on(self.unsettled, self.moved_by, self.setup.rules)
        self.seating, self._guessed = unsettled.hidden(seating, places) if places else (seating, {})

    def _settle(self, result: Result) -> None:
        winners = list(self.moved_by)
        winners[result.table - 1] = play.on_paper(self.tables[0], result).winner or 0
        seating = unsettled.moved_again(self.guessed_seating, self.moved_by, winners, self.setup.rules)
        self.moved_by = tuple(winners)
        self._hide(seating)

    def _check_seats_known(self, after: list[Seats], change: GuestChange | Swap) -> None:
        for tables in (self.unsettled, self._skipped):
            places = unsettled.depending_on(tables, self.moved_by, self.setup.rules)
            if table := unsettled.in_the_way(places, self.guessed_seating, after, change):
                if tables == self.unsettled:
                    raise unsettled.result_needed(table, len(self.moved_by), self.number - 1)
                self._skipped = self.unsettled  # the host has since said who sits there

    def _seat(self, seating: list[Seats]) -> None:
        self.seating = seating
        fresh = play.opened(seats=len(seating[0]), sides=self.setup.sides, opener=self.opening.opener)
        self.tables = [fresh] * len(seating)
        self.playing = len(seating)

    def table(self, table: int) -> Table:
        if not 1 <= table <= len(self.tables):
            raise Illegal(f"there is no table {table}; the tables are 1 to {len(self.tables)}")
        return self.tables[table - 1]

    def shown(self, table: int) -> Table:
        """The table as people are told of it: with no winner while it is in question."""
        state = self.table(table)
        return (
            state._replace(winner=None, stage=play.Stage.IN_QUESTION) if table in self.in_question else state
        )

    def terms(self, table: int) -> Terms:
        return self._terms[table != 1]

    def entries_at(self, table: int) -> list[Logged]:
        if self.closed:
            self._read.add(table)
        if self._entries is not None and table not in self._by_table:
            from bunco.rules.closed_log import tables_replayed  # which is built on this class

            self._by_table |= tables_replayed(self, self._entries, table)
        return self._by_table.get(table, [])

    @cached_property
    def log(self) -> dict[int, Logged]:
        """By number. This runs only for a log that was forgotten."""
        from bunco.rules.closed_log import replayed

        assert self._entries is not None
        whole = replayed(self, self._entries)
        self._by_table, self._entries = whole._by_table, None
        return whole.log

    def host_log(self) -> Mapping[int, Logged]:
        """The host's entries and the one that rang, at least. It never takes a replay."""
        return self.closed.kept if self.closed else self.log

    def close(self, end: int) -> None:
        kept = {
            number: each
            for number, each in self.log.items()
            if each.before is None or number == self.bell  # only a table's entry that counts has a `before`
        }
        self.closed = Closed(end, kept, frozenset(range(self.id + 1, end)).difference(self.log))

    def reopen(self) -> None:
        self.log, self.closed = self.log, None

    def forget_log(self, entries: EntryList) -> None:
        """Of a closed round. A large room's logs would not fit in memory.

        A table that has been read since the last time is kept, for the question that is open about it.
        """
        if self._entries is None:
            del self.log
        self._by_table = {table: self._by_table.get(table, []) for table in self._read}
        self._entries, self._read, self._checkpoints = entries, set(), {}

    def outcome(self) -> dict[str, Any]:
        """All that its entries have made of it but the log."""
        state = {name: each for name, each in vars(self).items() if name not in (*_FIXED, *_LOGS)}
        del state["in_question"]
        if self.everyone is self.opening.everyone:
            del state["everyone"]
        if tuple(self.seating) == self.opening.seating:
            del state["seating"]
        return {name: copy(each) for name, each in state.items()}

    def take_outcome(self, outcome: Mapping[str, Any]) -> None:
        self.everyone, self.seating = self.opening.everyone, list(self.opening.seating)
        for name, value in outcome.items():
            setattr(self, name, copy(value))

    def as_before(self, number: int) -> "Round":
        """A new round, with as much of the log before that entry as it can have without scoring it again."""
        again = Round(self.setup, self.opening)
        again._checkpoints = {at: state for at, state in self._checkpoints.items() if at < number}
        if last := max(again._checkpoints, default=0):
            again.take_outcome(again._checkpoints[last])
            again.log = dict(takewhile(lambda each: each[0] <= last, self.log.items()))
            for table, log in self._by_table.items():
                again._by_table[table] = [each for each in log if each.number <= last]
        return again

    @property
    def begun(self) -> bool:
        return self._table_entries > 0 or self.bell is not None

    @property
    def waiting(self) -> list[GuestChange]:
        return [change for change in self.after_move if not isinstance(change, Swap)]

    def waits(self, change: GuestChange) -> bool:
        return change.when is When.LATER or (change.when is When.UNSAID and self.begun)

    def apply(
        self, number: int, entry: TableEntry | End | Bell | Shout | Swap | GuestChange | Amend | Award | Card
    ) -> None:
        """Makes an entry that the game has found to be in order, and logs it."""
        if isinstance(entry, TableEntry):
            self._play(number, entry)
            return
        match entry:
            case End():
                self.ended = True
            case Bell():
                if self.bell is not None:
                    raise Illegal("the bell has already rung")
                self._ring(number)
            case Shout(table, seat):
                self._put(table, play.shouted(self.table(table), seat, number))
                self._table_entries += 1
            case Swap():
                self._swap(entry, number)
            case Replace() | Arrive():
                self._change_guests(entry)
            case Amend():
                if entry.round == self.number - 1 and entry.result.table in self._skipped:
                    self._settle(entry.result)
                self.amends.append(entry)
            case Award():
                self.awards[entry.prize] = entry.name
            case Card():
                self.cards[entry.name] = entry
        self.keep(Logged(number, entry))

    def keep(self, logged: Logged) -> None:
        self.log[logged.number] = logged
        if isinstance(logged.entry, TableEntry):
            self._by_table.setdefault(logged.entry.table, []).append(logged)
        elif isinstance(logged.entry, GuestChange | Shout | End | Award):
            self._last_dependent = logged.number
        if len(self.log) % CHECKPOINT_EVERY == 0:
            self._checkpoints[logged.number] = self.outcome()

    def take_back_alone(self, logged: Logged) -> bool:
        """Takes back a table's latest entry without a replay, if nothing else can depend on it."""
        number, entry, before = logged.number, logged.entry, logged.before
        if before is None or number == self.bell or number < self._last_dependent:
            return False
        assert isinstance(entry, TableEntry)
        if self.bell is not None and number < self.bell:
            before = play.closed(before, self.setup.rules)
        self._put(entry.table, before)
        self._table_entries -= 1
        self._by_table[entry.table].pop()
        while self._checkpoints and next(reversed(self._checkpoints)) >= number:
            self._checkpoints.popitem()
        if number == next(reversed(self.log)):
            self.log.popitem()  # unlike del, leaves no gap for reversed() to step over
        else:
            del self.log[number]
        return True

    def _play(self, number: int, entry: TableEntry) -> None:
        table = entry.table
        before, terms = self.table(table), self.terms(table)
        after = play.entered(before, entry, terms, number=number, bell=self.bell)
        self._put(table, after)
        self._table_entries += 1
        if terms.rings and after.winner and self.bell is None:
            self._ring(number)
        self.keep(Logged(number, entry, before))

    def _put(self, table: int, state: Table) -> None:
        self.playing += (state.winner is None) - (self.tables[table - 1].winner is None)
        self.tables[table - 1] = state

    def _ring(self, number: int) -> None:
        self.bell = number
        if self.setup.rules.on_cards:
            self.playing = 0
            return
        for table, state in enumerate(self.tables, 1):
            self._put(table, play.closed(state, self.setup.rules))

    def _swap(self, swap: Swap, number: int) -> None:
        tables = len(self.reseated(self.guessed_seating) if swap.later else self.seating)
        for table, seat in (swap.one, swap.other):
            if not 1 <= table <= tables:
                raise Illegal(f"there is no table {table}; the tables are 1 to {tables}")
            if not 1 <= seat <= 4:
                raise Illegal(f"there is no seat {seat}; the seats are 1 to 4")
        if swap.one == swap.other:
            raise Illegal("a swap takes two different seats")
        if swap.later:
            self.after_move.append(swap)
        else:
            self._check_seats_known(self.seating, swap)
            self.seating = changed(self.seating, swap)
            self._swap_shouts(swap, number)

    def _swap_shouts(self, swap: Swap, number: int) -> None:
        """A shout is noted by name, so unlike other marks it goes with the guest."""
        moving = [
            (mark, here[0], there)
            for here, there in ((swap.one, swap.other), (swap.other, swap.one))
            for mark in self.table(here[0]).marks
            if mark.shouted and mark.seat == here[1]
        ]
        for mark, here, (there, seat) in moving:
            self._put(here, play.with_marks(self.table(here), without=mark))
            self._put(there, play.with_marks(self.table(there), mark._replace(seat=seat)))
        if any(isinstance(each.entry, Shout) for each in self.log.values()):  # an undo may bring one back
            self._last_dependent = number

    def _change_guests(self, change: GuestChange) -> None:
        if self.waits(change):
            self.after_move.append(change)
            return
        if any(isinstance(each, Swap) for each in self.after_move):
            raise Illegal("the next round's seats have been changed, so this must wait for that round")
        seating = changed(self.guessed_seating, change, in_play=change.when is When.NOW)
        if self.begun and len(seating) > len(self.seating):
            raise Illegal("every table is full and play has begun, so she can only join the next round")
        self._check_seats_known(seating, change)
        if not self.begun:
            self._seat(seating)
        self._hide(seating)
        self.left_in_play += change.when is When.NOW and change.arriving is None
        self.everyone = joined(self.everyone, change)

    def reseated(self, seating: list[Seats], unknown: Mapping[int, int] = {}) -> list[Seats]:
        """The seats that a move gave, after all that was waiting, which must leave the `unknown` alone."""
        for change in [*[None] * self.left_in_play, *self.after_move]:
            before, seating = seating, changed(seating, change) if change else without_spare_table(seating)
            if table := unsettled.in_the_way(unknown, before, seating, change):
                name = table_name(table, len(self.tables))
                raise Illegal(f"a guest's change of seat depends on who won at {name}; enter that first")
        return seating

    def rename(self, rename: Rename, everyone: Mapping[str, str]) -> None:
        """Changes all that names her but the opening and the log, which must still replay as they were."""
        old, new = rename.old, rename.new
        self.everyone = everyone
        self.seating = [
            tuple(new if name == old else name for name in seats) if old in seats else seats
            for seats in self.seating
        ]
        self._guessed = {place: new if name == old else name for place, name in self._guessed.items()}
        self.awards = {prize: new if name == old else name for prize, name in self.awards.items()}
        if old in self.cards:
            self.cards[new] = replace(self.cards.pop(old), name=new)
        for place, change in enumerate(self.after_move):
            if isinstance(change, Replace) and change.leaving == old:
                self.after_move[place] = replace(change, leaving=new)
            elif not isinstance(change, Swap) and change.arriving == old:
                self.after_move[place] = replace(change, arriving=new)

    def known(self) -> Mapping[str, str]:
        """All who have had a seat or are waiting for one, by name_key."""
        everyone = self.everyone
        for change in self.waiting:
            everyone = joined(everyone, change)
        return everyone

    def expected(self) -> dict[str, str]:
        """Who has a seat once the changes still waiting are made, by name_key."""
        seated = {name_key(name): name for seats in self.guessed_seating for name in seats if name}
        for change in self.waiting:
            if change.leaving:
                del seated[name_key(change.leaving)]
            if change.arriving:
                seated[name_key(change.arriving)] = change.arriving
        return seated


def joined(everyone: Mapping[str, str], change: GuestChange) -> Mapping[str, str]:
    return {**everyone, name_key(change.arriving): change.arriving} if change.arriving else everyone
