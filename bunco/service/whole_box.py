"""Backing up and restoring the whole box, for the commands and the host's page."""

import logging
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from bunco.host.past_nights import note_backup
from bunco.rules.errors import Refused
from bunco.rules.words import counted
from bunco.service.orders import Order, Restore
from bunco.service.placing import place_order
from bunco.service.restoring import scratch_folder
from bunco.store import backup
from bunco.store.database import FILE_NAME, JournalError, unused_folder
from bunco.store.journal import Journal
from bunco.store.progress import Progress

_log = logging.getLogger(__name__)


class Packed(NamedTuple):
    games: int
    last_id: int


class Restored(NamedTuple):
    message: str
    kept: Path  # the folder with what the box had


def pack(folder: Path, file: IO[bytes]) -> Packed:
    with closing(Journal.for_reading(folder)) as journal, TemporaryDirectory(prefix="bunco-") as scratch:
        packed = Packed(len(journal.game_ids()), journal.last_id())
        backup.pack(journal, Path(scratch), file)
    return packed


def stop_reminding(folder: Path, packed: Packed) -> None:
    """Once the backup is safely written."""
    try:
        if packed.last_id:
            place_order(folder, Order(note_backup(packed.last_id)))
    except (Refused, JournalError, OSError, sqlite3.Error) as error:  # a failing card needs a backup most
        _log.warning("bunco: warning: the backup is whole, but the box will go on asking for one: %s", error)


def backup_of(folder: Path) -> bytes:
    packed = pack(folder, file := BytesIO())
    stop_reminding(folder, packed)
    return file.getvalue()


def restore(folder: Path, source: Path, *, replace: bool, progress: Progress | None = None) -> Restored:
    """If this raises, the box has what it had."""
    with scratch_folder(folder) as scratch:
        games = backup.unpack(source, scratch, progress)
        kept = unused_folder(folder, "replaced")
        try:
            place_order(folder, Order(Restore(scratch.name, replace)))
        except Refused:
            if (scratch / FILE_NAME).exists():  # or else the box stopped just after it had taken it
                raise
    return Restored(f"Restored {counted(games, 'game')}, with the backup's people, choices and codes.", kept)
