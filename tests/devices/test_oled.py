import atexit
import logging
import random
import threading

import pytest
from luma.core.interface.serial import i2c
from luma.oled import device
from PIL import Image

from bunco.devices import controller
from bunco.devices.controller import changes, pack
from bunco.face.views import Light
from bunco.screens import draw as screens
from tests.devices.samples import card, turns
from tests.rig import wait_for

DRIVERS = ("ssd1306", "sh1106", "ssd1309")


@pytest.mark.parametrize("driver", DRIVERS)
def test_the_fake_panel_shows_what_stock_luma_sends_it(bench, driver, monkeypatch):
    monkeypatch.setattr(atexit, "register", lambda hook: None)
    bench.open(driver=driver)
    getattr(device, driver)(bus := i2c()).display(screens.draw(card(1)))
    bench.see(card(1))
    bus.cleanup()


@pytest.mark.parametrize("driver", DRIVERS)
def test_each_chip_gets_lumas_own_set_up_at_every_connection(bench, hurried, driver, monkeypatch):
    monkeypatch.setattr(atexit, "register", lambda hook: None)
    box, sent = bench.open(driver=driver), []
    deliver = bench.wire.deliver
    bench.wire.deliver = lambda *transfer: (sent.append(transfer[1]), deliver(*transfer))
    getattr(device, driver)(bus := i2c())
    bus.cleanup()
    set_up = b"".join(sent[:2])  # with the contrast; a blank picture follows
    assert len(set_up) > 20
    for number in (1, 2):
        sent.clear()
        bench.glass.lose_power()
        box.show(card(number))
        bench.see(card(number))
        assert set_up in b"".join(sent)


def test_a_repaint_never_switches_the_panel_off(bench, hurried):
    bench.open(interface="spi").show(card(1))
    bench.see(card(1))
    lit, deliver = [], bench.wire.deliver
    bench.wire.deliver = lambda *transfer: (deliver(*transfer), lit.append(bench.glass.on))
    wait_for(lambda: len(lit) > 10)
    assert all(lit)


@pytest.mark.parametrize("interface", ["i2c", "spi"])
@pytest.mark.parametrize(("driver", "upside_down"), [*((name, False) for name in DRIVERS), ("sh1106", True)])
def test_every_picture_of_a_game_arrives_in_few_more_bytes_than_changed(
    bench, driver, interface, upside_down, monkeypatch
):
    monkeypatch.setitem(controller.REPAINT_S, "spi", 3600)
    box = bench.open(driver=driver, interface=interface, upside_down=upside_down)
    for frame in turns(random.Random(1), 20):
        box.show(frame)
        bench.see(frame)
    assert bench.changed < bench.sent < 2 * bench.changed


@pytest.mark.parametrize("tall", [True, False])
def test_windows_cover_every_change_and_never_cost_much_more_than_a_whole_frame(tall):
    luck = random.Random(2)
    image = Image.new("1", (128, 64))
    for _ in range(200):
        old = pack(image)
        for _ in range(luck.choice([1, 5, 60])):
            x, y = luck.randrange(128), luck.randrange(64)
            image.paste(luck.randrange(2), (x, y, x + luck.randint(1, 30), y + luck.randint(1, 20)))
        new, memory = pack(image), [bytearray(page) for page in old]
        windows = changes(old, new, overhead=10, tall=tall)
        for left, right, top, bottom in windows:
            assert tall or bottom == top + 1
            for page in range(top, bottom):
                memory[page][left:right] = new[page][left:right]
        assert memory == new
        assert sum(window.size + 10 for window in windows) <= 8 * 138


def test_frames_that_went_stale_while_the_panel_was_busy_are_never_drawn(bench, monkeypatch):
    drawn, free, draw = [], threading.Event(), screens.draw
    monkeypatch.setattr(screens, "draw", lambda frame: (drawn.append(frame), free.wait(), draw(frame))[-1])
    box = bench.open()
    box.show(card(0))
    wait_for(lambda: drawn)
    for number in range(1, 50):
        box.show(card(number))
    free.set()
    bench.see(card(49))
    assert drawn == [card(0), card(49)]


def test_the_panel_dims_sleeps_wakes_and_is_left_dark(bench):
    box = bench.open()
    box.show(card(1))
    bench.see(card(1))
    bright = bench.glass.contrast
    box.show(card(1, light=Light.DIM))
    wait_for(lambda: bench.glass.contrast < bright)
    box.show(card(1, light=Light.ASLEEP))
    wait_for(lambda: not bench.glass.on)
    bench.glass.lose_power()
    box.show(card(2))
    bench.see(card(2))
    assert bench.glass.contrast == bright
    bench.close()
    assert not bench.glass.on


def test_a_panel_missing_at_boot_and_then_failing_mid_frame_comes_back_and_is_logged_once(
    bench, hurried, caplog
):
    box = bench.open(plugged=False)
    for losses in (1, 2):
        box.show(card(losses * 111))
        wait_for(lambda: caplog.text.count("not answering") == losses)  # noqa: B023
        assert box.alive()
        bench.replug()
        bench.see(card(losses * 111))
        wait_for(lambda: caplog.text.count("is back") == losses)  # noqa: B023
        bench.wire.fail_after = 3
    assert len(caplog.records) == 4


@pytest.mark.parametrize(("interface", "readable"), [("i2c", True), ("i2c", False), ("spi", False)])
def test_a_still_picture_returns_after_the_panel_only_lost_power(bench, hurried, interface, readable):
    box = bench.open(interface=interface)
    if not readable:
        bench.wire.status = lambda: 0xFF
    box.show(card(1))
    bench.see(card(1))
    bench.glass.lose_power()
    bench.see(card(1))


def test_a_panel_that_loses_power_just_as_it_is_lit_is_not_taken_for_one_that_cannot_say(bench, monkeypatch):
    monkeypatch.setitem(controller.REPAINT_S, "i2c", 3600)
    box, blinks = bench.open(), []

    def status():
        if bench.glass.on and not blinks:
            blinks.append(bench.glass.lose_power())
        return bench.glass.status

    bench.wire.status = status
    box.show(card(1))
    wait_for(lambda: blinks)
    wait_for(lambda: bench.glass.on)
    bench.see(card(1))


def test_a_screen_that_cannot_be_drawn_does_not_stop_the_next(bench, caplog):
    box = bench.open()
    box.show(type(card(1))(view=None))
    wait_for(lambda: "could not be drawn" in caplog.text)
    box.show(card(2))
    bench.see(card(2))


def test_a_thousand_unpluggings_leak_nothing(bench, hurried, in_use, caplog):
    caplog.set_level(logging.WARNING)
    box = bench.open()
    box.show(card(1))
    bench.see(card(1))
    before = in_use(), atexit._ncallbacks()
    for cycle in range(1000):
        bench.wire.plugged = False
        wait_for(lambda: len(caplog.records) == 2 * cycle + 1, every=0.0002)  # noqa: B023
        bench.replug()
        wait_for(lambda: len(caplog.records) == 2 * cycle + 2, every=0.0002)  # noqa: B023
    bench.see(card(1))
    assert (in_use(), atexit._ncallbacks()) == before
