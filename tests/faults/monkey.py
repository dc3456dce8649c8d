"""Random presses and keys on the real `bunco run`, until there have been enough, on every kind of screen.

    python -m tests.faults.monkey [PRESSES] [--seed N]

After every pass of the loop, the state in the box must equal a replay of that much of its journal.
Every thousand presses or so, the three buttons alone must lead to a roll in a new game.
The seed fixes the presses, but not the dice or the timing, so a failed run's folder is kept.
"""

import argparse
import json
import shutil
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import get_args
from zlib import crc32

from bunco.face import views
from bunco.face.inputs import Gesture
from bunco.rules.game import Game
from bunco.rules.state import state
from bunco.store.journal import Journal
from tests.console.monkey import STARTS, random_keys
from tests.faults.table import store
from tests.rig import Box
from tests.rig.network import free_port

SCREENS = {screen.__name__ for screen in get_args(views.View)}
SPELL = 1000  # presses between tries of the way out
_HELD = {Gesture.MENU: "next", Gesture.UNDO: "skip"}
_CHEER_S = 0.3
_HOLD_S = 0.025  # onlooker.py shortens the hold


class Monkey(Box):
    def __init__(self, folder, seed):
        preload = Path(__file__).with_name("onlooker.py")
        super().__init__(folder, preload=preload, args=["--web", f"127.0.0.1:{free_port()}"])
        self.random, self.between_presses_s = Random(seed), 0
        self.presses, self.screens, self.states_checked = 0, Counter(), 0
        self._states = defaultdict(lambda: defaultdict(set))  # by game, then by its count of entries
        self._read, self._latest = 0, None

    def do(self, key):
        self.presses += 1
        if key in _HELD:
            self.press(_HELD[key], _HOLD_S)
        elif isinstance(key, Gesture):
            self.press(key.value, 0)
        else:
            self.write(key.encode())
            time.sleep(0.001)

    def look(self):
        """Where the box stands, once it has acted on every press."""

        def caught_up():
            with open(self.folder / "passes", "rb") as passes:
                passes.seek(self._read)
                for line in passes.read().split(b"\n")[:-1]:
                    self._read += len(line) + 1
                    self._latest = told = SimpleNamespace(**json.loads(line))
                    self.screens[told.screen] += 1
                    if told.game:
                        self._states[told.game][told.entries].add(told.state)
            return self._latest and self._latest.taken == self.presses and not self._latest.busy

        self.wait_for(caught_up)
        return self._latest

    def spell(self, record):
        if record:
            store(self.data, header=record)
        for _ in range(SPELL // 10):
            until = self.presses + 10
            while self.presses < until:
                for key in random_keys(self.random):
                    self.do(key)
            if self.look().cheering:  # any press ends a celebration, so it is seen only in a pause
                time.sleep(_CHEER_S)
        self._find_the_way_out()
        self._check_replays()

    def _find_the_way_out(self):
        """By the screen, a press at a time, since a busy computer can make a hold of a press."""
        stuck_in, seen = self.look().game, []
        for _ in range(300):
            seen.append(now := self.look())
            wanted = {"Quick game", "New game", *(["Start"] if now.screen == "Prompt" else [])} & {
                *now.offered
            }
            wanted = wanted or {"More"} & {*now.offered}
            if now.game > stuck_in and now.entries:
                return
            if wanted:
                self.do(Gesture.ROLL if now.offered[now.cursor] in wanted else Gesture.NEXT)
            elif now.game > stuck_in and now.screen == "Play":
                self.do(Gesture.ROLL)
            else:
                self.do(Gesture.UNDO if now.title in ("Menu", "More") else Gesture.MENU)
        raise AssertionError(f"A dead end: {seen[-10:]}")

    def _check_replays(self):
        with closing(Journal.for_reading(self.data)) as journal:
            for number, shown in self._states.items():
                stored = journal.load(number).game
                replay = Game(stored.setup)
                for count, states in sorted(shown.items()):
                    for entry in stored.entries[len(replay.entries) : count]:
                        replay.enter(entry)
                    replayed = crc32(json.dumps(state(replay)).encode())
                    assert (len(replay.entries), {replayed}) == (count, states), f"game {number}"
                self.states_checked += len(shown)
        self._states.clear()

    def play(self, presses, screens=frozenset()):
        while self.presses < presses or screens - self.screens.keys():
            assert self.presses < 3 * presses, f"Never shown: {screens - self.screens.keys()}"
            self.spell(self.random.choice(STARTS) if self.presses else None)
        assert self.terminate() == 0 and "Traceback" not in self.stderr, self.stderr


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presses", type=int, nargs="?", default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    args, folder = parser.parse_args(), tempfile.mkdtemp(prefix="bunco-monkey-")
    print(f"Playing in {folder}, which is kept if this fails", flush=True)
    with Monkey(folder, args.seed) as monkey:
        monkey.play(args.presses, SCREENS)
    shutil.rmtree(folder)
    print(f"{monkey.presses:,} presses and keys, {monkey.states_checked:,} states equal to their replay")
    print(*(f"{count:8} {screen}" for screen, count in monkey.screens.most_common()), sep="\n")


if __name__ == "__main__":
    main()
