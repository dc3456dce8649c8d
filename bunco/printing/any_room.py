"""A table card's moves when nobody knows yet how many tables there will be."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bunco.printing.rules_in_words import Move, moves, the_table
from bunco.rules.moving import destinations, pods
from bunco.rules.setup import Setup

_MODEL = 5  # a longer row of tables only has more that are like its third


class _Way(NamedTuple):
    to: int
    how: tuple[str, ...]


class AnyRoom:
    def __init__(self, setup: Setup) -> None:
        self._rules = setup.rules
        alone = replace(setup, rules=replace(setup.rules, pod=0))
        self._model = cache(lambda size: (moves(alone, size), destinations(size, alone.rules)))

    def moves(self, table: int) -> tuple[tuple[Move, Move], list[str]]:
        """Its winners' move and its losers', and a sentence for each that differs if Bottom is near."""
        plenty = table + self._rules.pod + 3
        usual = self._ways(table, plenty)
        others: dict[str, list[int]] = {}
        for tables in range(max(2, table), plenty):
            for who, way, mostly in zip(("winners", "losers"), self._ways(table, tables), usual, strict=True):
                if way != (mostly._replace(to=tables) if mostly.to == plenty else mostly):
                    where = _where(table, way.to, tables)
                    how = " ".join(way.how) if way.how != mostly.how else ""
                    sentence = f"{who} {where[0].lower()}{where[1:]}. {how}".strip()
                    others.setdefault(sentence, []).append(tables)
        winners, losers = (Move(_where(table, way.to, plenty), list(way.how)) for way in usual)
        return (winners, losers), [f"If {_bottom(table, sizes)}, {what}" for what, sizes in others.items()]

    def _ways(self, table: int, tables: int) -> list[_Way]:
        pod = next(each for each in pods(tables, self._rules) if table in each)
        size, below = min(len(pod), _MODEL), pod[-1] - table
        place = min(table - pod[0] + 1, 3) if below > 1 else size - below
        words, routes = self._model(size)

        def real(to: int) -> int:
            return table + to - place if abs(to - place) <= 1 else pod[0] if to == 1 else pod[-1]

        return [
            _Way(real(to), tuple(move.how))
            for move, to in zip(words[place - 1], routes[place - 1], strict=True)
        ]


def _where(table: int, to: int, tables: int) -> str:
    if to == table:
        return "Stay here"
    return f"Go to {the_table(to, tables)}" if to in (1, tables) else f"Go to Table {to}"


def _bottom(table: int, sizes: list[int]) -> str:
    if sizes == [table]:
        return "this is the Bottom table"
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"there are {sizes[0]} to {sizes[-1]} tables"
    return f"there are {' or '.join(map(str, sizes))} tables"
