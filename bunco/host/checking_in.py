"""A host's actions at the door. Each says what should be so, so two phones that do one thing agree."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from bunco.club.door import CheckIn, Heading, forget_check_in, open_heading
from bunco.club.friends import seating_with_friends
from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.host.naming import RenamePlayer
from bunco.host.seats import change_guests
from bunco.host.starting import ask_to_put_aside, start_game
from bunco.rules.entries import Arrive
from bunco.rules.errors import Illegal
from bunco.rules.house import house_rules, written_settings
from bunco.rules.names import name_key
from bunco.rules.setup import SMALLEST_PARTY, Mode, checked_title
from bunco.rules.words import counted, listed
from bunco.scorekeeper.changes import BOX_NOTES


@dataclass(frozen=True, slots=True)
class OpenList:
    """Also brings an open list up to date."""

    players: tuple[str, ...]
    left_out: tuple[str, ...] = ()
    identities: Mapping[str, str] = field(default_factory=dict)
    clues: Mapping[str, str] = field(default_factory=dict)
    rules: Mapping[str, str] | None = None
    title: str = ""

    def do(self, host: Host, ask: Ask) -> Done:
        old = open_heading(host.box_notes, host.latest)
        door = CheckIn(old or Heading(f"{host.world.random_bits():016x}", "", {}), host.box_notes)
        rules, before = door.heading.rules, set(door.names)
        if self.rules is not None and not door.heading.seated:
            rules = written_settings(house_rules(self.rules, party=True), party=True)
        door.take_list(self.players, self.left_out, self.identities, self.clues)
        door.heading = door.heading._replace(
            title=checked_title(self.title) or door.heading.title, rules=rules
        )
        if old is None:
            forget_check_in(host.box_notes, partial(host.note, BOX_NOTES))  # a party's that was put aside
            return _saved(host, door)
        if rules != old.rules:
            ask(
                "rules",
                "The list has other house rules or prizes. Change them, and print again?",
                "Change them",
            )
        said = f"{counted(len(set(door.names) - before), 'name')} added."
        if dropped := sorted(before - set(door.names)):
            said += f" Taken off: {listed(dropped, 12)}."
        return _saved(host, door, Done(said=said))


@dataclass(frozen=True, slots=True)
class Tick:
    place: int
    here: bool

    def do(self, host: Host, ask: Ask) -> Done:
        door = _door(host)
        guest = door.guest(self.place)
        if guest.here and self.here:
            return Done(said=f"{guest.name} was checked in already.")
        if guest.here and door.heading.seated:
            raise Illegal(f"{guest.name} has a seat. If she has left, say so under Guests")
        door.tick(self.place, here=self.here)
        return _saved(host, door, _arrives(host, door, guest.name, ask) if self.here else Done())


@dataclass(frozen=True, slots=True)
class WalkIn:
    name: str

    def do(self, host: Host, ask: Ask) -> Done:
        door = _door(host)
        door.walk_in(self.name)
        events, said = _arrives(host, door, self.name, ask)[:2]
        return _saved(host, door, Done(events, said or f"{self.name} is checked in."))


@dataclass(frozen=True, slots=True)
class ChangeListed:
    place: int
    was: str = ""  # her name on the phone that gives her another
    name: str = ""
    friends: tuple[int, ...] = ()
    apart: bool = False
    here: bool = False

    def do(self, host: Host, ask: Ask) -> Done:
        door, done = _door(host), Done()
        guest = door.guest(self.place)
        name = self.name or guest.name
        if guest.name not in (name, self.was):
            raise Illegal(f"another phone has just given that seat to {guest.name}, so nothing was done")
        door.rename(self.place, name)
        if self.apart:
            door.seat_apart(self.place)
        for friend in self.friends:
            door.seat_with(self.place, friend)
        if arrives := self.here and not guest.here:
            door.tick(self.place, here=True)
        if guest.handle and name != guest.name:
            done = Done(RenamePlayer(guest.name, name).do(host, ask).events)
        if arrives:
            events, said = _arrives(host, door, name, ask)[:2]
            done = Done((*done.events, *events), said)
        return _saved(host, door, done)


@dataclass(frozen=True, slots=True)
class SeatThoseHere:
    """It can be done again until the first bell, and the printed codes stay good."""

    date: str = ""

    def do(self, host: Host, ask: Ask) -> Done:
        door = _door(host)
        heading, groups = door.heading, door.groups_here()
        if heading.seated and host.history.under_way:
            raise Illegal("they are playing already")
        count = sum(map(len, groups))
        if count < SMALLEST_PARTY:
            raise Illegal(f"a party takes {SMALLEST_PARTY} guests or more; tick those who are here first")
        if not heading.seated:
            question = f"Seat the {count} who are here, at {-(-count // 4)} tables?"
            if away := len(door.names) - count:
                question += f" {away} more can be ticked if they come."
            ask_to_put_aside(host, folded := _Folded(), "")
            # More guests come in while she reads this, so the answer holds whatever the count has become.
            ask(
                "seat",
                " ".join([question, *folded.texts]),
                "Seat them",
                about=host.latest and host.latest.key,
            )
            ask = folded
        players, split = seating_with_friends(groups, host.world.random_bits())
        start = start_game(
            Mode.PARTY, players, heading.rules, heading.title, self.date, seated=True, key=heading.key
        )
        said = f"There was no table left for all the friends of {listed(split, 8)}." if split else ""
        return Done(start.do(host, ask).events, said)


@dataclass(frozen=True, slots=True)
class CloseList:
    def do(self, host: Host, ask: Ask) -> Done:
        heading = _door(host).heading
        if heading.seated:
            ask("close seated", "Close the list? Latecomers can still be added under Guests.", "Close it")
        else:
            lost = "Its ticks and printed codes are lost."
            ask("close", f"Throw this list away? {lost}", "Throw it away")
        forget_check_in(host.box_notes, partial(host.note, BOX_NOTES))
        return Done()


class _Folded(Ask):
    """Takes down questions, and says yes to each, so that the host can be asked them all as one."""

    def __init__(self) -> None:
        self.texts: list[str] = []

    def __call__(self, kind: str, text: str, *labels: str, about: object = None) -> int:
        self.texts.append(text)
        return len(labels) - 1


def _door(host: Host) -> CheckIn:
    if (heading := open_heading(host.box_notes, host.latest)) is None:
        raise Illegal("there is no list at the door")
    return CheckIn(heading, host.box_notes)


def _arrives(host: Host, door: CheckIn, name: str, ask: Ask) -> Done:
    if not door.heading.seated or name_key(name) in host.history.game.round.guests.expected():
        return Done()
    return change_guests(Arrive(name), may_ask=False).do(host, ask)


def _saved(host: Host, door: CheckIn, done: Done | None = None) -> Done:
    if door.heading.seated:
        door.follow(host.history.game)
    door.save(partial(host.note, BOX_NOTES))
    return done or Done()
