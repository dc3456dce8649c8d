"""Who came to a game: all that the list of people needs to know of it."""

import re
from collections.abc import Container
from dataclasses import dataclass

from bunco.rules.names import companion_of, is_numbered, name_key
from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy

PRACTICE = "practice"  # a game's note: true leaves it out of the season
IN_EARNEST = 3  # a game that is put aside before this round was a trial run
_STAND_IN = re.compile(r"You|Player \d+")  # what the box calls whoever is at its buttons


@dataclass(frozen=True, slots=True)
class Turnout:
    game: int
    names: tuple[str, ...]  # of real people
    party: bool
    played: bool  # in earnest: not just seated, not for practice, and not by computers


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


def turnout_of(history: History) -> Turnout:
    game, notes = history.game, history.notes
    everyone = game.round.guests.known().values()
    finished = game.over and (game.round.number > 1 or any(table.winner for table in game.round.tables))
    trial = notes.get(PRACTICE) or history.scorers.given_to(ScoredBy.COMPUTERS)
    played = (finished or game.round.number >= IN_EARNEST) and not trial
    names = tuple(name for name in everyone if is_somebody(name, game.computers))
    return Turnout(history.id, names, history.party, played)
