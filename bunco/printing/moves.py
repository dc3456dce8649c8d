"""Where a table card sends its winners and losers, and how they sit down."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bunco.printing.rules_in_words import the_table
from bunco.rules.house import HouseRules
from bunco.rules.moving import destinations, moved, pods

_MODEL = 5  # a longer row of tables only has more that are like its third
_FREE_CHAIRS = "Take the two free chairs, in the order", "of your old seat numbers."


class Move(NamedTuple):
    to: int
    how: tuple[str, ...]

    def where(self, table: int, tables: int) -> str:
        return "Stay here" if self.to == table else f"Go to {the_table(self.to, tables)}"


@cache
def moves(rules: HouseRules, tables: int) -> list[tuple[Move, Move]]:
    """For each table, its winners' move and its losers'. The seats come from trying the move itself."""
    room = [tuple(f"{table}.{seat}" for seat in range(1, 5)) for table in range(1, tables + 1)]
    after = [
        {name: seat for seats in moved(room, [side] * tables, rules) for seat, name in enumerate(seats, 1)}
        for side in (1, 2)
    ]

    def move(table: int, to: int, *, won: bool) -> Move:
        seats = {seat: after[(seat - won) % 2][f"{table}.{seat}"] for seat in range(1, 5)}
        if seats[1] % 2 == seats[3] % 2:
            return Move(to, ("Stay partners.", *(["Keep your chairs."] if to == table else _FREE_CHAIRS)))
        olds = {new: " or ".join(str(old) for old in seats if seats[old] == new) for new in seats.values()}
        return Move(to, ("Change partners.", *(f"From seat {olds[n]}, take seat {n}." for n in sorted(olds))))

    return [
        (move(table, up, won=True), move(table, down, won=False))
        for table, (up, down) in enumerate(destinations(tables, rules), 1)
    ]


def moves_in_any_room(rules: HouseRules, table: int) -> tuple[list[Move], int, list[str]]:
    """Its moves in a room of so many tables that Bottom is far off, and a sentence for each other case."""
    plenty = table + rules.pod + 3
    usual, others = _moves_of(rules, table, plenty), dict[str, list[int]]()
    for tables in range(max(2, table), plenty):
        for who, move, mostly in zip(
            ("winners", "losers"), _moves_of(rules, table, tables), usual, strict=True
        ):
            if move != (mostly._replace(to=tables) if mostly.to == plenty else mostly):
                where = move.where(table, tables if move.to == tables else plenty)  # no card says Middle
                how = " ".join(move.how) if move.how != mostly.how else ""
                others.setdefault(f"{who} {where[0].lower()}{where[1:]}. {how}".strip(), []).append(tables)
    return usual, plenty, [f"If {_bottom(table, sizes)}, {what}" for what, sizes in others.items()]


def _moves_of(rules: HouseRules, table: int, tables: int) -> list[Move]:
    """From a small model of its pod, since trying every size of a big room would be slow."""
    pod = next(each for each in pods(tables, rules) if table in each)
    size, below = min(len(pod), _MODEL), pod[-1] - table
    place = min(table - pod[0] + 1, 3) if below > 1 else size - below
    return [
        Move(table + to - place if abs(to - place) <= 1 else pod[0] if to == 1 else pod[-1], how)
        for to, how in moves(replace(rules, pod=0), size)[place - 1]
    ]


def _bottom(table: int, sizes: list[int]) -> str:
    if sizes == [table]:
        return "this is the Bottom table"
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"there are {sizes[0]} to {sizes[-1]} tables"
    return f"there are {' or '.join(map(str, sizes))} tables"
