"""All that is saved of one game, kept in memory in case the journal must be given it again."""

from collections.abc import Iterable, Iterator

from bunco.scorekeeper.changes import Begun, Change, Joined, Noted, Row


class SavedGame:
    def __init__(self, begun: Begun | Joined, changes: Iterable[Change] = ()) -> None:
        self.game, self.begun = begun.game, begun
        self._rows: list[Row] = []
        self._notes: dict[str, Noted] = {}
        for change in changes:
            self.add(change)

    def add(self, change: Change) -> None:
        if isinstance(change, Row):
            self._rows.append(change)
        elif isinstance(change, Noted):
            self._notes[change.key] = change

    def __iter__(self) -> Iterator[Change]:
        yield self.begun
        yield from self._rows
        yield from self._notes.values()
