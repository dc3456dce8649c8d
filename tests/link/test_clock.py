"""A timed round's clock, and a night on score cards, at a table's own box."""

import pytest

from bunco.rules.entries import Bell, Next
from tests.console.desk import TWELVE
from tests.rig import wait_for

pytestmark = pytest.mark.soak


def begin(host, rules):
    host.begin(TWELVE + rules)
    host.ask(lambda app: app.announce(app.host.begin()))


def pause(host, paused):
    host.ask(lambda app: app.history.clock.pause(app.console.now, paused=paused))


def test_head_plays_past_the_goal_and_shows_the_hosts_clock_even_when_cut_off(empty_club):
    host = empty_club.host
    begin(host, "round_seconds: 600")
    head = empty_club.box(1)
    head.says("Ann")
    head.type("D")
    host.has("table 1: bunco")
    assert head.loop.frame.clock and not head.rings
    pause(host, True)
    wait_for(lambda: "paused" in head.loop.frame.clock)
    pause(host, False)
    wait_for(lambda: "paused" not in head.loop.frame.clock)
    empty_club.cut_off(head)
    shown = head.loop.frame.clock
    wait_for(lambda: head.loop.frame.clock not in ("", shown))


def test_on_cards_it_shows_the_target_rings_and_says_where_winners_go(empty_club):
    host = empty_club.host
    begin(host, "results: cards\nround_seconds: 600")
    middle = empty_club.box(2)
    middle.says("Roll for 1s")
    assert middle.view.clock
    host.enter(Bell())
    middle.says("Winners go to Head. Losers stay.")
    host.enter(Next())
    middle.says("Roll for 2s")
    wait_for(lambda: len(middle.rings) == 2)
