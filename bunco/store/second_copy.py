"""The second copy: a database of the same format, which is given the journal's new rows after each round."""

import logging
import shutil
import sqlite3
import threading
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from bunco.scorekeeper.changes import BOX_NOTES
from bunco.store import database as db
from bunco.store.database import COPY_NAME, FILE_NAME, Damaged, JournalError
from bunco.store.journal import Journal
from bunco.store.salvage import last_logged

_FIRST_PICTURE_S = 1.0  # a Pi Zero has one core, and the picture needs it first

_log = logging.getLogger(__name__)


def check_nothing_is_missing(journal: Journal) -> None:
    """A journal whose log was cut or spoilt opens without complaint, as it stood some time ago."""
    key, game, row = journal.reach()
    if last_logged(journal.folder / FILE_NAME) > row:
        raise Damaged("its log breaks off in the middle")
    with closing(Journal(journal.folder)) as copy:
        try:
            copy.stand_in(db.read_only(journal.folder / COPY_NAME))
            copy_key, copy_game, copy_row = copy.reach()
        except (JournalError, sqlite3.Error):
            return  # the next copying sees to it
    if key in (None, copy_key) and (copy_game > game or copy_row > row):
        raise Damaged("it holds less than its second copy")


class Copier:
    """Copies on a thread of its own, so that no picture or press waits for it."""

    def __init__(self, folder: Path) -> None:
        self.damage: Damaged | None = None  # met in the journal, for its writer to mend
        self._folder = folder
        self._thread: threading.Thread | None = None
        self._under_way = threading.Event()
        self._checked = False
        self._noted: set[int] = set()
        self._complaint = ""

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, noted: Collection[int]) -> None:
        """Not while busy. `noted` are the games whose notes changed. The first run checks both files."""
        self._noted.update(noted)
        self._thread = threading.Thread(target=self._work, name="copy", daemon=True)
        self._thread.start()

    def wait(self) -> None:
        self._under_way.set()
        if self._thread:
            self._thread.join()

    def _work(self) -> None:
        self._under_way.wait(_FIRST_PICTURE_S)
        self._under_way.set()
        try:
            shutil.rmtree(self._folder / "cache-rounds", ignore_errors=True)  # version 0.2 kept it
            try:
                self._copy()
            except Damaged as damage:
                self._check_journal()
                aside = db.unused_folder(self._folder, "damaged")
                _log.warning("The second copy is no use (%s). It is kept in %s.", damage.cause, aside)
                db.set_aside(self._folder / COPY_NAME, aside)
                db.create(self._folder / COPY_NAME)
                self._copy()
            self._complaint = ""
        except Damaged as damage:
            self.damage = damage
        except (JournalError, sqlite3.Error, OSError, MemoryError) as error:
            if (why := str(error) or "not enough memory") != self._complaint:
                self._complaint = why
                _log.warning("The second copy is behind (%s). It is tried again after each round.", why)

    def _check_journal(self) -> None:
        with closing(db.read_only(self._folder / FILE_NAME)) as journal:
            db.check_whole(journal)

    def _copy(self) -> None:
        path, first = self._folder / COPY_NAME, not self._checked
        if first:
            self._check_journal()
        if not path.exists():
            db.create(path)
        db.check_header(path)
        with db.noticing_damage(), closing(db.connect(path, "mode=rw")) as copy:
            db.migrate(copy, db.version_of(copy, path))
            # With only FULL, a power cut can bring back the rollback journal, which undoes the copying.
            copy.executescript("PRAGMA synchronous = EXTRA; PRAGMA cache_size = 16")
            if first:
                db.check_whole(copy)
            copy.execute("ATTACH ? AS journal", (db.address(self._folder / FILE_NAME, "mode=ro"),))
            copy.execute("PRAGMA journal.cache_size = 16")
            with copy:
                copy.execute("BEGIN")
                _add_what_is_new(copy, {BOX_NOTES, *self._noted}, every_note=first)
        self._checked = True
        self._noted.clear()
        # So that the journal's file has every finished round, if it is copied without its log.
        with db.noticing_damage(), closing(db.connect(self._folder / FILE_NAME, "mode=rw")) as journal:
            journal.executescript("PRAGMA synchronous = FULL; PRAGMA wal_checkpoint(PASSIVE)")


def _add_what_is_new(copy: sqlite3.Connection, noted: set[int], *, every_note: bool) -> None:
    """Games and entries are only ever appended, so the copy's last ids say what it lacks."""
    last_game = "SELECT id, key FROM {}.games WHERE id = (SELECT max(id) FROM main.games)"
    if copy.execute(f"{last_game.format('main')} EXCEPT {last_game.format('journal')}").fetchone():
        raise Damaged("it is a copy of some other journal")
    for table in ("games", "entries"):
        last = f"SELECT coalesce(max(id), 0) FROM main.{table}"
        copy.execute(f"INSERT INTO main.{table} SELECT * FROM journal.{table} WHERE id > ({last})")
    if every_note:  # each file is migrated by itself, and the copy may have been behind
        copy.execute("DELETE FROM main.notes WHERE (game, key) NOT IN (SELECT game, key FROM journal.notes)")
    which = "" if every_note else f"WHERE game IN ({', '.join(map(str, noted))})"
    changed = f"SELECT * FROM journal.notes {which} EXCEPT SELECT * FROM main.notes {which}"
    copy.execute(f"INSERT OR REPLACE INTO main.notes {changed}")
