"""The journal: every game's entries in one SQLite file. docs/storage.md gives the format."""

import errno
import json
import logging
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from bunco.rules.setup import Setup
from bunco.scorekeeper.changes import BOX_NOTES, IN_PLAY, SEATED_AGAIN, Begun, Change, LinkedPart
from bunco.scorekeeper.history import History
from bunco.store import database as db
from bunco.store.database import COPY_NAME, FILE_NAME, Damaged, JournalError
from bunco.store.progress import Progress
from bunco.store.record import written_header
from bunco.store.rows import SavedGame, Values, begun_from, insert, stored_from
from bunco.sync.questions import Questions, withhold_winners

__all__ = ["FILE_NAME", "Damaged", "Journal", "JournalError"]

_IDS = "SELECT ifnull(min(id), 1) - 1, ifnull(max(id), 0) FROM entries WHERE game = ?"
# The plus keeps SQLite off the index, which is not in the order written.
_ROWS = "SELECT * FROM entries WHERE id > ? AND id <= ? AND +game = ? ORDER BY id"
_BATCH = 500  # rows

_log = logging.getLogger(__name__)


class Journal:
    """Reads through one connection and writes through another, which is only for the lock's holder.

    SQLite folds its log into the file when the last connection closes, if that one can write. Closing the
    reader last is what leaves a damaged file as it was found.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self._path = folder, folder / FILE_NAME
        # Made once: pathlib interns names, and a new one at each commit swells Python's table of them.
        self._log_path = db.beside(self._path, "-wal")
        self._reader: sqlite3.Connection | None = None
        self._writer: sqlite3.Connection | None = None
        self._stand_in: sqlite3.Connection | None = None
        self._files: tuple[int, ...] = ()  # the inodes of the file and log that the writer has open
        self._failed = False
        self._falls_back = False

    @classmethod
    def for_reading(cls, folder: Path) -> "Journal":
        """Safe beside a running service. A folder with no journal reads as one with no games.

        What is damaged is read from the second copy, with a warning.
        """
        journal = cls(folder)
        try:
            journal.last_id()
        except Damaged as damage:
            journal.stand_in(journal._second_copy(damage))
        journal._falls_back = True
        return journal

    def open(self) -> None:
        """Raises Damaged or Newer for what a glance shows."""
        self.let_go()
        if self._path.exists():
            db.check_header(self._path)
        self.last_id()

    def stand_in(self, database: sqlite3.Connection | None) -> None:
        """Reads from this database and not the file, until it is given None."""
        self.let_go()
        if self._stand_in:
            self._stand_in.close()
        self._stand_in = database

    def let_go(self) -> None:
        """Closes the file without writing to it. The next use opens it again."""
        for connection in filter(None, (self._writer, self._reader)):
            connection.close()
        self._writer = self._reader = None

    def close(self) -> None:
        if self._reader:
            self._reader.close()
        self.stand_in(None)

    def write(self, changes: Iterable[Change]) -> None:
        """Commits all or none. After any error the same changes can be given again, and count once."""
        try:
            with db.noticing_damage():
                writer = self._writer or self._open_writer()
                if self._files != self._inodes():  # commits to a deleted file succeed
                    raise Damaged("the file was removed or emptied while in use")
                with writer:
                    writer.execute("BEGIN IMMEDIATE")
                    for change in changes:
                        insert(writer, change)
        except Exception:
            self.let_go()  # what was opened on a read-only disk would stay read-only
            self._failed = True
            raise

    def copy_to(self, path: Path) -> None:
        """Writes a new file with the whole journal, as it stands at one moment."""
        db.create_private(path)
        with db.noticing_damage(), closing(db.connect(path, "mode=rw")) as file:
            self._source().backup(file)
            file.execute("PRAGMA journal_mode = DELETE")
        db.sync(path)
        db.sync(path.parent)

    def empty_log(self) -> None:
        """Leaves the whole journal in the one file."""
        writer = self._writer or self._open_writer()
        if writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise JournalError("another program is reading the stored games")

    @contextmanager
    def at_one_moment(self) -> Iterator[None]:
        """What is read meanwhile takes no notice of other programs' writes."""
        self._query("BEGIN")
        try:
            yield
        finally:
            self._source().rollback()

    def digests(self) -> dict[int, int]:
        """For each game, a checksum of its header, entries and notes."""
        entries = "SELECT count(*) || group_concat(entry) FROM entries WHERE game = games.id"
        notes = "SELECT group_concat(key || ' ' || value) FROM notes WHERE game = games.id"
        whole = f"key || header || ifnull(({entries}), '') || ifnull(({notes}), '')"
        with db.noticing_damage():
            found = self._source().execute(f"SELECT id, CAST({whole} AS BLOB) FROM games")
            return {game: crc32(text or b"") for game, text in found}

    def game_ids(self) -> list[int]:
        """Of the games played on this box."""
        return self._ids_without("linked", SEATED_AGAIN)

    def stored_ids(self) -> list[int]:
        """With those of its parts in other boxes' parties."""
        return self._ids_without(SEATED_AGAIN)

    def _ids_without(self, *notes: str) -> list[int]:
        noted = f"SELECT game FROM notes WHERE key IN ({', '.join('?' for _ in notes)})"
        return [game for (game,) in self._query(f"SELECT id FROM games EXCEPT {noted} ORDER BY id", *notes)]

    def ids_with_players(self, setup: Setup) -> list[int]:
        """Of the games that began with the same people in the same seats."""
        [line] = (each for each in written_header(setup).splitlines(True) if each.startswith("players:"))
        return [game for (game,) in self._query("SELECT id FROM games WHERE instr(header, ?)", line)]

    def last_id(self) -> int:
        return int(self._query("SELECT coalesce(max(id), 0) FROM games")[0][0])

    def in_play(self) -> int:
        """The last game, unless an earlier one has been resumed since that began."""
        last, query = self.last_id(), "SELECT value FROM notes WHERE game = ? AND key = ?"
        for (value,) in self._query(query, BOX_NOTES, IN_PLAY):
            with suppress(ValueError, TypeError, KeyError):
                resumed = json.loads(value)
                if resumed["last"] == last and resumed["game"] in self.game_ids():
                    return int(resumed["game"])
        return last

    def id_of(self, key: str) -> int | None:
        """Of the game with this key, if it was played on this box."""
        found = {game for (game,) in self._query("SELECT id FROM games WHERE key = ?", key)}
        return max(found.intersection(self.game_ids()), default=None)

    def games_with_a_round_played(self, after: int, most: int) -> Iterator[Begun]:
        """The latest first. Nothing is replayed."""
        entries = "SELECT 1 FROM entries WHERE game = games.id"
        query = f"SELECT *, EXISTS ({entries} AND entry IN ('next', 'next anyway', 'end')) FROM games"
        query += f" WHERE id > ? AND EXISTS ({entries}) ORDER BY id DESC LIMIT ?"
        for *values, moved_on in self._query(query, after, most):
            with _understanding(values[0]):
                begun = begun_from(tuple(values))
            if isinstance(begun, Begun) and (moved_on or begun.setup.rules.rounds == 1):
                yield begun

    def notes(self, game: int) -> dict[str, Any]:
        found = self._query("SELECT key, value FROM notes WHERE game = ?", game)
        with _understanding(game):
            return {key: json.loads(value) for key, value in found}

    def notes_called(self, key: str) -> dict[int, Any]:
        """For each game that has that note."""
        found = self._query("SELECT game, value FROM notes WHERE key = ?", key)
        with _understanding(BOX_NOTES):
            return {game: json.loads(value) for game, value in found}

    def load(self, game: int | None = None, progress: Progress | None = None) -> History:
        """That game, or the one in play."""
        if isinstance(stored := self.stored(game, progress), LinkedPart):
            raise JournalError(f"game {stored.joined.game} is one table of another box's party; ask that box")
        return stored

    def stored(self, game: int | None = None, progress: Progress | None = None) -> History | LinkedPart:
        game = self.in_play() if game is None else game
        try:
            return self.replayed(game, progress)[0]
        except Damaged as damage:
            if not self._falls_back:
                raise
            with closing(Journal(self.folder)) as copy:
                copy.stand_in(self._second_copy(damage))
                with suppress(JournalError):
                    return copy.stored(game)
            raise

    def replayed(self, game: int, progress: Progress | None = None) -> tuple[History | LinkedPart, SavedGame]:
        """A game, and what would store it again."""
        last = self.last_id()
        if not last:
            raise JournalError("no game is stored yet; play one, or use 'bunco import' or 'bunco party'")
        found = self._query("SELECT * FROM games WHERE id = ?", game) if 0 < game <= last else []
        if not found:
            raise JournalError(f"there is no game {game}; 'bunco history' lists them")
        notes = self.notes(game)
        with db.noticing_damage(), _understanding(game), closing(self._source().cursor()) as cursor:
            saved = SavedGame(begun_from(found[0]), notes)
            stored = stored_from(saved.begun, saved.read(_batches(cursor, game, progress)), notes)
        if isinstance(stored, History):  # so that no printed result names a winner that the box would not
            withhold_winners(stored, Questions(stored).open())
        return stored, saved

    def reach(self) -> tuple[str | None, int, int]:
        """The first game's key, which tells one box's journal from another's; the last game and row."""
        first_key = "SELECT key FROM games ORDER BY id LIMIT 1"
        key, row = self._query(f"SELECT ({first_key}), (SELECT coalesce(max(id), 0) FROM entries)")[0]
        return key, self.last_id(), row

    def _query(self, query: str, *values: object) -> list[Any]:
        with db.noticing_damage():
            return self._source().execute(query, values).fetchall()

    def _source(self) -> sqlite3.Connection:
        return self._stand_in or self._reader or self._open_reader()

    def _open_reader(self) -> sqlite3.Connection:
        if self._path.exists():
            self._reader = db.read_only(self._path)
        elif (self.folder / COPY_NAME).exists() or db.size_of(self._log_path):
            raise Damaged("the file has vanished")
        else:
            self._reader = db.in_memory()
        return self._reader

    def _open_writer(self) -> sqlite3.Connection:
        if not self._path.exists():
            if self._files:
                raise Damaged("the file has vanished")
            self.open()
            db.create(self._path)
            self.let_go()
        if not os.access(self._path, os.W_OK):  # SQLite would open it for reading, and not say
            raise OSError(errno.EROFS, "the journal or its disk is read-only")
        self.last_id()  # the reader, which refuses a newer version, goes first
        self._writer = writer = db.connect(self._path, "mode=rw")
        writer.execute("PRAGMA journal_mode = WAL")
        writer.execute("PRAGMA synchronous = FULL")  # with less, a power cut can lose a commit
        writer.execute("PRAGMA cache_size = 32")  # it only appends, so older pages would be kept for nothing
        if (version := db.version_of(writer, self._path)) < len(db.MIGRATIONS):
            db.migrate(writer, version)
            self.let_go()
            return self._open_writer()
        if self._failed:
            self._settle_log(writer)
        elif db.size_of(self._log_path):  # a box that was killed may have left a commit short of its fsync
            db.sync(self._log_path)
        self._files, self._failed = self._inodes(), False
        return writer

    @staticmethod
    def _settle_log(writer: sqlite3.Connection) -> None:
        """After a failed fsync Linux calls the pages written, so only writing them again makes them safe."""
        try:
            writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_FULL:  # there may still be room for a roll
                raise

    def _inodes(self) -> tuple[int, ...]:
        try:
            file, log = self._path.stat(), self._log_path.stat()
        except FileNotFoundError:
            return ()
        return (file.st_ino, log.st_ino) if file.st_size else ()

    def _second_copy(self, damage: Damaged) -> sqlite3.Connection:
        try:
            copy = db.read_only(self.folder / COPY_NAME)
        except (JournalError, sqlite3.Error):
            raise damage from None
        _log.warning("Reading the second copy, which may lack the last round: %s.", damage.cause)
        return copy


def _batches(cursor: sqlite3.Cursor, game: int, progress: Progress | None) -> Iterator[list[Values]]:
    """A game's rows, in the order written."""
    [(after, end)] = cursor.execute(_IDS, (game,)).fetchall()
    cursor.execute(_ROWS, (after, end, game))
    while batch := cursor.fetchmany(_BATCH):
        if progress:
            progress((batch[0][0] - after - 1) / (end - after))
        yield batch


@contextmanager
def _understanding(game: int) -> Iterator[None]:
    """Takes whatever goes wrong in reading this game for damage."""
    try:
        yield
    except (MemoryError, SystemError, ImportError, OSError, sqlite3.Error):  # none is the game's fault
        raise
    except Exception as error:  # garbage can upset the parser and the rules in any way
        raise Damaged(f"game {game}: {error}") from error
