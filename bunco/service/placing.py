"""Has a command's order carried out by the running box, or here when there is none."""

import logging
import time
from pathlib import Path

from bunco.host.host import Host
from bunco.rules.game import Phase
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.hosting import resumed_host
from bunco.service.one_writer import Unanswered, hand_over, lock_or_service
from bunco.service.orders import Answer, Order, Restore, carry_out, stored_answer
from bunco.service.restoring import swap_in
from bunco.service.saver import Saver
from bunco.store.database import Newer
from bunco.store.journal import Journal, JournalError

_log = logging.getLogger(__name__)


def place_order(folder: Path, order: Order) -> Answer:
    """If this raises, the work was not done and never will be."""
    with lock_or_service(folder) as service:
        try:
            return hand_over(service, order) if service else _do_here(folder, order)
        except (Unanswered, JournalError) as error:
            # Even reading a newer version's journal would leave files beside it.
            if isinstance(error, Newer) or (answer := stored_answer(folder, order)) is None:
                raise
            if isinstance(error, JournalError):
                _log.warning("bunco: warning: that was stored, but the disk reported a fault; check it")
            return answer


def _do_here(folder: Path, order: Order) -> Answer:
    saver = Saver(Journal(folder))
    host = resumed_host(saver, {})
    try:
        if isinstance(order.action, Restore):
            swap_in(host, saver, order.action)
            answer = Answer(0)
        else:
            answer = _act(host, saver.journal, order)
    except BaseException:
        saver.journal.close()
        raise
    saver.save(host.take_changes(), time.monotonic())
    saver.close()
    if saver.waiting:
        raise JournalError(f"it could not be saved in {folder} ({saver.trouble}); check the disk")
    return answer


def _act(host: Host, journal: Journal, order: Order) -> Answer:
    before, member = host.latest, host.box_notes.get("link")
    host.world.in_party = lambda: _in_party(journal)
    _, answer = carry_out(host, order)
    if member and host.latest is not before:
        # A table's box that is given a game plays that, as it would have if it were running.
        host.note(BOX_NOTES, "link", member | {"joined": False})
    return answer


def _in_party(journal: Journal) -> bool:
    """For a table's box that is switched off, by the last that it heard."""
    member = journal.notes(BOX_NOTES).get("link") or {}
    news = journal.notes(member["game"]).get("news") if member.get("joined") and member.get("game") else None
    return news is not None and news["room"]["phase"] != Phase.GAME_OVER
