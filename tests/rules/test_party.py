from collections import Counter

import pytest

from bunco.rules.doubts import doubt
from bunco.rules.entries import Result
from bunco.rules.errors import Illegal, Refused
from bunco.rules.house import HouseRules, house_rules
from bunco.rules.moving import pods
from bunco.rules.names import short_names
from bunco.rules.setup import first_seating
from tests.rules.room import NAMES, party


def test_a_bunco_at_middle_does_not_ring_the_bell():
    night = party()("table 2: 111 111")
    assert night.table(2)["scores"] == [42, 0]
    assert not night.bell_has_rung


def test_buncos_at_two_tables_both_count_and_the_later_is_last():
    night = party()("table 2: bunco", "table 1: miss bunco", "end")
    assert night["prizes"]["most_buncos"] == ["Bea", "Eve"]
    assert night["prizes"]["last_bunco"] == ["Bea"]


@pytest.mark.parametrize(
    ("at_bell", "closing"),
    [("everyone-rolls", "one miss miss miss"), ("finish-turn", "one miss"), ("stop", "")],
)
def test_what_a_table_still_rolls_after_the_bell(at_bell, closing):
    night = party(at_bell=at_bell)("table 2: miss two", "table 1: bunco")
    for roll in closing.split():
        assert night.table(2)["winner"] is None
        night(f"table 2: {roll}")
    assert night.table(2)["winner"] == 2


def test_stop_passes_the_dice_before_a_roll_off():
    assert party(at_bell="stop")("table 2: one miss one", "bell").table(2)["turn"] == 3


def test_a_mini_worth_nothing_still_earns_the_rest_of_her_turn():
    night = party(at_bell="finish-turn", mini_points=0)("table 2: one miss mini", "bell")
    assert night.table(2)["winner"] is None


def test_ten_all_is_rolled_off_by_all_four():
    night = party()("table 2: miss miss miss miss", "table 2: score 10 10", "table 1: bunco")
    assert night("table 2: bunco miss miss miss").table(2)["winner"] is None
    assert night("table 2: miss").table(2)["winner"] == 1


def test_after_a_hand_bell_head_closes_like_the_rest():
    night = party()("bell", "table 1: bunco")
    assert night.table(1)["winner"] is None
    with pytest.raises(Illegal, match="already rung"):
        night("bell")


def test_with_any_bell_the_first_table_to_the_goal_rings():
    night = party(bell="any")("table 3: bunco")
    assert (night.bell_has_rung, night.table(3)["winner"], night.table(1)["winner"]) == (True, 1, None)
    assert party(bell="any")("table 2: winner 1").bell_has_rung
    assert not party()("table 2: winner 1").bell_has_rung


def test_a_late_bunco_counts_before_the_roll_that_rang():
    night = party()("table 2: miss miss miss one miss", "table 1: bunco")
    assert night.table(2)["winner"] == 2
    night("table 2: late bunco", "table 2: late miss", "end")
    assert (night.table(2)["winner"], night["prizes"]["last_bunco"]) == (1, ["Ann"])


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["table 1: late one"], "rang the bell"),
        (["table 2: winner 1", "table 2: late one"], "paper result"),
        (["table 2: miss", "table 2: late one"], "rolled since the bell"),
        (["table 2: turn 2"], "bell has rung"),
        (["table 2: totals 9 9"], "roll off first"),
        (["table 2: winner 3"], "no side 3"),
        (["table 2: winner 1 buncos 5"], "no seat 5"),
        (["table 4: miss"], "no table 4"),
        (["table 2: undo"], "nothing to undo at table 2"),
        (["next"], "table 2 has no winner"),
        (["swap 1.1 1.1"], "two different seats"),
        (["replace Zoe, Yan"], "no seat to leave"),
        (["replace Ann, bea"], "already has a seat"),
        (["replace Ann, Zoe", "replace Ann, Yan"], "no seat to leave"),
        (["replace ghost, ghost"], "cannot replace a ghost"),
        (["amend 1 table 1: winner 2"], "current one"),
        (["award most_wins Ann"], "once the game is over"),
        (["end", "award most_buncos Ann"], "not tied"),
        (["end", "award most_points Ann"], "not one of this game's prizes"),
        (["end", "table 2: winner 1"], "undo that first"),
        (["end", "swap 1.1 1.2"], "undo that first"),
    ],
)
def test_what_a_party_refuses_after_the_bell(lines, why):
    night = party()("table 1: bunco", *lines[:-1])
    with pytest.raises(Refused, match=why):
        night(lines[-1])


def test_undoing_the_roll_that_rang_scores_later_entries_again():
    night = party()("table 1: bunco", "table 2: late two", "table 2: miss", "table 1: undo")
    assert (night.bell_has_rung, night.table(2)["scores"], night.table(2)["turn"]) == (False, [2, 0], 2)


def test_an_entry_that_is_then_refused_is_kept_without_effect():
    night = party(bell="any")("table 1: bunco", "table 2: bunco one", "table 1: undo")
    assert (night.table(2)["scores"], night.table(2)["winner"]) == ([21, 0], 1)
    assert night("undo").table(2)["winner"] == 1
    assert night("undo").table(2)["winner"] is None


