from collections import Counter
from itertools import product

import pytest

from bunco.rules.entries import Roll
from bunco.rules.errors import Illegal
from bunco.rules.house import HouseRules
from bunco.rules.luck import throw
from bunco.rules.scoring import Call, call_of, points_of
from bunco.rules.table import Terms, entered, opened
from tests.rules.room import Room, teams


def test_the_216_rolls_score_as_the_rules_say():
    rules = HouseRules()
    for target in range(1, 7):
        points = Counter(
            points_of(call_of(dice, target, rules), rules) for dice in product(range(1, 7), repeat=3)
        )
        assert points == {0: 120, 1: 75, 2: 15, 5: 5, 21: 1}


def test_the_engine_gives_the_exact_figures():
    """Follows every path's probability, so even a small slip shows."""
    terms = Terms(HouseRules(), 1, rings=True)
    odds = Counter(call_of(dice, 1, terms.rules) for dice in product(range(1, 7), repeat=3))
    start = opened(seats=2, sides=2, opener=1)
    steps, chances, rolls, opener_wins, buncos = {}, {start: 1.0}, 0.0, 0.0, 0.0
    while (alive := sum(chances.values())) > 1e-9:
        rolls += alive
        following = Counter()
        for table, chance in chances.items():
            for call, ways in odds.items():
                if (table, call) not in steps:
                    after = entered(table, Roll(call), terms, number=1, bell=None)
                    steps[table, call] = start._replace(
                        scores=after.scores, turn=after.turn, winner=after.winner
                    )
                after = steps[table, call]
                if after.winner is None:
                    following[after] += chance * ways / 216
                opener_wins += chance * ways / 216 * (after.winner == 1)
                buncos += chance * ways / 216 * (call is Call.BUNCO)
        chances = following
    assert (round(rolls, 3), round(opener_wins, 5), round(buncos, 5)) == (49.860, 0.51767, 0.23083)


@pytest.mark.parametrize(
    "place", [lambda n: (7, 1, 1, 1, n), lambda n: (n, 1, 1, 1, 0)], ids=["game", "seeds"]
)
def test_all_216_throws_are_equally_likely(place):
    counts = Counter(throw(*place(n)) for n in range(216 * 200))
    assert len(counts) == 216
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 285  # chi-squared at 0.1%


def test_a_bunco_is_the_rollers_and_not_her_partners():
    players = teams()("miss", "bunco")["players"]
    assert [name for name, player in players.items() if player["buncos"]] == ["Bea"]


def test_points_past_21_are_kept_and_no_roll_follows():
    game = teams()("two bunco")
    assert game.table()["scores"] == [23, 0]
    with pytest.raises(Illegal, match="already won"):
        game("miss")


def test_rounds_five_and_six_are_played_when_the_game_is_decided():
    game = teams(opener="first-seat")(*["bunco", "next"] * 4)
    assert (game["phase"], game["round"], game["winners"]) == ("playing", 5, [])


def test_three_all_is_decided_on_points_not_buncos():
    game = teams(opener="first-seat")(*["bunco", "next"] * 3)
    game("score 0 21", "next", "score 0 21", "next", "score 0 22")
    assert (game.player("Ann")["buncos"], game["winners"]) == (3, ["Bea", "Di"])
    with pytest.raises(Illegal, match="over"):
        game("next")


def test_level_on_wins_and_points_is_shared():
    assert teams(targets="1 2")("bunco", "next", "bunco")["winners"] == ["Ann", "Bea", "Cy", "Di"]


def test_set_two_round_three_is_for_threes_and_opened_by_seat_three():
    game = teams(sets=2)(*["bunco", "next"] * 5, "bunco")
    assert game["phase"] == "break"
    game("next", "bunco", "next", "bunco", "next")
    assert (game["set"], game["round"], game["target"], game.table()["turn"]) == (2, 3, 3, 3)


def test_every_other_solo_player_loses_the_round():
    game = Room("solo", 8)("miss " * 7 + "bunco")
    assert [(each["wins"], each["losses"]) for each in game["players"].values()] == [(0, 1)] * 7 + [(1, 0)]


@pytest.mark.parametrize(
    ("rules", "lines", "scores", "turn"),
    [
        ({}, ["222"], [5, 0], 1),
        ({}, ["miss miss miss miss"], [0, 0], 1),
        ({"goal": 30}, ["bunco"], [21, 0], 1),
        ({"goal": 2}, ["two"], [2, 0], None),
        ({"bunco_points": 25}, ["bunco"], [25, 0], None),
        ({"mini_points": 0}, ["mini"], [0, 0], 1),
        ({"after_mini": "pass"}, ["mini"], [5, 0], 2),
        ({"wipeout": "on"}, ["111", "next", "two 111"], [0, 0], 3),
        ({"wipeout": "off"}, ["111", "next", "two 111"], [0, 7], 2),
        ({"targets": "4 2"}, ["441"], [2, 0], 1),
        ({"opener": "winner"}, ["miss miss miss bunco", "next"], [0, 0], 4),
        ({"opener": "winner", "after_mini": "pass", "goal": 5}, ["miss miss mini", "next"], [0, 0], 3),
        ({}, ["one", "score 7 9"], [7, 9], 1),
        ({}, ["score 3 21"], [3, 21], None),
    ],
)
def test_house_rules_and_corrections(rules, lines, scores, turn):
    table = teams(**rules)(*lines).table()
    assert (table["scores"], table["turn"]) == (scores, turn)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("score 21 22", "only one side"),
        ("score 1 2 3", "give 2 scores"),
        ("turn 5", "no seat 5"),
        ("next", "not over"),
        ("undo", "nothing to undo"),
        ("bell", "for a party"),
        ("late 114", "for a party"),
        ("winner 1", "for a party"),
    ],
)
def test_a_refused_entry_says_why_and_changes_nothing(line, why):
    game = teams()
    with pytest.raises(Illegal, match=why):
        game(line)
    assert game.game.entries == []


def test_ending_early_counts_points_but_gives_no_win():
    game = teams()("miss two", "end")
    assert (game["winners"], game.player("Bea")["wins"], game.table()["turn"]) == (["Bea", "Di"], 0, None)
    with pytest.raises(Illegal, match="ended early"):
        game("miss")
    assert game("undo", "one").table()["scores"] == [0, 3]
