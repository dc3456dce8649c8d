"""Which nights belong to a season. One whose date cannot be trusted is never dropped in silence."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from bunco.club.dates import read_date
from bunco.scorekeeper.dating import DATE, DATE_GUESSED
from bunco.scorekeeper.history import History

STARTS = "season starts"  # a note of the box's: the first day that counts, or null for all
_EARLIEST = date(1990, 1, 1)  # a clock that was never set starts at 1970 or 1980


def trusted_day(history: History) -> date | None:
    """None if its date cannot be read, came from an unset clock, or was only the box's guess."""
    if corrected := history.notes.get(DATE):
        return read_date(corrected)
    day = read_date(history.game.setup.date)
    return day if day and day >= _EARLIEST and not history.notes.get(DATE_GUESSED) else None


@dataclass(frozen=True, slots=True)
class Span:
    first: date | None = None
    last: date | None = None
    is_season: bool = False  # the group's own, and not just some dates that were asked about

    @classmethod
    def of_box(cls, box_notes: Mapping[str, Any]) -> "Span":
        starts = box_notes.get(STARTS)
        return cls(read_date(starts) if isinstance(starts, str) else None, is_season=True)

    def holds(self, day: date) -> bool:
        return (self.first or date.min) <= day <= (self.last or date.max)

    def may_hold(self, guess: date | None, next_day: date | None) -> bool:
        """For a night with no trusted date. `next_day` is the first that is trusted among later games."""
        if self.is_season:
            return next_day is None or self.holds(next_day)
        return self.holds(guess) if guess else not (self.first or self.last)
