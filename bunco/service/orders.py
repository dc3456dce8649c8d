"""What a command may ask of whoever holds the journal: the running service, or itself."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bunco.console.app import App
from bunco.console.scenes.opening import switch_on
from bunco.rules.errors import Illegal, Malformed
from bunco.rules.game import Game
from bunco.scorekeeper.changes import BOX_NOTES, Noted
from bunco.service.saver import Saver
from bunco.store.journal import Journal, JournalError
from bunco.store.record import read_record

if TYPE_CHECKING:
    from bunco.service.staging import OnLoop

Order = dict[str, Any]

_RECEIPT = "last order"  # a note of the box's: the order's id, and its answer once it is done


def _order(do: str, **fields: Any) -> Order:
    return {"do": do, "id": os.urandom(8).hex(), **fields}


def start_order(record: str, *, replace: bool) -> Order:
    """Stores a record as the latest game. The answer is its id."""
    return _order("start", record=record, replace=replace)


def note_order(game: int, key: str, value: Any) -> Order:
    """Keeps a note about a stored game, or with BOX_NOTES about the box."""
    return _order("note", game=game, key=key, value=value)


def restore_order(staged: str, *, replace: bool) -> Order:
    """Puts the journal in that folder in the box's. The answer numbers the folder that keeps the old one."""
    return _order("restore", staged=staged, replace=replace)


def starts_a_game(order: Order) -> bool:
    return order.get("do") == "start"


def is_long(order: Order) -> bool:
    return order.get("do") == "restore"


def prepared(order: Order) -> Order:
    """Does the slow reading, so that the loop need not."""
    return {**order, "game": read_record(order["record"])} if order.get("do") == "start" else order


def check(app: App, saver: Saver, order: Order) -> None:
    """Raises whatever can be said against an order, before anything is touched."""
    if starts_a_game(order) and app.world.in_party() and not order["replace"]:
        raise Illegal("this box is scoring a table of another box's party; add --replace to leave it")
    if starts_a_game(order) and app.unfinished and not order["replace"]:
        raise Illegal(f"game {app.history.id} is unfinished; add --replace to put it aside in the history")
    if order.get("do") == "restore" and not order["replace"] and (app.latest or saver.journal.last_id()):
        raise Illegal("this box has games of its own; add --replace to set them aside, whole")


def try_the_disk(app: App, saver: Saver, order: Order) -> None:
    save_first(app, saver, Noted(BOX_NOTES, _RECEIPT, {"id": order.get("id")}))


def save_first(app: App, saver: Saver, *more: Noted) -> None:
    """Play goes on from memory when the disk fails. Other work can wait, so it is refused instead."""
    saver.save([*app.take_changes(), *more], time.monotonic())
    if not saver.saved:
        raise Illegal(f"the box cannot save ({saver.trouble}), so nothing was changed; check its card")


def carry_out(app: App, saver: Saver, order: Order) -> int:
    """Only after check(). The receipt is in the same commit as the work."""
    answer = _do(app, order)
    app.host.keep(receipt(order, answer))
    saver.copy_soon()
    return answer


def carry_out_long(
    app: App, saver: Saver, order: Order, accept: Callable[[], None], on_loop: "OnLoop"
) -> int:
    """Not on the loop. `accept` is called there before anything is touched, and may refuse."""
    from bunco.service import restoring

    return restoring.restore(app, saver, order, accept, on_loop)


def receipt(order: Order, answer: int) -> Noted:
    return Noted(BOX_NOTES, _RECEIPT, {"id": order.get("id"), "answer": answer})


def stored_answer(folder: Path, order: Order) -> int | None:
    """The answer, if the order reached the disk though its writer could not say so."""
    with suppress(JournalError, sqlite3.Error, OSError), closing(Journal.for_reading(folder)) as journal:
        match journal.notes(BOX_NOTES).get(_RECEIPT):
            case {"id": order_id, "answer": int(answer)} if order_id == order["id"]:
                return answer
    return None


def _do(app: App, order: Order) -> int:
    match order:
        case {"do": "start", "game": Game() as game}:
            app.announce(app.host.start(game.setup, game.entries))
            switch_on(app)
            return app.history.id
        case {"do": "note", "game": int(game), "key": "date", "value": str(day)}:
            app.host.date_game(game, day)
            return game
        case {"do": "note", "game": int(game), "key": str(key), "value": value}:
            app.host.note(game, key, value)
            return game
    raise Malformed("the running service does not know this request; restart it after an upgrade")
