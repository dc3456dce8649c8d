"""Who plays, and by what rules: all that is fixed before a game's first entry."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bunco.rules.errors import Malformed, quoted
from bunco.rules.house import HouseRules
from bunco.rules.luck import shuffled
from bunco.rules.names import check_name, name_key, tidy

MOST_PLAYERS = 2000
SMALLEST_PARTY = 5
LONGEST_TITLE = 200

Seats = tuple[str | None, ...]  # one table, clockwise; None is a ghost


class Mode(StrEnum):
    TEAMS = "teams"
    SOLO = "solo"
    PARTY = "party"


@dataclass(frozen=True, slots=True)
class Setup:
    mode: Mode
    players: tuple[str | None, ...]  # in seat order, Head first; None is a ghost
    rules: HouseRules
    computers: frozenset[str] = frozenset()
    title: str = ""
    date: str = ""

    def __post_init__(self) -> None:
        self._check_head_count()
        if self.party and self.rules.opener == "winner":
            raise Malformed("opener: winner is for a table game; a party takes rotate or first-seat")
        seen = set()
        for name in self.people:
            check_name(name, party=self.party)
            key = name_key(name)
            if key in seen:
                raise Malformed(f"{quoted(name)} is listed twice; add an initial to tell them apart")
            seen.add(key)

    def _check_head_count(self) -> None:
        count = len(self.people)
        if count > MOST_PLAYERS:
            raise Malformed(f"there are {count} players; the most is {MOST_PLAYERS}")
        if len(self.players) > MOST_PLAYERS:
            raise Malformed(f"with its ghosts it has {len(self.players)} seats; the most is {MOST_PLAYERS}")
        if not self.party and count != len(self.players):
            raise Malformed("only a party has ghosts")
        if self.mode is Mode.TEAMS and count != 4:
            raise Malformed(f"teams takes 4 players, not {count}; solo takes 2 to 8")
        if self.mode is Mode.SOLO and not 2 <= count <= 8:
            raise Malformed(f"solo takes 2 to 8 players, not {count}")
        if self.party and count < SMALLEST_PARTY:
            raise Malformed(
                f"a party takes {SMALLEST_PARTY} players or more, not {count}; play teams or solo"
            )

    @property
    def party(self) -> bool:
        return self.mode is Mode.PARTY

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(name for name in self.players if name is not None)

    @property
    def sides(self) -> int:
        return len(self.players) if self.mode is Mode.SOLO else 2

    @property
    def seating(self) -> tuple[Seats, ...]:
        if not self.party:
            return (self.players,)
        filled = self.players + (None,) * (-len(self.players) % 4)
        return tuple(filled[first : first + 4] for first in range(0, len(filled), 4))


def checked_title(text: str) -> str:
    """As it will be stored."""
    title = tidy("".join(filter(str.isprintable, tidy(text))))
    if len(title) > LONGEST_TITLE:
        raise Malformed(f"the title has {len(title)} characters, and the most is {LONGEST_TITLE}; shorten it")
    return title


def first_seating(guests: Sequence[str], seed: int) -> tuple[str | None, ...]:
    """Seats a party at random, each guest as likely as any other to get any seat.

    Ghosts take seat 4 from Bottom upwards, then seat 3, so they are spread and never partners.
    """
    tables = -(-len(guests) // 4)
    ghosts = {(tables - 1 - n % tables) * 4 + 3 - n // tables for n in range(-len(guests) % 4)}
    drawn = iter(shuffled(guests, seed))
    return tuple(None if seat in ghosts else next(drawn) for seat in range(tables * 4))


def table_name(table: int, tables: int) -> str:
    if table == 1:
        return "Head"
    if table == tables:
        return "Bottom"
    return "Middle" if tables == 3 else f"Table {table}"
