"""Who sits where next: the move between rounds, and guests coming and going."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bunco.rules.entries import Arrive, GuestChange, Swap
from bunco.rules.house import HouseRules
from bunco.rules.setup import Seats


class Pair(NamedTuple):
    table: int
    side: int  # also the lower of its two seat numbers
    names: Seats


def pods(tables: int, rules: HouseRules) -> Iterator[range]:
    """The groups of tables within which players move."""
    size, first = rules.pod or tables, 1
    while first <= tables:
        last = tables if tables - (first + size - 1) <= 1 else first + size - 1
        yield range(first, last + 1)
        first = last + 1


def destinations(tables: int, rules: HouseRules) -> list[tuple[int, int]]:
    """For each table in order: the table that its winners go to, and the one its losers go to."""
    routes = []
    for pod in pods(tables, rules):
        head, bottom = pod[0], pod[-1]
        for table in pod:
            if rules.rotation == "losers-move":
                routes.append((table, head if table == bottom else table + 1))
            elif rules.rotation == "ladder":
                routes.append((max(table - 1, head), min(table + 1, bottom)))
            else:
                routes.append((max(table - 1, head), bottom if table == head else table))
    return routes


def moved(seating: Sequence[Seats], winners: Sequence[int], rules: HouseRules) -> list[Seats]:
    bound_for: list[list[Pair]] = [[] for _ in seating]
    for table, (up, down) in enumerate(destinations(len(seating), rules), 1):
        won = winners[table - 1]
        for side, destination in ((won, up), (3 - won, down)):
            bound_for[destination - 1].append(Pair(table, side, seating[table - 1][side - 1 :: 2]))
    heads = {pod[0] for pod in pods(len(seating), rules)} if rules.head_partners == "keep" else set()
    return [_seated(table, pairs, keep=table in heads) for table, pairs in enumerate(bound_for, 1)]


def _seated(table: int, pairs: list[Pair], *, keep: bool) -> Seats:
    # Where nobody stays, the pair from the table above, which is listed first, is seated as if it had.
    stays, arrives = pairs[::-1] if pairs[1].table == table else pairs
    (low, high), (first, second) = stays.names, arrives.names
    if keep:
        return (low, first, high, second) if stays.side == 1 else (first, low, second, high)
    return (low, high, first, second) if stays.side == 1 else (high, low, first, second)


def changed(seating: Sequence[Seats], change: GuestChange | Swap, *, in_play: bool = False) -> list[Seats]:
    """The seats after a guest comes or goes, or two swap. No table closes while it is `in_play`."""
    room = [name for seats in seating for name in seats]
    if isinstance(change, Swap):
        one, other = swapped_places(room, change)
        room[one], room[other] = room[other], room[one]
        return in_fours(room)
    if isinstance(change, Arrive):
        _seat_latecomer(room, change.arriving)
    elif change.leaving is not None:
        room[room.index(change.leaving)] = change.arriving
    elif None in room:
        _take_last_ghost_seat(room, change.arriving)
    else:
        room += [change.arriving, None, None, None]
    return in_fours(room) if in_play else without_spare_table(in_fours(room))


def swapped_places(room: Sequence[str | None], swap: Swap) -> list[int]:
    """Counted through the room from 0. A name is found wherever she sits, and a ghost nearest to its seat."""
    places = [table * 4 + seat - 5 for table, seat in (swap.one, swap.other)]
    if not swap.names:
        return places
    return [
        min((at for at, sitter in enumerate(room) if sitter == name), key=lambda at: abs(at - place))
        for name, place in zip(swap.names, places, strict=True)
    ]


def without_spare_table(seating: list[Seats]) -> list[Seats]:
    """Closes Bottom if the ghosts would fill a table."""
    room = [name for seats in seating for name in seats]
    if len(room) < 12 or room.count(None) < 4:
        return seating
    room, bottom = room[:-4], room[-4:]
    for name in filter(None, bottom):
        _take_last_ghost_seat(room, name)
    return in_fours(room)


def in_fours(room: list[str | None]) -> list[Seats]:
    return [tuple(room[first : first + 4]) for first in range(0, len(room), 4)]


def _seat_latecomer(room: list[str | None], name: str) -> None:
    def loneliness(seat: int) -> tuple[int, bool, int]:
        first = seat - seat % 4
        return room[first : first + 4].count(None), room[seat ^ 2] is None, seat

    if ghosts := [seat for seat, sitter in enumerate(room) if sitter is None]:
        room[max(ghosts, key=loneliness)] = name
    else:  # the new table would have three ghosts, so the two lowest tables each trade a guest for one
        joining = room[-5], room[-1]
        room[-5] = room[-1] = None
        room += [name, *joining, None]


def _take_last_ghost_seat(room: list[str | None], name: str | None) -> None:
    room[len(room) - 1 - room[::-1].index(None)] = name
