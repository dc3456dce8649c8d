import json
import sqlite3
from contextlib import closing

import pytest

from tests.home import NIGHT, TWELVE
from tests.names import guests
from tests.ordering import put_note
from tests.paper_nights import night


@pytest.fixture
def club(home):
    home.store(f"date: 2026-03-19\n{NIGHT}")
    home.store(f"date: Thursday, April 16th, 2026\n{NIGHT.replace('Jo', 'Joe').replace('Lou', 'LOU')}")
    return home


def season(home, *options):
    found = json.loads(home.run("season", "--json", *options))
    return found | {"players": {each.pop("name"): each for each in found["players"]}}


def test_two_nights_add_up(club):
    found = season(club)
    assert found["nights"] == 2
    assert found["players"]["Lou"] == {"nights": 2, "wins": 16, "losses": 8, "buncos": 4, "prizes": 4}
    assert found["records"]["streak"]["count"] == 5
    assert found["records"]["losses"] == {
        "count": 10,
        "holders": [
            {"name": "Di", "game": 1, "date": "2026-03-19"},
            {"name": "Di", "game": 2, "date": "2026-04-16"},
        ],
    }
    assert "Lou 2 16 8 4 4" in " ".join(club.run("season").split())


def test_a_span_includes_both_its_ends_and_follows_a_corrected_date(club):
    assert [each["game"] for each in season(club, "--from", "2026-04-16", "--to", "2026-04-16")["games"]] == [
        2
    ]
    club.run("season", "--date", 1, "2026-04-17")
    assert season(club, "--from", "2026-04-01")["nights"] == 2


def test_a_date_that_could_be_two_days_is_not_guessed(home):
    home.store(f"date: 3/4/2026\n{NIGHT}")
    assert season(home)["nights"] == 1
    assert season(home, "--from", "2026-01-01")["left_out"][0]["why"] == "its date is unclear"


def test_a_misspelt_name_is_merged_and_parted_again(club):
    before = season(club)
    club.run("season", "--merge", "joe", "Jo")
    assert season(club)["players"]["Jo"]["wins"] == 16
    assert "Joe" not in season(club)["players"]
    assert "already counts" in club.refusal("season", "--merge", "Jo", "Joe")
    club.run("season", "--merge", "Jo", "Jo Hill")
    assert season(club)["players"]["Jo Hill"]["nights"] == 2
    club.run("season", "--unmerge", "Jo")
    club.run("season", "--unmerge", "Joe")
    assert season(club) == before


def test_two_who_play_at_once_are_never_added_up_whatever_was_merged_before(club):
    club.run("season", "--merge", "Joe", "Jo")
    club.store(NIGHT.replace("Lou", "Joe"))
    players = season(club)["players"]
    assert [(players[name]["nights"], players[name]["wins"]) for name in ("Jo", "Joe")] == [(3, 24), (1, 8)]


def test_a_merge_can_mend_just_the_capitals(club):
    club.run("season", "--merge", "lou", "LOU")
    assert season(club)["players"]["LOU"]["nights"] == 2


def test_a_practice_game_is_left_out_until_it_is_counted_again(club):
    assert "Not counted (practice): game 2" in club.run("season", "--practice", 2)
    assert season(club)["players"]["Lou"]["nights"] == 1
    assert season(club, "--count", 2)["players"]["Lou"]["nights"] == 2


def test_only_named_people_in_finished_games_count(home):
    home.store("mode: teams\nplayers: You, Chip (computer), Player 3, Dot (computer)\nbunco\nend")
    home.store(NIGHT.replace(", ".join(TWELVE), ", ".join(f"No. {n}" for n in range(1, 13))))
    home.store(NIGHT)
    put_note(home.folder / "games", 3, "scorer 1", [2, "computers", "", 0, 1])
    home.store(NIGHT.rpartition("next")[0])
    for _ in range(2):
        home.store("mode: solo\ndate: 2026-03-19\nplayers: Ann, Chip (computer), No. 3\nbunco\nend")
    found = season(home)
    reasons = ["nobody is named", "nobody is named", "played by computers", "unfinished"]
    assert [each["why"] for each in found["left_out"]] == reasons
    assert found["players"] == {"Ann": {"nights": 1, "wins": 2, "losses": 0, "buncos": 2, "prizes": 0}}


