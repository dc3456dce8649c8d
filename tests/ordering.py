"""Putting games and notes into a data folder."""

from contextlib import closing

from bunco.host.past_nights import import_record
from bunco.scorekeeper.changes import Noted
from bunco.service.orders import Order
from bunco.store.journal import Journal
from bunco.store.record import read_record


def import_order(record):
    return Order(import_record(read_record(record)), ("replace", "again"))


def put_note(folder, game, key, value):
    """With no box running."""
    with closing(Journal.for_writing(folder)) as journal:
        journal.write([Noted(game, key, value)])
