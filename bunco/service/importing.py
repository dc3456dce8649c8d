"""Stores a long record. The command scores it into a journal of its own, which the service copies from."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from bunco.console.app import App
from bunco.console.scenes.opening import switch_on
from bunco.rules.errors import Illegal
from bunco.scorekeeper.changes import Begun
from bunco.scorekeeper.history import History
from bunco.service.orders import Order, receipt
from bunco.service.saver import Saver
from bunco.service.staging import OnLoop, finish, staged_folder, write_beside_loop
from bunco.store import database as db
from bunco.store import round_cache
from bunco.store.database import FILE_NAME, JournalError
from bunco.store.journal import Journal
from bunco.store.progress import Progress
from bunco.store.record import read_setup, score_record
from bunco.store.rows import insert


def stage(record: str, staged: Path, key: str, seed: int, progress: Progress | None) -> History:
    """Makes it game 1 of a journal in that folder. Raises Refused, naming the line."""
    history = History(begun := Begun(1, key, seed, read_setup(record)))
    history.notes.queue(begun)
    db.create(staged / FILE_NAME)
    with closing(db.connect(staged / FILE_NAME, "mode=rw")) as file:
        file.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")

        def keep() -> None:
            for change in history.notes.take_changes():
                insert(file, change)

        for _ in score_record(record, history.enter, progress):
            keep()
        keep()
        file.execute("COMMIT")
    round_cache.save(staged, key, history.outcomes)
    return history


def import_staged(app: App, saver: Saver, order: Order, accept: Callable[[], None], on_loop: OnLoop) -> int:
    staged, keeper = staged_folder(saver.journal.folder, order["staged"]), app.host
    undated = False

    def as_ours(game: int, today: str, begun: Begun) -> Begun:
        nonlocal undated
        undated = not begun.setup.date
        return begun._replace(game=game, setup=replace(begun.setup, date=begun.setup.date or today))

    def take(game: int) -> bool:
        """False if another game has taken the id meanwhile."""
        if saver.renumbering:
            raise Illegal("the box found its stored games only after it had started; restart it first")
        if keeper.last_id + 1 != game:
            return False
        accept()
        keeper.last_id = game
        saver.lend()
        return True

    while True:
        game, today = on_loop(lambda: (keeper.last_id + 1, app.world.today()))
        try:
            with closing(Journal(staged)) as journal:
                history, saved = journal.replayed(1, partial(as_ours, game, today))
        except (sqlite3.Error, OSError, JournalError) as error:
            raise _not_stored(error) from error
        if on_loop(partial(take, game)):
            break

    def take_up() -> None:
        assert isinstance(history, History)
        saver.follow(saved)
        app.announce(app.host.resume(history))
        if undated and app.world.calendar:
            app.world.calendar.game_begun(game)
        switch_on(app)

    def free_id() -> None:
        keeper.last_id -= keeper.last_id == game

    done = receipt(order, game)
    try:
        write_beside_loop(saver, lambda journal: journal.adopt(staged / FILE_NAME, saved.begun, done), done)
    except Exception as error:
        finish(app, saver, on_loop, free_id)
        raise _not_stored(error) from error
    finish(app, saver, on_loop, take_up)
    return game


def _not_stored(error: Exception) -> Illegal:
    return Illegal(
        f"the game could not be stored ({str(error) or 'not enough memory'}), so nothing was changed"
    )
