"""Three real `bunco run` processes and a real Mosquitto, through a night on which everything fails once."""

import random
from contextlib import closing

import pytest

from bunco.face.views import Chairs, Frame, Prompt
from bunco.rules.entries import Next, Roll
from bunco.rules.state import state
from bunco.store.journal import Journal
from bunco.store.record import read_record
from tests.console.desk import TWELVE
from tests.link.broker import Wifi
from tests.rig import Box, wait_for


def stored(box):
    with closing(Journal.for_reading(box.data)) as journal:
        return journal.stored()


def says_no_link(box):
    """Only a warning fills the screen's last row so far."""
    return box.pixels.crop((0, 63, 128, 64)).histogram()[255] > 30


class Night:
    """Types each roll on its table's box, and gives the same roll to one game that needs no network."""

    def __init__(self, boxes):
        self.boxes, self.host = boxes, boxes[1]
        self.alone, self.dice = read_record(TWELVE), random.Random(8)

    @property
    def now(self):
        return self.alone.round

    def roll(self, table, dice=None, *, late=False):
        dice = dice or tuple(self.dice.randint(1, 6) for _ in range(3))
        self.boxes[table].write("".join(map(str, dice)).encode())
        self.alone.enter(Roll(dice, table, late))

    def play(self, *tables, late=False):
        """The last roll scores, so that the table has a turn to finish after the bell."""
        for table in tables:
            for _ in range(5):
                self.roll(table, late=late)
            self.roll(table, (self.now.target, self.now.target, self.now.target % 6 + 1), late=late)

    def head_wins(self, *, heard_at=(2, 3)):
        self.arrive()
        strikes = {table: len(self.boxes[table].strikes) for table in heard_at}
        while self.now.bell is None:
            self.roll(1)
        for table in heard_at:
            self.rings(table, strikes[table])
            self.knows_of_the_bell(table)
        self.arrive()

    def rings(self, table, before):
        box = self.boxes[table]
        box.wait_for(lambda: len(box.strikes) > before)

    def knows_of_the_bell(self, table):
        """It strikes first, and a key sent in that very instant would count as made before the bell."""

        def known():
            room = stored(self.boxes[table]).notes["news"]["room"]
            return room["number"] == self.now.number and room["bell"]

        wait_for(known, every=0.03)

    def close(self, *tables):
        for table in tables:
            while self.now.table(table).winner is None:
                self.roll(table)

    def arrive(self):
        def lacking():
            return len(self.alone.entries) - len(stored(self.host).game.entries)

        wait_for(lambda: not lacking(), every=0.03, explain=lambda: f"The host lacks {lacking()} entries.")

    def move(self):
        self.close(2, 3)
        self.arrive()
        if self.alone.over:
            return
        strikes = {table: len(self.boxes[table].strikes) for table in (2, 3)}
        self.alone.enter(Next())
        wait_for(
            lambda: self.host.type("#") and stored(self.host).game.round.number == self.now.number,
            every=0.1,
        )
        for table in (2, 3):
            self.rings(table, strikes[table])
        self.seated()

    def seated(self):
        for table, name in ((2, "Middle"), (3, "Bottom")):
            seats = Chairs(
                name, self.now.seating[table - 1], (False,) * 4, (1, 1), f"Roll for {self.now.target}s"
            )
            self.boxes[table].wait_for_frame(Frame(seats, lamp=self.now.number == 1))

    def linked(self, *tables, linked=True):
        for box in map(self.boxes.get, tables):
            box.wait_for(lambda box=box: says_no_link(box) != linked)

    def kept(self, table):
        """Waits until the box's own journal has every roll typed on it."""
        typed = len(rolls_at(self.alone, table))
        wait_for(lambda: len(stored(self.boxes[table]).rows) == typed, every=0.03)


def rolls_at(game, table):
    return [entry for entry in game.entries if isinstance(entry, Roll) and entry.table == table]


def all_is_well(night, broker, wifi):
    night.play(2, 3)
    night.head_wins()


def the_broker_is_killed(night, broker, wifi):
    night.play(2, 3)
    broker.kill()
    night.play(2, 3)
    night.linked(2, 3, linked=False)
    broker.start()
    night.head_wins()


def the_host_is_killed(night, broker, wifi):
    night.play(2, 3)
    night.host.kill()
    night.play(2, 3)
    night.linked(2, 3, linked=False)
    night.host.start()
    night.head_wins()


def a_table_is_killed_with_rolls_unsent(night, broker, wifi):
    bottom = night.boxes[3]
    night.play(2, 3)
    wifi.cut()
    night.linked(3, linked=False)
    night.play(3)
    night.kept(3)
    bottom.args = []  # it remembers
    bottom.restart()
    night.play(3)
    wifi.mend()
    night.head_wins()


def a_table_misses_the_bell(night, broker, wifi):
    night.play(2)
    wifi.cut()
    night.head_wins(heard_at=[2])
    night.play(3, late=True)
    night.kept(3)
    strikes = len(night.boxes[3].strikes)
    wifi.mend()
    night.rings(3, strikes)


def a_table_is_told_of_the_bell(night, broker, wifi):
    bottom = night.boxes[3]
    night.play(2, 3)
    night.arrive()
    wifi.cut()
    night.linked(3, linked=False)
    night.head_wins(heard_at=[2])
    strikes = len(bottom.strikes)
    for cursor in (0, 1):
        bottom.press("next")
        bottom.wait_for_frame(Frame(Prompt("Has the bell rung?", ("No", "Yes"), cursor), warning="NO LINK"))
    bottom.press("roll")
    night.rings(3, strikes)
    night.roll(3, (night.now.target,) * 3)
    night.kept(3)
    wifi.mend()
    night.arrive()


MISHAPS = {
    2: the_broker_is_killed,
    4: the_host_is_killed,
    6: a_table_is_killed_with_rolls_unsent,
    8: a_table_misses_the_bell,
    10: a_table_is_told_of_the_bell,
}


@pytest.mark.soak
@pytest.mark.timeout(400)
def test_every_roll_of_a_troubled_night_counts_once(tmp_path, broker):
    host = Box(tmp_path / "head", config=broker.host_config)
    host.bunco("import", "-", input=TWELVE)
    with (
        Wifi(broker) as wifi,
        host,
        Box(tmp_path / "middle", args=broker.joining(2)) as middle,
        Box(tmp_path / "bottom", args=broker.joining(3, wifi.port)) as bottom,
    ):
        night = Night({1: host, 2: middle, 3: bottom})
        night.seated()
        while not night.alone.over:
            MISHAPS.get(night.now.number, all_is_well)(night, broker, wifi)
            night.move()
        assert [box.terminate() for box in (middle, bottom, host)] == [0, 0, 0]
        assert not any("Traceback" in box.stderr for box in (host, middle, bottom))

    hosted = read_record(host.bunco("export").stdout)
    assert len(hosted.rounds) == 12 and stored(host).all_held == []
    for table in (1, 2, 3):
        assert rolls_at(hosted, table) == rolls_at(night.alone, table)
    assert state(hosted) == state(night.alone)
    assert "Table 3 of a linked party" in bottom.bunco("history").stdout
    assert bottom.bunco("export").stdout.count("# held") == len(rolls_at(hosted, 3))
