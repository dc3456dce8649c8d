"""A guest list's file as a header and a body of rows."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest

from bunco.guest_list import headings, replies
from bunco.guest_list.cells import MOST_COLUMNS, MOST_ROWS, SAVE_AS, Row, could_be_name, text_rows
from bunco.guest_list.headings import plain
from bunco.guest_list.mapping import Use
from bunco.rules.errors import Malformed, quoted
from bunco.store.text import decoded

SAMPLE = 200  # rows enough to tell what a column holds

_DEEPEST_HEADER = 20
_EXCELS_OTHER_ENCODINGS = ("cp850", "mac-roman")  # "CSV (MS-DOS)" and "CSV (Macintosh)"
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel or Word file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}


class Doubt(Malformed):
    """The host must say what these columns are for."""

    def __init__(self, fault: str, columns: list[int], flags: str) -> None:
        super().__init__(f"{fault}; say which with {flags}", f"{fault}; choose below")
        self.columns = columns


@dataclass(frozen=True)
class Listing:
    header: Row | None
    body: list[Row]
    notes: Sequence[str] = ()

    @cached_property
    def values(self) -> dict[int, list[str]]:
        """The first few of each column that holds any: an optional question may be answered only far down."""
        columns = zip_longest(*(row.cells for row in self.body), fillvalue="")
        found = ([*islice(filter(None, cells), SAMPLE)] for cells in columns)
        return {column: cells for column, cells in enumerate(found, 1) if cells}

    def heading(self, column: int) -> str:
        return self.header.cell(column).replace("\n", " ") if self.header else ""

    def sample(self, column: int) -> str:
        return (self.heading(column) or self.values[column][0])[:60]

    def called(self, column: int) -> str:
        return f"column {quoted(self.heading(column)) if self.heading(column) else column}"

    def menu(self, columns: Iterable[int]) -> str:
        return ", ".join(f"{column} ({quoted(self.sample(column))})" for column in islice(columns, 12))

    def headed(self, pattern: str) -> list[int]:
        return [column for column in self.values if headings.fits(pattern, self.heading(column))]

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        return most(self.values.get(column, ()), test)


def most(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def read_listing(data: bytes, known_headings: Iterable[str] = ()) -> Listing:
    notes: list[str] = []
    rows = _rows(data, notes)
    if len(rows) > MOST_ROWS or any(any(row.cells[MOST_COLUMNS:]) for row in rows):
        raise Malformed(f"the list is over {MOST_ROWS} rows or {MOST_COLUMNS} columns, which is the limit")
    rows = _upright([row for row in rows if "".join(row.cells).strip("-=_*~:+. \u2014")])
    rows = [Row(line, cells[:MOST_COLUMNS]) for line, cells in rows]
    start, headed = _start(rows, {*map(plain, known_headings)}) if rows else (0, False)
    notes += [f"Took line {row.line}, {quoted(row.text)}, for a title." for row in rows[:start]]
    header, body = (rows[start], rows[start + 1 :]) if headed else (None, rows[start:])
    if header and not any(map(headings.name_part, header.cells)):
        notes.append(f"Took line {header.line}, {quoted(header.text)}, for the header.")
    if header and body and {*map(headings.name_part, body[0].filled)} == {Use.FIRST, Use.LAST}:
        both = zip_longest(body.pop(0).cells, header.cells, fillvalue="")  # under a Name that spans the two
        header = Row(header.line, tuple(lower or upper for lower, upper in both))
    if header:
        body = [row for row in body if row.cells != header.cells]
        if len(header.cells) > 1 and (long := [row for row in body if any(row.cells[len(header.cells) :])]):
            fault = f"line {long[0].line} has more cells than the header"
            raise Malformed(f"{fault}; put quotes round any that holds a comma")
    if not body:
        raise Malformed("there are no names in this list; write one on each line")
    return Listing(header, body, notes)


def _rows(data: bytes, notes: list[str]) -> list[Row]:
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise Malformed(f"this is {kind}; {SAVE_AS}")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from bunco.guest_list.workbook import sheet_rows

        return sheet_rows(data, notes)
    text = decoded(data.rstrip(b"\x1a"), _EXCELS_OTHER_ENCODINGS)  # MS-DOS ends a file with that byte
    if re.match(r"\W*begin:vcard", text, re.IGNORECASE):
        from bunco.guest_list.contacts import contact_rows

        return contact_rows(text.encode() if b"\0" in data else data, notes)
    return text_rows(text)


def _upright(rows: list[Row]) -> list[Row]:
    """Names that run along a row, as a column."""
    # Two may be one guest's last name and first.
    fewest = 3 if len(rows) == 1 and all(map(could_be_name, rows[0].filled)) else 5
    first = next((n for n, row in enumerate(rows[:5]) if len(row.filled) >= fewest), None)
    if first is None or not all(len(row.filled) == 1 and _is_title(row) for row in rows[:first]):
        return rows
    along = rows[first:]
    labelled = all(headings.is_heading(row.cell(1)) for row in along)
    if sum(map(headings.is_heading, along[0].cells[:SAMPLE])) > 1 or not (len(along) == 1 or labelled):
        return rows
    if len(along) == 1:  # "Guests: Ann, Bea, and Cy."
        prose = re.compile(r"^[^:]+: |^(and|&) |(?<=\w{3})\.$")
        along = [Row.of(along[0].line, (prose.sub("", cell) for cell in along[0].cells))]
    down = zip_longest(*(row.cells for row in along), fillvalue="")
    return rows[:first] + [Row(along[0].line, cells) for cells in down if any(cells)]


def _start(rows: list[Row], known: set[str]) -> tuple[int, bool]:
    """The place of the first row under any titles, and whether it is a header."""
    sample = rows[:SAMPLE]
    wide = 2 * sum(len(row.filled) > 1 for row in sample) > len(sample)

    def merit(row: Row) -> tuple[int, int]:
        asked = sum(plain(cell) in known for cell in row.filled)
        if len(row.filled) == 1:
            return asked, not wide and bool(headings.name_part(row.text))
        found = _headings(row, sample)
        return asked, len(found) + 1 if any(map(headings.name_part, found)) else max(0, len(found) - 1)

    merits = [merit(row) for row in rows[:_DEEPEST_HEADER]]
    if any(best := max(merits)):
        place = merits.index(best)
        while not wide and merits[place + 1 : place + 2] == [best]:  # "Guests", then "Name"
            place += 1
        if len(rows[place].filled) == 1 and sum(not _is_title(row) for row in rows[:place]) > 2:
            fault = f"{quoted(rows[place].text)} is a heading among the names"
            raise Malformed(f"line {rows[place].line}: {fault}; delete it")
        return place, True
    place = 0
    if wide or not most([row.text for row in sample], headings.is_title):
        place = next((n for n, row in enumerate(rows) if not _is_title(row)), 0)
    return place, wide and _stands_out(Listing(rows[place], sample[place + 1 :]), sample)


def _headings(row: Row, sample: list[Row]) -> list[str]:
    """Its cells that read as headings. 'Member' or 'Paid' is none if it also stands in other rows."""
    others = [other for other in sample if other.cells != row.cells and any(other.cells[1:])]

    def recurs(column: int, cell: str) -> bool:
        below = {other.cell(column) for other in others}
        return cell in below or (headings.is_role(cell) and any(map(headings.is_role, below)))

    return [cell for n, cell in enumerate(row.cells, 1) if headings.is_heading(cell) and not recurs(n, cell)]


def _is_title(row: Row) -> bool:
    first, *rest = row.filled
    if rest and (headings.is_figures(first) or any(replies.is_reply(cell) or "@" in cell for cell in rest)):
        return False
    return headings.is_title(first) or (not rest and bool(headings.name_part(first)))


def _is_worded_reply(cell: str) -> bool:
    return replies.is_reply(cell) and not headings.is_figures(cell)


def _stands_out(listing: Listing, sample: list[Row]) -> bool:
    """Whether a first row is a header in words that we do not know: a word over figures, say."""
    verdicts = [
        not kind(heading)
        for column in listing.values
        for kind in (headings.is_figures, _is_worded_reply, lambda cell: "@" in cell)
        if (heading := listing.heading(column)) and listing.mostly(column, kind)
    ]
    return all(verdicts) and bool(verdicts or (listing.header and _headings(listing.header, sample)))
