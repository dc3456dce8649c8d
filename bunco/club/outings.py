"""Each guest's night, round by round, as the sheets, the results and the season tell it."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from bunco.club.dates import spoken_date
from bunco.rules import standings
from bunco.rules.game import Game
from bunco.rules.names import is_numbered, numbered
from bunco.rules.prizes import TOTALS, SettledBy, with_reward
from bunco.rules.scoring import Call
from bunco.rules.setup import Setup
from bunco.rules.unsettled import Unknown


class Outing(NamedTuple):
    """One guest in one round."""

    table: int
    seat: int
    won: bool | None  # None while her table has no winner
    points: int
    buncos: int

    @property
    def letter(self) -> str:
        return "" if self.won is None else "W" if self.won else "L"


@dataclass(slots=True)
class Guest:
    name: str
    number: int
    standing: standings.Standing
    rounds: dict[int, Outing] = field(default_factory=dict)  # those that she sat in


def guests_of(game: Game) -> dict[str, Guest]:
    """In order of arrival. "No. 7" is number 7, and those with names take the numbers that are left."""
    players = standings.standings(game.rounds)
    free = (number for number in count(1) if numbered(number) not in players)
    guests = {
        name: Guest(name, _own_number(name) or next(free), standing) for name, standing in players.items()
    }
    known = 1 if game.setup.rules.on_cards else None  # guests then move by their table cards
    for number, table, seats, state in standings.played(game.rounds[:known]):
        buncos = Counter(
            standings.marked_to(seats, each.seat) for each in state.marks if each.call is Call.BUNCO
        )
        for seat, name in enumerate(seats, 1):
            if name and not isinstance(name, Unknown):
                side = state.side_of(seat)
                won = None if state.winner is None else state.winner == side
                guests[name].rounds[number] = Outing(table, seat, won, state.scores[side - 1], buncos[name])
    return guests


def _own_number(name: str) -> int:
    return int(name[4:]) if is_numbered(name) and name.isascii() else 0


def occasion(setup: Setup) -> str:
    return "  ·  ".join(filter(None, (setup.title, spoken_date(setup.date))))


def total_title(total: str) -> str:
    """The heading for a field of Standing."""
    return TOTALS[total][1].capitalize()


def prizes_of(game: Game) -> list[standings.Placing]:
    """Empty until the game is over; a table game has one."""
    if not game.over:
        return []
    if not game.setup.party:
        winners = standings.winners(game.rounds)
        return [standings.Placing("winners", "Won the game", "", SettledBy.ROLL_OFF, winners, [])]
    return list(standings.placings(game.rounds).values())


def won_by_each(game: Game) -> dict[str, list[str]]:
    """For each guest with a prize, its title and what is won."""
    won: dict[str, list[str]] = {}
    for outcome in prizes_of(game):
        for name in outcome.names:
            won.setdefault(name, []).append(with_reward(outcome.title, outcome.reward))
    return won
