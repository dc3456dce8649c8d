"""The stored nights, as a host's actions see them."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from bunco.club.turnout import WHO, Links
from bunco.host.world import Nights
from bunco.rules.errors import Illegal
from bunco.rules.setup import Setup
from bunco.scorekeeper.changes import Change
from bunco.scorekeeper.history import History
from bunco.service.saver import Saver
from bunco.store.journal import JournalError
from bunco.store.saved_game import SavedGame

_SLOW_S = 0.5


class StoredNights(Nights):
    def __init__(self, saver: Saver, take_changes: Callable[[], list[Change]]) -> None:
        super().__init__()
        self._saver, self._take_changes = saver, take_changes
        self._loaded: SavedGame | None = None

    def id_of(self, key: str) -> int:
        self._catch_up()
        return self._saver.journal.id_of(key) or super().id_of(key)

    def check(self, game: int) -> None:
        self._catch_up()
        if game not in self._saver.journal.game_ids():
            self.load(game)  # to say why not
            raise Illegal(f"game {game} was seated again; 'bunco history' lists the games")

    def load(self, game: int) -> History:
        self._catch_up()
        journal, slow_at = self._saver.journal, time.monotonic() + _SLOW_S

        def progress(*_: object) -> None:
            nonlocal slow_at
            if time.monotonic() > slow_at:
                slow_at = float("inf")
                self.please_wait("Reading a long night")

        journal.progress = progress
        try:
            stored, self._loaded = journal.replayed(game)
        except JournalError as error:
            raise Illegal(str(error)) from None
        finally:
            journal.progress = None
        if not isinstance(stored, History):
            raise Illegal(f"game {game} is one table of another box's party; ask that box")
        return stored

    def with_players(self, setup: Setup) -> Iterator[History]:
        self._catch_up()
        for game in self._saver.journal.ids_with_players(setup):
            with suppress(Illegal):  # a damaged night is one that may well be imported again
                yield self.load(game)

    def links(self) -> dict[int, Links]:
        with suppress(JournalError):
            return self._saver.journal.notes_called(WHO)
        return {}

    def follow(self, game: int) -> None:
        assert self._loaded and self._loaded.game == game
        self._saver.follow(self._loaded)

    def _catch_up(self) -> None:
        """Has the journal hold all that the host knows."""
        if self._saver.renumbering:
            raise Illegal("the box found its stored games only after it had started; switch it off and on")
        if (changes := self._take_changes()) or self._saver.waiting:
            save_first(self._saver, changes)


def save_first(saver: Saver, changes: list[Change]) -> None:
    """Play goes on from memory when the disk fails. Other work can wait, so it is refused instead."""
    saver.save(changes, time.monotonic())
    if not saver.saved:
        raise Illegal(f"the box cannot save ({saver.trouble}), so nothing was changed; check its card")
