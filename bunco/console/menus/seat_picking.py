"""Choosing a guest, a table or a seat."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bunco.console.app import App
from bunco.console.menus.picker import Picker, own_number
from bunco.console.menus.widgets import Option
from bunco.rules.setup import Seats, table_name
from bunco.scorekeeper.history import History

LONGEST_LIST = 16  # beyond this, guests are found by table

Seat = tuple[int, int]


def guest_numbers(history: History) -> set[str]:
    """Those that guests go by, which therefore pick nothing else."""
    return {own_number(history.short_name(name)) for name in history.game.round.everyone.values()} - {""}


class _Picking(Picker):
    """It closes if the game's seats change under it."""

    def __init__(self, app: App, title: str, picks: list[Option]) -> None:
        super().__init__(app.console, title, lambda: picks, taken=guest_numbers(app.history))
        self._game = app.history.game
        self._seats = self._seats_now()

    def _seats_now(self) -> object:
        now = self._game.round
        return list(now.seating), None if now.playing else (
            [table.winner for table in now.tables],
            len(now.guests.after_move),
        )

    def stale(self) -> bool:
        return self._seats_now() != self._seats


def pick(app: App, title: str, picks: list[Option]) -> None:
    app.console.open(_Picking(app, title, picks))


def _by_table(
    app: App, title: str, seating: Sequence[Seats], options: Mapping[int, list[Option]]
) -> list[Option]:
    """One list of them all, or if that is too long to walk, and no number can be typed, of their tables."""
    everyone = [option for at_table in options.values() for option in at_table]
    numbered = 2 * sum(bool(own_number(option.label)) for option in everyone) > len(everyone)
    if len(everyone) <= LONGEST_LIST or (numbered and app.console.keypad_present):
        return everyone
    return [
        Option(table_name(n, len(seating)), partial(pick, app, title, each)) for n, each in options.items()
    ]


def pick_seat(app: App, title: str, seating: Sequence[Seats], done: Callable[[Seat], None]) -> None:
    def seats(table: int) -> list[Option]:
        names, where = map(app.history.short_name, seating[table - 1]), table_name(table, len(seating))
        return [Option(name, partial(done, (table, seat)), where) for seat, name in enumerate(names, 1)]

    pick(app, title, _by_table(app, title, seating, {n: seats(n) for n in range(1, len(seating) + 1)}))


def guests_at(
    app: App, seating: Sequence[Seats], tables: Sequence[int], option: Callable[[Seat, str], Option]
) -> list[Option]:
    """Ghosts are left out, since what a ghost rolls is marked to its partner."""
    options = {
        table: [option((table, seat), name) for seat, name in enumerate(seating[table - 1], 1) if name]
        for table in tables
    }
    return _by_table(app, "Who?", seating, options)