def test_a_damaged_game_is_named_and_the_rest_still_count(club):
    for path in (club.folder / "games").glob("*.sqlite3"):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("UPDATE games SET header = 'garbled' WHERE id = 1")
    found = season(club)
    assert (found["nights"], found["left_out"]) == (1, [{"game": 1, "date": "", "why": "damaged"}])


def test_an_empty_box_has_an_empty_season(home):
    assert season(home)["players"] == {}
    assert "No finished games" in home.run("season")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--merge", "Ann", "Bea"), "two people"),
        (("--merge", "Anne", "Ann"), "nobody called 'Anne'"),
        (("--unmerge", "Joe"), "not merged"),
        (("--date", 1, "2026-02-30"), "not a date"),
        (("--date", "2026-02-03", 1), "not a game"),
        (("--practice", 0), "no game 0"),
        (("--from", "2026-05-01", "--to", "2026-04-01"), "swap them"),
    ],
)
def test_a_mistaken_correction_changes_nothing(club, options, cause):
    before = season(club)
    assert cause in club.refusal("season", *options)
    assert season(club) == before


def test_a_merge_reaches_the_records_and_the_nights_own_results(home):
    rounds = "next\n".join(["table 1: winner 1 buncos 1\ntable 2: winner 1\n"] * 2)
    header = f"mode: party\nsets: 1\ntargets: 1 2\nplayers: Anne, {', '.join(TWELVE[1:8])}\n"
    home.store(header + rounds.replace("next", "replace Anne, Ann\nnext"))
    home.store(header + rounds.replace(" buncos 1", ""))
    assert season(home)["records"]["buncos"]["count"] == 1
    records = season(home, "--merge", "Anne", "Ann")["records"]
    assert (records["buncos"]["count"], records["buncos"]["holders"][0]["name"]) == (2, "Ann")
    for kind in ("wins", "streak"):
        assert [each["game"] for each in records[kind]["holders"] if each["name"] == "Ann"] == [1, 2]
    home.store("mode: solo\nplayers: Anne, Bea\nbunco\nend")
    assert "Anne" not in home.pages("results", 2)[0] and "won by Ann\n" in home.run("history")


def test_no_night_is_hidden_for_its_date(home):
    for date in ("1970-01-01", "2025-11-20", "1970-01-01", "2026-01-15", "2025-12-11", "3/4/2026"):
        home.store(f"date: {date}\n{NIGHT}")
    put_note(home.folder / "games", 5, "date_guessed", True)

    def places(*options):
        found = season(home, *options)
        return [[each["game"] for each in found[kind]] for kind in ("games", "left_out", "outside")]

    assert places("--starts", "2026-01-01") == [[3, 4, 5, 6], [1], [2]]
    assert "check the date: games 3, 5, 6" in home.run("season")
    assert places("--from", "2026-01-01") == [[4], [1, 3, 5, 6], [2]]
    assert places("--date", 5, "2025-12-11") == [[3, 4, 6], [1], [2, 5]]
    assert places("--starts", "all") == [[1, 2, 3, 4, 5, 6], [], []]


def test_the_printed_season_has_every_player_and_every_night(home):
    assert "no season to print" in home.refusal("season", "-o", home.folder / "out.pdf")
    names = guests(60)
    for day in range(1, 17):
        home.store(night(f"2026-03-{day:02}", day, names=names, guests=24, rounds=1) + "end")
    words = " ".join(home.pages("season"))
    assert all(name in words for name in season(home)["players"])
    assert all(f"March {day}, 2026" in words for day in range(1, 17)) and "latest 13 nights" in words
