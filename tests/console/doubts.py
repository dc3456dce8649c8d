"""Rooms in which the box cannot know what happened at Middle."""

from bunco.rules.notation import read_entry
from bunco.sync.taps import Tap
from tests.console.desk import TWELVE, Desk


def sent_late(desk, seen, *words):
    """From Middle's phone, which lost its link when the game had `seen` entries."""
    entries = [read_entry(f"table 2: {each}", party=True) for each in words]
    made = [Tap(n, 0, each, seen, False) for n, each in enumerate(entries, 1)]
    desk.app.announce(desk.app.host.take_taps("phone", made))
    return desk.wait(7)


def unsure_of_the_bell(header=TWELVE):
    """Middle was level when the bell rang. Its last two rolls may have begun the roll-off."""
    desk = Desk(header + "table 2: two miss two miss miss miss\ntable 1: bunco\ntable 3: winner 1")
    return sent_late(desk, 6, "one", "miss")


def two_versions(header=TWELVE):
    """The host entered rolls for Middle, and its phone had others."""
    desk = Desk(header + "table 2: one one one")
    return sent_late(desk, 0, "miss", "bunco", "miss")


def question_of(desk):
    return desk.app.host.questions[0]
