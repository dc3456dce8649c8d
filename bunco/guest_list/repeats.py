"""A name on several rows of a guest list: one guest who answered again, her other tickets, or a namesake."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from zlib import crc32

from bunco.club.namesakes import with_number
from bunco.guest_list.cells import Row
from bunco.guest_list.headings import says
from bunco.guest_list.listing import Listing
from bunco.guest_list.mapping import Mapping, Use
from bunco.guest_list.replies import is_bare, is_yes
from bunco.guest_list.row_names import Booking
from bunco.rules.errors import Malformed, quoted
from bunco.rules.names import LONGEST, name_key
from bunco.rules.words import listed

_MOST_CASES = 200
_MOST_CONTACTS = 4
_ORDER_DIGITS = 12


@dataclass(slots=True)
class Person:
    name: str
    rows: list[Booking]
    standing: list[Booking]  # the rows that give her seats
    clue: str = ""  # tells her from her namesakes at the door
    identity: str = ""  # finds her in a newer export: a short hash of each of her contacts


class Namesakes(Malformed):
    """Rows that may be one guest's, or two guests'."""


class Repeats:
    def __init__(self, listing: Listing, mapping: Mapping) -> None:
        self._listing, self._sold, self._columns = listing, mapping.sold, cache(mapping.used_as)
        # One date such as 25/9 settles it for the column.
        times = [cell for column in self._columns(Use.TIME) for cell in listing.values[column]]
        self._day_first = any(re.match(r"(1[3-9]|[23]\d)\D\d\d?\D", cell) for cell in times)

    def people(self, bookings: list[Booking], notes: list[str], *, namesakes: bool) -> list[Person]:
        """In the list's order. With `namesakes`, rows that may be two guests' are, and are numbered."""
        by_name: dict[str, list[Booking]] = {}
        for booking in bookings:
            by_name.setdefault(name_key(booking.name), []).append(booking)
        people, cases, merged = [], [], []
        for rows in by_name.values():
            found = [Person(rows[0].name, own, self._standing(own)) for own in self._apart(rows)]
            coming = [person for person in found if person.standing]
            if coming[1:] and not namesakes:
                times = "twice" if len(rows) == 2 else f"{len(rows)} times"
                cases.append(f"{quoted(rows[-1].name)} is listed {times}, on lines {_lines(rows)}")
                continue
            if coming[1:]:
                self._give_clues(coming)
            elif rows[1:]:
                merged.append(f"{rows[0].name} (lines {_lines(rows)})")
            for number, person in enumerate(sorted(found, key=lambda each: not each.standing), 1):
                contacts = [
                    *dict.fromkeys(each for booking in person.rows for each in self._contacts(booking.row))
                ]
                person.identity = " ".join(
                    f"{crc32(each.encode(errors='replace')):08x}" for each in contacts[:_MOST_CONTACTS]
                )
                if number > 1:
                    person.name = with_number(person.name, number)
            people += found
        if cases:
            fault = f"{'; '.join(cases[:_MOST_CASES])}; delete one, or add an initial to tell them apart"
            raise Namesakes(f"{fault}, or have them numbered with --namesakes", fault)
        if merged:
            how = "with a seat for each ticket" if self._sold else "whose latest answer stands"
            notes.append(f"Took a name on several rows for one guest, {how}: {listed(merged, 20)}.")
        return sorted(people, key=lambda person: person.rows[0].row.line)

    def _contacts(self, row: Row) -> list[str]:
        """Her addresses, telephone numbers and accounts, each spelt one way."""
        cells = {column: row.cell(column) for column in self._columns(Use.CONTACT)}
        text = " ".join(cells.values() or row.cells).casefold()
        found = re.findall(r"[^\s<(,;:]{1,64}@[^\s>),;]{1,99}", text) if "@" in text else []
        for column, cell in cells.items():
            if cell and says("id", self._listing.heading(column)):
                found.append(f"account {cell}")
            elif "@" not in cell and len(digits := re.sub(r"\D", "", cell)) >= 7:
                found.append(digits[-7:])
        return found

    def _apart(self, rows: list[Booking]) -> list[list[Booking]]:
        """The rows of each person of this name."""
        if len(rows) == 1:
            return [rows]
        owner: dict[str, int] = {}
        people: list[list[Booking]] = []
        for booking in rows:
            contacts = self._contacts(booking.row)
            place = next((owner[each] for each in contacts if each in owner), None)
            if place is None and (not people or (contacts and owner)):
                place = len(people)
                people.append([])
            owner |= dict.fromkeys(contacts, place or 0)
            people[place or 0].append(booking)
        # With nothing else to go by, two Sues are as likely as one.
        replied = " " in rows[0].name and all(each.row.joined(self._columns(Use.REPLY)) for each in rows)
        if owner or self._sold or replied or self._columns(Use.SLOT, Use.TIME, Use.BUYER):
            return people
        return [rows] if len({bool(each.why_not) for each in rows}) > 1 else [[each] for each in rows]

    def _standing(self, rows: list[Booking]) -> list[Booking]:
        """Each of her tickets that still holds, or else her latest answer, if that is not a no."""
        if rows[1:]:
            if any(not each.is_side and not each.why_not for each in rows):
                rows = [each for each in rows if not each.is_side]
            answers = [each.row.joined(self._columns(Use.REPLY)) for each in rows]
            sold = (
                self._sold or self._columns(Use.BUYER) or any(says("paid|refunded", each) for each in answers)
            )
            changed_her_mind = any(is_bare(each) and is_yes(each) is False for each in answers)
            if self._columns(Use.ORDER, Use.SERIAL) or (sold and not changed_her_mind):
                rows = [*{self._ticket(each.row): each for each in rows}.values()]
            else:
                rows = [each for each, answer in zip(rows, answers, strict=True) if answer] or rows
                if self._columns(Use.TIME) and len({(each.why_not, each.seats) for each in rows}) > 1:
                    rows = sorted(rows, key=self._time)
                rows = rows[-1:]
        return [each for each in rows if not each.why_not]

    def _ticket(self, row: Row) -> object:
        """Tells one ticket from another, though a site may count from 1 in each order."""
        order, serial = row.joined(self._columns(Use.ORDER)), row.joined(self._columns(Use.SERIAL))
        return (order, serial) if serial and (order or len(serial) > 3) else row.line

    def _time(self, booking: Booking) -> datetime:
        from dateutil.parser import parse

        with suppress(ValueError, OverflowError):
            return parse(
                booking.row.joined(self._columns(Use.TIME))[:60], dayfirst=self._day_first, ignoretz=True
            )
        return datetime.min

    def _give_clues(self, namesakes: list[Person]) -> None:
        """What the door can ask them: all of one sort if the list allows."""
        tried = list(zip(*(self._clues(person.standing[0]) for person in namesakes), strict=True))
        whole = [clues for clues in tried if all(clues) and len({*clues}) == len(clues)]
        for clues in reversed(whole[:1] or tried):
            uses = Counter(clues)
            for person, clue in zip(namesakes, clues, strict=True):
                if clue and uses[clue] == 1:
                    person.clue = clue if len(clue) <= LONGEST else clue[: LONGEST - 1] + "…"

    def _clues(self, booking: Booking) -> list[str]:
        contacts = self._contacts(booking.row)
        buyer, order = (booking.row.joined(self._columns(use)) for use in (Use.BUYER, Use.ORDER))
        bought = (
            "Bought her own ticket" if name_key(buyer) == name_key(booking.name) else f"Bought by {buyer}"
        )
        address = partial(_shortened, next((each for each in contacts if "@" in each), ""))
        return [
            bought if buyer and "@" not in buyer else "",
            address(0),
            address(3),
            next((f"Phone ends in {each[-4:]}" for each in contacts if each.isdigit()), ""),
            order and f"Order {order if len(order) <= _ORDER_DIGITS else '…' + order[-_ORDER_DIGITS:]}",
        ]


def _shortened(address: str, ending: int) -> str:
    """The printed list lies on a table for anyone to read."""
    box, at, domain = address.partition("@")
    shown = max(0, len(box) - 2)
    last = min(ending, shown // 2)
    return at and f"{box[: min(3, shown - last)]}…{box[len(box) - last :]}@{domain}"


def _lines(rows: list[Booking]) -> str:
    return listed([str(each.row.line) for each in rows], 12).replace("&", "and")
