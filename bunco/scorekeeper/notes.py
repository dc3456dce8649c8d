"""A game's stored facts beside its entries. Each kind of note is read and written in one place."""

from collections.abc import Mapping
from typing import Any

from bunco.scorekeeper.changes import Change, Noted


class Notes(dict[str, Any]):
    """Write only by put(). It also queues the game's other changes, so that all are saved in order."""

    def __init__(self, game: int, stored: Mapping[str, Any] = {}) -> None:
        super().__init__(stored)
        self._game, self.unsaved = game, list[Change]()

    def under(self, kind: str) -> list[tuple[str, Any]]:
        """The rest of the key, and the value, of each note whose key starts with this word."""
        start = kind + " "
        return [(key[len(start) :], value) for key, value in self.items() if key.startswith(start)]

    def put(self, key: str, value: Any) -> None:
        if self.get(key) != value:
            self[key] = value
            self.queue(Noted(self._game, key, value))

    def queue(self, change: Change) -> None:
        self.unsaved.append(change)

    def take_changes(self) -> list[Change]:
        changes, self.unsaved = self.unsaved, []
        return changes
