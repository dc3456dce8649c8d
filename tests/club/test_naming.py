"""Renames, merges, their undoing, and newcomers who take freed names."""

import random

import pytest

from bunco.club.register import Kind
from bunco.host.naming import (
    add_person,
    check_spelling,
    merge_people,
    remove_person,
    rename_person,
    rename_player,
    separate_person,
)
from bunco.rules.errors import Refused
from tests.club.nights import Club

REST = ["Bea", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"]
NAMES = [f"Ann {letter}" for letter in "ABCDEFGHIJKLMNOP"]


def nights_with(*names):
    club = Club()
    for name in names:
        club.play([name, *REST])
    return club


def hers(club):
    """The list and the season must agree."""
    nights = {name: count for name, count in club.nights.items() if name not in REST}
    assert set(nights) == set(club.of()) - set(REST)
    return nights


class Tally(Club):
    """It knows who each person really is."""

    def __init__(self, luck):
        super().__init__()
        self.luck, self.games, self.merged = luck, {name: set() for name in NAMES[:7]}, {}

    def free_name(self):
        return self.luck.choice([name for name in NAMES if name not in {*self.games, *self.merged}] or [None])

    def start(self):
        if self.host.unfinished:
            self.finish()
        self.seat(here := self.luck.sample(sorted(self.games), 6))
        for name in here:
            self.games[name].add(self.host.history.id)

    def arrive(self):
        if name := self.free_name():
            self.enter(f"now arrive {name}")
            self.games[name] = {self.host.history.id}

    def rename(self):
        if to := self.free_name():
            name = self.luck.choice([name for name in self.games if self.games[name]])
            self.do(rename_person(name, to))
            self.games[to] = self.games.pop(name)

    def merge(self):
        name, to = self.luck.sample(sorted(self.games), 2)
        if not (self.games[name] and self.games[to] and len(self.games) > 6):
            return
        if self.games[name] & self.games[to]:
            with pytest.raises(Refused, match="at the same time"):
                self.do(merge_people(name, to))
            return
        self.do(merge_people(name, to))
        if self.luck.random() < 0.4:
            self.do(separate_person(name))
        else:
            self.merged[name] = to
            self.games[to] |= self.games.pop(name)


@pytest.mark.parametrize("seed", range(30))
def test_every_night_stays_with_the_person_who_played_it(seed):
    club = Tally(luck := random.Random(seed))
    club.start()
    for _ in range(20):
        luck.choice([club.start, club.arrive, club.rename, club.merge, club.merge])()
    wanted = {name: len(games) for name, games in club.games.items() if games}
    assert (club.finish().nights, set(club.of())) == (wanted, set(wanted))


def test_a_rename_can_be_made_again_and_taken_back():
    club = nights_with("Ann", "Ann")
    for name, to in [("Ann", "Anne"), ("Anne", "ANNE"), ("ANNE", "Anne Baker"), ("Anne Baker", "Ann")]:
        club.do(rename_person(name, to))
        assert hers(club) == {to: 2}


def test_a_rename_on_every_night_holds_though_an_undo_passes_through_its_entry():
    club = nights_with("Ann", "Ann")
    club.do(rename_person("Ann", "Zoe"))
    club.host.take_back(None)
    assert hers(club) == {"Zoe": 2}


@pytest.mark.parametrize(
    ("answer", "wanted"), [("Every night", {"Zoe": 2}), ("Only tonight", {"Ann": 1, "Zoe": 1})]
)
def test_a_player_who_has_been_before_is_renamed_on_every_night_or_only_tonight(answer, wanted):
    club = nights_with("Ann", "Ann")
    club.do(rename_player("Ann", "Zoe"), answer)
    assert hers(club) == wanted


def test_a_newcomers_mistyped_name_leaves_nobody_behind():
    club = nights_with("Amn")
    club.do(rename_player("Amn", "Ann"))
    assert hers(club.play(["Ann", *REST])) == {"Ann": 2}


@pytest.mark.parametrize(
    "take_back", [lambda club: club.host.take_back(None), lambda club: club.do(separate_person("Anne"))]
)
def test_a_merge_that_is_undone_or_separated_leaves_two_people(take_back):
    club = nights_with("Ann", "Anne")
    club.do(rename_person("Anne", "Ann"), "Merge them")
    assert hers(club) == {"Ann": 2}
    take_back(club)
    assert hers(club) == {"Ann": 1, "Anne": 1}
    assert "Anne" in club.host.history.game.round.everyone.values()


def test_undo_goes_back_through_each_merge_and_separation():
    club = nights_with("Ann", "Anne")
    for each in (merge_people("Anne", "Ann"), separate_person("Anne"), merge_people("Anne", "Ann")):
        club.do(each)
    for wanted in ({"Ann": 1, "Anne": 1}, {"Ann": 2}, {"Ann": 1, "Anne": 1}):
        club.host.take_back(None)
        assert hers(club) == wanted


def test_a_player_is_whoever_she_is_renamed_to_after_a_merge_was_undone():
    club = nights_with("Ann", "Anne", "Anne")
    club.do(merge_people("Anne", "Ann"))
    club.host.take_back(None)
    club.do(rename_player("Anne", "Ann"))
    assert hers(club) == {"Ann": 2, "Anne": 1}


def test_a_merge_keeps_the_higher_kind_holds_for_later_nights_and_follows_a_rename():
    club = nights_with("Ann", "Anne")
    club.do(merge_people("Ann", "Anne"))
    club.play(["Ann", *REST]).do(rename_person("Anne", "Anne Baker"))
    assert (hers(club), club.of("sub")) == ({"Anne Baker": 3}, [])
    assert club.season.merged == {"ann": "Anne Baker"}


def test_taking_a_merged_name_turns_the_merge_round():
    club = nights_with("Ann", "Anne")
    club.do(merge_people("Anne", "Ann"))
    club.do(rename_person("Ann", "Anne"))
    assert (hers(club), club.season.merged) == ({"Anne": 2}, {"ann": "Anne"})
    club.host.take_back(None)
    assert hers(club) == {"Anne": 2}


def test_a_name_that_only_a_merge_brought_goes_with_it():
    club = nights_with("Ann")
    club.do(merge_people("Ann", "Anne"))
    assert hers(club) == {"Anne": 1}
    club.do(separate_person("Ann"))
    assert hers(club) == {"Ann": 1}


@pytest.mark.parametrize(("action", "answer"), [(rename_person, "Merge them"), (rename_player, "Yes, it is")])
def test_taking_a_removed_persons_name_asks(action, answer):
    club = nights_with("Ann", "Sue")
    club.do(remove_person("Ann"), "Remove")
    assert club.do(action("Sue", "Ann"), answer)[0].startswith("Ann was taken off the list.")
    assert hers(club) == {"Ann": 2}


def test_either_apostrophe_is_the_same_person_unless_both_play_at_once():
    assert hers(club := nights_with("O'Brien", "O’Brien")) == {"O'Brien": 2}
    assert hers(club.play(["O’Brien", "O'Brien", *REST])) == {"O'Brien": 3, "O’Brien": 1}
    assert not club.host.people.lookalikes()


@pytest.mark.parametrize(
    ("answer", "wanted"),
    [
        ("Same person", {"Renée": 2}),
        *((answer, {"Renée": 1, "Renee": 1}) for answer in ("Someone else", "Not sure")),
    ],
)
@pytest.mark.parametrize("way", ["afterwards", "spelt", "added", "named", "renamed"])
def test_a_missing_accent_is_asked_about_until_it_is_settled(way, answer, wanted):
    club = nights_with(
        "Renée", *{"afterwards": ["Renee"], "named": ["No. 1"], "renamed": ["Rene"]}.get(way, [])
    )
    assert club.season.lookalikes == ([("Renee", "Renée")] if way == "afterwards" else [])
    actions = {
        "added": add_person("Renee", Kind.SUB),
        "named": rename_player("No. 1", "Renee"),
        "renamed": rename_person("Rene", "Renee"),
    }
    assert club.do(actions.get(way, check_spelling("Renee")), answer) == [
        "Is Renee the same person as Renée?"
    ]
    if way in ("spelt", "added"):
        club.play(["Renee", *REST])
    assert (hers(club), bool(club.host.people.lookalikes())) == (wanted, answer == "Not sure")
