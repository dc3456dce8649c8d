"""Puts a backup in the place of the box's games. A box that is running then starts again."""

import fcntl
import os
import re
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bunco.club.door import heading_in
from bunco.host.host import Host
from bunco.rules.errors import Illegal, Malformed
from bunco.scorekeeper.changes import BOX_NOTES, Noted
from bunco.service.orders import Restore
from bunco.service.saver import Saver
from bunco.service.stored_nights import save_first
from bunco.store.database import FILE_NAME, JournalError, unused_folder
from bunco.store.journal import Journal

_SCRATCH = "restoring-"
_STAYING = ("time_zone", "hotspot")  # notes of where the box is, which a restore does not change


@contextmanager
def scratch_folder(folder: Path) -> Iterator[Path]:
    """In the data folder, so that a rename can put the checked backup in place."""
    folder.mkdir(parents=True, exist_ok=True)
    for each in folder.glob(f"{_SCRATCH}*"):
        with suppress(OSError), _locked(each):  # a command that was killed has let go of it
            shutil.rmtree(each, ignore_errors=True)
    with TemporaryDirectory(prefix=_SCRATCH, dir=folder, ignore_cleanup_errors=True) as name, _locked(name):
        if (mode := folder.stat().st_mode) & stat.S_ISGID:  # the service and its owner share the folder
            Path(name).chmod(mode & 0o2770)
        yield Path(name)


@contextmanager
def _locked(folder: Path | str) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)


def swap_in(host: Host, saver: Saver, order: Restore) -> None:
    """For whoever holds the journal. If it raises, the box has what it had."""
    if not re.fullmatch(rf"{_SCRATCH}\w+", order.scratch):
        raise Malformed("that is not a backup that has been checked")
    if not order.replace and (own := _its_own(host, saver)):
        has = f"this box has {own} of its own"
        raise Illegal(f"{has}; add --replace to set all that it has aside, whole", has)
    save_first(saver, host.take_changes())
    folder = saver.journal.folder
    try:
        with closing(Journal(folder / order.scratch)) as backup:
            backup.write(
                Noted(BOX_NOTES, key, host.box_notes[key]) for key in _STAYING if key in host.box_notes
            )
            backup.empty_log()
        saver.replace_journal(folder / order.scratch / FILE_NAME, unused_folder(folder, "replaced"))
    except (sqlite3.Error, OSError, JournalError) as error:
        raise Illegal(f"the backup could not be stored ({error}), so nothing was changed") from error


def _its_own(host: Host, saver: Saver) -> str:
    if host.latest or saver.journal.last_id():
        return "games"
    if heading_in(host.box_notes):
        return "a door list"
    return "people" if host.people.everyone() else ""
