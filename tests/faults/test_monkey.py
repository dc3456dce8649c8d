"""A few of the random presses that `make soak` makes 100,000 of."""

import pytest

from tests.faults.monkey import Monkey


@pytest.mark.soak
def test_random_presses_on_the_real_process_meet_no_crash_no_dead_end_and_no_state_but_its_replay(tmp_path):
    with Monkey(tmp_path, seed=1) as monkey:
        monkey.play(2000)
    assert monkey.states_checked and {"Listing", "Play"} <= monkey.screens.keys()
