"""All that is saved of one game, kept in memory in case the journal must be given it again."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from bunco.scorekeeper.changes import Begun, Change, Joined, Noted, Row

if TYPE_CHECKING:
    from bunco.scorekeeper.packed import PackedRows

MOST_LOOSE = 4096  # of a party's rows


class SavedGame:
    def __init__(
        self, begun: Begun | Joined, packs: Iterable["PackedRows"] = (), changes: Iterable[Change] = ()
    ) -> None:
        self.game, self.begun, self._packs = begun.game, begun, list(packs)
        self._rows: list[Row] = []
        self._notes: dict[str, Noted] = {}
        for change in changes:
            self._keep(change)

    def add(self, change: Change) -> None:
        self._keep(change)
        if len(self._rows) >= MOST_LOOSE and self._rows[0].party:
            from bunco.scorekeeper.packed import PackedRows

            self._packs.append(
                PackedRows.of(self._rows[:MOST_LOOSE])
            )  # a resumed round may have ten times that
            del self._rows[:MOST_LOOSE]

    def _keep(self, change: Change) -> None:
        if isinstance(change, Row):
            self._rows.append(change)
        elif isinstance(change, Noted):
            self._notes[change.key] = change

    def __iter__(self) -> Iterator[Change]:
        yield self.begun
        for pack in self._packs:
            yield from pack.rows(self.game)
        yield from self._rows
        yield from self._notes.values()
