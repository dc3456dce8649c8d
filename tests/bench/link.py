"""Linked boxes: how soon the last table rings, and what an entry costs the host, in rooms of three sizes.

The host is this process. The tables are the whole application without devices, up to 48 to a process, and
each has a bare paho client beside it. All share one real Mosquitto on loopback, and this machine's cores.

In a real room, what one box does after it has rung cannot delay another, which has its own processor. So here
a box that has rung stands still until the rest have. All that each does before it rings is counted, in turn.
"""

import multiprocessing
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bunco.face.inputs import Typed
from bunco.face.sounds import Sound
from bunco.link.messages import BUNCO
from bunco.rules.entries import Score, Undo
from tests.bench.report import Figure, table
from tests.link.broker import MISSING, Broker, Listener
from tests.link.simulated import Simulated
from tests.rig import wait_for

ROOMS = {3: 21, 30: 21, 375: 7}  # tables, and how many bells are timed
TABLES_A_PROCESS = 48  # paho uses select(), which stops at 1,024 files
ENTRIES = 60
PATIENCE_S = 180
BARE = b"x" * 150  # as long as the room's message


class Patient(Simulated):
    still_s = 0.0

    def play(self, sounds):
        super().play(sounds)
        if Sound.BELL in sounds:
            time.sleep(self.still_s)


class Tables:
    """Some of the room's boxes, in a process of their own. The bench calls these methods through a pipe."""

    def __init__(self, stack, folder, port, home, still_s):
        Patient.still_s = still_s
        self._stack, self._folder, self._port, self._home = stack, folder, port, home
        self._boxes, self._bare = {}, []

    def join(self, orders):
        for number, args in orders.items():
            self._boxes[number] = self._stack.enter_context(Patient(self._folder / str(number), args=args))
            self._bare.append(Listener(self._port, self._home, BUNCO))
        self.wait_for_round()

    def wait_for_round(self):
        def playing(box):
            return any(words in box.words for words in ("to roll", "Roll for")) and not any(
                words in box.words for words in ("NO LINK", "Last turns", "Roll-off")
            )

        wait_for(lambda: all(map(playing, self._boxes.values())), PATIENCE_S, every=0.05)

    def type(self, keys, numbers=None, gap=0.0):
        for key in keys:
            for number in numbers or self._boxes:
                self._boxes[number].type(key)
                time.sleep(gap)

    def win(self):
        time.sleep(0.05)  # until the bench is asleep
        return _win(self._boxes[1])

    def last_bell(self, since):
        rings = [box.rings for box in self._boxes.values()]
        wait_for(lambda: all(each and each[-1] > since for each in rings), PATIENCE_S, every=0.1)
        return max(each[-1] for each in rings)

    def last_bare(self, since):
        heard = [listener.messages for listener in self._bare]
        wait_for(lambda: all(each and each[-1].timestamp > since for each in heard), PATIENCE_S, every=0.1)
        return max(each[-1].timestamp for each in heard)


def _serve(pipe, *details):
    with ExitStack() as stack:
        tables = Tables(stack, *details)
        while order := pipe.recv():
            pipe.send(getattr(tables, order[0])(*order[1:]))


def _ask(pipes, *order):
    for pipe in pipes:
        pipe.send(order)
    return [pipe.recv() for pipe in pipes]


def _win(head):
    at = time.monotonic()
    head.loop.send(Typed("A", at))
    return at


