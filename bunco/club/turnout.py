"""Who came to a game, and which person each of its players is known to be."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bunco.rules.entries import GuestChange, Rename
from bunco.rules.game import Game
from bunco.rules.names import companion_of, is_numbered, name_key
from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy

PRACTICE = "practice"  # a game's note: true leaves it out of the season
WHO = "who"  # a game's note: its Links
MERGES = "merges"  # a game's note: [a `rename` entry's number, whom it merged or separated, whom she was in]
IN_EARNEST = 3  # a game that is put aside before this round was a trial run
_STAND_IN = re.compile(r"You|Player \d+")  # what the box calls whoever is at its buttons

# From a player's Turnout.link() to her person's id, and the rounds that she sat in as bits.
Links = Mapping[str, list[int]]


class Attendee(NamedTuple):
    handle: int
    rounds: int


@dataclass(frozen=True, slots=True)
class Turnout:
    game: int
    attendees: Mapping[str, Attendee]  # the real people, by their names in the game
    links: Links
    party: bool
    played: bool  # in earnest: not just seated, not for practice, and not by computers

    @property
    def ids(self) -> dict[str, int]:
        """By name. It is 0 for a player who has no link yet."""
        return {name: self.links.get(self.link(name), [0])[0] for name in self.attendees}

    def link(self, name: str, called: str = "") -> str:
        """A player's key in the links, under her present name or the one that she may be `called`.

        The name is part of it, since a `rename` may mean that someone else had the seat, and may be undone.
        """
        return f"{self.attendees[name].handle} {name_key(called or name)}"


def is_stand_in(name: str) -> bool:
    """Such as "No. 7", "Player 2" or "Ann's guest 1", which is someone else in every game."""
    return is_numbered(name) or bool(_STAND_IN.fullmatch(name) or companion_of(name))


def is_somebody(name: str, computers: Container[str]) -> bool:
    return not (name in computers or is_stand_in(name))


def names_in(history: History) -> list[str]:
    """Of its people, seated yet or not: stand-ins first, by number, and then the rest by name."""
    game = history.game
    known = game.round.guests.known().values()
    people = (name for name in known if name not in game.computers)
    return sorted(
        people, key=lambda name: (0, len(name), name) if is_stand_in(name) else (1, 0, name_key(name))
    )


def handles(game: Game) -> dict[str, int]:
    """By her present name, a number for each player that stays hers, whatever is renamed or undone.

    The header's players count from 1, and a latecomer adds her entry's number.
    """
    starters = game.setup.people
    found = {name_key(name): place for place, name in enumerate(starters, 1)}
    for each in game.rounds:
        for number, entry, _, void in each.log.values():
            if isinstance(entry, Rename) and not void:
                found[name_key(entry.new)] = found.pop(name_key(entry.old))
            elif isinstance(entry, GuestChange) and entry.arriving and not void:
                found.setdefault(name_key(entry.arriving), len(starters) + number)
    return {name: found[key] for key, name in game.round.guests.known().items()}


def attendees_of(game: Game) -> dict[str, Attendee]:
    named = [name for name in game.round.guests.known().values() if is_somebody(name, game.computers)]
    if not named:
        return {}
    handle, sat = handles(game), Counter[str | None]()
    for place, each in enumerate(game.rounds):
        sat.update({name: 1 << place for seats in each.guests.guessed_seating for name in seats})
    return {name: Attendee(handle[name], sat[name]) for name in named}


def turnout_of(history: History) -> Turnout:
    game, notes = history.game, history.notes
    trial = notes.get(PRACTICE) or history.scorers.given_to(ScoredBy.COMPUTERS)
    in_earnest = (game.finished and game.rounds_played > 0) or game.round.number >= IN_EARNEST
    return Turnout(
        history.id, attendees_of(game), notes.get(WHO) or {}, history.party, in_earnest and not trial
    )
