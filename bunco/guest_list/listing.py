"""Finds a guest list's titles, its header and its body."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from bunco.guest_list import vocabulary
from bunco.guest_list.cells import Row
from bunco.guest_list.vocabulary import Part
from bunco.rules.errors import Malformed, quoted

_DEEPEST_HEADER = 20
SAMPLE = 200  # rows enough to tell what a column holds


class Note(str):
    """A note that ends in advice for the command line. A page shows `plain`, which has none."""

    plain: str

    @classmethod
    def of(cls, plain: str, advice: str) -> "Note":
        note = cls(f"{plain} {advice}")
        note.plain = plain
        return note


@dataclass(frozen=True)
class Listing:
    above: list[Row]
    header: Row | None
    body: list[Row]

    @cached_property
    def columns(self) -> range:
        return range(max(len(row.cells) for row in (self.header or Row(0, ()), *self.body)))

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def called(self, column: int) -> str:
        heading = self.heading(column)
        return f"column {quoted(heading) if heading else column + 1}"

    def values(self, column: int) -> list[str]:
        """The first of them, wherever they are: an optional question may be answered only far down."""
        return list(islice(filter(None, (row.cell(column) for row in self.body)), SAMPLE))

    def headed(self, pattern: str) -> list[int]:
        """The columns that hold anything, and whose whole heading, in plain words, fits."""
        fitting = (n for n in self.columns if re.fullmatch(pattern, vocabulary.plain(self.heading(n))))
        return [column for column in fitting if self.values(column)]

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        return most(self.values(column), test)


def most(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def laid_out(rows: list[Row], column: str | None) -> Listing:
    rows = _turned(rows)
    wide = most([str(len(row.filled)) for row in rows], lambda count: count != "1")
    asked = {vocabulary.plain(part) for part in asked_parts(column) if not part.isdigit()} - {""}

    def merit(place: int) -> tuple[int, int]:
        cells = rows[place].filled
        named = sum(vocabulary.plain(cell) in asked for cell in cells)
        if len(cells) == 1:
            return named, not wide and vocabulary.name_part(cells[0]) is not None
        known = _headings(rows, place)
        return named, len(known) + 1 if any(map(vocabulary.name_part, known)) else len(known) * (
            len(known) > 1
        )

    top = range(min(len(rows), _DEEPEST_HEADER))
    place = max(top, key=merit)
    if any(merit(place)):
        while not wide and place + 1 in top and merit(place + 1) == merit(place):  # "Guests", then "Name"
            place += 1
        if len(rows[place].filled) == 1 and sum(not vocabulary.is_title(r.text) for r in rows[:place]) > 2:
            raise Malformed(
                f"line {rows[place].line}: {quoted(rows[place].text)} is a heading among the names; delete it"
            )
        return _with_subheadings(Listing(rows[:place], rows[place], rows[place + 1 :]))
    place = 0
    if not most([row.text for row in rows[:SAMPLE]], vocabulary.is_title) or wide:
        while place + 1 < len(rows) and _is_title(rows[place], wide=wide):
            place += 1
    headed = Listing(rows[:place], rows[place], rows[place + 1 :])
    return headed if wide and _stands_out(headed) else Listing(rows[:place], None, rows[place:])


def _with_subheadings(listing: Listing) -> Listing:
    """First and Last, under a Name that spans both."""
    if not listing.body or set(map(vocabulary.name_part, listing.body[0].filled)) != {Part.FIRST, Part.LAST}:
        return listing
    lower, *body = listing.body
    cells = tuple(lower.cell(column) or listing.heading(column) for column in listing.columns)
    return Listing(listing.above, Row(lower.line, cells), body)


def _headings(rows: list[Row], place: int) -> list[str]:
    """A row's cells that read as headings. 'Member' or 'Paid' is none if it also stands in other rows."""
    others = [row for row in rows[:SAMPLE] if row.filled != rows[place].filled and len(row.filled) > 1]

    def recurs(column: int, cell: str) -> bool:
        role = vocabulary.name_part(cell) is Part.ROLE
        return any(
            row.cell(column) == cell or (role and vocabulary.name_part(row.cell(column))) for row in others
        )

    return [
        cell
        for n, cell in enumerate(rows[place].cells)
        if vocabulary.is_heading(cell) and not recurs(n, cell)
    ]


def _turned(rows: list[Row]) -> list[Row]:
    """Names that run along a row, as a column."""
    # A few are too few for a party, but may be added to one. Two may be one guest's last name and first.
    fewest = 3 if len(rows) == 1 and all(map(vocabulary.could_be_name, rows[0].filled)) else 5
    first = next((n for n, row in enumerate(rows[:5]) if len(row.filled) >= fewest), None)
    if first is None or not all(len(row.filled) == 1 and _is_title(row, wide=True) for row in rows[:first]):
        return rows
    some = rows[first:]
    if sum(map(vocabulary.is_heading, some[0].cells)) > 1:
        return rows
    if len(some) > 1 and not all(vocabulary.is_heading(row.cell(0)) for row in some):
        return rows
    if len(some) == 1:
        some = [_without_prose(some[0])]
    across = (Row(some[0].line, tuple(row.cell(n) for row in some)) for n in range(len(some[0].cells)))
    return rows[:first] + [row for row in across if row.filled]


def _without_prose(row: Row) -> Row:
    """As in 'Guests: Ann, Bea, Cy, Di and Eve.'"""
    first, *middle, last = row.filled
    if any(": " in cell for cell in (*middle, last)):
        return row
    label, colon, name = first.rpartition(": ")
    ending = re.split(r"(?:^| )(?:and|&) ", re.sub(r"(?<=\w{3})\.$", "", last))
    return Row.of(row.line, [label + colon, name, *middle, *ending])


def _is_title(row: Row, *, wide: bool) -> bool:
    first, *rest = row.filled
    if wide and rest:
        data = any(vocabulary.answer(cell) or "@" in cell for cell in rest)
        return vocabulary.is_title(first) and not vocabulary.is_figures(first) and not data
    return vocabulary.is_title(row.text) or vocabulary.name_part(first) is not None


def _stands_out(listing: Listing) -> bool:
    """Whether a first row is a header in words that we do not know: a word over figures, say."""
    kinds = (vocabulary.answer, vocabulary.is_figures, lambda cell: "@" in cell)
    verdicts = [
        not kind(heading)
        for column in listing.columns
        for kind in kinds
        if (heading := listing.heading(column)) and listing.mostly(column, kind)
    ]
    known = listing.header and _headings([listing.header, *listing.body], 0)
    return all(verdicts) and bool(known or verdicts)


def asked_parts(column: str | None) -> list[str]:
    return [column.strip(), *(part.strip() for part in column.split("+"))] if column else []


def samples(listing: Listing, columns: Sequence[int] | None = None) -> list[tuple[int, str]]:
    """The number of each column that holds anything, with its heading or else its first cell."""
    found = (
        (n + 1, listing.heading(n) or next(iter(listing.values(n)), "")) for n in columns or listing.columns
    )
    return [(number, sample[:40]) for number, sample in found if sample]


def menu(listing: Listing, columns: Sequence[int]) -> str:
    return ", ".join(f"{number} ({quoted(sample)})" for number, sample in samples(listing, columns)[:12])
