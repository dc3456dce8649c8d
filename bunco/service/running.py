"""Gives the console its journal, its clock and its luck."""

import errno
import fcntl
import logging
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bunco.console.app import App
from bunco.console.choices import remembered
from bunco.console.console import Console
from bunco.console.scenes.opening import Welcome, switch_on
from bunco.host.chosen_rules import adopt_stored_choices
from bunco.host.host import Host
from bunco.host.world import World
from bunco.rules.game import Phase
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.scorekeeper.history import History
from bunco.service.clock import Clock, SystemClock
from bunco.service.loop import Loop
from bunco.service.one_writer import Unanswered, answering, hand_over, lock_or_service
from bunco.service.orders import (
    Order,
    carry_out,
    carry_out_long,
    check,
    is_long,
    prepared,
    starts_a_game,
    stored_answer,
    try_the_disk,
)
from bunco.service.saver import Saver
from bunco.service.settings import Settings
from bunco.store.database import Newer
from bunco.store.journal import Journal, JournalError
from bunco.store.progress import Progress
from bunco.store.turnouts import learn_people
from bunco.store.unbacked import backup_is_due

# Any other reason why a folder cannot be made is a wrong path or permission, which waiting will not mend.
_DISK_FAULTS = (errno.EROFS, errno.ENOSPC, errno.EDQUOT, errno.EIO)

_log = logging.getLogger(__name__)


def random_bits() -> int:
    return int.from_bytes(os.urandom(8)) >> 1  # SQLite's integers are signed


def resumed(journal: Journal, settings: Settings) -> App:
    app = _app(journal.load() if journal.in_play() in journal.game_ids() else None, journal, settings)
    switch_on(app)
    return app


def _app(latest: History | None, journal: Journal, settings: Settings) -> App:
    notes = journal.notes(BOX_NOTES)
    choices = remembered(notes.get("choices"))
    console = Console(choices, time.monotonic(), settings.more_keys)
    world = World(random_bits, lambda: clock.today(), settings.house_rules)
    app = App(console, Host(latest, journal.last_id(), notes, world))
    app.world.calendar = clock = Clock(SystemClock(), app.host.box_notes, app.host.note)
    app.world.backup_is_due = lambda: backup_is_due(journal)
    learn_people(app.host, journal)
    console.home = Welcome(app)
    return app


@contextmanager
def running(folder: Path, settings: Settings, progress: Progress | None = None) -> Iterator[Loop]:
    """The folder's one loop, ready to run, with its door open to commands. `progress` is of resuming."""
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
        loop = Loop(_app(saver.resume(), saver.journal, settings), saver)
        saver.journal.progress = None
        adopt_stored_choices(loop.host)
        if calendar := loop.app.world.calendar:
            loop.after_save.append(calendar.date_games)
            saver.after_restore.append(calendar.restored)
        stack.callback(saver.close)
        stack.callback(loop.close)
        loop.attempt(lambda: switch_on(loop.app))
        _keep_door_open(folder, loop, stack.enter_context(ExitStack()))
        yield loop
    if saver.waiting:
        raise _not_saved("the latest entries", saver)


def _claim(folder: Path, lock: ExitStack) -> None:
    """Takes the folder's lock late. Unlike lock_or_service it never waits, since play is under way."""
    lock.close()
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    lock.callback(os.close, descriptor)
    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _keep_door_open(folder: Path, loop: Loop, door: ExitStack) -> None:
    """A read-only disk has no room for the socket, so it is tried again whenever saving comes back."""
    shut, was_saved = False, True

    def no_door(error: OSError) -> None:
        nonlocal shut
        shut = True
        _log.warning("import and party cannot reach this box: no socket in %s (%s)", folder, error.strerror)

    def try_again() -> None:
        nonlocal shut, was_saved
        if shut and loop.saver.saved and not was_saved:
            shut = False
            door.close()
            door.enter_context(answering(folder, loop, no_door))
        was_saved = loop.saver.saved

    door.enter_context(answering(folder, loop, no_door))
    loop.after_save.append(try_again)


def place_order(folder: Path, order: Order) -> int:
    """Hands a command's work to the running service, or does it here when there is none.

    If this raises, the work was not done and never will be.
    """
    with lock_or_service(folder) as service:
        try:
            return hand_over(service, order) if service else _do_here(folder, prepared(order))
        except (Unanswered, JournalError) as error:
            # Even reading a newer version's journal would leave files beside it.
            if isinstance(error, Newer) or (answer := stored_answer(folder, order)) is None:
                raise
            if isinstance(error, JournalError):
                _log.warning("bunco: warning: that was stored, but the disk reported a fault; check it")
            return answer


def _do_here(folder: Path, order: Order) -> int:
    saver = Saver(Journal(folder))
    app = _app(saver.resume(), saver.journal, Settings())
    app.world.in_party = lambda: _in_party(saver.journal)
    with closing(saver):
        check(app, saver, order)
        if is_long(order):
            answer = carry_out_long(
                app, saver, order, lambda: try_the_disk(app, saver, order), lambda work: work()
            )
        else:
            answer = carry_out(app, saver, order)
        if starts_a_game(order) and (member := app.host.box_notes.get("link")):
            # A table's box that is given a game plays that, as it would have if it were running.
            app.host.note(BOX_NOTES, "link", member | {"joined": False})
        saver.save(app.take_changes(), time.monotonic())
    if saver.waiting:
        raise _not_saved("it", saver)
    return answer


def _in_party(journal: Journal) -> bool:
    """For a table's box that is switched off, by the last that it heard."""
    member = journal.notes(BOX_NOTES).get("link") or {}
    news = journal.notes(member["game"]).get("news") if member.get("joined") and member.get("game") else None
    return news is not None and news["room"]["phase"] != Phase.GAME_OVER


def _not_saved(what: str, saver: Saver) -> JournalError:
    where = saver.journal.folder
    return JournalError(f"{what} could not be saved in {where} ({saver.trouble}); check the disk")