def test_a_result_sent_twice_counts_once():
    night = party()("table 2: totals 30 6 buncos 1", "table 2: totals 30 6 buncos 1")
    assert [night.player("Eve")[total] for total in ("wins", "losses", "points", "buncos")] == [1, 0, 30, 1]


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        ({}, ["Ann Flo Cy Hal", "Eve Gus Ivy Kit", "Lou Jo Bea Di"]),
        ({"head_partners": "split"}, ["Ann Cy Flo Hal", "Eve Gus Ivy Kit", "Lou Jo Bea Di"]),
        ({"rotation": "ladder"}, ["Ann Flo Cy Hal", "Di Bea Ivy Kit", "Lou Jo Eve Gus"]),
        ({"rotation": "losers-move"}, ["Ann Jo Cy Lou", "Hal Flo Bea Di", "Ivy Kit Eve Gus"]),
        ({"rules": "wba"}, ["Ann Cy Flo Hal", "Di Bea Ivy Kit", "Lou Jo Eve Gus"]),
    ],
)
def test_who_moves_where(rules, seats):
    assert party(**rules).on_paper(1, 2, 1)("next").seats == seats


def test_a_setting_overrides_its_preset_wherever_it_is_written():
    assert house_rules({"sets": "1", "rules": "wba"}, party=True).sets == 1


def test_a_table_left_over_joins_the_pod_before_it():
    assert [list(pod) for pod in pods(7, HouseRules(pod=3))] == [[1, 2, 3], [4, 5, 6, 7]]
    night = party(16, pod=2).on_paper(1, 1, 1, 1)("next")
    assert night.seats[2:] == ["Ivy G13 Kit G15", "G16 G14 Jo Lou"]


def test_the_two_who_really_won_are_credited_and_move():
    night = party()("swap 2.2 2.3").on_paper(1, 1, 1)("next")
    assert (night.seats[0], night.player("Flo")["wins"], night.player("Gus")["wins"]) == (
        "Ann Eve Cy Flo",
        1,
        0,
    )


def test_two_ghosts_as_partners_mark_nobody():
    night = party("Ann, Bea, Cy, Di, Eve, ghost, Flo")("table 2: miss bunco", "end")
    assert night["prizes"]["last_bunco"] == []


def test_a_thirteenth_guest_opens_a_table_which_closes_when_one_leaves():
    night = party()("replace ghost, Zoe")
    assert night.seats[3] == "Zoe ghost ghost ghost"
    assert night("replace Ann, ghost").seats == ["Zoe Bea Cy Di", "Eve Flo Gus Hal", "Ivy Jo Kit Lou"]


def test_a_guest_who_misses_six_rounds_does_not_win_most_losses():
    night = party()("replace Bea, ghost")
    for _ in range(6):
        night.on_paper(1, 1, 1)("next")
    night("replace ghost, BEA").on_paper(1, 1, 1)("end")
    assert night.player("Bea")["wins"] + night.player("Bea")["losses"] == 1
    assert "Bea" not in night["prizes"]["most_losses"]


def test_undoing_a_rounds_only_roll_lets_a_waiting_guest_sit_at_once():
    night = party()("table 2: one", "replace Ann, Zoe")
    assert "Zoe" not in night["players"]
    assert night("table 2: undo").seats[0] == "Zoe Bea Cy Di"


def test_amending_changes_standings_and_not_seats():
    night = party().on_paper(1, 1, 1)("next")
    seats = night.seats
    night("amend 1 table 2: totals 9 26 buncos 2")
    assert (night.seats, night.player("Flo")["buncos"], night.player("Eve")["losses"]) == (seats, 1, 1)


def test_an_award_holds_only_while_she_is_among_those_tied():
    night = party(sets=1, targets=1).on_paper(1, 1, 1)("award most_wins eve")
    assert night["prizes"]["most_wins"] == ["Eve"]
    assert len(night("table 2: winner 2")["prizes"]["most_wins"]) == 6


def test_the_first_seating_is_uniform_and_spreads_the_ghosts():
    seatings = [first_seating(NAMES[:9], seed) for seed in range(4500)]
    assert {tuple(seat for seat, name in enumerate(each) if not name) for each in seatings} == {(3, 7, 11)}
    counts = Counter(pair for each in seatings for pair in enumerate(each) if pair[1])
    assert len(counts) == 81
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 118  # chi-squared at 0.1%
    assert first_seating(NAMES[:5], 1).count(None) == 3


def test_a_bunco_with_too_few_points_is_doubted():
    assert "Bunco is 21" in doubt(Result(2, (30, 6), buncos=(2,)), HouseRules())
    assert doubt(Result(2, (30, 6), buncos=(1,)), HouseRules()) == ""


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("Ann Baker, Ann Brown, Ann Cole, Bea Day", "Ann Baker, Ann Brown, Ann C, Bea"),
        ("No. 7, Cy, Cy Fox", "No. 7, Cy, Cy F"),
        ("Mary-Catherine Fitz, Mary-Catherine Fitz-Jones", "Mary-Catherine Fitz, Mary-Catherine Fitz-J."),
    ],
)
def test_short_names_tell_guests_apart_by_more_than_a_full_stop(names, short):
    assert ", ".join(short_names(names.split(", ")).values()) == short
