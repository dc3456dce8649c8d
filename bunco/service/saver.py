"""Keeps changes in order until the journal has them, mends a damaged journal, and has it copied."""

import logging
import shutil
import sqlite3
import time
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from bunco.rules.errors import Illegal
from bunco.scorekeeper.changes import BOX_NOTES, Begun, Change, Joined, Noted
from bunco.scorekeeper.history import History
from bunco.store.database import COPY_NAME, FILE_NAME, Damaged, JournalError, keep_private, put_in_place, sync
from bunco.store.journal import Journal
from bunco.store.progress import Progress
from bunco.store.rows import SavedGame
from bunco.store.second_copy import Copier, check_nothing_is_missing

if TYPE_CHECKING:
    from bunco.store.recovery import Recovery

RETRY_S = 2.0
_MOST_UNCOPIED = 500  # changes; a linked table's box sees no round end of its own

_log = logging.getLogger(__name__)


class Saver:
    def __init__(self, journal: Journal, claim: Callable[[], None] | None = None) -> None:
        """`claim` is given when the folder could not be made. It makes and locks it, or raises."""
        self.journal = journal
        self.retry_at = inf
        self.trouble = ""  # why the last save failed
        self.news: list[tuple[str, str]] = []  # messages about a recovery, for whoever shows them to clear
        self.replaced = False  # a backup is in the journal's place, so nothing in memory belongs there
        self._claim, self._earlier_games = claim, 0
        self._unsaved: list[Change] = []
        self._in_play: SavedGame | None = None
        self._before_it = 0  # how many of the unsaved changes were made before it took over
        self._recovery: Recovery | None = None  # one that is not on the disk yet
        self._copier = Copier(journal.folder)
        self._stage: object = None
        self._copy_due = True
        self._uncopied, self._noted = 0, set[int]()

    @property
    def saved(self) -> bool:
        return not self.trouble

    @property
    def waiting(self) -> bool:
        """Whether stopping now would lose anything."""
        return bool(self._unsaved)

    @property
    def renumbering(self) -> bool:
        """Games have other ids in memory than on the disk."""
        return self._earlier_games > 0

    def resume(self, progress: Progress | None = None) -> History | None:
        """Opens the journal, recovering it if need be, and replays its latest game."""
        self.retry_at = -inf  # the first save finds out whether the disk can be written
        keep_private(self.journal.folder)
        try:
            self.journal.open()
            check_nothing_is_missing(self.journal)
            self.journal.notes(BOX_NOTES)
            return self._latest(progress)
        except Damaged as damage:
            recovery = self._recover(damage)
        latest = self._latest(progress)
        self._tell(recovery.losses(latest, mid_game=False))
        return latest

    def save(self, changes: list[Change], now: float) -> None:
        """Commits these after any that are still waiting. A failure leaves them all waiting."""
        if self.replaced:
            return
        self._unsaved += changes
        if not (changes or now >= self.retry_at or (self._copier.damage and self.saved)):
            return
        try:
            try:
                self._commit()
            except Damaged as damage:
                self._tell(self._recover(damage).losses(None, mid_game=True))
                self._commit()
        except Exception as error:  # whatever the cause, the screen warns and play goes on
            if self.saved:
                foreseen = isinstance(error, sqlite3.Error | OSError | JournalError | MemoryError)
                words = "Cannot save in %s (%s). Check the disk for space and faults. Saving is tried again."
                _log.error(words, self.journal.folder, error, exc_info=not foreseen)
            self.trouble, self.retry_at = str(error) or repr(error), now + RETRY_S
        else:
            if self.trouble:
                _log.warning("Saving works again, and everything is saved.")
                self._copy_due = True
            self.trouble, self.retry_at = "", inf

    def save_or_refuse(self, changes: list[Change]) -> None:
        """Play goes on from memory when the disk fails. Other work can wait, so it is refused instead."""
        self.save(changes, time.monotonic())
        if not self.saved:
            raise Illegal(f"the box cannot save ({self.trouble}), so nothing was changed; check its card")

    def copy(self, stage: object) -> None:
        """Starts the second copy if `stage`, such as a count of finished rounds, has changed."""
        self._copy_due |= stage != self._stage or self._uncopied >= _MOST_UNCOPIED
        self._stage = stage
        if self._copy_due and self.saved and not (self._copier.busy or self.replaced):
            self._copier.start(self._noted)
            self._copy_due, self._uncopied, self._noted = False, 0, set()

    def copy_soon(self) -> None:
        self._copy_due = True

    def follow(self, saved: SavedGame | None) -> None:
        """This stored game is now the one in play."""
        self._in_play, self._before_it = saved, len(self._unsaved)

    def replace_journal(self, backup: Path, kept: Path) -> None:
        """With everything saved. The old journal goes into the new folder `kept`.

        One rename decides, so a power cut at any step leaves the old games or the new.
        """
        folder = self.journal.folder
        self._copier.wait()
        self._copier, self._copy_due = Copier(folder), True
        backup.stat()  # from here on, its absence means that it is in place
        try:
            kept.mkdir()
            self.journal.copy_to(kept / FILE_NAME)
            self.journal.empty_log()
            self.journal.close()
            sync(folder)
            for name in (COPY_NAME, f"{COPY_NAME}-journal"):  # or a start could take it for the fuller
                (folder / name).unlink(missing_ok=True)
            sync(folder)
            put_in_place(backup, folder / FILE_NAME)
        except (sqlite3.Error, OSError, JournalError) as error:
            if backup.exists():
                shutil.rmtree(kept, ignore_errors=True)
                raise
            _log.warning("bunco: warning: that was stored, but the disk reported a fault (%s)", error)
        self.replaced, self.retry_at = True, inf

    def close(self) -> None:
        """Tries once more to save, and brings the second copy up to date."""
        self._copier.wait()
        if self.retry_at < inf:
            self.save([], now=self.retry_at)
        self._copy_due |= self._uncopied > 0
        self.copy(self._stage)
        self._copier.wait()
        self.save([], now=-inf)  # mends any damage that the copying met
        if not self.saved:
            self.journal.let_go()
        self.journal.close()

    def _latest(self, progress: Progress | None) -> History | None:
        if not (game := self.journal.in_play()):
            return None
        stored, self._in_play = self.journal.replayed(game, progress)
        return stored if isinstance(stored, History) else None

    def _commit(self) -> None:
        if self._claim:
            self._claim()
            self.resume()  # the disk that has turned up may hold games, which ours must follow
            self._claim, self._earlier_games = None, self.journal.last_id()
        if self._copier.damage:
            raise self._copier.damage
        if self._recovery:
            self._recovery.install()
            self._recovery = None
            self.journal.stand_in(None)
        changes = [self._renumbered(each) for each in self._unsaved] if self._earlier_games else self._unsaved
        self.journal.write(changes)
        for place, change in enumerate(changes):
            if isinstance(change, Begun | Joined) and place >= self._before_it:
                self._in_play = SavedGame(change)
            elif self._in_play and change.game == self._in_play.game:
                self._in_play.add(change)
            if isinstance(change, Noted):
                self._noted.add(change.game)
        self._uncopied += len(changes)
        self._unsaved, self._before_it = [], 0

    def _renumbered(self, change: Change) -> Change:
        return change._replace(game=change.game + self._earlier_games) if change.game > BOX_NOTES else change

    def _recover(self, damage: Damaged) -> "Recovery":
        from bunco.store.recovery import Recovery  # most boxes never need it

        self._copier.wait()
        self.journal.let_go()
        self._recovery = recovery = Recovery(self.journal.folder, self._in_play)
        self.journal.stand_in(recovery.database)
        self._copier.damage = None
        words = "The stored games are damaged (%s). Any damaged file is set aside in %s."
        _log.error(words, damage.cause, recovery.aside)
        for game, count in recovery.lost_entries.items():
            _log.error("Game %d lost at least %d of its entries.", game, count)
        return recovery

    def _tell(self, messages: list[tuple[str, str]]) -> None:
        self.news = messages
        for title, text in messages:
            _log.error("%s: %s", title, text)
