"""Who is on the list of people, and what kind each is."""

import pytest

from bunco.club.register import Kind
from bunco.host.naming import add_person, merge_people, remove_person, set_kind
from bunco.rules.errors import Refused
from tests.club.nights import Club

GROUP = ["Ann", "Bea", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"]
STRANGERS = [f"Guest {n}" for n in range(1, 61)]
NUMBERED = [f"No. {n}" for n in range(1, 9)]


@pytest.fixture(params=["latest", "stored"])
def club(request):
    """After the group's first night, whether or not another game has followed it."""
    club = Club().play(GROUP)
    return club.seat(NUMBERED) if request.param == "stored" else club


def test_a_regular_who_misses_months_stays_one_and_her_stand_in_is_a_sub(club):
    for _ in range(4):
        club.play([*GROUP[1:], "Sue"])
    assert (club.of("regular"), club.of("sub")) == (GROUP, ["Sue"])


@pytest.mark.parametrize(
    ("names", "played"),
    [(GROUP + STRANGERS, True), (STRANGERS[:8], True), (GROUP[:6] + STRANGERS[:2], False)],
)
def test_a_big_event_or_a_trial_run_adds_only_one_off_guests(club, names, played):
    for _ in range(2):
        (club.play if played else club.seat)(names)
        assert (club.of("regular"), club.of("sub")) == (GROUP, [])
        assert set(club.of("guest")) == set(names) - set(GROUP)


def test_a_trial_or_an_event_before_the_first_night_does_not_found_the_group():
    assert Club().seat(STRANGERS[:8]).play(STRANGERS).play(GROUP).of("regular") == GROUP


def test_marking_a_first_party_as_practice_leaves_the_group_to_the_next():
    club = Club().play(STRANGERS[:8]).play(GROUP)
    club.host.people.discount(1)
    assert club.of("regular") == GROUP


def test_practice_takes_nobody_down_who_has_come_again(club):
    club.play(GROUP[1:]).seat(NUMBERED).host.people.discount(1)
    assert club.of("regular") == GROUP[1:]


def test_the_hosts_word_outlasts_any_game(club):
    club.do(set_kind("ann", Kind.GUEST))
    club.do(add_person("Zoe", Kind.REGULAR))
    assert club.of("regular") == [*GROUP[1:], "Zoe"]
    assert club.play(GROUP).play(GROUP).of("guest") == ["Ann"]


def test_someone_removed_stays_off_the_list_until_she_plays_again(club):
    club.do(remove_person("Ann"), "Remove")
    assert "Ann" not in club.of() + club.play(GROUP[1:]).of()
    assert (club.play(GROUP).of("sub"), club.nights["Ann"]) == (["Ann"], 2)


@pytest.mark.parametrize("name", ["", "\u200b", "ANN", "Bee", "Bea", "No. 7", "Player 2", "ghost", "n" * 41])
def test_a_name_that_is_taken_or_is_nobodys_cannot_be_added(club, name):
    club.do(merge_people("Bea", "Bee"))
    before = dict(club.host.box_notes)
    with pytest.raises(Refused):
        club.do(add_person(name, Kind.SUB))
    assert club.host.box_notes == before


def test_a_garbled_note_is_passed_over(club):
    club.host.box_notes |= {"member x": 7, "member 90": {"name": "Y", "kind": "queen"}}
    assert club.of() == GROUP


@pytest.mark.parametrize("rules", [{}, {"results": "cards"}])
def test_a_guest_who_leaves_before_the_first_bell_has_no_night(rules):
    club = Club().seat(GROUP, **rules).enter("replace Ann, ghost")
    club.enter("bell", "end", "card Bea, 1, 0, 0") if rules else club.finish()
    assert club.nights == dict.fromkeys(GROUP[1:], 1)
