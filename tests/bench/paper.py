"""Seating and printing a guest list: the cost a guest, which must not rise with the list's length."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from bunco.web.guest_list import for_the_page
from tests.bench.report import Figure, table

SIZES = 150, 500, 1500
RUNS = 3
IN_STEP = 1.0  # start-up is shared among more guests, so a cost that grows in step stays under this


class Cost(NamedTuple):
    seconds: float
    kilobytes: int


# It reports its own peak, since the one that wait4() gives starts from the parent's size.
_MEASURED = """
import re, sys, time
from bunco.cli.main import main
assert not main()
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(time.process_time(), peak)
"""


def _bunco(*args):
    seconds, kilobytes = subprocess.check_output([sys.executable, "-c", _MEASURED, *args]).split()[-2:]
    return Cost(float(seconds), int(kilobytes))


def _seat_and_print(guests):
    """The processor time of both commands, and the peak memory of the larger."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = "".join(f"Ann,Baker {n}x,ann{n}@example.org,yes\n" for n in range(guests))
        (folder / "guests.csv").write_text(f"First name,Last name,Email,RSVP\n{rows}")
        (folder / "config.toml").touch()
        where = "--data", folder, "--config", folder / "config.toml"
        costs = (
            _bunco("party", folder / "guests.csv", *where),
            _bunco("sheets", "-o", folder / "s.pdf", *where),
        )
    return Cost(sum(cost.seconds for cost in costs), max(cost.kilobytes for cost in costs))


def _preview_ms(rows):
    """Each run has other people in it, so that none is helped by the reader's caches."""
    times = []
    for run in range(RUNS + 1):
        tickets = "".join(
            f"{9000 + n},Ann{run},Baker {rows + n}x,ann{run}.{n}@example.org,{1 + n % 2},Early bird,25.00,"
            f"{'Paid' if n % 9 else 'Refunded'}\n"
            for n in range(rows)
        )
        data = f"Order,First name,Last name,Email,Quantity,Ticket type,Amount,Status\n{tickets}".encode()
        start = time.process_time()
        assert for_the_page(data, "", None, {}, namesakes=False)["guests"]
        times.append(1000 * (time.process_time() - start))
    return min(times)


def run():
    best = {}
    for guests in SIZES:
        best[guests] = Cost(*map(min, zip(*(_seat_and_print(guests) for _ in range(RUNS)), strict=True)))
    first = SIZES[0]
    figures = []
    for guests in SIZES:
        for what, unit, field, scale in (("Time", "ms", 0, 1000), ("Memory", "kB", 1, 1)):
            each, baseline = (scale * best[count][field] / count for count in (guests, first))
            limit = IN_STEP if guests != first else None
            figures.append(Figure(f"{what} a guest, {guests:,} guests", each, unit, baseline, limit))
    preview = Figure("Previewing 2,000 rows", _preview_ms(2000), "ms", _preview_ms(200), 15)
    return table("Seating and printing", figures, against=f"With {first}") + table(
        "Reading a guest list", [preview], against="With 200"
    )
