"""A name on several rows of a guest list: one guest who answered again, her other tickets, or a namesake."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from bunco.club.namesakes import with_number
from bunco.guest_list import items, vocabulary
from bunco.guest_list.bookings import Booking
from bunco.guest_list.clues import clues_for, identity_of
from bunco.guest_list.listing import Listing
from bunco.guest_list.tickets import Tickets
from bunco.rules.errors import Malformed, quoted
from bunco.rules.names import name_key
from bunco.rules.words import listed

# In order of trust. The event's own date is on every row, and tells nothing.
_WHEN = (
    r".*\b(updated|modified|changed)\b.*",
    r".*\b(timestamp|submitted|submission|completion|responded|replied)\b.*|(rsvp|response"
    r"|reply) (date|time)",
    r"(order |purchase |registration )?(date|time|date time)|(date )?(created|registered)( at| on)?",
)
_MOST_CASES = 200


@dataclass(slots=True)
class Person:
    name: str
    rows: list[Booking]
    standing: list[Booking] = field(default_factory=list)  # the rows that give her seats
    clue: str = ""  # tells her from her namesakes
    identity: str = ""  # finds her in a newer export
    unlisted: bool = False  # she is not coming, and her name is a namesake's


class Namesakes(Malformed):
    """Rows that may be one guest's, or two guests'."""


def people_in(
    listing: Listing, bookings: list[Booking], tickets: Tickets, notes: list[str], *, namesakes: bool
) -> list[Person]:
    """In the list's order. With `namesakes`, rows that may be two guests' are, and the later is numbered."""
    judge, by_name = _Judge(listing, tickets), dict[str, list[Booking]]()
    for booking in bookings:
        by_name.setdefault(name_key(booking.name), []).append(booking)
    people, cases, merged = [], [], []
    for rows in by_name.values():
        found = [Person(rows[0].name, own, judge.standing(own)) for own in judge.apart(rows)]
        coming = [person for person in found if person.standing]
        if len(coming) > 1 and not namesakes:
            cases.append(f"{quoted(rows[-1].name)} is listed {_times(rows)}, on lines {_lines(rows)}")
        elif len(coming) > 1:
            clues = clues_for([person.standing[0] for person in coming], tickets)
            for person, clue in zip(coming, clues, strict=True):
                person.clue = clue
        elif len(rows) > 1:
            merged.append(f"{rows[0].name} (lines {_lines(rows)})")
        for number, person in enumerate(sorted(found, key=lambda each: not each.standing), 1):
            person.identity = identity_of(person.rows, tickets)
            if number > 1:
                person.name, person.unlisted = with_number(person.name, number), not person.standing
                notes += [f"{person.name} is the one on line {_lines(person.rows)}."] * (not person.unlisted)
        people += found
    if cases:
        more = f"; and {len(cases) - _MOST_CASES} more" * (len(cases) > _MOST_CASES)
        fault = f"{'; '.join(cases[:_MOST_CASES])}{more}; delete one, or add an initial to tell them apart"
        raise Namesakes(f"{fault}, or have them numbered with --namesakes", fault)
    if merged:
        how = "with a seat for each ticket" if tickets.sold or tickets.typed else "whose latest answer stands"
        notes.append(f"Took a name on several rows for one guest, {how}: {listed(merged, 20)}.")
    notes += judge.notes + _alike([person for person in people if not person.unlisted])
    return sorted(people, key=lambda person: person.rows[0].row.line)


def _times(rows: Sequence[Booking]) -> str:
    return "twice" if len(rows) == 2 else f"{len(rows)} times"


def _lines(rows: Sequence[Booking]) -> str:
    return listed([str(each.row.line) for each in rows], 12).replace("&", "and")


class _Judge:
    def __init__(self, listing: Listing, tickets: Tickets) -> None:
        self._listing, self._tickets = listing, tickets
        dated = (n for pattern in _WHEN for n in listing.headed(pattern))
        self._when = next((n for n in dated if listing.mostly(n, re.compile(r"\d").search)), None)
        self.notes: list[str] = []

    def apart(self, rows: list[Booking]) -> list[list[Booking]]:
        """The rows of each person of this name, by address, telephone number or account."""
        if len(rows) == 1:
            return [rows]
        tickets = self._tickets
        owner: dict[str, int] = {}
        people: list[list[Booking]] = []
        for booking in rows:
            contacts = tickets.marks(booking.row)
            place = next((owner[each] for each in contacts if each in owner), None)
            if place is None and (not people or (contacts and owner)):
                place = len(people)
                people.append([])
            owner |= dict.fromkeys(contacts, place or 0)
            people[place or 0].append(booking)
        # With nothing else to go by, two Sues are as likely as one.
        evidence = owner or tickets.sold or tickets.items or self._when is not None
        if evidence or (" " in rows[0].name and all(each.reply for each in rows)):
            return people
        return [rows] if len({each.coming for each in rows}) > 1 else [[each] for each in rows]

    def standing(self, rows: list[Booking]) -> list[Booking]:
        """Each of her tickets that still holds, or else her latest answer, if that is not a no."""
        tickets = self._tickets
        if len(rows) > 1:
            rows = [each for each in rows if not tickets.goods_alone(each.row)] or rows
            if tickets.sold or tickets.typed:
                rows = self._less_meals(rows)
            else:
                rows = [each for each in rows if tickets.is_seat(each.row)] or rows
            rows = self._oldest_first(rows)
            if tickets.sold or (tickets.typed and all(each.coming for each in rows)):
                rows = list({tickets.number(each.row) or each.row.line: each for each in rows}.values())
            else:
                rows = ([each for each in rows if each.reply] or rows)[-1:]
        return [each for each in rows if each.coming]

    def _less_meals(self, rows: list[Booking]) -> list[Booking]:
        meals = {each.row.line: item for each in rows if items.is_meal(item := self._tickets.item(each.row))}
        if not any(each.coming and each.row.line not in meals for each in rows):
            return rows
        self.notes += [
            f"Took {quoted(meal)}, beside a ticket, for no further seat." for meal in meals.values()
        ]
        return [each for each in rows if each.row.line not in meals]

    def _oldest_first(self, rows: list[Booking]) -> list[Booking]:
        if (column := self._when) is None:
            return rows
        orders = []
        for day_first in self._ways_to_read(column):
            times = {each.row.line: _moment(each.row.cell(column), day_first=day_first) for each in rows}
            if known := {line: time for line, time in times.items() if time}:
                orders.append(sorted(rows, key=lambda each: known.get(each.row.line, datetime.min)))
        if len({(order[-1].coming, order[-1].seats) for order in orders}) > 1:
            self.notes.append(
                f"The dates on lines {_lines(rows)} can be read two ways. Took the month to come first."
            )
        return orders[0] if orders else rows

    def _ways_to_read(self, column: int) -> list[bool]:
        """Whether the day comes first. One date such as 25/9 settles it for the column."""
        dates = [
            found for cell in self._listing.values(column) if (found := re.match(r"(\d\d?)\D(\d\d?)\D", cell))
        ]
        if any(int(each[1]) > 12 for each in dates):
            return [True]
        return [False] if not dates or any(int(each[2]) > 12 for each in dates) else [False, True]


def _moment(text: str, *, day_first: bool) -> datetime | None:
    from dateutil.parser import parse

    with suppress(ValueError, OverflowError):
        return parse(text[:60], dayfirst=day_first, ignoretz=True)
    return None


def _alike(people: list[Person]) -> list[str]:
    notes, spellings = [], dict[str, Person]()
    for person in people:
        other = spellings.setdefault(vocabulary.plain(person.name).replace(" ", "") or person.name, person)
        if other is not person:
            notes.append(
                f"{quoted(other.name)} and {quoted(person.name)}, on lines {other.rows[0].row.line} and "
                f"{person.rows[0].row.line}, were taken as two guests. If they are one, delete one."
            )
    return notes
