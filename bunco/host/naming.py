"""A host's actions on people and their names."""

from dataclasses import dataclass

from bunco.club.handles import handles
from bunco.club.people import People, check_real_name
from bunco.club.register import Kind, Person
from bunco.club.turnout import MERGES, is_stand_in, link_key
from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.rules.entries import Rename
from bunco.rules.errors import Illegal, Malformed, quoted
from bunco.rules.names import check_new_name, name_key, plain_words
from bunco.scorekeeper.events import Events


@dataclass(frozen=True, slots=True)
class AddPerson:
    name: str
    kind: Kind

    def do(self, host: Host, ask: Ask) -> Done:
        check_real_name(self.name)
        if known := host.people.find(self.name):
            why = f"counts as {quoted(known.name)}"
            if known == host.people.called(self.name):
                why = "is on the list already"
            raise Illegal(f"{quoted(self.name)} {why}; for someone else, add an initial")
        CheckSpelling(self.name).do(host, ask)
        person = host.people.add(self.name, kind=self.kind, chosen=True)
        return Done(said=f"{person.name} is on the list.")


@dataclass(frozen=True, slots=True)
class SetKind:
    name: str
    kind: Kind

    def do(self, host: Host, ask: Ask) -> Done:
        people = host.people
        people.set_kind(people.listed(self.name), self.kind)
        return Done()


@dataclass(frozen=True, slots=True)
class RemovePerson:
    """It asks nothing, since adding her again brings all of her back."""

    name: str

    def do(self, host: Host, ask: Ask) -> Done:
        people = host.people
        people.remove(person := people.listed(self.name))
        return Done(said=f"{person.name} is off the list. Her nights still count.")


@dataclass(frozen=True, slots=True)
class CheckSpelling:
    """Asks whether Renee is Renée: before the name is used, or later if its game could not wait for that."""

    name: str

    def do(self, host: Host, ask: Ask) -> Done:
        people, own = host.people, host.people.called(self.name)
        alike = people.lookalike_of(self.name) or next(
            (old for new, old in people.lookalikes() if new == own), None
        )
        if alike is None:
            return Done()
        if _is_she(self.name, alike, ask):
            return _merge(host, people, own or people.add(self.name), alike)
        _keep_apart(people, self.name, alike)
        return Done()


@dataclass(frozen=True, slots=True)
class RenamePerson:
    """On every night. If the new name is someone's already, it asks to merge the two."""

    name: str
    to: str

    def do(self, host: Host, ask: Ask) -> Done:
        people = host.people
        return _rename(host, people, people.listed(self.name), self.to, ask)


@dataclass(frozen=True, slots=True)
class RenamePlayer:
    """In the game in play, where it may be a better spelling or someone else who had the seat."""

    old: str
    new: str

    def do(self, host: Host, ask: Ask) -> Done:
        people, known = host.people, host.history.game.round.guests.known()
        old, new = known.get(name_key(self.old), self.old), self.new
        check_new_name(new)
        if known.get(name_key(new), old) != old:
            raise Illegal(f"{quoted(known[name_key(new)])} is someone else in this game; add an initial")
        person, other = people.playing_as(old), people.called(new)
        hers = person and people.usual(person)
        alike = people.lookalike_of(new)
        if alike and (alike == hers or people.names_in_play(alike)):
            alike = None
        if alike and _is_she(new, alike, ask):
            new, other, alike = alike.name, alike, None
        if comes_back := hers and other and other.removed and other != hers:
            ask("merge", f"{new} was taken off the list. Is this her?", "Yes, it is")
        elif hers and other in (None, hers) and new != hers.name and people.known_before(hers):
            question = f"Is {hers.name} now {new} on earlier nights too?"
            if not is_stand_in(new) and ask("everywhere", question, "Every night", "Only tonight") == 0:
                return _rename(host, people, hers, new, ask)
        events = host.enter(Rename(old, new))
        if comes_back:
            host.people.add(new)
        if alike:
            _keep_apart(host.people, new, alike)
        return Done(events, f"{old} is now {new}.")


