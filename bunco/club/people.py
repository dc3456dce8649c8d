"""The list of people as the host sees it and changes it: regulars, subs and one-off guests.

The game in play is laid over the stored people at each reading, and stored only when it is put aside or the
host changes someone. So a mistyped name that is corrected or undone in that game leaves nobody behind.
"""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any

from bunco.club.register import MEMBER, Kind, Person, Register
from bunco.club.turnout import MERGES, WHO, Links, Turnout, is_stand_in
from bunco.rules.entries import Rename
from bunco.rules.errors import Illegal, Malformed, quoted
from bunco.rules.names import GHOST, check_new_name, name_key, plain_words
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.scorekeeper.history import History

_NO_GAME = Turnout(0, {}, {}, party=False, played=False)


class People:
    """As they stand at one moment. Take a new one from the host after any entry."""

    def __init__(
        self,
        box_notes: Mapping[str, Any],
        note: Callable[[int, str, Any], None],
        latest: Turnout | None,
        last_game: int,
        stored_links: Callable[[], Mapping[int, Links]],
    ) -> None:
        self._note, self._latest = note, latest or _NO_GAME
        self._last_game, self._stored_links = last_game, stored_links
        self._stored = Register.in_notes(box_notes)
        self._all = Register(self._stored.by_id.values())
        self._links = self._all.take(self._latest, hopeful=True)

    def everyone(self) -> list[Person]:
        """Regulars, then subs, then one-off guests, each by name."""
        return sorted(self._all.listed(), key=lambda person: (person.kind.rank, name_key(person.name)))

    def called(self, name: str) -> Person | None:
        """Whoever has this as her own name, though she may be merged or removed."""
        return self._all.called(name)

    def usual(self, person: Person) -> Person:
        return self._all.usual(person)

    def find(self, name: str) -> Person | None:
        """The listed person whom this name stands for."""
        person = (own := self.called(name)) and self.usual(own)
        return person if person and not person.removed else None

    def listed(self, name: str) -> Person:
        if (person := self.find(name)) is None:
            raise Illegal(f"{quoted(name)} is not on the list of people")
        return person

    def playing_as(self, name: str) -> Person | None:
        """The person who has this name in the game in play."""
        attendee = self._latest.attendees.get(name)
        return attendee and self._all.by_id[self._links[attendee.link][0]]

    def names_in_play(self, person: Person) -> list[str]:
        """What she, and anyone merged into her, is called in the game in play."""
        hers = self._ids_of(person)
        return [name for name, each in self._latest.attendees.items() if self._links[each.link][0] in hers]

    def known_before(self, person: Person | None) -> bool:
        """Whether she is on the list for more than the game in play."""
        return bool(person and (usual := self.usual(person)).id in self._stored.by_id and not usual.removed)

    def other_names(self) -> dict[int, list[str]]:
        """For each listed person's id, the names that are counted as hers."""
        found: dict[int, list[str]] = {}
        for person in self._all.by_id.values():
            if person.merged_into:
                found.setdefault(self.usual(person).id, []).append(person.name)
        return found

    def played_together(self, one: Person, other: Person) -> int:
        """The id of a game in which both sat in one round, which shows them to be two people; or 0."""
        ones, others = self._ids_of(one), self._ids_of(other)
        for game, links in {**self._stored_links(), self._latest.game: self._links}.items():
            first = [rounds for person, rounds in links.values() if person in ones]
            second = [rounds for person, rounds in links.values() if person in others and person not in ones]
            if any(hers & theirs for hers in first for theirs in second):
                return game
        return 0

    def lookalikes(self) -> list[tuple[Person, Person]]:
        return [pair for pair in self._all.lookalikes() if not self.played_together(*pair)]

    def lookalike_of(self, name: str) -> Person | None:
        """Whom a name that nobody has may be meant for."""
        words = plain_words(name)
        alike = (each for each in self.everyone() if plain_words(each.name) == words)
        unsaid = (each for each in alike if name_key(name) not in each.unlike)
        return None if self.called(name) else next(unsaid, None)

    def add(self, name: str, **fields: Any) -> Person:
        """Someone who was removed comes back with her nights."""
        person = self.called(name)
        person = self.usual(person) if person else self._all.new(name)
        return self.change(person, removed=False, since=self._last_game, **fields)

    def expect(self, name: str) -> None:
        """Keeps a name that was spelt for a game, in case that game is never started."""
        if not self.find(name):
            self.add(name)

    def set_kind(self, person: Person, kind: Kind) -> None:
        since = person.since if kind is person.kind else self._last_game
        self.change(person, kind=kind, since=since, chosen=True)

    def remove(self, person: Person) -> None:
        """Her nights still count, and she is listed again if she plays again."""
        self.change(person, kind=Kind.GUEST, since=self._last_game, chosen=False, proven=False, removed=True)

    def merge(self, person: Person, other: Person) -> None:
        """The two together are of the higher kind."""
        usual = self.usual(other)
        if person.kind.rank < usual.kind.rank or (usual.removed and not person.removed):
            place = {
                field: getattr(person, field) for field in ("kind", "since", "chosen", "proven", "removed")
            }
            self.change(usual, **place)
        self.change(other)
        self.change(person, merged_into=other.id)

    def separate(self, person: Person) -> None:
        other = self._all.by_id[person.merged_into]
        self.change(person, merged_into=0)
        if other.only_merged and len(self._ids_of(other)) == 1:
            self.remove(other)

    def take_back_merges(self, history: History) -> None:
        """After an undo, of those whose entry in the game in play no longer stands."""
        made = (logged.entry for each in history.game.rounds for logged in each.log.values())
        standing, kept = [entry for entry in made if isinstance(entry, Rename)], []
        for merged, old, new in history.notes[MERGES]:
            if Rename(old, new) in standing:
                kept.append([merged, old, new])
            elif (person := self._all.by_id.get(merged)) and person.merged_into:
                self.separate(person)
        history.notes.put(MERGES, kept)

    def link(self, person: Person, link: str) -> None:
        """Settles that this player of the game in play is she, whatever either is called later."""
        self.change(person)
        links = {**self._latest.links, link: [person.id, 0]}
        self._latest = replace(self._latest, links=links)
        self._note(self._latest.game, WHO, links)

    def change(self, person: Person, **fields: Any) -> Person:
        """Stores her. What the game in play has made of her kind is left for that game to earn."""
        shown = self._all.put(replace(self._all.by_id[person.id], **fields))
        stored = self._stored.by_id.get(person.id) or Person(person.id, shown.name, since=shown.since)
        self._store(replace(stored, **fields))
        return shown

    def discount(self, game: int) -> None:
        """That game was only practice, so whoever owes her place to it alone is a one-off guest."""
        for person in list(self._stored.by_id.values()):
            if person.since == game and not (person.chosen or person.proven or person.removed):
                self._store(replace(person, kind=Kind.GUEST))

    def learn(self, turnout: Turnout) -> None:
        """Stores the people and the links of a game that is not to be the one in play."""
        after = Register(self._stored.by_id.values())
        if links := after.take(turnout):
            self._note(turnout.game, WHO, links)
        for person in after.by_id.values():
            self._store(person)

    def _ids_of(self, person: Person) -> set[int]:
        """Her own, and those of everyone who was merged into her."""
        ids, merged = {person.id}, [each for each in self._all.by_id.values() if each.merged_into]
        while more := {each.id for each in merged if each.merged_into in ids} - ids:
            ids |= more
        return ids

    def _store(self, person: Person) -> None:
        if person != self._stored.by_id.get(person.id):
            self._note(BOX_NOTES, f"{MEMBER}{person.id}", asdict(self._stored.put(person)))


def check_real_name(name: str) -> None:
    check_new_name(name)
    if is_stand_in(name) or name_key(name) == GHOST:
        raise Malformed(f"{quoted(name)} is what the box calls someone with no name; give a real one")
