"""Backing up and restoring the whole box, for the commands and the host's page."""

import logging
import re
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from bunco.club.door import heading_in
from bunco.host.action import Ask, Done, action
from bunco.host.host import Host
from bunco.host.past_nights import note_backup
from bunco.rules.errors import Illegal, Malformed, Refused
from bunco.rules.words import counted
from bunco.scorekeeper.changes import BOX_NOTES, Noted
from bunco.service.hosting import StoredNights
from bunco.service.one_writer import locked
from bunco.service.orders import Order, place_order
from bunco.store import backup
from bunco.store.database import FILE_NAME, JournalError, unused_folder
from bunco.store.journal import Journal
from bunco.store.progress import Progress

_SCRATCH = "restoring-"
_STAYING = "time_zone"  # a note of where the box is, which a restore does not change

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
            place_order(folder, Order(swap_in(scratch.name, replace=replace)))
        except Refused:
            if (scratch / FILE_NAME).exists():  # or else the box stopped just after it had taken it
                raise
    return Restored(f"Restored {counted(games, 'game')}, with the backup's people, choices and codes.", kept)


@contextmanager
def scratch_folder(folder: Path) -> Iterator[Path]:
    """In the data folder, so that a rename can put the checked backup in place."""
    folder.mkdir(parents=True, exist_ok=True)
    for each in folder.glob(f"{_SCRATCH}*"):
        with suppress(OSError), locked(each):  # a command that was killed has let go of it
            shutil.rmtree(each, ignore_errors=True)
    with (
        TemporaryDirectory(prefix=_SCRATCH, dir=folder, ignore_cleanup_errors=True) as name,
        locked(Path(name)),
    ):
        if (mode := folder.stat().st_mode) & stat.S_ISGID:  # the service and its owner share the folder
            Path(name).chmod(mode & 0o2770)
        yield Path(name)


@action
def swap_in(host: Host, ask: Ask, scratch: str, *, replace: bool) -> Done:
    """Puts the journal in that folder in the place of the box's. A box that is running then starts again."""
    nights, notes = host.world.nights, host.box_notes
    assert isinstance(nights, StoredNights)
    if not re.fullmatch(rf"{_SCRATCH}\w+", scratch):
        raise Malformed("that is not a backup that has been checked")
    if not replace and (own := _its_own(host, nights)):
        has = f"this box has {own} of its own"
        raise Illegal(f"{has}; add --replace to set all that it has aside, whole", has)
    saver, folder = nights.saver, nights.saver.journal.folder
    nights.please_wait("Restoring the backup")
    saver.save_or_refuse(host.take_changes())
    try:
        with closing(Journal(folder / scratch)) as checked:
            if _STAYING in notes:
                checked.write([Noted(BOX_NOTES, _STAYING, notes[_STAYING])])
            checked.empty_log()
        saver.replace_journal(folder / scratch / FILE_NAME, unused_folder(folder, "replaced"))
    except (sqlite3.Error, OSError, JournalError) as error:
        raise Illegal(f"the backup could not be stored ({error}), so nothing was changed") from error
    return Done()


def _its_own(host: Host, nights: StoredNights) -> str:
    if host.latest or nights.saver.journal.last_id():
        return "games"
    if heading_in(host.box_notes):
        return "a door list"
    return "people" if host.people.everyone() else ""
