"""Puts a running box together: the folder's lock, the host, the console and the loop."""

import errno
import fcntl
import logging
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bunco.console.app import App
from bunco.console.choices import remembered
from bunco.console.console import Console
from bunco.console.scenes.opening import Welcome, switch_on
from bunco.host.starting import adopt_stored_choices
from bunco.service.answering import answering
from bunco.service.hosting import resumed_host
from bunco.service.loop import Loop
from bunco.service.one_writer import lock_or_service
from bunco.service.saver import Saver
from bunco.service.settings import Settings
from bunco.store.journal import Journal, JournalError
from bunco.store.progress import Progress

# Any other reason why a folder cannot be made is a wrong path or permission, which waiting will not mend.
_DISK_FAULTS = (errno.EROFS, errno.ENOSPC, errno.EDQUOT, errno.EIO)

_log = logging.getLogger(__name__)


@contextmanager
def running(folder: Path, settings: Settings, progress: Progress | None = None) -> Iterator[Loop]:
    """The folder's one loop, ready to run, and listening for commands. `progress` is of resuming."""
    with ExitStack() as stack:
        lock = stack.enter_context(ExitStack())
        try:
            if lock.enter_context(lock_or_service(folder)):
                raise JournalError(f"a box is already running on {folder}; stop it, or give another --data")
            saver = Saver(Journal(folder))
        except OSError as error:
            if error.errno not in _DISK_FAULTS:
                raise
            saver = Saver(Journal(folder), claim=lambda: _claim(folder, lock))
        saver.journal.progress = progress
        host = resumed_host(saver, settings.house_rules)
        saver.journal.progress = None
        adopt_stored_choices(host)
        console = Console(remembered(host.box_notes.get("choices")), time.monotonic(), settings.more_keys)
        loop = Loop(App(console, host), saver)
        console.home, host.world.nights.please_wait = Welcome(loop.app), loop.please_wait
        if calendar := host.world.calendar:
            loop.after_save.append(calendar.date_games)
        stack.callback(saver.close)
        stack.callback(loop.close)
        loop.attempt(lambda: switch_on(loop.app))
        _keep_listening(folder, loop, stack.enter_context(ExitStack()))
        yield loop
    if saver.waiting:
        raise JournalError(
            f"the latest entries could not be saved in {folder} ({saver.trouble}); check the disk"
        )


def _claim(folder: Path, lock: ExitStack) -> None:
    """Takes the folder's lock late. Unlike lock_or_service it never waits, since play is under way."""
    lock.close()
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    lock.callback(os.close, descriptor)
    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _keep_listening(folder: Path, loop: Loop, listening: ExitStack) -> None:
    """A read-only disk has no room for the socket, so it is tried again whenever saving comes back."""
    shut, was_saved = False, True

    def no_socket(error: OSError) -> None:
        nonlocal shut
        shut = True
        _log.warning("import and party cannot reach this box: no socket in %s (%s)", folder, error.strerror)

    def try_again() -> None:
        nonlocal shut, was_saved
        if shut and loop.saver.saved and not was_saved:
            shut = False
            listening.close()
            listening.enter_context(answering(folder, loop, no_socket))
        was_saved = loop.saver.saved

    listening.enter_context(answering(folder, loop, no_socket))
    loop.after_save.append(try_again)
