"""A game's date, which in a record is any text, and the days that make a season."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, NamedTuple

from bunco.rules.errors import Malformed, quoted
from bunco.scorekeeper.dating import DATE, DATE_GUESSED
from bunco.scorekeeper.history import History

STARTS = "season starts"  # a note of the box's: the first day that counts, or null for all
_EARLIEST = date(1990, 1, 1)  # a clock that was never set starts at 1970 or 1980
_WEEKDAY_OR_TIME = re.compile(r"^[a-z]+day\b|[t ]\d\d?:\d\d.*")
_YEAR = re.compile(r"\b[1-9]\d{3}\b")


def read_date(text: str) -> date | None:
    """None unless it can be only one day. 03/04/2026 is in March to some hosts and in April to others."""
    words = " ".join(re.findall(r"\w+", _WEEKDAY_OR_TIME.sub("", text.lower())))
    try:
        if re.fullmatch(r"\d{4} \d+ \d+", words):
            return date(*map(int, words.split()))
        if not _YEAR.search(words):
            return None
        from dateutil.parser import parse  # the box's own dates never need it

        # Whatever the text leaves out or leaves open differs between the two readings.
        one = parse(words, default=datetime(2000, 1, 1))
        other = parse(words, default=datetime(2004, 3, 9), dayfirst=True)
    except (ValueError, OverflowError):
        return None
    return one.date() if one == other else None


def iso_date(text: str) -> str:
    day = read_date(text)
    if day is None:
        raise Malformed(f"{quoted(text)} is not a date; write the year, month and day, such as 2026-03-19")
    return day.isoformat()


def spoken_date(text: str) -> str:
    day = read_date(text)
    return f"{day:%B} {day.day}, {day.year}" if day else text


def trusted_day(history: History) -> date | None:
    """None if its date cannot be read, came from an unset clock, or was only the box's guess."""
    if corrected := history.notes.get(DATE):
        return read_date(corrected)
    day = read_date(history.game.setup.date)
    return day if day and day >= _EARLIEST and not history.notes.get(DATE_GUESSED) else None


class Span(NamedTuple):
    """The days that count. A night whose date cannot be trusted is never dropped in silence."""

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
