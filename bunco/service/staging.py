"""Orders that are too long for the loop. A command prepares a journal, and another thread copies from it.

SQLite has one writer at a time, so the saver lends that thread the journal. Play goes on meanwhile from
memory, marked NOT SAVED, as when the disk fails.
"""

import fcntl
import os
import re
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol, TypeVar

from bunco.console.app import App
from bunco.rules.errors import Malformed
from bunco.scorekeeper.changes import BOX_NOTES, Noted
from bunco.service.loop import NotSaved
from bunco.service.saver import Saver
from bunco.store.journal import Journal

T = TypeVar("T")

_STAGED = "restoring-"


class OnLoop(Protocol):
    """Does some work on the loop, and waits for it."""

    def __call__(self, work: Callable[[], T], /) -> T: ...


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder that a command and the service can both use. A Pi's /tmp is small, and not shared."""
    folder.mkdir(parents=True, exist_ok=True)
    for each in folder.glob(f"{_STAGED}*"):
        with suppress(OSError), _locked(each):  # a command that was killed has let go of it
            shutil.rmtree(each, ignore_errors=True)
    with TemporaryDirectory(prefix=_STAGED, dir=folder, ignore_cleanup_errors=True) as name, _locked(name):
        Path(name).chmod(folder.stat().st_mode & 0o2770)
        yield Path(name)


@contextmanager
def _locked(folder: Path | str) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)


def staged_folder(folder: Path, name: str) -> Path:
    if not re.fullmatch(rf"{_STAGED}\w+", name):
        raise Malformed("that is not a backup that has been checked")
    return folder / name


def write_beside_loop(
    saver: Saver, write: Callable[[Journal], None], receipt: Noted, *, old_games: Path | None = None
) -> None:
    """After Saver.lend(). If it raises, the journal is as it was.

    `old_games` is the folder that has them once `write` has replaced them.
    """
    landed = clean = False
    try:
        with closing(Journal(saver.journal.folder)) as journal:
            try:
                write(journal)
                clean = True
            except (sqlite3.Error, OSError):  # a commit can report failure and yet land
                if journal.notes(BOX_NOTES).get(receipt.key) != receipt.value:
                    raise
            landed = True
    finally:
        saver.give_back(clean=clean, old_games=old_games if landed else None)


def finish(app: App, saver: Saver, on_loop: OnLoop, work: Callable[[], None]) -> None:
    """After write_beside_loop(), whether it failed or not."""

    def take_back() -> None:
        saver.take_back(app.take_changes())
        work()
        saver.copy_soon()

    with suppress(NotSaved):  # the box is stopping, and its saver takes the journal back as it closes
        on_loop(take_back)
