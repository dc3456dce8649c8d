"""Kills the real `bunco run` at random moments: `python -m tests.faults.soak [KILLS] [--seed N]`.

Keys, presses and imports pour in until SIGKILL. The journal must then hold exactly what the box held after
some whole action, and no earlier action than the last one that it showed.
"""

import argparse
import json
import random
import shutil
import sqlite3
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from bunco.rules.errors import Refused
from bunco.rules.notation import written
from bunco.service.one_writer import connected
from bunco.service.orders import hand_over
from bunco.store.database import COPY_NAME, FILE_NAME
from bunco.store.journal import Journal
from tests.ordering import import_order
from tests.rig import Box, wait_for

KILLS_A_FOLDER = 25
_COMPUTERS = ", ".join(f"C{number} (computer)" for number in range(8))
_RECORDS = (
    "mode: teams\nplayers: Ann, Chip (computer), Dot (computer), Bit (computer)\n\n" + "234 " * 120,
    "mode: solo\nplayers: Ann, Bea, Chip (computer)\n\n" + "235 " * 60,
    f"mode: party\nplayers: Ann, Bea, Cy, Di, {_COMPUTERS}\n\ntable 1: " + "234 " * 200,
    "mode: party\nplayers: A, B, C, D, E, F, G, H\n\ntable 1: bunco\ntable 2: winner 1\nnext\n",
)
_MOST_KEYS = 1000  # a port that nobody reads fills up, and would block the hand that types
_KEYS = ["0", "0", "0", "0", "A", "*", "0", "236"] * 8 + ["114", "B", "555", "#", "#", "#", "#", "1"]


