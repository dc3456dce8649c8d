"""An order: a host's action that a command has carried out, by the running box or else by itself."""

import importlib
import logging
import os
import socket
import sqlite3
import time
from collections.abc import Collection
from contextlib import closing, suppress
from dataclasses import dataclass, field
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, get_type_hints

from bunco.host.action import Action, Called, Done, NeedsConfirmation, perform
from bunco.host.host import Host
from bunco.rules.errors import Illegal, Refused
from bunco.rules.game import Game, Phase
from bunco.scorekeeper.changes import BOX_NOTES, Noted
from bunco.service.hosting import resumed_host
from bunco.service.one_writer import Unanswered, exchange, lock_or_service
from bunco.service.saver import Saver
from bunco.store.database import JournalError, Newer
from bunco.store.journal import Journal
from bunco.store.record import read_record, written_record

if TYPE_CHECKING:
    from cattrs import Converter

_RECEIPT = "last order"  # a note of the box's: the order's id, and its answer once it is done
_WITH_ACTIONS = ("bunco.host.", "bunco.service.whole_box.")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Order:
    action: Action
    yes_to: Collection[str] = ()  # the kinds of question that the command's flags have answered
    id: str = field(default_factory=lambda: os.urandom(8).hex())


class Answer(NamedTuple):
    number: int  # of the game that is now in play
    said: str = ""


def place_order(folder: Path, order: Order) -> Answer:
    """If this raises, the work was not done and never will be."""
    with lock_or_service(folder) as service:
        try:
            return hand_over(service, order) if service else _do_here(folder, order)
        except (Unanswered, JournalError) as error:
            # Even reading a newer version's journal would leave files beside it.
            if isinstance(error, Newer) or (answer := _stored_answer(folder, order)) is None:
                raise
            if isinstance(error, JournalError):
                _log.warning("bunco: warning: that was stored, but the disk reported a fault; check it")
            return answer


def hand_over(service: socket.socket, order: Order) -> Answer:
    reply = exchange(service, as_json(order))
    if "error" in reply:
        raise Refused(reply["error"], reply.get("plain", ""))
    if "warning" in reply:
        _log.warning("bunco: warning: %s", reply["warning"])
    return Answer(*reply["answer"])


def _do_here(folder: Path, order: Order) -> Answer:
    with closing(Journal(folder)) as journal:
        host = resumed_host(saver := Saver(journal), {})
        before, member = host.latest, host.box_notes.get("link")
        host.world.in_party = lambda: _in_party(journal)
        _, answer = carry_out(host, order)
        if member and host.latest is not before:
            # A table's box that is given a game plays that, as it would have if it were running.
            host.note(BOX_NOTES, "link", member | {"joined": False})
        saver.save(host.take_changes(), time.monotonic())
        saver.close()
    if saver.waiting:
        raise JournalError(f"it could not be saved in {folder} ({saver.trouble}); check the disk")
    return answer


def _in_party(journal: Journal) -> bool:
    """For a table's box that is switched off, by the last that it heard."""
    member = journal.notes(BOX_NOTES).get("link") or {}
    news = journal.notes(member["game"]).get("news") if member.get("joined") and member.get("game") else None
    return news is not None and news["room"]["phase"] != Phase.GAME_OVER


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
    if not sent["do"].startswith(_WITH_ACTIONS):
        raise ValueError(module)
    kind, read = getattr(importlib.import_module(module), name), _converter().structure
    if hasattr(kind, "do"):
        action = read(sent["with"], kind)
    else:
        hints = get_type_hints(kind.__wrapped__)
        action = kind(**{name: read(value, hints[name]) for name, value in sent["with"].items()})
    return Order(action, tuple(sent["yes"]), sent["id"])


def _converter() -> "Converter":
    from cattrs.preconf.json import make_converter  # only an order to a running box needs it

    converter = make_converter(detailed_validation=False, forbid_extra_keys=True)
    converter.register_unstructure_hook(Game, lambda game: written_record(game))
    converter.register_structure_hook(Game, lambda record, _: read_record(record))
    return converter


def carry_out(host: Host, order: Order) -> tuple[Done, Answer]:
    """The receipt is in the same commit as the work. A question that no flag has answered is a refusal."""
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


def _stored_answer(folder: Path, order: Order) -> Answer | None:
    """The answer, if the order reached the disk though its writer could not say so."""
    with suppress(JournalError, sqlite3.Error, OSError), closing(Journal.for_reading(folder)) as journal:
        match journal.notes(BOX_NOTES).get(_RECEIPT):
            case {"id": order.id, "answer": [int(number), str(said)]}:
                return Answer(number, said)
    return None
