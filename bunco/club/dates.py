"""A game's date, which in a record is any text."""

import re
from contextlib import suppress
from datetime import date, datetime

from bunco.rules.errors import Malformed, quoted

# 03/04/2026 is in March to some hosts and in April to others, so no such form is read.
_FORMS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def read_date(text: str) -> date | None:
    words = re.sub(r"(?<=\d)(st|nd|rd|th)\b|^[a-z]+day\b|[t ]\d\d?:\d\d.*", "", text.lower())
    for form in _FORMS:
        with suppress(ValueError):
            return datetime.strptime(" ".join(re.findall(r"\w+", words)), form).date()
    return None


def iso_date(text: str) -> str:
    day = read_date(text)
    if day is None:
        raise Malformed(f"{quoted(text)} is not a date; write the year, month and day, such as 2026-03-19")
    return day.isoformat()


def spoken_date(text: str) -> str:
    day = read_date(text)
    return f"{day:%B} {day.day}, {day.year}" if day else text