class Night:
    """One data folder, through many lives of the box."""

    def __init__(self, folder, seed, *, party):
        self.box = Box(folder, preload=Path(__file__).with_name("witness.py"))
        self.luck, self.seen = random.Random(seed), Counter()
        self.stored = {}  # by game: its entries
        self.notes = {}  # the latest game's
        self._start_s = 0.0
        if party:
            self.box.bunco("import", "-", input=_RECORDS[2])
            self.stored[1] = ["table 1: 234"] * 200
            with closing(Journal.for_reading(self.box.data)) as journal:
                self.notes = dict(journal.load().notes)

    def live_and_die(self):
        box, luck = self.box, self.luck
        (witness := box.folder / "witness").write_text("")
        try:
            if self._start_s and luck.random() < 0.1:
                box.start(wait=False)
                time.sleep(self._start_s * luck.uniform(0.3, 1.1))
                self.seen["kills while starting"] += 1
            else:
                box.start(wait=False)
                wait_for(lambda: "shown" in witness.read_text(), 120, explain=lambda: box.stderr, every=0.02)
                self._start_s = time.monotonic() - box.started_at
                self._play()
        finally:
            box.__exit__()
        assert box.returncode == -9 and "Traceback" not in box.stderr, box.stderr
        self.seen["kills"] += 1
        self._judge()

    def _play(self):
        box, luck = self.box, self.luck
        box.press("roll", 0.02)  # Continue, or the quick game
        box.write(b" ")
        lasts = luck.uniform(0.01, 0.2) if luck.random() < 0.75 else luck.uniform(0.7, 1.5)
        plug = threading.Thread(target=self._pull_plug, args=[lasts, luck.uniform(0, 0.002)])
        importing = threading.Timer(lasts * luck.uniform(0.7, 1), self._import, [luck.choice(_RECORDS)])
        timers = [plug, importing] if luck.random() < 0.25 else [plug]
        hands = random.Random(luck.random())  # how much it is used depends on the machine's speed
        for timer in timers:
            timer.start()
        with suppress(AssertionError):  # the rig's complaint that the box has gone
            for _ in range(_MOST_KEYS):
                if not plug.is_alive():
                    break
                if hands.random() < 0.01:
                    box.press(hands.choice(["roll", "next", "skip"]), 0.02)
                box.type(hands.choice(_KEYS), gap=hands.choice([0, 0.001, 0.002]))
        for timer in timers:
            timer.join()

    def _pull_plug(self, seconds, lag):
        """Sooner if a copy begins, which chance alone would seldom catch."""
        end, copying = time.monotonic() + seconds, self.box.data / f"{COPY_NAME}-journal"
        cut_short_before = copying.exists()
        while time.monotonic() < end and (cut_short_before or not copying.exists()):
            time.sleep(0.001)
        time.sleep(lag)
        self.box.kill()

    def _import(self, record):
        with suppress(OSError, Refused, ValueError):
            if service := connected(self.box.data):
                with service:
                    hand_over(service, import_order(record))

    def _judge(self):
        allowed, entries = self._testimony()
        with closing(Journal.for_reading(self.box.data)) as journal:
            last = journal.last_id()
            for game in range(max(self.stored, default=1), last + 1):
                history = journal.load(game)
                self.stored[game] = [written(entry, party=history.party) for entry in history.game.entries]
                self.notes = dict(history.notes)
                whole = entries.get(game, [])
                expected = whole[: len(self.stored[game])] if game == last else whole
                assert self.stored[game] == expected, f"game {game} is not as it was played"
        state = last, len(self.stored.get(last, [])), self.notes
        assert state in allowed, f"stored {state}; shown {allowed[0]}, then {allowed[1:]}"
        assert not list(self.box.data.glob("damaged-*")), self.box.stderr
        self.seen["kills between an action and its picture"] += allowed[0] != allowed[-1]
        self.seen["kills in the middle of a copy"] += (self.box.data / f"{COPY_NAME}-journal").exists()

    def _testimony(self):
        """The states that the journal may be in, from the last one shown; and each game's entries."""
        entries = {game: list(made) for game, made in self.stored.items()}
        last = max(entries, default=0)
        allowed = [(last, len(entries.get(last, [])), self.notes)]
        for line in (self.box.folder / "witness").read_text().split("\n")[:-1]:
            match json.loads(line):
                case "resumed", game, made, notes:
                    assert (game, made, notes) == (last, self.stored[last], self.notes)
                case "acted", game, made, notes:
                    entries.setdefault(game, []).extend(made)
                    allowed.append((game, len(entries[game]), notes))
                    self.seen["actions of several entries"] += len(made) > 1
                case "shown", warning:
                    assert not warning, self.box.stderr
                    del allowed[:-1]
        return allowed, entries

    def close(self):
        """Both files are sound, no earlier game has changed, and the copy is the start of the journal."""
        with closing(Journal.for_reading(self.box.data)) as journal:
            for history in map(journal.load, journal.game_ids()):
                made = [written(entry, party=history.party) for entry in history.game.entries]
                assert made == self.stored[history.id]
                self.seen.update({"parties" if history.party else "table games": 1, "entries": len(made)})
                self.seen["rounds"] += len(history.game.rounds)
        rows = []
        for path in filter(Path.exists, (self.box.data / FILE_NAME, self.box.data / COPY_NAME)):
            with closing(sqlite3.connect(path)) as database:
                assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                rows.append(database.execute("SELECT * FROM entries ORDER BY id").fetchall())
        assert rows[-1] == rows[0][: len(rows[-1])]
        self.seen["entries in the second copy"] += len(rows[-1]) * (len(rows) - 1)


def soak(folder, kills, seed, *, party):
    night = Night(folder, seed, party=party)
    for _ in range(kills):
        night.live_and_die()
    night.close()
    return night.seen


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--boxes", type=int, default=4, help="how many run at once")
    args = parser.parse_args()

    def night(done):
        folder = tempfile.mkdtemp(prefix="bunco-soak-")
        kills, party = min(KILLS_A_FOLDER, args.kills - done), done // KILLS_A_FOLDER % 2
        try:
            seen = soak(folder, kills, f"{args.seed} {done}", party=party)
        except Exception:
            print(f"FAILED, and left in {folder}:\n{traceback.format_exc()}", flush=True)
            return Counter({"FAILED": 1})
        shutil.rmtree(folder)
        print(f"{seen['kills']} kills: nothing lost, doubled or halved", flush=True)
        return seen

    with ThreadPoolExecutor(args.boxes) as boxes:
        seen = sum(boxes.map(night, range(0, args.kills, KILLS_A_FOLDER)), Counter())
    for what, count in sorted(seen.items()):
        print(f"{count:8} {what}")
    return "FAILED" in seen


if __name__ == "__main__":
    sys.exit(main())
