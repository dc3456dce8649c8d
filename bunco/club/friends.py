"""A party's first seating, with friends kept at one table."""

from collections.abc import Iterable, Sequence

from bunco.rules.luck import shuffled
from bunco.rules.setup import first_seating


def seating_with_friends(
    groups: Sequence[Sequence[str]], seed: int
) -> tuple[tuple[str | None, ...], list[str]]:
    """Every seat, Head first, and a guest from each group of up to four that had to be split.

    The ghosts sit where they always do. A group of more than four takes tables next to each other.
    """
    plan = first_seating([name for group in groups for name in group], seed)
    room = [sum(name is not None for name in plan[first : first + 4]) for first in range(0, len(plan), 4)]
    tables: list[list[str]] = [[] for _ in room]
    order = [int(table) for table in shuffled(map(str, range(len(room))), seed + 1)]
    by_first = {group[0]: group for group in groups}
    drawn = sorted((by_first[name] for name in shuffled(by_first, seed + 2)), key=len, reverse=True)
    split, free = [], dict.fromkeys(order)  # the tables that have a chair left
    for group in drawn:
        waiting, table = list(group), None
        while waiting:
            table = _table_for(min(4, len(waiting)), free, room, beside=table)
            if table is None:
                table = max(free, key=room.__getitem__)
                if len(waiting) == len(group) <= 4:
                    split.append(group[0])
            seated, waiting = waiting[: room[table]], waiting[room[table] :]
            tables[table] += seated
            room[table] -= len(seated)
            if not room[table]:
                del free[table]
    chairs = iter(
        [name for number, names in enumerate(tables) for name in shuffled(names, seed + 3 + number)]
    )
    return tuple(name and next(chairs) for name in plan), split


def _table_for(count: int, free: Iterable[int], room: list[int], beside: int | None) -> int | None:
    """The nearest to the rest of their group. Or else one that they fill, or that leaves room for a pair."""
    fitting = (table for table in free if room[table] >= count)
    if beside is not None:
        return min(fitting, key=lambda table: abs(table - beside), default=None)
    if count == 1:
        return next(fitting)
    return min(fitting, key=lambda table: (room[table] != count, (room[table] - count) % 2), default=None)
