"""Everything that is printed or listed of a night that went on without a table."""

import json

from bunco.printing.chat import chat_text
from bunco.store.record import read_record
from tests.console.desk import TWELVE

HEADER = TWELVE + "date: 2026-03-19\nsets: 1\ntargets: 1 2\n"
RESULTS = "".join(f"table {n}: winner 1\n" for n in (1, 2, 3))
WAITING = HEADER + "bell\nnext anyway\n"
SETTLED = WAITING + RESULTS.replace("table", "amend 1 table") + RESULTS


def test_all_can_be_listed_and_printed_while_seats_have_no_name(home):
    home.store(WAITING + "table 1: bunco")
    assert "12 guests; unfinished, in round 2" in home.run("history")
    home.run("season")
    [page] = home.pages("results")
    assert "after 1 of 2 rounds" in page and "Seat" not in page
    assert home.attempt("results", "-o", home.folder / "out.csv").err == ""
    assert "Ann" in "".join(home.pages("sheets"))


def test_once_settled_the_round_counts_as_played_and_the_night_in_the_season(home):
    home.store(SETTLED)
    [page] = home.pages("results")
    assert "12 players, 2 rounds" in page
    on_time = read_record(f"{HEADER}{RESULTS}next\n{RESULTS}")
    assert chat_text(read_record(SETTLED), None) == chat_text(on_time, None)
    ann = next(each for each in json.loads(home.run("season", "--json"))["players"] if each["name"] == "Ann")
    assert (ann["nights"], ann["wins"]) == (1, 2)
