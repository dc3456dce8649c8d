"""A guest list's rows as a header and a body."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile, zip_longest

from bunco.guest_list.files import Row, rows_in
from bunco.guest_list.headings import ONLY_A_ROLE, SECTION, is_heading, is_title, name_part
from bunco.guest_list.mapping import Flags, Use
from bunco.guest_list.values import BULLET, could_be_name, fits, is_figures, is_reply, most, plain, says
from bunco.rules.errors import Malformed, quoted

SAMPLE = 200  # rows enough to tell what a column holds
_DEEPEST_HEADER = 20
_RULE_OR_COMMENT = re.compile(r"[-=_*~:+.,\u2014 ]*$|```|sep=|(#+|//) +[^\s\d]")


class Column:
    def __init__(self, number: int, heading: str, cells: Sequence[str]) -> None:
        self.number, self.heading, self.cells = number, heading, cells
        self.values = [*islice(filter(None, cells), SAMPLE)]  # an optional question may be answered far down
        self.is_full = 2 * len(self.values) > len(cells[:SAMPLE])
        self.sample = (heading or self.values[0])[:60]

    def __str__(self) -> str:
        return f"{self.number} ({quoted(self.sample)})"

    def fits(self, pattern: str) -> bool:
        return fits(pattern, self.heading)

    def says(self, pattern: str) -> bool:
        return says(pattern, self.heading)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return most([cell for cell in self.values if cell not in ("-", "?")], test)


@dataclass(frozen=True)
class Listing:
    header: Row | None
    body: list[Row]
    notes: Sequence[str] = ()

    @cached_property
    def columns(self) -> list[Column]:
        """Those that hold anything."""
        down = enumerate(zip_longest(*(row.cells for row in self.body), fillvalue=""), 1)
        return [Column(number, self.heading(number), cells) for number, cells in down if any(cells)]

    def heading(self, column: int) -> str:
        return self.header.cell(column).replace("\n", " ") if self.header else ""


def read_listing(data: bytes, flags: Flags) -> Listing:
    notes: list[str] = []
    rows = _upright([row for row in rows_in(data, notes) if not _says_nothing(row)])
    given = f"{flags.column}+{flags.reply}+{flags.count}".split("+")
    known = {plain(each) for each in given if len(each) > 1 and not each.isdigit()}
    start, headed = _start(rows, known) if rows else (0, False)
    notes += [f"Took line {row.line}, {quoted(row.text)}, for a title." for row in rows[:start]]
    header, body = (rows[start], rows[start + 1 :]) if headed else (None, rows[start:])
    if header:
        if not any(map(name_part, header.cells)):
            notes.append(f"Took line {header.line}, {quoted(header.text)}, for the header.")
        if body and {*map(name_part, body[0].filled)} == {Use.FIRST, Use.LAST}:  # under one wide Name
            both = zip_longest(body.pop(0).cells, header.cells, fillvalue="")
            header = Row(header.line, tuple(lower or upper for lower, upper in both))
        body = [row for row in body if row.cells != header.cells]
        long = [row.line for row in body if any(row.cells[len(header.cells) :])]
        if long and header.cells[1:]:
            raise Malformed(f"line {long[0]} has more cells than the header; quote any that holds a comma")
    if not body:
        raise Malformed("there are no names in this list; write one on each line")
    return Listing(header, body, notes)


def _says_nothing(row: Row) -> bool:
    """A header may start with '#', and so may '# Not coming'."""
    if not _RULE_OR_COMMENT.match(row.text):
        return False
    return not (fits(SECTION, row.text) or (row.filled[1:] and any(map(name_part, row.filled))))


def _is_title(row: Row) -> bool:
    first, *rest = row.filled
    if rest and (is_figures(first) or any(is_reply(cell) or "@" in cell for cell in rest)):
        return False
    return is_title(first) or (not rest and bool(name_part(first)))


def _upright(rows: list[Row]) -> list[Row]:
    """Names that run along a row, as a column. Two along one row may be one guest's last name and first."""
    titles = list(takewhile(lambda row: len(row.filled) == 1 and _is_title(row), rows[:4]))
    along = rows[len(titles) :]
    if not along or sum(map(is_heading, along[0].cells)) > 1:
        return rows
    names = along[0].filled
    if len(along) == 1 and len(names) >= (3 if all(map(could_be_name, names)) else 5):
        prose = re.compile(r"^[^:]+: |^(and|&) |(?<=\w{3})\.$")  # "Guests: Ann, Bea, and Cy."
        return titles + [Row(along[0].line, (prose.sub("", name),)) for name in names]
    if len(names) >= 5 and all(is_heading(row.cell(1)) for row in along):
        down = zip_longest(*(row.cells for row in along), fillvalue="")
        return titles + [Row(along[0].line, cells) for cells in down if any(cells)]
    return rows


def _start(rows: list[Row], known: set[str]) -> tuple[int, bool]:
    """The place of the first row under any titles, and whether it is a header: the one with most headings."""
    sample = rows[:SAMPLE]
    wide = 2 * sum(len(row.filled) > 1 for row in sample) > len(sample)

    def merit(row: Row) -> tuple[int, int]:
        asked = sum(plain(cell) in known for cell in row.filled)
        if len(row.filled) == 1:
            return asked, not wide and bool(name_part(row.text))
        found = _headings(row, sample)
        return asked, len(found) + 1 if any(map(name_part, found)) else max(0, len(found) - 1)

    merits = [merit(row) for row in rows[:_DEEPEST_HEADER]]
    if any(best := max(merits)):
        place = merits.index(best)
        while not wide and merits[place + 1 : place + 2] == [best]:  # "Guests", then "Name"
            place += 1
        if len(rows[place].filled) > 1 or sum(not _is_title(row) for row in rows[:place]) < 3:
            return place, True
        raise Malformed(f"line {rows[place].line}: {quoted(rows[place].text)} is a heading; delete it")
    texts = [row.text for row in sample]
    place = 0
    if not wide and most(texts, BULLET.match):  # whatever stands over the bullets is a title
        place = next(place for place, text in enumerate(texts) if BULLET.match(text))
    elif wide or not most(texts, is_title):
        place = next((place for place, row in enumerate(sample) if not _is_title(row)), 0)
    return place, wide and _stands_out(Listing(rows[place], sample[place + 1 :]))


def _headings(row: Row, sample: list[Row]) -> list[str]:
    """Its cells that read as headings. 'Member' or 'Paid' is none if its like stands in other rows."""
    others = [other for other in sample if other.cells != row.cells and any(other.cells[1:])]

    def recurs(column: int, cell: str) -> bool:
        below = {other.cell(column) for other in others}
        return cell in below or (fits(ONLY_A_ROLE, cell) and any(fits(ONLY_A_ROLE, each) for each in below))

    return [cell for column, cell in enumerate(row.cells, 1) if is_heading(cell) and not recurs(column, cell)]


def _stands_out(listing: Listing) -> bool:
    """Whether a first row is a header in words that we do not know: a word over figures, say."""
    kinds = (is_figures, lambda cell: is_reply(cell) and not is_figures(cell), lambda cell: "@" in cell)
    headed = [column for column in listing.columns if column.heading]
    verdicts = [not kind(column.heading) for column in headed for kind in kinds if column.mostly(kind)]
    return all(verdicts) and bool(verdicts or (listing.header and _headings(listing.header, listing.body)))