@dataclass(frozen=True, slots=True)
class Merge:
    """Counts one name under another from now on too. The second need not have played."""

    name: str
    to: str

    def do(self, host: Host, ask: Ask) -> Done:
        people = host.people
        person, other = people.called(self.name), people.called(self.to)
        check_real_name(self.to)
        if person is None:
            raise Malformed(f"nobody called {quoted(self.name)} has played; 'bunco season' lists the names")
        if other == person:
            return _rename(host, people, people.usual(person), self.to, ask)
        if other and people.usual(other) == people.usual(person):
            if people.usual(other) == person or person.merged_into != other.id:
                usual = people.usual(other).name
                raise Malformed(f"{quoted(self.to)} already counts as {quoted(usual)}; separate them first")
        elif other:
            _check_one_person(people, person, people.usual(other))
        return _merge(host, people, person, other or people.add(self.to, only_merged=True))


@dataclass(frozen=True, slots=True)
class Separate:
    """Takes a merge back, so that this name's nights are its own again."""

    name: str

    def do(self, host: Host, ask: Ask) -> Done:
        people = host.people
        if not ((person := people.called(self.name)) and person.merged_into):
            raise Illegal(f"{quoted(self.name)} is not merged with anyone")
        other = people.usual(person)
        people.separate(person)
        if plain_words(person.name) == plain_words(other.name):
            _keep_apart(people, person.name, other)
        return Done(_relabel(host, people, person, person.name), f"{person.name} counts apart again.")


def _is_she(name: str, alike: Person, ask: Ask) -> bool:
    return ask("spelling", f"Is {name} the same person as {alike.name}?", "Same person", "Someone else") == 0


def _keep_apart(people: People, name: str, alike: Person) -> None:
    people.change(alike, unlike=(*alike.unlike, name_key(name)))


def _rename(host: Host, people: People, person: Person, to: str, ask: Ask) -> Done:
    check_real_name(to)
    other, alike = people.called(to), people.lookalike_of(to)
    if other and other != person and people.usual(other) != person:
        if other.merged_into:
            usual = people.usual(other).name
            raise Illegal(f"{quoted(to)} counts as {quoted(usual)}; use that name, or separate them first")
        _check_one_person(people, person, other)
        where = "was taken off the list" if other.removed else "is on the list too"
        ask("merge", f"{other.name} {where}. Are they one person, with their nights added up?", "Merge them")
        return _merge(host, people, person, people.change(other, name=to))
    if alike and alike != person and not people.played_together(person, alike):
        if _is_she(to, alike, ask):
            return _merge(host, people, person, alike)
        _keep_apart(people, to, alike)
    if other and other != person:  # a name that was merged into hers, so the merge turns round
        return _merge(host, people, person, people.change(other, name=to, merged_into=0, kind=Kind.GUEST))
    events = _relabel(host, people, person, to)
    people.change(person, name=to)
    return Done(events, f"{person.name} is now {to}.")


def _check_one_person(people: People, person: Person, other: Person) -> None:
    """Both may be in one game if one took over from the other, to correct a spelling."""
    if game := people.played_together(person, other):
        raise Malformed(
            f"{person.name} and {other.name} played at the same time in game {game}, "
            "so they are two people; check the names"
        )


def _merge(host: Host, people: People, person: Person, other: Person) -> Done:
    people.merge(person, other)
    if events := _relabel(host, people, person, people.usual(other).name):
        notes, entry = host.history.notes, host.history.game.entries[-1]
        assert isinstance(entry, Rename)
        notes.put(MERGES, [*notes.get(MERGES, ()), [person.id, entry.old, entry.new]])
    return Done(events, f"{person.name} now counts as {other.name}.")


def _relabel(host: Host, people: People, person: Person, to: str) -> Events:
    """If she is in the game in play, links her to it, and gives it an entry so that its screens follow."""
    if not (names := people.names_in_play(person)):
        return ()
    game, old = host.history.game, names[0]
    handle, own = handles(game), {name: people.playing_as(name) or person for name in names}
    for name in names:
        people.link(own[name], link_key(handle[name], name))
    if len(names) > 1 or old == to or game.round.guests.known().get(name_key(to), old) != old:
        return ()
    people.link(own[old], link_key(handle[old], to))
    return host.enter(Rename(old, to))
