"""Renames, merges and newcomers who take freed names, against a tally of who each person really is."""

import random
from collections import Counter

import pytest

from bunco.club.merges import merges
from bunco.club.season import add_up
from bunco.club.season_dates import Span
from bunco.club.summary import summary_of
from bunco.host.host import Host
from bunco.host.renaming import rename_everywhere
from bunco.rules.entries import Arrive, End, Result, When
from bunco.rules.house import house_rules
from bunco.rules.setup import Mode, Setup, first_seating

NAMES = [f"Ann {letter}" for letter in "ABCDEFGHIJKLMNOP"]


class Group:
    def __init__(self, luck):
        self.luck, self.keeper = luck, Host(None, 0)
        self.nights = {name: set() for name in NAMES[:7]}  # under her present name
        self.histories = []

    def free_name(self):
        merged = merges(self.keeper.box_notes)
        free = [name for name in NAMES if name not in self.nights and name.lower() not in merged]
        return self.luck.choice(free) if free else None

    def start(self):
        self.finish()
        here = self.luck.sample(sorted(self.nights), 6)
        self.keeper.start(Setup(Mode.PARTY, first_seating(here, 1), house_rules({}, party=True)), key="key")
        self.histories.append(self.keeper.history)
        for name in here:
            self.nights[name].add(self.keeper.history.id)

    def finish(self):
        if self.keeper.unfinished:
            for table in range(len(self.keeper.history.game.round.tables)):
                self.keeper.enter(Result(table + 1, winner=1))
            self.keeper.enter(End())

    def arrive(self):
        if name := self.free_name():
            self.keeper.enter(Arrive(name, When.NOW))
            self.nights[name] = {self.keeper.history.id}

    def rename(self):
        if to := self.free_name():
            name = self.luck.choice([name for name in self.nights if self.nights[name]])
            rename_everywhere(self.keeper, name, to)
            self.nights[to] = self.nights.pop(name)

    def merge(self):
        name, to = self.luck.sample(sorted(self.nights), 2)
        hers, others = self.nights[name], self.nights[to]
        if hers and others and not hers & others and len(self.nights) > 6:
            rename_everywhere(self.keeper, name, to)
            others |= self.nights.pop(name)


@pytest.mark.parametrize("seed", range(40))
def test_every_night_stays_with_the_person_who_played_it(seed):
    group = Group(luck := random.Random(seed))
    group.start()
    for _ in range(20):
        luck.choice([group.start, group.arrive, group.rename, group.rename, group.merge])()
    group.finish()
    wanted = +Counter({name: len(nights) for name, nights in group.nights.items()})
    season = add_up(map(summary_of, group.histories), group.keeper.box_notes, Span())
    assert {each.name: each.nights for each in season.players} == dict(wanted)
    assert {person.name for person in group.keeper.people.everyone()} == set(wanted)


def test_a_rename_on_every_night_holds_though_an_undo_passes_through_its_entry():
    group = Group(random.Random(1))
    for _ in range(2):
        group.start()
    name = next(name for name, nights in group.nights.items() if len(nights) == 2)
    rename_everywhere(group.keeper, name, "Zoe")
    group.keeper.take_back(None)
    group.finish()
    season = add_up(map(summary_of, group.histories), group.keeper.box_notes, Span())
    assert {each.name: each.nights for each in season.players if each.name in (name, "Zoe")} == {"Zoe": 2}
