"""Who sits where in one round, and the changes that wait for the next. Each change makes a new value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bunco.rules import unsettled
from bunco.rules.entries import GuestChange, Rename, Replace, Swap, When
from bunco.rules.errors import Illegal, quoted
from bunco.rules.house import HouseRules
from bunco.rules.moving import changed, without_spare_table
from bunco.rules.names import GHOST, name_key
from bunco.rules.setup import Seats, table_name


@dataclass(frozen=True)
class Guests:
    rules: HouseRules
    round: int
    seating: list[Seats]  # as shown: a seat that depends on an unsettled table has no name
    everyone: Mapping[str, str]  # all who have had a seat, by name_key, in order of arrival
    moved_by: tuple[int, ...]  # if the last round left a table unsettled, its winners, with 0 for that
    after_move: tuple[GuestChange | Swap, ...] = ()  # to happen just after the next move
    left_in_play: int = 0  # guests whose leaving may yet close a table
    skipped: tuple[int, ...] = ()  # the last round's tables whose amendments still say who sits where
    _depends_on: Mapping[int, int] = field(default_factory=dict)
    _guessed: Mapping[int, str | None] = field(default_factory=dict)

    def opened(self) -> "Guests":
        """With the seats hidden that the last round has left unknown."""
        return replace(self, skipped=self.unsettled)._seated(self.seating) if self.moved_by else self

    @property
    def unsettled(self) -> tuple[int, ...]:
        """The last round's tables that have no result yet."""
        return tuple(table for table, side in enumerate(self.moved_by, 1) if not side)

    @property
    def guessed_seating(self) -> list[Seats]:
        """Everyone has a seat in it, but it is not to be shown."""
        return unsettled.with_names(self.seating, self._guessed)

    @property
    def waiting(self) -> list[GuestChange]:
        return [change for change in self.after_move if not isinstance(change, Swap)]

    def waits_for(self, table: int) -> int | None:
        """An unsettled table whose result will say who sits at this one."""
        return next(filter(None, map(self._depends_on.get, range(4 * table - 4, 4 * table))), None)

    def known(self) -> Mapping[str, str]:
        """All who have had a seat or are waiting for one, by name_key."""
        everyone = self.everyone
        for change in self.waiting:
            everyone = _joined(everyone, change)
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

    def reseated(self, seating: list[Seats], unknown: Mapping[int, int] = {}) -> list[Seats]:
        """The seats that a move gave, after all that was waiting, which must leave the `unknown` alone."""
        for change in [*[None] * self.left_in_play, *self.after_move]:
            before, seating = seating, changed(seating, change) if change else without_spare_table(seating)
            if table := unsettled.in_the_way(unknown, before, seating, change):
                name = table_name(table, len(self.seating))
                raise Illegal(f"a guest's change of seat depends on who won at {name}; enter that first")
        return seating

    def later(self, change: GuestChange | Swap) -> "Guests":
        return replace(self, after_move=(*self.after_move, change))

    def settled(self, table: int, winner: int) -> "Guests":
        """Once it is known who won at that table in the last round."""
        winners = (*self.moved_by[: table - 1], winner, *self.moved_by[table:])
        seating = unsettled.moved_again(self.guessed_seating, self.moved_by, winners, self.rules)
        return replace(self, moved_by=winners)._seated(seating)

    def swapped(self, swap: Swap) -> "Guests":
        seating = self.reseated(self.guessed_seating) if swap.later else self.seating
        tables = len(seating)
        for table, seat in (swap.one, swap.other):
            if not 1 <= table <= tables:
                raise Illegal(f"there is no table {table}; the tables are 1 to {tables}")
            if not 1 <= seat <= 4:
                raise Illegal(f"there is no seat {seat}; the seats are 1 to 4")
        if swap.one == swap.other:
            raise Illegal("a swap takes two different seats")
        for name in swap.names or ():
            if not any(name in seats for seats in seating):
                raise Illegal(f"{quoted(name or GHOST)} has no seat in the next round")
        if swap.later:
            return self.later(swap)
        skipped = self._still_skipped(self.seating, swap)
        return replace(self, seating=changed(self.seating, swap), skipped=skipped)

    def changed_now(self, change: GuestChange, *, begun: bool) -> "Guests":
        if any(isinstance(each, Swap) for each in self.after_move):
            raise Illegal("the next round's seats have been changed, so this must wait for that round")
        in_play = change.when is When.NOW
        seating = changed(self.guessed_seating, change, in_play=in_play)
        if begun and len(seating) > len(self.seating):
            raise Illegal("every table is full and play has begun, so she can only join the next round")
        return replace(
            self,
            skipped=self._still_skipped(seating, change),
            left_in_play=self.left_in_play + (in_play and change.arriving is None),
            everyone=_joined(self.everyone, change),
        )._seated(seating)

    def renamed(self, rename: Rename, everyone: Mapping[str, str]) -> "Guests":
        old, new = rename.old, rename.new

        def in_change(change: GuestChange | Swap) -> GuestChange | Swap:
            if isinstance(change, Swap):
                one, other = (new if name == old else name for name in change.names or (None, None))
                return replace(change, names=change.names and (one, other))
            if isinstance(change, Replace) and change.leaving == old:
                return replace(change, leaving=new)
            return replace(change, arriving=new) if change.arriving == old else change

        seating = [
            tuple(new if name == old else name for name in seats) if old in seats else seats
            for seats in self.seating
        ]
        guessed = {place: new if name == old else name for place, name in self._guessed.items()}
        after_move = tuple(map(in_change, self.after_move))
        return replace(self, everyone=everyone, seating=seating, after_move=after_move, _guessed=guessed)

    def _seated(self, seating: list[Seats]) -> "Guests":
        places = unsettled.depending_on(self.unsettled, self.moved_by, self.rules)
        shown, guessed = unsettled.hidden(seating, places) if places else (seating, {})
        return replace(self, seating=shown, _depends_on=places, _guessed=guessed)

    def _still_skipped(self, after: Sequence[Seats], change: GuestChange | Swap) -> tuple[int, ...]:
        """Refuses a change that depends on an unsettled table."""
        for tables in (self.unsettled, self.skipped):
            places = unsettled.depending_on(tables, self.moved_by, self.rules)
            if table := unsettled.in_the_way(places, self.guessed_seating, after, change):
                if tables == self.unsettled:
                    raise unsettled.result_needed(table, len(self.moved_by), self.round - 1)
                return self.unsettled  # the host has since said who sits there
        return self.skipped


def _joined(everyone: Mapping[str, str], change: GuestChange) -> Mapping[str, str]:
    return {**everyone, name_key(change.arriving): change.arriving} if change.arriving else everyone
