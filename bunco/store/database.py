"""The SQLite file behind the journal: its versions, and ways to open it that never write by accident."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

FILE_NAME = "journal.sqlite3"
COPY_NAME = "second-copy.sqlite3"
PAGE_BYTES = 4096

# One script for each version of the format; a journal at version n has had the first n.
MIGRATIONS = [
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL,
        seed INTEGER NOT NULL,
        header TEXT NOT NULL
    );
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        origin TEXT NOT NULL,
        sequence INTEGER NOT NULL,
        number INTEGER,
        at_table INTEGER,
        round INTEGER NOT NULL,
        entry TEXT NOT NULL,
        undoes INTEGER,
        held TEXT NOT NULL,
        UNIQUE (game, origin, sequence)
    );
    CREATE TABLE notes (
        game INTEGER NOT NULL,
        key TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (game, key)
    ) WITHOUT ROWID;
    """,
    # The same tables hold new kinds of entry and note, which an older version would take for damage.
    "SELECT 1",
    # People have ids, in the notes. migration.py converts those that are there.
    "SELECT 1",
]
VERSION = len(MIGRATIONS)
_FIRST_WITH_IDS = 3

_PATIENCE_S = 0.25  # for another program's lock; the buttons wait meanwhile
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)  # the last: a table has gone


class JournalError(Exception):
    """Its text names the cause and the mend."""


class Damaged(JournalError):
    def __init__(self, cause: object) -> None:
        self.cause = "".join(filter(str.isprintable, str(cause)))[:100]  # it may quote the damage
        super().__init__(f"the stored games are damaged ({self.cause}); start the box to recover what it can")


class Newer(JournalError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was written by a newer version of Bunco; upgrade to open it")


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Raises Damaged for a fault in the file. A fault in the disk stays an sqlite3.Error."""
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's complaint quoted the damage
        raise Damaged("its tables are garbled") from error
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", None)
        undecodable = code is None and isinstance(error, sqlite3.OperationalError)
        if undecodable or (code or 0) & 0xFF in _DAMAGE:
            raise Damaged(error) from error
        raise


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def size_of(path: Path) -> int | None:
    """None if there is no such file."""
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return None


def address(path: Path, options: str) -> str:
    return f"{path.resolve().as_uri()}?{options}"


def connect(path: Path, options: str) -> sqlite3.Connection:
    return sqlite3.connect(address(path, options), _PATIENCE_S, uri=True, isolation_level=None)


def check_header(path: Path) -> None:
    """Looks before SQLite does, which leaves files beside whatever it opens.

    Not while this process has the file open: closing any descriptor of a file drops SQLite's locks on it.
    """
    with path.open("rb") as file:
        header = b""
        with suppress(OSError):  # a sector that cannot be read is damage like any other
            header = file.read(100)
    if not (header.startswith(b"SQLite format 3\0") and header[21:24] + header[72:92] == b"@  " + bytes(20)):
        raise Damaged("it does not start as a database does" if header else "the file is empty")
    if int.from_bytes(header[60:64], signed=True) > len(MIGRATIONS):
        raise Newer(path)
    if not set(header[18:20]) <= {1, 2}:  # SQLite would take the file to be read-only
        raise Damaged("its header is garbled")


def version_of(database: sqlite3.Connection, path: Path) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise Newer(path)
    if version < 1:
        raise Damaged("it holds no journal")
    return version


def migrate(database: sqlite3.Connection, version: int) -> None:
    """In one transaction, so that the database is wholly of its old version or wholly of today's."""
    if scripts := MIGRATIONS[version:]:
        with database:
            database.executescript(f"BEGIN IMMEDIATE; {'; '.join(scripts)}")
            if 0 < version < _FIRST_WITH_IDS:
                from bunco.store.migration import upgrade  # only an old journal needs it

                upgrade(database)
            database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def in_memory(source: sqlite3.Connection | None = None) -> sqlite3.Connection:
    """A database in today's format: empty, or with all that `source` holds."""
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.execute(f"PRAGMA page_size = {PAGE_BYTES}")
    if source:
        source.backup(database)
    migrate(database, database.execute("PRAGMA user_version").fetchone()[0])
    return database


def read_only(path: Path) -> sqlite3.Connection:
    """A connection that cannot change the file or its log, and that sees today's format."""
    if not size_of(path):  # SQLite would delete the log beside an empty file
        raise Damaged("the file is empty")
    with noticing_damage():
        try:
            return _read_only(path, "mode=ro")
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_READONLY")):
                raise
        # A full or read-only disk has no room for the log's index, so nobody is writing: do without it.
        return _read_only(path, "mode=ro&vfs=unix-none" if size_of(beside(path, "-wal")) else "immutable=1")


def _read_only(path: Path, options: str) -> sqlite3.Connection:
    database = connect(path, options)
    try:
        if "unix-none" in options:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
        database.execute("PRAGMA cache_size = 16")  # a page is seldom read twice, and the default keeps 2 MB
        if version_of(database, path) == len(MIGRATIONS):
            database.execute("SELECT 1 FROM games, entries, notes LIMIT 0")
            return database
    except BaseException:
        database.close()
        raise
    with closing(database):
        return in_memory(database)


def check_whole(database: sqlite3.Connection, check: str = "quick_check") -> None:
    """Reads every page, so its cost grows with the history."""
    with noticing_damage():
        database.execute("PRAGMA cache_size = 16")
        verdict = database.execute(f"PRAGMA {check}(1)").fetchone()[0]
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])


