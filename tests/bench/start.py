"""From the start of the process to its first picture, with a long night to resume."""

import time
from statistics import median

from bunco.rules.entries import Undo
from tests.bench.boxes import baseline_box, bunco_box, scratch
from tests.bench.games import party_of, played, store
from tests.bench.report import Figure, table
from tests.bench.typists import Stock, Twin

STARTS = 11


def run():
    game, figures = played(party_of(12)), []
    with scratch() as folder:
        store_to_resume(folder / "data", game)
        for khz in (100, 400):
            box = bunco_box(folder / "ours", khz=khz, data=folder / "data")
            mine, stock = starts_ms(box, folder / "theirs", khz)
            figures.append(Figure(f"{khz} kHz, median", mine, "ms", stock, 2))
    return table(f"Start to first picture, resuming {len(game.entries):,} entries", figures)


def store_to_resume(folder, game):
    """Every size of night is measured at the same point, and on the same history."""
    game.enter(Undo())  # the last entry of the night is still to come
    store(folder, game, earlier=500)


def starts_ms(box, baseline_folder, khz):
    """The medians of the box and the baseline, which start by turns."""
    ours, theirs = Twin(box), Stock(baseline_box(baseline_folder, khz=khz))
    times = zip(*((_start_ms(ours), _start_ms(theirs)) for _ in range(STARTS)), strict=True)
    return tuple(map(median, times))


def _start_ms(typist):
    box, picture = typist.box, typist.picture()
    try:
        box.start(wait=False)
        time.sleep(0.1)
        return (box.shown_at(picture, box.started_at) - box.started_at) * 1000
    finally:
        box.__exit__()  # as at the wall, so that the next start follows a power cut
