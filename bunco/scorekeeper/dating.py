"""What day it is, for a box that may not know."""

from collections.abc import Callable
from typing import Protocol

from bunco.scorekeeper.history import History

DATE = "date"  # a game's note, which corrects the date in its header
DATE_GUESSED = "date_guessed"  # a game's note: true while nothing has borne its date out
DATE_AT_BELL = "date_at_bell"  # a party's note: true while it waits to be dated by its first bell


class Calendar(Protocol):
    """Days are written YYYY-MM-DD."""

    may_ask: bool  # someone is at the box to answer

    def sure(self) -> bool: ...

    def guess(self) -> str:
        """Today if it is sure, or else the latest day that it has heard of."""

    def set_day(self, day: str) -> None: ...

    def set_time(self, seconds: float, zone: str, offset: int) -> None:
        """From a phone: the time since 1970, and its zone by name and in minutes east of Greenwich."""

    def game_begun(self, game: int) -> None:
        """It has today() for its date, and gets a better one as soon as there is one."""

    def date_game(self, game: int, day: str) -> None:
        """The host's own word for one game, which no clock overrules."""

    def will_date(self, game: int) -> bool: ...

    def date_games(self) -> None:
        """Dates those games, if by now it can."""


def date_new_game(history: History, calendar: Calendar | None) -> None:
    """For one that was given no date, and so has today's in its header."""
    if history.under_way and history.game.entries:  # it is from a record, and was played who knows when
        history.notes.put(DATE_GUESSED, True)
        return
    if history.party:
        history.notes.put(DATE_AT_BELL, True)
    if calendar:
        calendar.game_begun(history.id)


def date_by_first_bell(history: History, today: Callable[[], str], calendar: Calendar | None) -> None:
    """A party may be seated days before it is played. This does nothing until it has begun."""
    if history.notes.get(DATE_AT_BELL) and history.under_way:
        sure = calendar is None or calendar.sure()
        history.notes.put(DATE_AT_BELL, None)
        history.notes.put(DATE, today() if sure else None)
        history.notes.put(DATE_GUESSED, not sure)
        if calendar:
            calendar.game_begun(history.id)


def given_date(history: History) -> str:
    """Of a party that has not begun: the date that the host gave it, if she did."""
    return "" if history.notes.get(DATE_AT_BELL) else history.notes.get(DATE) or history.game.setup.date
