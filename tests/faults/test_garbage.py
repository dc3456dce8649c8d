import subprocess
import sys

LEAVES_A_LARGE_GAME = """
import sys, weakref
from pathlib import Path
from bunco.rules.entries import Bell
from bunco.service import garbage
from bunco.service.running import running
from bunco.service.settings import Settings
from bunco.store.record import read_setup

garbage.LARGE = 1
with running(Path(sys.argv[1]), Settings()) as loop:
    keeper = loop.app.host
    keeper.start(read_setup("mode: party\\nplayers: A, B, C, D, E, F, G, H"), [Bell()])
    old = weakref.ref(keeper.history)
    assert old().clock  # which refers back to it
    garbage.collect_rarely(loop)
    loop.watchers[-1]()
    keeper.start(read_setup("mode: solo\\nplayers: A, B"))
    assert old()
    loop.watchers[-1]()
    assert not old()
"""


def test_a_large_game_that_was_there_at_the_start_is_freed_once_it_is_left(tmp_path):
    subprocess.run([sys.executable, "-c", LEAVES_A_LARGE_GAME, tmp_path], check=True, timeout=60)
