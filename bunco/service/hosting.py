"""Gives the host its journal, its clock and its luck."""

import os
from collections.abc import Mapping

from bunco.host.host import Host
from bunco.host.world import World
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.clock import Clock, SystemClock
from bunco.service.saver import Saver
from bunco.service.stored_nights import StoredNights
from bunco.store.unbacked import backup_is_due


def random_bits() -> int:
    return int.from_bytes(os.urandom(8)) >> 1  # SQLite's integers are signed


def resumed_host(saver: Saver, house_rules: Mapping[str, str]) -> Host:
    latest, journal = saver.resume(), saver.journal
    world = World(random_bits, lambda: clock.today(), house_rules)
    host = Host(latest, journal.last_id(), journal.notes(BOX_NOTES), world)
    world.calendar = clock = Clock(SystemClock(), host.box_notes, host.note)
    world.nights = StoredNights(saver, host.take_changes)
    world.backup_is_due = lambda: backup_is_due(journal)
    return host
