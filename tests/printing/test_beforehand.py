"""What must hold however many of a ticket list come: the cards' moves, and friends' seats."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunco.club.friends import seating_with_friends
from bunco.printing.moves import moves, moves_in_any_room
from bunco.rules.house import house_rules
from bunco.rules.setup import first_seating


def obeyed(card, who, table, tables):
    """Where a guest who reads the card goes, and how she sits."""
    (winners, losers), plenty, unless = card
    move = winners if who == "winners" else losers
    where, how = move.where(table, plenty), " ".join(move.how)
    for line in unless:
        when, whom, other, more = re.fullmatch(r"If (.*?), (\w+) (.*?)\. ?(.*)", line).groups()
        sizes = [int(size) for size in re.findall(r"\d+", when)] or [table]
        if whom == who and tables in (range(sizes[0], sizes[1] + 1) if " to " in when else sizes):
            where, how = other, more or how
    named = {"here": table, "Head": 1, "Bottom": tables}
    return next((named[word] for word in where.split() if word in named), 0) or int(where.split()[-1]), how


@pytest.mark.parametrize("rotation", ["drop", "ladder", "losers-move"])
@pytest.mark.parametrize("more", [{}, {"pod": "2"}, {"pod": "6", "head_partners": "keep"}])
def test_a_card_printed_beforehand_is_right_for_any_number_of_tables(rotation, more):
    rules = house_rules({"rotation": rotation, **more}, party=True)
    cards = [moves_in_any_room(rules, table) for table in range(1, 16)]
    for tables in range(2, 16):
        for table, right in enumerate(moves(rules, tables), 1):
            for who, move in zip(("winners", "losers"), right, strict=True):
                assert obeyed(cards[table - 1], who, table, tables) == (move.to, " ".join(move.how))


@settings(max_examples=60)
@given(st.lists(st.integers(1, 9), min_size=5, max_size=12), st.integers(0, 2**63 - 1))
def test_friends_share_a_table_or_are_named_and_ghosts_stay_spread(sizes, seed):
    groups = [[f"{group}.{n}" for n in range(size)] for group, size in enumerate(sizes)]
    names = [name for group in groups for name in group]
    seats, split = seating_with_friends(groups, seed)
    assert Counter(filter(None, seats)) == Counter(names)
    assert list(map(bool, seats)) == list(map(bool, first_seating(names, seed)))
    apart = [each[0] for each in groups if len(each) <= 4 and len({seats.index(n) // 4 for n in each}) > 1]
    assert sorted(split) == sorted(apart)


def test_nobody_is_split_where_there_is_room_and_anyone_may_start_at_head():
    groups = [[f"{group}.{n}" for n in range(size)] for group, size in enumerate([8, 4, 3, 2, 2, 2, 1, 1, 1])]
    seatings = [seating_with_friends(groups, seed) for seed in range(100)]
    assert not any(split for _, split in seatings)
    assert {name[0] for seats, _ in seatings for name in seats[:4]} == set("012345678")


def test_a_seated_partys_a_to_z_list_gives_each_guests_place(home):
    home.seat(["Zoë", "Émile", "Ann", "Ann's guest 1", "Ann Baker", "Di"])
    [page] = home.pages("sheets", "--only", "door")
    assert (
        "Ann Head, seat 3 Ann's guest 1 Head, seat 4 Ann Baker Bottom, seat 1 Di Bottom, seat 2 Émile" in page
    )
    assert "no list at the door" in home.refusal("sheets", "--check-in", "-o", home.folder / "out.pdf")
