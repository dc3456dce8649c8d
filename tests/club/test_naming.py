"""Renames, merges, their undoing, and newcomers who take freed names."""

import random

import pytest

from bunco.club.register import Kind
from bunco.host.naming import (
    AddPerson,
    CheckSpelling,
    Merge,
    RemovePerson,
    RenamePerson,
    RenamePlayer,
    Separate,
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
            self.do(RenamePerson(name, to))
            self.games[to] = self.games.pop(name)

    def merge(self):
        name, to = self.luck.sample(sorted(self.games), 2)
        if not (self.games[name] and self.games[to] and len(self.games) > 6):
            return
        if self.games[name] & self.games[to]:
            with pytest.raises(Refused, match="at the same time"):
                self.do(Merge(name, to))
            return
        self.do(Merge(name, to))
        if self.luck.random() < 0.4:
            self.do(Separate(name))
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
        club.do(RenamePerson(name, to))
        assert hers(club) == {to: 2}


def test_a_rename_on_every_night_holds_though_an_undo_passes_through_its_entry():
    club = nights_with("Ann", "Ann")
    club.do(RenamePerson("Ann", "Zoe"))
    club.host.take_back(None)
    assert hers(club) == {"Zoe": 2}


@pytest.mark.parametrize(
    ("answer", "wanted"), [("Every night", {"Zoe": 2}), ("Only tonight", {"Ann": 1, "Zoe": 1})]
)
def test_a_player_who_has_been_before_is_renamed_on_every_night_or_only_tonight(answer, wanted):
    club = nights_with("Ann", "Ann")
    club.do(RenamePlayer("Ann", "Zoe"), answer)
    assert hers(club) == wanted


def test_a_newcomers_mistyped_name_leaves_nobody_behind():
    club = nights_with("Amn")
    club.do(RenamePlayer("Amn", "Ann"))
    assert hers(club.play(["Ann", *REST])) == {"Ann": 2}


@pytest.mark.parametrize(
    "take_back", [lambda club: club.host.take_back(None), lambda club: club.do(Separate("Anne"))]
)
def test_a_merge_that_is_undone_or_separated_leaves_two_people(take_back):
    club = nights_with("Ann", "Anne")
    club.do(RenamePerson("Anne", "Ann"), "Merge them")
    assert hers(club) == {"Ann": 2}
    take_back(club)
    assert hers(club) == {"Ann": 1, "Anne": 1}
    assert "Anne" in club.host.history.game.round.everyone.values()


def test_a_merge_keeps_the_higher_kind_holds_for_later_nights_and_follows_a_rename():
    club = nights_with("Ann", "Anne")
    club.do(Merge("Ann", "Anne"))
    club.play(["Ann", *REST]).do(RenamePerson("Anne", "Anne Baker"))
    assert (hers(club), club.of("sub")) == ({"Anne Baker": 3}, [])
    assert club.season.merged == {"ann": "Anne Baker"}


def test_taking_a_merged_name_turns_the_merge_round():
    club = nights_with("Ann", "Anne")
    club.do(Merge("Anne", "Ann"))
    club.do(RenamePerson("Ann", "Anne"))
    assert (hers(club), club.season.merged) == ({"Anne": 2}, {"ann": "Anne"})


def test_a_name_that_only_a_merge_brought_goes_with_it():
    club = nights_with("Ann")
    club.do(Merge("Ann", "Anne"))
    assert hers(club) == {"Anne": 1}
    club.do(Separate("Ann"))
    assert hers(club) == {"Ann": 1}


@pytest.mark.parametrize(("action", "answer"), [(RenamePerson, "Merge them"), (RenamePlayer, "Yes, it is")])
def test_taking_a_removed_persons_name_asks(action, answer):
    club = nights_with("Ann", "Sue")
    club.do(RemovePerson("Ann"))
    assert club.do(action("Sue", "Ann"), answer)[0].startswith("Ann was taken off the list.")
    assert hers(club) == {"Ann": 2}


def test_either_apostrophe_is_the_same_person_unless_both_play_at_once():
    assert hers(club := nights_with("O'Brien", "O’Brien")) == {"O'Brien": 2}
    assert hers(club.play(["O’Brien", "O'Brien", *REST])) == {"O'Brien": 3, "O’Brien": 1}
    assert not club.host.people.lookalikes()


@pytest.mark.parametrize(
    ("answer", "wanted"), [("Same person", {"Renée": 2}), ("Someone else", {"Renée": 1, "Renee": 1})]
)
@pytest.mark.parametrize("way", ["afterwards", "spelt", "added", "named", "renamed"])
def test_a_missing_accent_is_asked_about_once(way, answer, wanted):
    club = nights_with(
        "Renée", *{"afterwards": ["Renee"], "named": ["No. 1"], "renamed": ["Rene"]}.get(way, [])
    )
    assert club.season.lookalikes == ([("Renee", "Renée")] if way == "afterwards" else [])
    actions = {
        "added": AddPerson("Renee", Kind.SUB),
        "named": RenamePlayer("No. 1", "Renee"),
        "renamed": RenamePerson("Rene", "Renee"),
    }
    assert club.do(actions.get(way, CheckSpelling("Renee")), answer) == ["Is Renee the same person as Renée?"]
    if way in ("spelt", "added"):
        club.play(["Renee", *REST])
    assert (hers(club), club.host.people.lookalikes()) == (wanted, [])
