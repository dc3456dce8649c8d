"""A night on score cards, and timed rounds, on paper."""

import json

from tests.console.test_cards_night import PLAYED
from tests.home import TWELVE

NIGHT = PLAYED + "card Ann, 8, 4, 2\ncard Bea, 3, 9, 0\naward last_bunco Cy\n"


def test_the_results_give_the_cards_and_no_rounds(home):
    home.store(NIGHT)
    [page] = home.pages("results")
    assert "Ann 8 4 2" in page and "Cy - - -" in page and "2 of 12 were handed in" in page
    assert "Set 1" not in page and "Points" not in page
    assert home.attempt("results", "-o", home.folder / "out.csv").err == ""
    assert (home.folder / "out.csv").read_text("utf-8-sig").splitlines()[0].endswith("prizes")


def test_it_counts_in_the_season(home):
    home.store("date: 2026-03-19\n" + NIGHT)
    season = json.loads(home.run("season", "--json"))
    players = {each.pop("name"): each for each in season["players"]}
    assert players["Ann"] == {"nights": 1, "wins": 8, "losses": 4, "buncos": 2, "prizes": 2}
    assert players["Cy"]["prizes"] == 1 and season["records"]["streak"]["count"] == 0
    assert season["no_card"] == dict.fromkeys(TWELVE[2:], 1)
    assert "No score card, so no figures for a night: Cy" in home.run("season")
    assert "Cy 1 0 0 0 1 ?" in home.pages("season")[0]


def test_in_timed_rounds_no_table_card_says_to_ring(home):
    home.seat(TWELVE, round_seconds=150)
    for page in home.pages("sheets", "--only", "cards"):
        assert "the box rings, after 2 minutes 30 seconds" in page and "ring the bell" not in page
