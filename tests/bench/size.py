"""The largest nights, and a long history: resuming them, and the commands that read them."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from bunco.store.record import written_record
from tests.bench.boxes import baseline_memory_mib, bunco_box, scratch
from tests.bench.games import FOUR, party_of, played, reported, store
from tests.bench.report import Figure, table
from tests.bench.start import starts_ms, store_to_resume

KHZ = 400  # where the baseline starts soonest
REPEATS = 11


def run():
    with scratch() as folder:
        large = played(party_of(400))
        commands = _commands(folder / "commands", large)
        resuming = [
            *_resuming(folder, "12 guests, roll by roll", played(party_of(12)), None, None),
            *_resuming(folder, "400 guests, roll by roll", large, 10, 4),
            *_resuming(folder, "2,000 guests, by results", reported(party_of(2000)), 10, 4),
        ]
        return [
            *table(f"Resuming at the end of round 24, at {KHZ} kHz", resuming),
            *table(f"Commands, with 400 guests and {len(large.entries):,} entries", commands),
            *_history(folder),
        ]


def _commands(folder, game):
    """Each on a box that is running."""
    box, figures = bunco_box(folder, khz=KHZ), []
    (folder / "record").write_text(written_record(game))
    with box:
        for words in (
            ("import", folder / "record"),
            ("export",),
            ("backup", "-o", folder / "backup.zip"),
            ("restore", folder / "backup.zip", "--replace"),
        ):
            seconds, mib = _command(box, *words)
            figures += [Figure(f"`{words[0]}`", seconds, "s"), Figure(f"`{words[0]}`, memory", mib, "MiB")]
    return figures


def _command(box, *words):
    """Its seconds and its peak memory. A parent's peak would be counted by getrusage, so the child tells."""
    program = "import sys; from bunco.cli.main import main; assert not main()"
    program += "; print(open('/proc/self/status').read(), file=sys.stderr)"
    began, command = time.monotonic(), [sys.executable, "-c", program, *words, "--data", box.data]
    done = subprocess.run(command, env=box.env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert not done.returncode, done.stderr
    return time.monotonic() - began, _peak_mib(done.stderr)


def _peak_mib(status):
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def _resuming(folder, name, game, start_limit, memory_limit):
    box = bunco_box(folder / name, khz=KHZ)
    store_to_resume(box.data, game)
    mine, stock = starts_ms(box, folder / "baseline", KHZ)
    with box:
        time.sleep(3)  # the second copy has by then been checked
        peak = _peak_mib(Path(f"/proc/{box.pid}/status").read_text())
    return [
        Figure(f"{name}: start to first picture", mine, "ms", stock, start_limit),
        Figure(f"{name}: peak memory", peak, "MiB", baseline_memory_mib(), memory_limit),
    ]


def _history(folder):
    few, many = (bunco_box(folder / f"{games} games") for games in (10, 1000))
    for box, games in ((few, 10), (many, 1000)):
        store(box.data, played(FOUR), earlier=games - 1)
    os.sync()
    first = _command(many, "history")[0], _command(few, "history")[0]
    figures = [Figure("`history`, the first time, which fills the cache", first[0], "s", first[1])]
    for command in ("history", "season"):
        times = ((_command(many, command)[0], _command(few, command)[0]) for _ in range(REPEATS))
        long, short = map(median, zip(*times, strict=True))
        figures.append(Figure(f"`{command}`", long, "s", short, 3))
    return table("Listing 1,000 games", figures, against="10 games")
