"""A start that has a large night to score again."""

import pytest

from bunco.cli import meter
from bunco.devices.faults import DeviceError
from bunco.face.views import Frame, Message
from bunco.service.running import running
from bunco.service.settings import Settings
from tests.bench.games import FOUR, played, store
from tests.rig import Box

HELD_AT_THE_FIRST_ENTRY = """
import os, time
from bunco.cli import meter
from bunco.rules.game import Game

meter.QUIET_START_S, enter = 0, Game.enter

def held(game, entry):
    while not os.path.exists({go_on!r}):
        time.sleep(0.01)
    return enter(game, entry)

Game.enter = held
"""


WAITING = Frame(Message("Please wait", "Opening the last game\n0%"))


@pytest.fixture
def box(tmp_path):
    (preload := tmp_path / "preload.py").write_text(HELD_AT_THE_FIRST_ENTRY.format(go_on=f"{tmp_path}/go"))
    store(tmp_path / "data", played(FOUR, until_round=2))
    return Box(tmp_path, preload=preload)


@pytest.mark.soak
def test_a_stop_meanwhile_leaves_the_oled_dark(box):
    with box:
        box.wait_for_frame(WAITING)
        assert box.terminate() == 0
        box.wait_for(lambda: not box.on)


@pytest.mark.soak
def test_the_oled_says_to_wait_and_what_is_pressed_meanwhile_does_nothing(tmp_path, box):
    before = box.bunco("export").stdout
    with box:
        box.wait_for_frame(WAITING)
        box.press("roll")
        box.press("roll")
        box.down("skip")
        box.settle()
        (tmp_path / "go").touch()
        box.wait_for(lambda: not box.shows(WAITING))
        box.up("skip")
        box.settle()
        assert box.bunco("export").stdout == before
        box.press("roll")  # Continue
        box.type("456")
        box.wait_for(lambda: box.bunco("export").stdout.split()[-1] == "456")
        assert box.terminate() == 0


def test_a_quick_start_shows_nothing_and_a_fault_in_the_pins_is_not_taken_for_damage(tmp_path, monkeypatch):
    shown = []

    def show(frame):
        shown.append(frame)
        raise DeviceError("GPIO 17 is in use")

    store(tmp_path, game := played(FOUR))
    for quiet_s, tries in ((3600, 0), (0, 1)):
        monkeypatch.setattr(meter, "QUIET_START_S", quiet_s)
        with running(tmp_path, Settings(), meter.slow_start(show)) as loop:
            assert loop.app.host.latest.game.entries == game.entries
        assert len(shown) == tries and not list(tmp_path.glob("damaged-*"))
