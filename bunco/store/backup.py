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
from bunco.scorekeeper.changes import BACKED_UP, BOX_NOTES, Noted
from bunco.store import database as db
from bunco.store.database import COPY_NAME, FILE_NAME, Damaged, Newer
from bunco.store.journal import Journal
from bunco.store.progress import Progress
from bunco.store.recovery import Recovery
from bunco.store.second_copy import check_nothing_is_missing
from bunco.store.text import MEGABYTE

LARGEST_BACKUP = 512 * MEGABYTE  # packed or unpacked
SECRET = "It holds the host's code and the tables' codes, so keep it to yourself."
TOO_LARGE = (
    f"that is over {LARGEST_BACKUP // MEGABYTE} MB, which is more than any backup; nothing was changed"
)
_LOG_NAME = f"{FILE_NAME}-wal"
_OF_A_FOLDER = (FILE_NAME, _LOG_NAME, COPY_NAME, f"{COPY_NAME}-journal")
_WAL_MODE = 2  # in a database's header
_ABOUT = f"This is a backup of a Bunco box. {SECRET}\nRestore it from the host's page, under Past nights.\n"
_CUT = "that backup is cut short or damaged, so nothing was changed; copy it again, or use an earlier one"
_NEWER = "that backup is from a newer version of Bunco, so nothing was changed; upgrade this box first"
_NO_ROOM = "there is no room for that backup, so nothing was changed"
_FOREIGN = "that is not a Bunco backup, so nothing was changed; choose a file that the box made"
_WITHOUT_LOG = (
    "that journal is empty, so nothing was changed; "
    f"its games may be in {_LOG_NAME}, so copy the whole folder"
)


class _Foreign(Malformed):
    def __init__(self) -> None:
        super().__init__(_FOREIGN)


def pack(journal: Journal, scratch: Path, file: IO[bytes]) -> None:
    """Takes the journal as it stood at one moment, though the box plays on."""
    copy = scratch / FILE_NAME
    journal.copy_to(copy)
    with closing(db.connect(copy, "mode=rw")) as database:
        db.check_whole(database)
        database.execute("VACUUM")  # what has been dropped, like a list at the door, is still in unused pages
    if copy.stat().st_size > LARGEST_BACKUP:
        raise Malformed("there are too many games for one file; stop the box and copy its whole data folder")
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(zipfile.ZipInfo("README.txt"), _ABOUT)  # dated 1980, since zip has no 1970
        archive.write(copy, FILE_NAME)


def unpack(source: Path, scratch: Path, progress: Progress | None = None) -> int:
    """Leaves a sound journal of today's format in `scratch` and counts its games, or raises Malformed.

    Before there were backup files people copied the data folder, so that, or the journal in it, will do too.
    """
    if source.name == FILE_NAME and source.is_file() and source.with_name(COPY_NAME).exists():
        source = source.parent
    if source.is_dir():
        _copy({name: source / name for name in _OF_A_FOLDER}, scratch)
    else:
        with source.open("rb") as file:
            _check_room(source.stat().st_size, scratch)
            if file.read(2) == b"PK":
                _unzip(file, scratch)
            else:
                _copy({FILE_NAME: source, _LOG_NAME: db.beside(source, "-wal")}, scratch)
    try:
        games = _checked(scratch, progress)
    except Newer:
        raise Malformed(_NEWER) from None
    except Damaged:
        raise Malformed(_CUT) from None
    db.sync(scratch / FILE_NAME)
    return games


def _copy(files: dict[str, Path], scratch: Path) -> None:
    for name, path in files.items():
        if (size := db.size_of(path)) is not None:
            with path.open("rb") as file:
                _keep(file, size, scratch / name)


def _keep(file: IO[bytes], size: int, path: Path) -> None:
    _check_room(size, path.parent)
    db.create_private(path)
    with path.open("wb") as kept:
        shutil.copyfileobj(file, kept)


def _check_room(size: int, scratch: Path) -> None:
    if size > LARGEST_BACKUP:
        raise Malformed(TOO_LARGE)
    # For this, its second copy, and the same again if it must be mended.
    if shutil.disk_usage(scratch).free < 4 * size:
        raise OSError(errno.ENOSPC, _NO_ROOM, str(scratch.parent))


def _unzip(file: IO[bytes], scratch: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            # A computer may have unpacked it, or a data folder, and zipped that again.
            members = {each.filename: each for each in archive.infolist()}
            found = [name.removesuffix(FILE_NAME) for name in members if name.rpartition("/")[2] == FILE_NAME]
            folder = min(found, key=len, default="")
            for name in _OF_A_FOLDER:
                if member := members.get(folder + name):
                    with archive.open(member) as packed:
                        _keep(packed, member.file_size, scratch / name)  # no more than that is ever read
    except Malformed:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Malformed(_CUT) from None
    except OSError as error:
        if error.errno in (None, errno.EINVAL):  # a garbled index leads to a place that no file has
            raise Malformed(_CUT) from None
        raise


def _checked(scratch: Path, progress: Progress | None) -> int:
    """A journal that is stale or damaged is mended from a sound second copy, as at a start."""
    try:
        return _check_journal(scratch / FILE_NAME, progress)
    except (Damaged, _Foreign):
        if not ((scratch / COPY_NAME).exists() and (recovery := Recovery(scratch)).had_sound_copy):
            raise
    with closing(recovery.database):
        recovery.install()
    return _check_journal(scratch / FILE_NAME, progress)


def _check_journal(path: Path, progress: Progress | None) -> int:
    had_log = db.beside(path, "-wal").exists()
    lacks_log = _header(path)[18] == _WAL_MODE and not had_log
    with closing(Journal(path.parent)) as journal:
        check_nothing_is_missing(journal)
    with (
        db.noticing_damage(),
        closing(db.connect(path, "mode=rw")) as found,
        closing(db.in_memory()) as model,
    ):
        version = db.version_of(found, path)
        db.check_whole(found, "integrity_check")
        found.execute("PRAGMA journal_mode = DELETE")
        db.migrate(found, version)
        if _shape(found) != _shape(model):
            raise _Foreign
    with closing(Journal(path.parent)) as journal:  # whatever the box reads when it starts
        if last := journal.last_id():
            journal.replayed(journal.in_play(), progress)
        if not (journal.notes(BOX_NOTES) or last) and lacks_log:
            raise Malformed(_WITHOUT_LOG)
        # A box that took over another's place at a linked table would be taken for that box.
        journal.write([Noted(BOX_NOTES, BACKED_UP, last), Noted(BOX_NOTES, "link", None)])
        games = len(journal.game_ids())
        journal.empty_log()
    return games


def _header(path: Path) -> bytes:
    """Raises unless it is the whole of a database that a box made."""
    if not path.exists():
        raise _Foreign
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(b"SQLite format 3\0"):
        raise _Foreign
    if path.stat().st_size % 512:  # SQLite would take the missing end of a page for zeros
        raise Damaged("it is cut")
    is_ours = "SELECT 1 FROM sqlite_master, pragma_user_version WHERE name = 'games' AND user_version > 0"
    with db.noticing_damage(), closing(db.connect(path, "mode=ro")) as found:
        if not found.execute(is_ours).fetchone():
            raise _Foreign
    return header


def _shape(database: sqlite3.Connection) -> list[Any]:
    columns = "SELECT t.type, t.name, c.name FROM sqlite_master t LEFT JOIN pragma_table_info(t.name) c"
    return [*sorted(database.execute(columns), key=json.dumps), *database.execute("PRAGMA page_size")]
