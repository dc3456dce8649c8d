"""Putting games and notes into a data folder."""

from contextlib import closing

from bunco.host.past_nights import import_record
from bunco.scorekeeper.changes import Noted, Row
from bunco.service.orders import Order
from bunco.store.journal import Journal
from bunco.store.record import read_record
from bunco.store.rows import stored_from


def import_order(record):
    return Order(import_record(read_record(record)), ("replace", "again"))


def replayed(changes):
    """One game, whose beginning comes first."""
    notes = {each.key: each.value for each in changes if isinstance(each, Noted)}
    return stored_from(changes[0], [each for each in changes if isinstance(each, Row)], notes)


def put_note(folder, game, key, value):
    """With no box running."""
    with closing(Journal(folder)) as journal:
        journal.write([Noted(game, key, value)])
