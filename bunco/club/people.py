"""Everyone who has played on this box, as regulars, subs and one-off guests.

Invariants
- The latest game's people are laid over the stored list at each reading, and stored only when the next
  game starts. So a rename, an arrival or an undo in that game needs no care here.
- A game never moves anyone down, and never moves anyone whom the host has placed.
- A stored name is read through the merges, so the list and the season agree on who is who.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any

from bunco.club.merges import RENAMES, Renamed, merge_note, merged_name, merges, renames, usual_names
from bunco.club.turnout import Turnout, is_stand_in
from bunco.rules.entries import Rename
from bunco.rules.errors import Illegal, Malformed, quoted
from bunco.rules.names import GHOST, check_name, name_key
from bunco.rules.setup import SMALLEST_PARTY

_PERSON = "person "  # and her name's key
_LEARNT = "people_through"  # the id of the last game whose people are stored
LARGEST_GROUP = 40  # a first party of more is an event, and makes nobody a regular
_RECENT = 6  # parties that tell the regulars of a journal that has no list yet


class Kind(StrEnum):
    REGULAR = "regular"
    SUB = "sub"
    GUEST = "guest"


_RANK = {kind: rank for rank, kind in enumerate(Kind)}


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    kind: Kind
    since: int  # the latest game when she became this kind, or was removed
    chosen: bool = False  # the host said what kind she is
    proven: bool = False  # a later game bore it out
    removed: bool = False


class People:
    def __init__(
        self, notes: Mapping[str, Any], note: Callable[[str, Any], None], latest: Callable[[], Turnout | None]
    ) -> None:
        """`notes` are the box's, which `note` keeps current."""
        self._notes, self._note, self._latest = notes, note, latest

    @property
    def learnt_through(self) -> int:
        last = self._notes.get(_LEARNT)
        return last if isinstance(last, int) else 0

    def everyone(self) -> list[Person]:
        """Regulars, then subs, then one-off guests, each by name."""
        listed = (person for person in self._all().values() if not person.removed)
        return sorted(listed, key=lambda person: (_RANK[person.kind], name_key(person.name)))

    def find(self, name: str) -> Person | None:
        person = self._all().get(name_key(self.usual_name(name)))
        return person if person and not person.removed else None

    def usual_name(self, name: str) -> str:
        return merged_name(name, merges(self._notes))

    def names_in_latest(self, name: str) -> list[str]:
        """What this person is called in the latest game."""
        latest, key = self._latest(), name_key(self.usual_name(name))
        usual = usual_names(self._notes, latest.game, latest.names) if latest else {}
        return [each for each in usual if name_key(usual[each]) == key]

    def known_before(self, names: Iterable[str]) -> set[str]:
        """Those of the names that are on the list for more than the latest game."""
        merged, stored = merges(self._notes), self._stored()
        found = ((name, stored.get(name_key(merged_name(name, merged)))) for name in names)
        return {name for name, person in found if person and not person.removed}

    def other_names(self) -> dict[str, list[str]]:
        """For each person's key, the names that are counted as hers."""
        merged, found = merges(self._notes), dict[str, list[str]]()
        for key in merged:
            if (hers := name_key(merged_name(key, merged))) != key:
                listed = _read(self._notes.get(_PERSON + key))
                found.setdefault(hers, []).append(listed.name if listed else key.title())
        return found

    def add(self, name: str, kind: Kind) -> None:
        check_real_name(name)
        if known := self.find(name):
            same = name_key(known.name) == name_key(name)
            why = "is on the list already" if same else f"counts as {quoted(known.name)}"
            raise Illegal(f"{quoted(name)} {why}; for someone else, add an initial")
        self._store(Person(self.usual_name(name), kind, self._now(), chosen=True))

    def expect(self, name: str) -> None:
        """Keeps a name that was spelt for a game, in case that game is never started."""
        if not self.find(name):
            self._store(Person(self.usual_name(name), Kind.GUEST, self._now()))

    def set_kind(self, name: str, kind: Kind) -> None:
        person = self._listed(name)
        since = person.since if kind is person.kind else self._now()
        self._store(replace(person, kind=kind, since=since, chosen=True))

    def remove(self, name: str) -> None:
        """Her nights still count, and she is listed again if she plays again."""
        self._store(Person(self._listed(name).name, Kind.GUEST, self._now(), removed=True))

    def check_rename(self, name: str, to: str) -> None:
        person = self._listed(name)
        check_real_name(to)
        usual = self.usual_name(to)
        if name_key(usual) not in (name_key(to), name_key(person.name)):
            raise Illegal(f"{quoted(to)} counts as {quoted(usual)}; use that name, or separate them first")

    def rename(self, name: str, to: str, *, but: int = 0) -> None:
        """On every stored night but that. If the new name is someone's already, the two become one person."""
        self.check_rename(name, to)
        person, other = self._listed(name), self._all().get(name_key(to))
        if other is None and name_key(to) not in merges(self._notes):
            self._move(person.name, to, but)
        else:
            self._merge(person, other, to)

    def _move(self, name: str, to: str, but: int) -> None:
        key, latest, through = name_key(name), self._latest(), self._now()
        if latest and latest.game == through and not self.names_in_latest(name):
            through -= 1  # another of that name may yet arrive tonight
        if stored := self._stored().get(key):
            self._note(_PERSON + key, None)
            self._store(replace(stored, name=to))
        for other, counts_as in merges(self._notes).items():
            if name_key(counts_as) == key:
                self._note(merge_note(other), None if other == key else to)
        self._note(RENAMES, [*map(list, renames(self._notes)), [*Renamed(name, to, through, but)]])

    def outlast_undo(self, game: int, standing: Iterable[Rename]) -> None:
        """A rename on every night must hold for this one too, though its entry has been undone."""
        made = renames(self._notes)
        if any(each.but == game for each in made):
            entered = {each.new for each in standing}
            undone = [each for each in made if each.but == game and each.new not in entered]
            self._note(RENAMES, [[*(each._replace(but=0) if each in undone else each)] for each in made])

    def _merge(self, person: Person, other: Person | None, to: str) -> None:
        if merge_note(to) in self._notes:  # an earlier name of hers, which must not lead back to this one
            self._note(merge_note(to), None)
        self._note(merge_note(person.name), to)
        if other and other.name != to:  # the same name in other capitals
            self._note(merge_note(to), to)
        best = min(person, other or person, key=lambda each: _RANK[each.kind])
        if (now := self.find(to)) is None or now.kind is not best.kind:
            self._store(replace(best, name=to))

    def separate(self, name: str) -> None:
        """Takes back a merge, so that this name's nights are its own again."""
        if name_key(name) not in merges(self._notes):
            raise Illegal(f"{quoted(name)} is not counted as anyone else")
        self._note(merge_note(name), None)

    def discount(self, game: int) -> None:
        """That game was only practice, so whoever owes her place to it alone is a one-off guest."""
        for person in self._stored().values():
            if person.since == game and not (person.chosen or person.proven or person.removed):
                self._store(replace(person, kind=Kind.GUEST))

    def learn(self, turnouts: Iterable[Turnout], through: int) -> None:
        """Stores the people of games that are no longer the latest, oldest first."""
        named = [self._as_counted(turnout) for turnout in turnouts if turnout.names]
        before = self._stored() if named else {}
        people, parties = dict(before), []
        for turnout in named:
            people |= _after(people, turnout, hopeful=False)
            if turnout.party and turnout.played and len(turnout.names) <= LARGEST_GROUP:
                parties.append(set(map(name_key, turnout.names)))
        if not before and len(parties) > 2:
            people = _by_attendance(people, parties[-_RECENT:])
        for key, person in people.items():
            if person != before.get(key):
                self._store(person)
        self._note(_LEARNT, max(through, self.learnt_through))

    def _now(self) -> int:
        latest = self._latest()
        return max(latest.game if latest else 0, self.learnt_through)

    def _listed(self, name: str) -> Person:
        if (person := self.find(name)) is None:
            raise Illegal(f"{quoted(name)} is not on the list of people")
        return person

    def _store(self, person: Person) -> None:
        self._note(_PERSON + name_key(person.name), asdict(person))

    def _stored(self) -> dict[str, Person]:
        """Of several notes that a merge has made one person, the host's word holds, or else the highest."""
        merged, people = merges(self._notes), dict[str, Person]()
        found = (_read(value) for key, value in self._notes.items() if key.startswith(_PERSON))
        for person in filter(None, found):
            name = merged_name(person.name, merged)
            rival = people.get(name_key(name))
            if rival is None or _weight(person, name) > _weight(rival, name):
                people[name_key(name)] = person
        return {key: replace(each, name=merged_name(each.name, merged)) for key, each in people.items()}

    def _all(self) -> dict[str, Person]:
        people, latest = self._stored(), self._latest()
        return people | _after(people, self._as_counted(latest), hopeful=True) if latest else people

    def _as_counted(self, turnout: Turnout) -> Turnout:
        return replace(turnout, names=tuple(usual_names(self._notes, turnout.game, turnout.names).values()))


