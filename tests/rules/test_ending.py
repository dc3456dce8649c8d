"""A night that is ended early, with or without the round under way."""

import pytest

from bunco.club.outings import guests_of
from bunco.printing.spreadsheet import results_csv
from bunco.rules.errors import Illegal
from bunco.rules.state import state
from bunco.store.record import read_record, written_record
from tests.rules.room import party, teams

HALF_A_ROUND = "table 1: miss bunco", "table 2: winner 2 buncos 2", "table 3: two"


def after_one_round():
    return party()("table 1: bunco", "table 2: totals 9 4", "table 3: totals 2 8", "next")


def test_end_before_leaves_everything_as_it_stood():
    night, stood = after_one_round()(*HALF_A_ROUND, "end before"), after_one_round()("end")
    assert (night["players"], night["prizes"]) == (stood["players"], stood["prizes"])
    assert (night["phase"], night["prizes"]["last_bunco"], night.game.rounds_played) == (
        "game_over",
        ["Ann"],
        1,
    )
    assert {number for guest in guests_of(night.game).values() for number in guest.rounds} == {1}
    assert b"round 2" not in results_csv(night.game)
    assert state(read_record(written_record(night.game))) == state(night.game)


def test_undo_brings_the_round_back():
    night = after_one_round()(*HALF_A_ROUND)
    before = state(night.game)
    assert state(night("end before", "undo").game) == before


def test_a_correction_made_in_the_round_that_is_left_out_stands():
    night = after_one_round()("amend 1 table 2: winner 2", "end before")
    assert (night.player("Eve")["wins"], night.player("Flo")["wins"]) == (0, 1)


def test_no_card_counts_the_round_that_is_left_out():
    night = party(results="cards")("bell", "next", "end before", "card Ann, 1, 0, 0")
    with pytest.raises(Illegal, match="more than 1 round"):
        night("card Bea, 2, 0, 0")


def test_on_cards_a_round_that_was_cut_short_is_played_once_a_card_has_it():
    night = party(results="cards")("bell", "next", "end", "card Ann, 1, 0, 0")
    assert night.game.rounds_played == 1
    assert night("card Bea, 2, 0, 0").game.rounds_played == 2


def test_a_night_with_no_round_waits_for_no_cards():
    assert party(results="cards")("end before").game.finished


def test_a_table_game_cannot_leave_a_round_out():
    with pytest.raises(Illegal, match="for a party"):
        teams()("end before")
