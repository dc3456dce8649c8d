"""The list at the door: who has a ticket, who has come, and who sits with whom.

It is kept in the box's notes, since it is made before there is a game, and other games may come between.

Invariants
- A guest's place in the list never changes, so it names her to every phone.
- Once the party is seated, its game says who is here and what she is called, and the list follows.
- Nothing is stored before save(), so whatever is refused has changed nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from bunco.club.namesakes import Namesake, is_first, keyed, renumbered, shared_name
from bunco.club.turnout import handles
from bunco.rules.errors import Illegal, Malformed, quoted
from bunco.rules.game import Game
from bunco.rules.house import HouseRules, house_rules
from bunco.rules.names import GHOST, LONGEST, check_new_name, companion, companion_of, name_key
from bunco.rules.setup import MOST_PLAYERS
from bunco.scorekeeper.changes import DOOR
from bunco.scorekeeper.history import History

LONGEST_LIST = 3000  # some will not come
_GUESTS_A_NOTE = 50  # so that a tick does not write the whole list


class Heading(NamedTuple):
    key: str  # the party's, from which its tables' codes are made
    title: str
    rules: dict[str, str]
    size: int = 0
    version: int = 0
    seated: bool = False

    @property
    def most_tables(self) -> int:
        """If everyone comes, and some walk in."""
        return min(MOST_PLAYERS // 4, -(-(self.size + spare_sheets(self.size)) // 4))


def spare_sheets(guests: int) -> int:
    """For walk-ins."""
    return max(4, guests // 20)


@dataclass
class Listed:
    name: str  # empty once she is off the list
    booked_as: str = ""  # empty for a walk-in
    here: bool = False
    group: int = 0  # shared with her friends
    version: int = 0  # of the list, when she last changed
    clue: str = ""  # tells her from a namesake
    identity: str = ""  # finds her in a newer export
    handle: int = 0  # as a player, once she has been given a seat


def heading_in(notes: Mapping[str, Any]) -> Heading | None:
    return Heading(*stored) if (stored := notes.get(DOOR)) else None


class CheckIn:
    def __init__(self, heading: Heading, notes: Mapping[str, Any]) -> None:
        self.heading, self._notes = heading, notes
        pages = (notes[f"{DOOR} {first}"] for first in range(0, heading.size, _GUESTS_A_NOTE))
        self.guests = [Listed(*stored) for page in pages for stored in page]

    @property
    def rules(self) -> HouseRules:
        return house_rules(self.heading.rules, party=True)

    @property
    def names(self) -> list[str]:
        return [guest.name for guest in self.guests if guest.name]

    def guest(self, place: int) -> Listed:
        if not (place < len(self.guests) and self.guests[place].name):
            raise Illegal("that guest is no longer on the list")
        return self.guests[place]

    def groups_here(self) -> list[list[str]]:
        groups: dict[int, list[str]] = {}
        for place, guest in enumerate(self.guests):
            if guest.here:
                groups.setdefault(guest.group or -1 - place, []).append(guest.name)
        return list(groups.values())

    def take_list(
        self,
        names: Sequence[str],
        left_out: Sequence[str],
        identities: Mapping[str, str],
        clues: Mapping[str, str],
    ) -> None:
        """Adds whoever is new, and drops whoever has cancelled, with her guests, unless they have come."""
        for name in names:
            _check(name)
        # An export has an identity too for each namesake who is not coming.
        mentioned = set(map(shared_name, (*names, *left_out)))
        everyone = [*names, *left_out, *(name for name in identities if shared_name(name) in mentioned)]
        identity, clue = ({name_key(name): text for name, text in by.items()} for by in (identities, clues))
        newer = {
            key: Namesake(name, keyed(identity.get(key, ""), self.heading.key), clue.get(key, ""))
            for name in everyone
            if (key := name_key(name)) and not companion_of(name)
        }
        known = (
            Namesake(each.booked_as or each.name, each.identity, each.clue, each.name) for each in self.guests
        )
        at_door = partial(_as_known, renumbered(newer.values(), (each for each in known if each.name)))
        self._add_new(coming := list(map(at_door, names)))
        by_name, listed = self._by_name(), set(map(name_key, coming))
        for each in newer.values():
            if (key := name_key(at_door(each.name))) in listed:
                guest = by_name[key]
                guest.identity, guest.clue = each.identity or guest.identity, each.clue or guest.clue
        gone = {name_key(at_door(name)) for name in everyone} - listed
        self._drop(gone, listed, {shared_name(name) for name in names if is_first(name)})

    def _add_new(self, names: Iterable[str]) -> None:
        by_name = self._by_name()
        for name in names:
            if name_key(name) not in by_name:
                guest = by_name[name_key(name)] = self._add(Listed(name, name))
                if buyer := _buyer_of(name, by_name):  # a companion starts at her table
                    guest.group = buyer.group = buyer.group or self._new_group()

    def _drop(self, gone: set[str], listed: set[str], shared: set[str]) -> None:
        for place, guest in enumerate(self.guests):
            key, buyer_key = name_key(guest.booked_as), name_key(companion_of(guest.booked_as))
            # Her buyer, or her namesake, is in the new list without her.
            fewer = (buyer_key in listed or _unnumbered(guest) in shared) and key not in listed
            if guest.name and not guest.here and (fewer or {key, buyer_key} & gone):
                self.guests[place] = Listed("")
        sharing = Counter(_unnumbered(guest) for guest in self.guests if not companion_of(guest.booked_as))
        for guest in self.guests:
            if sharing[_unnumbered(guest)] < 2:
                guest.clue = ""

    def walk_in(self, name: str) -> Listed:
        self._check_new(name)
        return self._add(Listed(name))

    def tick(self, guest: Listed) -> None:
        if sum(each.here for each in self.guests) >= MOST_PLAYERS:
            raise Illegal(f"{MOST_PLAYERS} guests are here already, which is the most")
        guest.here = True

    def rename(self, guest: Listed, name: str) -> None:
        if name_key(name) != name_key(guest.name):
            self._check_new(name)
        guest.name = name

    def seat_with(self, guest: Listed, friend: Listed) -> None:
        """Each brings her own friends along."""
        groups = {guest.group, friend.group} - {0}
        group = min(groups, default=0) or self._new_group()
        for each in (guest, friend, *(each for each in self.guests if each.group in groups)):
            each.group = group

    def follow(self, game: Game | None) -> None:
        """Brings the list into step with its party. With None they are not seated, and keep their ticks."""
        self.heading = self.heading._replace(seated=game is not None)
        by_handle = {guest.handle: guest for guest in self.guests}
        by_name = {name_key(guest.name): guest for guest in self.guests if not guest.handle}
        for guest in self.guests:
            guest.here, guest.handle = guest.here and not game, 0
        if game:
            seated = game.round.guests.expected()
            for name, handle in handles(game).items():
                if not (player := by_name.get(name_key(name)) or by_handle.get(handle)):
                    self.guests.append(player := Listed(name))
                player.name, player.here, player.handle = name, name_key(name) in seated, handle

    def save(self, note: Callable[[str, Any], None]) -> None:
        stored = heading_in(self._notes)  # an entry made meanwhile may have saved the list too
        before = CheckIn(stored, self._notes).guests if stored else []
        if (stored, before) == (self.heading, self.guests):
            return
        version = stored.version + 1 if stored else 1
        self.heading = self.heading._replace(size=len(self.guests), version=version)
        for place, guest in enumerate(self.guests):
            if place >= len(before) or guest != before[place]:
                guest.version = version
        for first in range(0, len(self.guests), _GUESTS_A_NOTE):
            page = self.guests[first : first + _GUESTS_A_NOTE]
            note(f"{DOOR} {first}", [list(vars(guest).values()) for guest in page])
        note(DOOR, list(self.heading))

    def _by_name(self) -> dict[str, Listed]:
        """By the name that she has now, and the one that she was booked under."""
        booked = {name_key(guest.booked_as): guest for guest in self.guests if guest.booked_as}
        return booked | {name_key(guest.name): guest for guest in self.guests if guest.name}

    def _check_new(self, name: str) -> None:
        _check(name)
        if name_key(name) in map(name_key, self.names):
            raise Illegal(f"{quoted(name)} is on the list already; for someone else, add an initial")

    def _new_group(self) -> int:
        return 1 + max(guest.group for guest in self.guests)

    def _add(self, guest: Listed) -> Listed:
        if len(self.guests) >= LONGEST_LIST:
            raise Illegal(f"the list at the door holds {LONGEST_LIST} names at most")
        self.guests.append(guest)
        return guest


def open_heading(notes: Mapping[str, Any], latest: History | None) -> Heading | None:
    """Once its party is seated, a list is open for latecomers while that party is in play."""
    heading = heading_in(notes)
    put_aside = heading and heading.seated and not (latest and latest.key == heading.key)
    return None if put_aside else heading


def keep_in_step(
    notes: Mapping[str, Any], note: Callable[[str, Any], None], history: History, *, in_play: bool
) -> None:
    """After a change to a game, or as it is put aside.

    The list goes when its party is over. If that party was left half played, it goes with the next one.
    """
    heading = heading_in(notes)
    if heading is None or not (heading.seated or heading.key == history.key):
        return
    if history.party and history.game.over and (heading.key == history.key or not in_play):
        forget_check_in(notes, note)
    elif heading.key == history.key and (in_play or not history.under_way):
        door = CheckIn(heading, notes)
        door.follow(history.game if in_play else None)
        door.save(note)


def forget_check_in(notes: Mapping[str, Any], note: Callable[[str, Any], None]) -> None:
    for key in [key for key in notes if key.startswith(DOOR)]:
        note(key, None)


def _buyer_of(name: str, by_name: dict[str, Listed]) -> Listed | None:
    """A long name is cut short in her companion's."""
    if not (buyer := name_key(companion_of(name))) or buyer in by_name or len(name) < LONGEST - 1:
        return by_name.get(buyer)
    longer = (key for key in reversed(by_name) if key.startswith(buyer) and not companion_of(key))
    return by_name.get(next(longer, ""))


def _unnumbered(guest: Listed) -> str:
    return shared_name(companion_of(guest.booked_as) or guest.booked_as)


def _as_known(names: Mapping[str, str], name: str) -> str:
    buyer, number = name_key(companion_of(name)), name.rpartition(" ")[2]
    if buyer in names and number.isdecimal():
        return companion(names[buyer], int(number))
    return names.get(name_key(name), name)


def _check(name: str) -> None:
    check_new_name(name)
    if name_key(name) == GHOST:
        raise Malformed("in a party 'ghost' is an empty seat, and cannot be a name")
