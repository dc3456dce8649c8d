"""What the loop owes to other threads, however it ends."""

import queue
import time

import pytest

from bunco.face.inputs import Button, Edge
from bunco.service import loop as loop_module
from bunco.service.loop import NotSaved
from bunco.service.running import running
from bunco.service.settings import Settings
from tests.faults.table import store, stored


class Dark:
    def show(self, frame):
        pass

    def play(self, sounds):
        pass


@pytest.mark.timeout(30)
def test_a_wait_for_input_ends_though_its_time_ran_out_before_it_began(tmp_path):
    with running(tmp_path, Settings()) as loop:
        for count in range(3000):
            loop.send(press := Edge(Button.ROLL, True, 0.0))
            assert loop._next_item(1.0) is press
            with pytest.raises(queue.Empty):
                loop._next_item(1e-9 * (1 + count % 200))


def test_calls_made_behind_the_stop_and_after_it_are_turned_away_and_not_left_waiting(tmp_path):
    with running(tmp_path, Settings()) as loop:
        in_time = loop.call(lambda: "done")
        loop.stop()
        behind = loop.call(lambda: "never")
        loop.run(Dark())
        assert in_time.result(0) == "done"
        for late in (behind, loop.call(lambda: "never")):
            assert isinstance(late.exception(0), NotSaved)


def test_an_entry_is_saved_and_its_caller_answered_though_the_panel_then_raises(tmp_path):
    class Broken(Dark):
        def show(self, frame):
            if loop.app.history.game.entries:
                raise RuntimeError("the panel")

    store(tmp_path)
    with running(tmp_path, Settings()) as loop:
        roll = loop.call(lambda: loop.console.home.typed((1, 1, 4)), must_save=True)
        with pytest.raises(RuntimeError):
            loop.run(Broken())
        assert roll.exception(0) is None
    assert stored(tmp_path) == ["114"]


def test_a_hold_fires_though_calls_never_leave_the_inbox_empty(tmp_path):
    store(tmp_path, "114")
    with running(tmp_path, Settings()) as loop:

        def pester():
            loop.call(pester) if len(loop.app.history.game.entries) == 1 else loop.stop()

        loop.console.go_home()
        loop.send(Edge(Button.SKIP, True, time.monotonic()))
        loop.call(pester)
        loop.call(pester)
        loop.run(Dark())
    assert stored(tmp_path) == ["114", "undo"]


def test_a_deadline_that_stays_in_the_past_does_not_spin_the_loop(tmp_path, monkeypatch):
    passes = []
    with running(tmp_path, Settings()) as loop:
        monkeypatch.setattr(loop.console, "deadline", lambda: 1.0)
        loop.watchers.append(lambda: passes.append(time.monotonic()) or (len(passes) == 20 and loop.stop()))
        loop.run(Dark())
    assert passes[19] - passes[0] >= 18 * loop_module.SHORTEST_WAIT_S > 0
