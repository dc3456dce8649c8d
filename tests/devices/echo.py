"""A terminal or script with no game behind it: says each input, and acts on a few."""

import queue
import random
import sys

from bunco.devices.script import Script
from bunco.devices.terminal import Terminal
from bunco.face.sounds import Sound
from tests.devices.samples import turns

inputs = queue.SimpleQueue()
front = Terminal if sys.stdin.isatty() else Script

with front(send=inputs.put, quit=lambda: inputs.put(None)) as box:
    box.show(list(turns(random.Random(1), 9))[-1])
    while arrived := inputs.get():
        key = getattr(arrived, "key", "paused")
        box.say(f"got {getattr(key, 'name', key)}")
        if key == "D":
            box.play([Sound.FANFARE, Sound.BELL])
            box.say("Zoë\x1b[2J\x9b2J\a\nrolled")
        if key == "9":
            raise RuntimeError("a bug")
