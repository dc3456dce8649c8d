"""The list of people, with games given as turnouts."""

import pytest

from bunco.club.merges import merges, usual_names
from bunco.club.people import Kind, People
from bunco.club.turnout import Turnout
from bunco.rules.errors import Refused

GROUP = ["Ann", "Bea", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"]
STRANGERS = [f"Guest {n}" for n in range(1, 61)]


class Box:
    def __init__(self):
        self.notes, self.latest = {}, None
        self.people = People(self.notes, self.notes.__setitem__, lambda: self.latest)

    def play(self, names, *, party=True, played=True):
        if self.latest:
            self.people.learn([self.latest], self.latest.game)
        self.latest = Turnout(self.latest.game + 1 if self.latest else 1, tuple(names), party, played)
        return self

    def of(self, kind):
        return [person.name for person in self.people.everyone() if person.kind == kind]


@pytest.fixture(params=["latest", "stored"])
def box(request):
    """After the group's first night, whether or not another game has followed it."""
    box = Box().play(GROUP)
    return box.play([], party=False) if request.param == "stored" else box


def test_a_regular_who_misses_months_stays_one_and_her_stand_in_is_a_sub(box):
    for _ in range(4):
        box.play([*GROUP[1:], "Sue"])
    assert (box.of("regular"), box.of("sub")) == (GROUP, ["Sue"])


@pytest.mark.parametrize(
    ("names", "played"),
    [(GROUP + STRANGERS, True), (STRANGERS[:8], True), (GROUP[:6] + STRANGERS[:2], False)],
)
def test_a_big_event_or_a_trial_run_adds_only_one_off_guests(box, names, played):
    for _ in range(2):
        box.play(names, played=played)
        assert (box.of("regular"), box.of("sub")) == (GROUP, [])
        assert set(box.of("guest")) == set(names) - set(GROUP)


def test_a_trial_or_an_event_before_the_first_night_does_not_found_the_group():
    assert Box().play(STRANGERS[:8], played=False).play(STRANGERS).play(GROUP).of("regular") == GROUP


def test_marking_a_first_party_as_practice_leaves_the_group_to_the_next():
    box = Box().play(STRANGERS[:8]).play(GROUP)
    box.people.discount(1)
    assert box.of("regular") == GROUP


def test_practice_takes_nobody_down_who_has_come_again(box):
    box.play(GROUP[1:]).play([], party=False).people.discount(1)
    assert box.of("regular") == GROUP[1:]


def test_the_hosts_word_outlasts_any_game(box):
    box.people.set_kind("ann", Kind.GUEST)
    box.people.add("Zoe", Kind.REGULAR)
    assert box.of("regular") == [*GROUP[1:], "Zoe"]
    assert box.play(GROUP).play(GROUP).of("guest") == ["Ann"]


def test_someone_removed_stays_off_the_list_until_she_plays_again(box):
    box.people.remove("Ann")
    assert box.people.find("Ann") is None
    assert box.play(GROUP[1:]).people.find("Ann") is None
    assert box.play(GROUP).of("sub") == ["Ann"]


def test_a_rename_can_be_made_again_and_taken_back(box):
    for name, to in [("Ann", "Anne"), ("Anne", "ANNE"), ("ANNE", "Anne Baker"), ("Anne Baker", "Ann")]:
        box.people.rename(name, to)
        assert box.of("regular") == [to, *GROUP[1:]]
        assert usual_names(box.notes, 1, ["Ann", "Bea"]) == {"Ann": to, "Bea": "Bea"}


def test_a_rename_leaves_the_old_name_free_for_a_newcomer(box):
    box.people.rename("Ann", "Anne Baker")
    box.play([*GROUP[1:], "Ann"]).people.rename("Ann", "Ann Cole")
    box.people.add("Ann", Kind.GUEST)
    box.play([], party=False)
    assert [box.of(kind) for kind in Kind] == [["Anne Baker", *GROUP[1:]], ["Ann Cole"], ["Ann"]]


def test_a_name_that_was_merged_into_hers_follows_her_rename(box):
    box.play([*GROUP[1:], "Anne"]).people.rename("Anne", "Ann")
    box.people.rename("Ann", "Ann Baker")
    assert [person.name for person in box.people.everyone()] == ["Ann Baker", *GROUP[1:]]
    assert box.people.other_names() == {"ann baker": ["Anne"]}


def test_a_merge_keeps_the_higher_kind_and_can_be_separated(box):
    box.play([*GROUP[1:], "Anne"]).people.rename("Ann", "anne")
    assert (box.of("regular"), box.of("sub")) == (["anne", *GROUP[1:]], [])
    assert box.people.other_names() == {"anne": ["Ann"]}
    box.people.separate("Ann")
    assert box.people.find("Ann").kind is Kind.REGULAR
    assert "ann" not in merges(box.notes)


def test_someone_removed_after_a_rename_does_not_come_back_under_her_old_name(box):
    box.people.rename("Ann", "Anne")
    box.people.remove("Anne")
    assert box.of("regular") + box.of("guest") == GROUP[1:]


def test_a_merge_made_by_the_release_shows_in_the_list(box):
    box.play([*GROUP[1:], "Anne"]).notes["merged anne"] = "Ann"
    assert [person.name for person in box.people.everyone()] == GROUP


def test_years_of_nights_make_regulars_of_those_who_come_now():
    box, now = Box(), [*GROUP[1:], "Zoe"]
    nights = [GROUP] * 5 + [now] * 4 + [[*now[1:], "Sue"], GROUP + STRANGERS]
    box.people.learn([Turnout(n, tuple(names), True, True) for n, names in enumerate(nights, 1)], len(nights))
    assert (box.of("regular"), box.of("sub")) == (now, ["Ann", "Sue"])


@pytest.mark.parametrize("name", ["", "ANN", "Beatrice", "Bee", "No. 7", "Player 2", "ghost", "n" * 41])
def test_a_name_that_is_taken_or_is_nobodys_cannot_be_added(box, name):
    box.people.rename("Bea", "Beatrice")
    box.notes["merged bee"] = "Beatrice"
    before = dict(box.notes)
    with pytest.raises(Refused):
        box.people.add(name, Kind.SUB)
    assert box.notes == before


def test_a_garbled_note_is_passed_over(box):
    box.notes |= {"person x": 7, "person y": {"name": "Y", "kind": "queen"}, "merged ann": 3, "renames": [5]}
    assert box.of("regular") == GROUP
