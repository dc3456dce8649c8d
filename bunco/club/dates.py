"""A game's date, which in a record is any text."""

import re
from datetime import date, datetime

from bunco.rules.errors import Malformed, quoted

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
