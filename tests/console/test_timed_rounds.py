"""A timed round's clock, on the box."""

import json

import pytest

from bunco.face.sounds import Sound
from bunco.face.views import Light
from bunco.scorekeeper.changes import Begun, Noted, Row
from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy
from bunco.screens.draw import lay_out
from tests.console.desk import TWELVE, Desk
from tests.screens.test_layout import faults, texts

TIMED = TWELVE + "round_seconds: 60\n"


def begun(record=TIMED, **choices):
    desk = Desk(record, **choices)
    desk.app.announce(desk.app.host.begin())
    desk.console.go_home()
    desk.heard()
    return desk


def restarted(desk):
    """From what it had stored, and on a clock that starts afresh."""
    changes = desk.app.take_changes()
    notes = {each.key: json.loads(json.dumps(each.value)) for each in changes if isinstance(each, Noted)}
    start = next(each for each in changes if isinstance(each, Begun))
    return Desk(latest=History(start, [each for each in changes if isinstance(each, Row)], notes))


def rung(desk):
    return desk.game.round.bell is not None


def test_the_clock_waits_for_the_opening_bell_and_rings_on_time_in_every_round():
    assert not rung(Desk(TIMED).wait(200))
    desk = begun()
    for _ in range(2):
        assert desk.frame.clock == "1:00"
        assert desk.wait(59.9).frame.clock == "0:01" and not rung(desk)
        desk.heard()
        assert rung(desk.wait(0.2)) and desk.heard().count(Sound.BELL) == 1
        assert desk.frame.clock == ""
        desk.enter("table 1: winner 1", "table 2: winner 1", "table 3: winner 1").wait(500).enter("next")


def test_it_rings_under_a_menu_and_keeps_the_screen_lit():
    desk = begun(TWELVE + "round_seconds: 1800\n").hold("next")
    assert desk.wait(1700).frame.light is Light.BRIGHT
    assert rung(desk.wait(100))


def test_a_pause_holds_it_even_across_a_restart():
    desk = begun().wait(20).menu("Pause the clock")
    shown = desk.frame.clock
    assert shown.endswith("paused") and desk.wait(300).frame.clock == shown
    desk = restarted(desk).press("roll").wait(300)
    assert desk.frame.clock == shown
    assert rung(desk.menu("Start the clock").wait(40))


@pytest.mark.parametrize("played", [0.5, 22, 59.5])
def test_a_restart_never_shortens_a_round_and_adds_at_most_five_seconds(played):
    desk = restarted(begun().wait(played))
    assert not rung(desk.wait(60 - played - 0.01))
    assert rung(desk.wait(5.1))


def test_an_early_bell_that_is_undone_gives_the_time_back_and_the_clocks_own_does_not_ring_twice():
    desk = begun().wait(20).enter("bell").wait(100).enter("undo")
    assert desk.frame.clock == "0:40"
    desk.wait(41).enter("undo").wait(100)
    assert desk.frame.clock == "0:00" and not rung(desk)
    desk = restarted(desk).wait(100)
    assert not rung(desk)


def test_an_undone_next_does_not_start_the_last_round_again():
    desk = begun().enter("table 1: winner 1", "table 2: winner 1", "table 3: winner 1").wait(100)
    assert not rung(desk)
    desk.enter("next").wait(5).enter("undo", "undo").wait(100)
    assert desk.frame.clock == "0:00" and not rung(desk)


def test_with_no_table_on_the_box_skip_pauses_and_a_late_yes_does_not_ring_again():
    desk = begun()
    desk.app.history.assign(1, ScoredBy.PAPER)
    assert "Clock at 1:00 paused" in desk.press("skip").wait(90).words
    desk.press("skip", "roll").wait(70).heard()
    assert Sound.REFUSAL not in desk.press("roll").heard() and len(desk.game.entries) == 1


@pytest.mark.parametrize("size", ["Normal", "Large"])
@pytest.mark.parametrize("warning", ["", "NOT SAVED"])
def test_the_clock_is_drawn_clear_of_the_table(size, warning):
    frame = begun(print=size).type("114").wait(15).frame._replace(warning=warning)
    assert any("0:45" in text for text in texts(frame)) and not faults(lay_out(frame))