def check_real_name(name: str) -> None:
    check_name(name)
    if is_stand_in(name) or name_key(name) == GHOST:
        raise Malformed(f"{quoted(name)} is what the box calls someone with no name; give a real one")


def _read(value: Any) -> Person | None:
    """A stray value must never stop the box."""
    try:
        flags = (bool(value.get(flag)) for flag in ("chosen", "proven", "removed"))
        return Person(str(value["name"]), Kind(value["kind"]), int(value["since"]), *flags)
    except (AttributeError, KeyError, TypeError, ValueError):
        return None


def _weight(person: Person, usual_name: str) -> tuple[bool, int]:
    own = name_key(person.name) == name_key(usual_name)
    return own and (person.chosen or person.removed), -_RANK[person.kind]


def _after(people: Mapping[str, Person], turnout: Turnout, *, hopeful: bool) -> dict[str, Person]:
    """The game's people as it leaves them. `hopeful` takes a first party for real before it is played."""
    names = {name_key(name): name for name in turnout.names}
    kind, changed = _kind_earned(people, turnout, names, hopeful=hopeful), {}
    for key, name in names.items():
        known = people.get(key)
        if known is None or (known.removed and known.since < turnout.game):
            changed[key] = Person(name, kind, turnout.game)
        elif known.chosen or known.removed:
            continue
        elif _RANK[kind] < _RANK[known.kind]:
            changed[key] = Person(known.name, kind, turnout.game)
        elif kind is not Kind.GUEST and known.since != turnout.game:
            changed[key] = replace(known, proven=True)
    return changed