class Room:
    def __init__(self, stack, count):
        folder, self.count = Path(stack.enter_context(tempfile.TemporaryDirectory())), count
        self.broker = broker = stack.enter_context(Broker(folder / "broker"))
        self.host = stack.enter_context(Simulated(folder / "host", config=broker.host_config))
        self.host.begin(f"mode: party\nplayers: {', '.join(f'No. {n + 1}' for n in range(count * 4))}\n")
        self.publisher = broker.listener(broker.host, "bunco/v1/nothing")
        self.quiet_s = 0.1 + count / 250  # long enough that asking for the times does not disturb them
        self.pipes, self.commits = [], []
        for first in range(2, count + 1, TABLES_A_PROCESS):
            pipe, theirs = multiprocessing.Pipe()
            details = (theirs, folder, broker.port, broker.home, self.quiet_s / 2)
            process = multiprocessing.get_context("spawn").Process(target=_serve, args=details, daemon=True)
            process.start()
            theirs.close()
            stack.callback(process.join, PATIENCE_S)
            stack.callback(pipe.send, None)
            self.pipes.append(pipe)
            numbers = range(first, min(first + TABLES_A_PROCESS, count + 1))
            _ask([pipe], "join", {number: broker.joining(number) for number in numbers})
        self._time_commits(self.host.loop.saver.journal)

    def _time_commits(self, journal):
        write = journal.write

        def timed(changes):
            started = time.monotonic()
            write(changes)
            self.commits.append(time.monotonic() - started)

        journal.write = timed

    def entries(self):
        return self.host.ask(lambda host: len(host.history.game.entries))

    def type(self, pipes, count, *order):
        wanted = self.entries() + count
        _ask(pipes, "type", *order)
        wait_for(lambda: self.entries() == wanted, PATIENCE_S, every=0.1)

    def cost_of_an_entry(self):
        """The host's processor time, over all its threads. Entries come singly, so each has a commit."""
        self.type(self.pipes, 3 * (self.count - 1), "A0A")
        time.sleep(0.5 + self.quiet_s)
        started = time.process_time()
        self.type(self.pipes[:1], ENTRIES, "0A" * (ENTRIES // 4), [2, 3], 0.03)
        return (time.process_time() - started) / ENTRIES

    def bells(self, win):
        """The medians of: key to last bell, bare publish to last arrival, and the host's commit."""
        samples = []
        for _ in range(ROOMS[self.count]):
            self.host.enter(Score((20, 0)))
            time.sleep(self.quiet_s)
            published = time.monotonic()
            self.publisher.client.publish(BUNCO, BARE)
            time.sleep(self.quiet_s)
            bare = max(_ask(self.pipes, "last_bare", published)) - published
            self.commits.clear()
            pressed = win()
            time.sleep(self.quiet_s)
            samples.append((max(_ask(self.pipes, "last_bell", pressed)) - pressed, bare, self.commits[0]))
            wait_for(lambda: not self.host.ask(lambda host: host.history.unheard()), PATIENCE_S, every=0.05)
            self.host.enter(Undo())
            _ask(self.pipes, "wait_for_round")
            time.sleep(0.25 + self.quiet_s)  # while the tables save that
        return [1000 * median(each) for each in zip(*samples, strict=True)]

    def link_head(self):
        _ask(self.pipes[:1], "join", {1: self.broker.joining(1)})


def _measure(count):
    with ExitStack() as stack:
        room = Room(stack, count)
        cost = 1000 * room.cost_of_an_entry()
        bell, bare, commit = room.bells(lambda: _win(room.host))
        limit = 3 * bare + commit if count == 30 else None
        room.link_head()
        far_bell, far_bare, _ = room.bells(lambda: _ask(room.pipes[:1], "win")[0])
    return cost, [
        Figure(f"{count} tables: Head's key to the last bell", bell, "ms", bare, limit=limit),
        Figure(f"{count} tables: the host's commit, within that", commit, "ms"),
        Figure(f"{count} tables: key to last bell, with Head on a linked box", far_bell, "ms", far_bare),
    ]


def run():
    if MISSING:
        print(f"Linked boxes were not measured: {MISSING}.\n")
        return []
    rooms = {count: _measure(count) for count in ROOMS}
    bells = [figure for _, figures in rooms.values() for figure in figures]
    costs = [
        Figure(f"{count} tables: the host's processor time for an entry", cost, "ms", rooms[3][0], 1.25)
        for count, (cost, _) in list(rooms.items())[1:]
    ]
    title = "Linked boxes: the bell (medians; the target is 3 bare publishes plus the host's commit)"
    return table(title, bells, "Bare publish") + table("Linked boxes: the host's work", costs, "At 3 tables")
