"""A backup: the whole journal in one zip file, whose checksum and closing index show up any cut or damage."""

import errno
import json
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import IO, Any

from bunco.rules.errors import Malformed
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.store import database as db
from bunco.store.database import FILE_NAME, Damaged, Newer
from bunco.store.journal import Journal
from bunco.store.progress import Progress
from bunco.store.text import MEGABYTE

LARGEST_BACKUP = 512 * MEGABYTE  # packed or unpacked
SECRET = "It holds the host's code and the tables' codes, so keep it to yourself."
TOO_LARGE = (
    f"that is over {LARGEST_BACKUP // MEGABYTE} MB, which is more than any backup; nothing was changed"
)
_ABOUT = f"This is a backup of a Bunco box. {SECRET}\nRestore it from the host's page, under Past nights.\n"
_FOREIGN = "that is not a Bunco backup, so nothing was changed; choose a file that the box made"
_CUT = "that backup is cut short or damaged, so nothing was changed; copy it again, or use an earlier one"
_NEWER = "that backup is from a newer version of Bunco, so nothing was changed; upgrade this box first"


def pack(journal: Journal, scratch: Path, file: IO[bytes]) -> None:
    """Takes the journal as it stood at one moment, though the box plays on."""
    copy = scratch / FILE_NAME
    journal.copy_to(copy)
    with closing(db.connect(copy, "mode=rw")) as database:
        db.check_whole(database)
    if copy.stat().st_size > LARGEST_BACKUP:
        raise Malformed("there are too many games for one file; stop the box and copy its whole data folder")
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(zipfile.ZipInfo("README.txt"), _ABOUT)  # dated 1980, since zip has no 1970
        archive.write(copy, FILE_NAME)


def unpack(source: Path, scratch: Path, progress: Progress | None = None) -> None:
    """Leaves a sound journal of today's format in `scratch`, or raises Malformed.

    Before there were backup files people copied the data folder, so that, or the journal in it, will do too.
    """
    source, journal = source / FILE_NAME if source.is_dir() else source, scratch / FILE_NAME
    with source.open("rb") as file:
        start = file.read(16)
        _check_room(source.stat().st_size, scratch)
        if start.startswith(b"PK"):
            _unzip(file, journal)
        elif start == b"SQLite format 3\0":
            shutil.copyfile(source, journal)
            if size := db.size_of(log := db.beside(source, "-wal")):
                _check_room(size, scratch)
                shutil.copyfile(log, db.beside(journal, "-wal"))
        else:
            raise Malformed(_FOREIGN)
    try:
        _check_journal(journal, progress)
    except Newer:
        raise Malformed(_NEWER) from None
    except Damaged:
        raise Malformed(_CUT) from None
    journal.chmod(0o660)  # the service may be another user of the same group


def _check_room(size: int, scratch: Path) -> None:
    if size > LARGEST_BACKUP:
        raise Malformed(TOO_LARGE)
    if shutil.disk_usage(scratch).free < 4 * size:  # this copy, the journal, its log and its second copy
        raise OSError(
            errno.ENOSPC, "there is no room for that backup, so nothing was changed", str(scratch.parent)
        )


def _unzip(file: IO[bytes], journal: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            # A computer may have unpacked it, or a data folder, and zipped that again.
            found = [name for name in archive.namelist() if name.rpartition("/")[2] == FILE_NAME]
            if not found:
                raise Malformed(_FOREIGN)
            name = min(found, key=len)
            for ending in ("", *["-wal"] * (f"{name}-wal" in archive.namelist())):
                _check_room(archive.getinfo(name + ending).file_size, journal.parent)  # no more is ever read
                with archive.open(name + ending) as packed, db.beside(journal, ending).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except Malformed:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Malformed(_CUT) from None
    except OSError as error:
        if error.errno in (None, errno.EINVAL):  # a garbled index leads to a place that no file has
            raise Malformed(_CUT) from None
        raise


def _check_journal(path: Path, progress: Progress | None) -> None:
    if path.stat().st_size % 512:  # SQLite would take the missing end of a page for zeros
        raise Damaged("it is cut")
    with (
        db.noticing_damage(),
        closing(db.connect(path, "mode=rw")) as found,
        closing(db.in_memory()) as model,
    ):
        is_ours = "SELECT 1 FROM sqlite_master, pragma_user_version WHERE name = 'games' AND user_version > 0"
        if not found.execute(is_ours).fetchone():
            raise Malformed(_FOREIGN)
        version = db.version_of(found, path)
        db.check_whole(found, "integrity_check")
        found.execute("PRAGMA journal_mode = DELETE")
        db.migrate(found, version)
        if _shape(found) != _shape(model):
            raise Malformed(_FOREIGN)
    with closing(Journal(path.parent)) as journal:  # whatever the box reads when it starts
        journal.notes(BOX_NOTES)
        journal.progress = progress
        if journal.last_id():
            journal.replayed(journal.in_play())


def _shape(database: sqlite3.Connection) -> list[Any]:
    columns = "SELECT t.type, t.name, c.name FROM sqlite_master t LEFT JOIN pragma_table_info(t.name) c"
    return [*sorted(database.execute(columns), key=json.dumps), *database.execute("PRAGMA page_size")]
