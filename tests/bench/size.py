"""The largest night, and a long history: resuming, listing, and how long each command holds the loop."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from bunco.store.record import written_record
from tests.bench.boxes import baseline_box, baseline_memory_mib, bunco_box, scratch
from tests.bench.games import FOUR, party_of, played, store
from tests.bench.report import Figure, table
from tests.bench.start import start_ms
from tests.bench.typists import Stock, Twin

KHZ = 400  # where the baseline starts soonest
REPEATS = 11


def run():
    with scratch() as folder:
        return _nights(folder) + _history(folder)


def _nights(folder):
    small, large = (bunco_box(folder / str(guests), khz=KHZ) for guests in (120, 2000))
    small.bunco("import", "-", input=_record(120)[0])
    (record, rest), probe = _record(2000), Path(__file__).with_name("probe.py")
    (folder / "record").write_text(record)
    probed, holds, commands = bunco_box(large.folder, khz=KHZ, preload=probe), [], []
    with probed as box:
        for words in (
            ("import", folder / "record"),
            ("export",),
            ("backup", "-o", folder / "backup.zip"),
            ("restore", folder / "backup.zip", "--replace"),
        ):
            with _longest_wait(box, words[0].capitalize(), holds):
                seconds, mib = _command(box, *words)
            commands += [Figure(f"`{words[0]}`", seconds, "s"), Figure(f"`{words[0]}`, memory", mib, "MiB")]
        box.terminate()
    resuming = _resuming(folder, small, "120 guests", 2.5, None) + _resuming(
        folder, large, "2,000 guests", 8, 4
    )
    for name, entries in (
        ("The round's last rolls, and Next", rest),
        ("Undo of Next, after a restart", "undo"),
        ("A rename, a swap and End, each undone", "rename Guest 7, Zoë\nundo\nswap 2.1 3.4\nundo\nend\nundo"),
        ("Undo of the roll that rang", "table 1: undo"),
    ):
        with probed as box:
            box.wait_for(lambda: (box.folder / "waits").stat().st_size)
            with _longest_wait(box, name, holds):
                (box.folder / "entries.new").write_text(entries)
                (box.folder / "entries.new").rename(box.folder / "entries")
                box.wait_for(lambda: not (box.folder / "entries").exists())
            box.terminate()
    count = sum(
        len(line.split()) - 2 if line.startswith("table") else line == "next" for line in record.split("\n")
    )
    return [
        *table("Resuming in round 24, scored roll by roll", resuming),
        *table(f"The loop's longest hold, with 2,000 guests and {count:,} entries", holds),
        *table("Those commands themselves", commands),
    ]


def _record(guests):
    """A night that is a few rolls short of the end of round 24; and those rolls, with Next."""
    game = played(party_of(guests).replace("sets: 4", "sets: 5"), until_round=25)
    record, *rest = written_record(game).rstrip().rsplit("\n", 2)
    return record, "\n".join(rest)


@contextmanager
def _longest_wait(box, name, figures):
    waits = box.folder / "waits"
    before = waits.read_text().count("\n") if waits.exists() else 0
    yield
    time.sleep(0.3)  # for whatever follows on the loop
    waited, used = zip(
        *(map(float, line.split()) for line in waits.read_text().split("\n")[before:-1]), strict=True
    )
    figures += [Figure(name, max(waited), "s", limit=1), Figure(f"{name}, processor time", max(used), "s")]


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


def _resuming(folder, box, name, start_limit, memory_limit):
    ours, theirs = Twin(box), Stock(baseline_box(folder / "baseline", khz=KHZ))
    mine, stock = map(median, zip(*((start_ms(ours), start_ms(theirs)) for _ in range(REPEATS)), strict=True))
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
