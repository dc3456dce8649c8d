"""An order: a host's action on its way from a command to whoever holds the journal, and its answer."""

import importlib
import os
import sqlite3
from collections.abc import Collection
from contextlib import closing, suppress
from dataclasses import dataclass, field
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, get_type_hints

from bunco.host.action import Action, Called, Done, NeedsConfirmation, perform
from bunco.host.host import Host
from bunco.rules.errors import Illegal
from bunco.rules.game import Game
from bunco.scorekeeper.changes import BOX_NOTES, Noted
from bunco.store.journal import Journal, JournalError
from bunco.store.record import read_record, written_record

if TYPE_CHECKING:
    from cattrs import Converter

_RECEIPT = "last order"  # a note of the box's: the order's id, and its answer once it is done


@dataclass(frozen=True, slots=True)
class Restore:
    """Puts the journal in that folder in the box's."""

    scratch: str
    replace: bool


@dataclass(frozen=True, slots=True)
class Order:
    action: Action | Restore
    yes_to: Collection[str] = ()  # the kinds of question that the command's flags have answered
    id: str = field(default_factory=lambda: os.urandom(8).hex())


class Answer(NamedTuple):
    number: int  # of the game that is now in play
    said: str = ""


def as_json(order: Order) -> dict[str, Any]:
    if isinstance(action := order.action, Called):
        kind: Any = action.function
        fields: object = (
            dict(zip(list(signature(kind).parameters)[2:], action.args, strict=False)) | action.kwargs
        )
    else:
        kind, fields = type(action), action
    given = _converter().unstructure(fields)
    return {"do": f"{kind.__module__}.{kind.__name__}", "with": given, "yes": [*order.yes_to], "id": order.id}


def from_json(sent: dict[str, Any]) -> Order:
    """Not on the loop, since a long record is slow to read."""
    module, _, name = sent["do"].rpartition(".")
    if module != __name__ and not module.startswith("bunco.host."):
        raise ValueError(module)
    kind, read = getattr(importlib.import_module(module), name), _converter().structure
    if kind is Restore or hasattr(kind, "do"):
        action = read(sent["with"], kind)
    else:
        hints = get_type_hints(kind.__wrapped__)
        action = kind(**{name: read(value, hints[name]) for name, value in sent["with"].items()})
    return Order(action, tuple(sent["yes"]), sent["id"])


def _converter() -> "Converter":
    from cattrs.preconf.json import make_converter  # a box that gets no order never loads it

    converter = make_converter(detailed_validation=False, forbid_extra_keys=True)
    converter.register_unstructure_hook(Game, lambda game: written_record(game))
    converter.register_structure_hook(Game, lambda record, _: read_record(record))
    return converter


def carry_out(host: Host, order: Order) -> tuple[Done, Answer]:
    """The receipt is in the same commit as the work. A question that no flag has answered is a refusal."""
    assert not isinstance(order.action, Restore)
    sure = ""
    while isinstance(result := perform(host, order.action, sure), NeedsConfirmation):
        if result.kind not in order.yes_to:
            raise Illegal(f"{result.text} If so, add --{result.kind}")
        sure = result.choices[-1].sure
    answer = Answer(host.latest.id if host.latest else 0, result.said)
    host.keep(receipt(order, answer))
    return result, answer


def receipt(order: Order, answer: Answer | None) -> Noted:
    return Noted(BOX_NOTES, _RECEIPT, {"id": order.id, "answer": answer and [*answer]})


def stored_answer(folder: Path, order: Order) -> Answer | None:
    """The answer, if the order reached the disk though its writer could not say so."""
    with suppress(JournalError, sqlite3.Error, OSError), closing(Journal.for_reading(folder)) as journal:
        match journal.notes(BOX_NOTES).get(_RECEIPT):
            case {"id": order.id, "answer": [int(number), str(said)]}:
                return Answer(number, said)
    return None