def _kind_earned(
    people: Mapping[str, Person], turnout: Turnout, keys: Iterable[str], *, hopeful: bool
) -> Kind:
    if not turnout.party:
        return Kind.SUB if turnout.played else Kind.GUEST
    regulars = sum(each.kind is Kind.REGULAR and each.since < turnout.game for each in people.values())
    if regulars < SMALLEST_PARTY:  # the group has yet to meet, so this is it
        founding = (turnout.played or hopeful) and len(turnout.names) <= LARGEST_GROUP
        return Kind.REGULAR if founding else Kind.GUEST
    familiar = sum(key in people and people[key].kind is not Kind.GUEST for key in keys)
    return Kind.SUB if turnout.played and 2 * familiar >= len(turnout.names) else Kind.GUEST


def _by_attendance(people: Mapping[str, Person], parties: list[set[str]]) -> dict[str, Person]:
    """Over years members leave and join, so the regulars are those who came to half of the latest parties."""
    came = Counter(key for party in parties for key in party)

    def kind(key: str, person: Person) -> Kind:
        if 2 * came[key] >= len(parties):
            return Kind.REGULAR
        return Kind.SUB if person.kind is Kind.REGULAR else person.kind

    return {key: replace(person, kind=kind(key, person)) for key, person in people.items()}
