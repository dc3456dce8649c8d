"""Whether an entry, an undo or a replay costs more late in the night, or in a big room."""

import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from bunco.screens.draw import draw
from bunco.store.journal import Journal
from tests.bench.boxes import scratch
from tests.bench.games import FOUR, party_of, played, store
from tests.bench.report import Figure, table
from tests.console.desk import Desk
from tests.rig.process import ROOT

REPEATS, REPLAYS = 500, 9
NOISE = 1.15  # "does not grow", as nearly as it can be measured
NIGHTS = {"party of 12": party_of(12), "table game": FOUR + "sets: 4\n"}


def run():
    with scratch() as folder:
        costs = [figure for name in NIGHTS for figure in _early_and_late(name, folder / name)]
        for guests in (12, 120):
            store(folder / str(guests), played(party_of(guests)))
        replays = [[_replay_apart(folder / str(guests)) for guests in (120, 12)] for _ in range(REPLAYS)]
    big, small = map(min, zip(*replays, strict=True))
    return table("CPU time in round 24", costs, against="Round 1") + table(
        "Replaying a night", [Figure("Each entry, 120 players", big, "µs", small, 1.3)], against="12 players"
    )


def _early_and_late(name, folder):
    with ExitStack() as stack:
        desks = {}
        for number in (24, 1):
            store(folder / str(number), played(NIGHTS[name], until_round=number))
            journal = stack.enter_context(closing(Journal(folder / str(number))))
            desk = desks[journal] = Desk(latest=journal.load())
            desk.console.go_home()
        costs = {(kind, desk): [] for kind in ("Entry", "Undo") for desk in desks.values()}
        for _ in range(REPEATS):
            for kind, keys in (("Entry", b"136"), ("Undo", b"*")):  # one point, whether for 1s or 6s
                for journal, desk in desks.items():
                    costs[kind, desk].append(_cost_us(desk, journal, keys))
    late, early = desks.values()
    return [
        Figure(f"{kind}, {name}", median(costs[kind, late]), "µs", median(costs[kind, early]), NOISE)
        for kind in ("Entry", "Undo")
    ]


def _cost_us(desk, journal, keys):
    """Decide, commit and draw."""
    entries, started = len(desk.game.entries), time.thread_time()
    desk.send(keys)
    journal.write(desk.app.take_changes())
    draw(desk.frame)
    cost = time.thread_time() - started
    assert len(desk.game.entries) == entries + 1
    return cost * 1e6


def _replay_apart(folder):
    """In a new process, as at start-up, so that no cache is warm."""
    return float(subprocess.check_output([sys.executable, "-m", __name__, folder], cwd=ROOT))


def _replay_us(folder):
    with closing(Journal.for_reading(folder)) as journal:
        started = time.thread_time()
        game = journal.load().game
        return (time.thread_time() - started) * 1e6 / len(game.entries)


if __name__ == "__main__":
    print(_replay_us(Path(sys.argv[1])))
