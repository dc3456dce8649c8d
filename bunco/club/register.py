"""Everyone whom the box has known, each under an id that games refer to. A name is only her label.

Invariants
- No two people have one name, and nobody is ever deleted, so an id means the same person for good.
- A merge only points one person at another. Her games keep her own id, so it can be taken back.
- A game never moves anyone down, and never moves anyone whom the host has placed.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations
from typing import Any

from bunco.club.turnout import Turnout, turnout_of
from bunco.rules.entries import Rename
from bunco.rules.errors import Refused
from bunco.rules.game import Game
from bunco.rules.names import name_key, plain_words
from bunco.rules.setup import SMALLEST_PARTY
from bunco.scorekeeper.history import History

MEMBER = "member "  # and an id: a note of the box's, which holds that Person
LARGEST_GROUP = 40  # a first party of more is an event, and makes nobody a regular
_STRAIGHT = str.maketrans("’‘ʼʻ`´", "''''''")


class Kind(StrEnum):
    REGULAR = "regular"
    SUB = "sub"
    GUEST = "guest"

    @property
    def rank(self) -> int:
        return tuple(Kind).index(self)


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    kind: Kind = Kind.GUEST
    since: int = 0  # the latest game when she became this kind, or was removed
    chosen: bool = False  # the host said what kind she is
    proven: bool = False  # a later game bore it out
    removed: bool = False
    merged_into: int = 0
    only_merged: bool = False  # a merge brought this name in, and no game has used it yet
    unlike: tuple[str, ...] = ()  # the keys of names like hers that the host says are someone else's


def same_key(name: str) -> str:
    """Equal for two names that differ only in their capitals, or in which apostrophe a keyboard gave."""
    return name_key(name).translate(_STRAIGHT)


class Register:
    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.by_id: dict[int, Person] = {}
        self._exact: dict[str, int] = {}
        self._same: dict[str, int] = {}
        self._last_id = 0
        for person in people:
            self.put(person)

    @classmethod
    def in_notes(cls, box_notes: Mapping[str, Any]) -> "Register":
        people = []
        for key, value in box_notes.items():
            if key.startswith(MEMBER):
                with suppress(KeyError, TypeError, ValueError):  # a stray value must never stop the box
                    typed = {"name": str(value["name"]), "kind": Kind(value["kind"])}
                    people.append(Person(**{**value, **typed, "unlike": tuple(value["unlike"])}))
        return cls(sorted(people, key=lambda person: person.id))

    def put(self, person: Person) -> Person:
        if (was := self.by_id.get(person.id)) and was.name != person.name:
            self._exact.pop(name_key(was.name), None)
            self._same.pop(same_key(was.name), None)
        self.by_id[person.id], self._last_id = person, max(person.id, self._last_id)
        self._exact[name_key(person.name)] = person.id
        self._same.setdefault(same_key(person.name), person.id)
        return person

    def new(self, name: str, **fields: Any) -> Person:
        return self.put(Person(self._last_id + 1, name, **fields))

    def called(self, name: str) -> Person | None:
        """Whoever has this as her own name, though she may be merged or removed."""
        return self.by_id.get(self._exact.get(name_key(name)) or self._same.get(same_key(name), 0))

    def usual(self, person: Person) -> Person:
        """The person whom she counts as."""
        for _ in self.by_id:  # no chain is longer, unless damage has made a loop
            if person.merged_into not in self.by_id:
                break
            person = self.by_id[person.merged_into]
        return person

    def whose(self, ids: Mapping[str, int]) -> dict[str, Person]:
        """The known people among one game's players, given as Turnout.ids. With no link, her name tells."""
        own = {name: self.by_id.get(ids[name] or self._exact.get(name_key(name), 0)) for name in ids}
        found = {name: person for name, person in own.items() if person}
        taken = {person.id for person in found.values()}
        for name in ids:
            if name not in found and (person := self.called(name)) and person.id not in taken:
                found[name] = person
                taken.add(person.id)
        return found

    def usual_names(self, ids: Mapping[str, int]) -> dict[str, str]:
        """The name that each of one game's players counts under."""
        usual = {name: self.usual(person).name for name, person in self.whose(ids).items()}
        return {name: usual.get(name, name) for name in ids}

    def everyone(self) -> list[Person]:
        """Those on the list: regulars, then subs, then one-off guests, each by name."""
        listed = (each for each in self.by_id.values() if not (each.removed or each.merged_into))
        return sorted(listed, key=lambda person: (person.kind.rank, name_key(person.name)))

    def lookalikes(self) -> list[tuple[Person, Person]]:
        """Pairs who may be one person, as with and without an accent. The newer name comes first."""
        groups: dict[tuple[str, ...], list[Person]] = {}
        for person in sorted(self.everyone(), key=lambda person: -person.id):
            groups.setdefault(plain_words(person.name), []).append(person)
        pairs = (pair for group in groups.values() for pair in combinations(group, 2))
        return [
            (a, b) for a, b in pairs if name_key(a.name) not in b.unlike and name_key(b.name) not in a.unlike
        ]

    def merges(self) -> dict[str, str]:
        """From each merged name's key to the name that it was merged into."""
        merged = (person for person in self.by_id.values() if person.merged_into in self.by_id)
        return dict(sorted((name_key(each.name), self.by_id[each.merged_into].name) for each in merged))

    def take(self, turnout: Turnout, *, hopeful: bool = False) -> dict[str, list[int]]:
        """Lists a game's people, and returns its links. `hopeful` takes a first party for real at once."""
        known = self.whose(turnout.ids)
        kind = self._kind_earned(turnout, known.values(), hopeful=hopeful)
        links = {link: [person, 0] for link, (person, _) in turnout.links.items()}
        for name, attendee in turnout.attendees.items():
            person = known.get(name) or self.new(name, kind=kind, since=turnout.game)
            if person.only_merged:
                person = self.put(replace(person, only_merged=False))
            self.put(_after(self.usual(person), kind, turnout.game))
            links[turnout.link(name)] = [person.id, attendee.rounds]
        return links

    def _kind_earned(self, turnout: Turnout, known: Iterable[Person], *, hopeful: bool) -> Kind:
        if not turnout.party:
            return Kind.SUB if turnout.played else Kind.GUEST
        earlier = (each for each in self.by_id.values() if each.since < turnout.game and not each.merged_into)
        if sum(each.kind is Kind.REGULAR for each in earlier) < SMALLEST_PARTY:  # the group has yet to meet
            founding = (turnout.played or hopeful) and len(turnout.attendees) <= LARGEST_GROUP
            return Kind.REGULAR if founding else Kind.GUEST
        familiar = sum(self.usual(person).kind is not Kind.GUEST for person in known)
        return Kind.SUB if turnout.played and 2 * familiar >= len(turnout.attendees) else Kind.GUEST


def _after(person: Person, earned: Kind, game: int) -> Person:
    placed = person.chosen or person.removed
    if (person.removed and person.since < game) or (not placed and earned.rank < person.kind.rank):
        return replace(person, kind=earned, since=game, chosen=False, proven=False, removed=False)
    if not placed and earned is not Kind.GUEST and person.since != game:
        return replace(person, proven=True)
    return person


def with_usual_names(history: History, register: Register) -> Game:
    """Renames a game that was loaded only to be shown. If both of her names played in it, both stay."""
    waiting = {old: new for old, new in register.usual_names(turnout_of(history).ids).items() if old != new}
    for _ in range(2):  # a name may be free only once its first holder has her new one
        for old, new in list(waiting.items()):
            with suppress(Refused):
                history.game.enter(Rename(old, new))
                del waiting[old]
    return history.game
