"""Fingers on the matrix, the firmware under MicroPython, a pseudo-terminal, and the real `bunco run`."""

import json

import pytest

from tests.firmware.pico import bouncy, finish, needs_micropython, start, taps
from tests.rig import Box

pytestmark = needs_micropython


def relay(steps, write):
    pico = start(steps, paced=True)
    while key := pico.stdout.read(1):
        write(key)
    finish(pico)


def ann(box):
    state = json.loads(box.bunco("replay", "-", "--json", input=box.bunco("export").stdout).stdout)
    return state["players"]["Ann"]


@pytest.mark.soak
def test_ann_types_her_rolls_on_a_worn_keypad_that_is_unplugged_in_between(tmp_path):
    box = Box(tmp_path)
    box.bunco("import", "-", input="mode: teams\nplayers: Ann, Bea, Cy, Dot\n")
    with box:
        relay(bouncy("114"), box.write)
        box.wait_for(lambda: ann(box)["points"] == 2)

        box.unplug_keypad()
        box.wait_for(lambda: "unplugged" in box.stderr)
        box.terminate()
        box.plug_keypad()
        relay(taps("D"), box._port.write)  # a Bunco that nobody is listening for
        box.start()

        palm = [(80, "1A*"), (80, "")]  # whose phantom is D, another
        relay([*palm, (600, "C"), (60, "")], box.write)
        box.wait_for(lambda: ann(box)["minis"])
        assert ann(box).items() >= {"points": 7, "minis": 1, "buncos": 0}.items()
        assert not box.strikes
