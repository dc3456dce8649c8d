"""Puts a backup in the place of the box's games, whether or not the box is running."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path

from bunco.console.app import App
from bunco.console.choices import remembered
from bunco.console.console import Console
from bunco.console.scenes.opening import switch_on
from bunco.host.host import Host
from bunco.rules.errors import Illegal
from bunco.scorekeeper.changes import BACKED_UP, BOX_NOTES, Noted
from bunco.scorekeeper.history import History
from bunco.service.orders import Answer, Order, Restore, receipt
from bunco.service.saver import Saver
from bunco.service.staging import OnLoop, finish, staged_folder, write_beside_loop
from bunco.service.stored_nights import save_first
from bunco.store import database as db
from bunco.store.database import FILE_NAME, JournalError
from bunco.store.journal import Journal
from bunco.store.rows import insert
from bunco.store.turnouts import learn_people


def aside_folder(folder: Path, number: int) -> Path:
    return folder / f"replaced-{number}"


def restore_here(host: Host, saver: Saver, order: Order) -> Answer:
    app = App(Console(remembered(None), 0.0), host)
    return restore(app, saver, order, lambda: save_first(saver, [receipt(order, None)]), lambda work: work())


def restore(app: App, saver: Saver, order: Order, accept: Callable[[], None], on_loop: OnLoop) -> Answer:
    """If it raises, the box has what it had. Returns the number of the folder that keeps that."""
    folder = saver.journal.folder
    assert isinstance(order.action, Restore)
    staged = staged_folder(folder, order.action.staged)
    aside = next(number for number in count(1) if not aside_folder(folder, number).exists())
    kept, done = aside_folder(folder, aside), receipt(order, Answer(aside))
    try:
        with closing(Journal(staged)) as backup:
            last, notes = backup.last_id(), backup.notes(BOX_NOTES)
            stored, saved = backup.replayed(backup.in_play()) if last else (None, None)
            latest = stored if isinstance(stored, History) else None
            keeper = Host(latest, last, notes)
            learn_people(keeper, backup)
        # A box that took over another's place at a linked table would be taken for that box.
        ours = done, Noted(BOX_NOTES, BACKED_UP, last), Noted(BOX_NOTES, "link", None)
        with closing(db.connect(staged / FILE_NAME, "mode=rw")) as file, file:
            file.execute("BEGIN")
            for note in (*keeper.take_changes(), *ours):
                insert(file, note)
        with closing(Journal(staged)) as backup:
            notes = backup.notes(BOX_NOTES)
    except (sqlite3.Error, OSError, JournalError) as error:
        raise _not_stored(error) from error

    def take() -> None:
        if "replace" not in order.yes_to and (app.latest or saver.journal.last_id()):
            raise Illegal("this box has games of its own; add --replace to set them aside, whole")
        accept()
        saver.lend()

    def replace(journal: Journal) -> None:
        with closing(db.connect(staged / FILE_NAME, "mode=rw")) as file:
            kept.mkdir()
            journal.copy_to(kept / FILE_NAME)
            db.sync(folder)
            saver.drop_second_copy()
            journal.replace_all(file)

    def start_afresh() -> None:
        saver.follow(saved)
        app.host.start_afresh(latest, last, notes)
        app.console.choices = remembered(notes.get("choices"))
        for hook in saver.after_restore:
            hook()
        app.chosen_table, app.date_asked = 1, 0
        switch_on(app)
        app.console.wake()
        app.console.tell("Backup restored")

    on_loop(take)
    try:
        write_beside_loop(saver, replace, done, old_games=kept)
    except Exception as error:
        shutil.rmtree(kept, ignore_errors=True)
        finish(app, saver, on_loop, lambda: None)
        raise _not_stored(error) from error
    finish(app, saver, on_loop, start_afresh)
    return Answer(aside)


def _not_stored(error: Exception) -> Illegal:
    why = str(error) or "not enough memory"
    return Illegal(f"the backup could not be stored ({why}), so nothing was changed")