def _private_mode(folder: Path) -> int:
    """The journal holds the host's code. A setgid folder is one that the service and its owner share."""
    return 0o660 if folder.stat().st_mode & stat.S_ISGID else 0o600


def create_private(path: Path) -> None:
    """An empty file. SQLite would make it 0644, and gives a database's logs the mode of the database."""
    path.touch(0o600, exist_ok=False)
    with suppress(PermissionError):  # FAT has no modes or owners
        path.chmod(_private_mode(path.parent))
        if os.geteuid() == 0:  # under sudo
            os.chown(path, path.parent.stat().st_uid, -1)


def keep_private(folder: Path) -> None:
    """Versions before 0.3 let everyone read these."""
    for pattern in (f"{FILE_NAME}*", f"{COPY_NAME}*", "cache-games", "replaced-*/*", "damaged-*/*"):
        with suppress(OSError):
            for path in folder.glob(pattern):
                mode, private = stat.S_IMODE(path.lstat().st_mode), _private_mode(folder)
                if mode & ~private and not path.is_symlink():
                    path.chmod(mode & private)


def drafted(database: sqlite3.Connection, path: Path) -> Path:
    """Writes a database beside `path`, ready for put_in_place(). A half-made file never has the real name."""
    draft = beside(path, ".new")
    draft.unlink(missing_ok=True)
    try:
        create_private(draft)
        with closing(connect(draft, "mode=rw")) as file:
            file.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
            database.backup(file)
            if path.name == FILE_NAME:
                file.execute("PRAGMA journal_mode = WAL")
        sync(draft)
    except (sqlite3.Error, OSError):
        with suppress(OSError):
            draft.unlink()
        raise
    return draft


def put_in_place(draft: Path, path: Path) -> None:
    for ending in ("-wal", "-shm", "-journal"):  # SQLite would apply another file's log to this one
        beside(path, ending).unlink(missing_ok=True)
    draft.replace(path)
    sync(path.parent)


def create(path: Path) -> None:
    with closing(in_memory()) as empty:
        put_in_place(drafted(empty, path), path)


def unused_folder(folder: Path, kind: str) -> Path:
    """For files that are set aside. The folders are numbered, since a Pi may not know the date."""
    number = 1
    while (aside := folder / f"{kind}-{number}").exists():
        number += 1
    return aside


def set_aside(path: Path, aside: Path) -> None:
    """Keeps a database and its logs there, byte for byte, before put_in_place() replaces them."""
    for file in (path, beside(path, "-wal"), beside(path, "-journal")):
        if file.exists() and not (aside / file.name).exists():
            aside.mkdir(exist_ok=True)
            try:
                os.link(file, aside / file.name)  # so that no power cut finds the real name missing
            except OSError:  # FAT has no links
                file.rename(aside / file.name)
            sync(aside)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
