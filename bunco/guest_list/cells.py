"""A guest list's file as rows of cells, whatever saved it. Its kind is told by its content."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from bunco.guest_list import headings, replies
from bunco.rules.errors import Malformed
from bunco.rules.names import tidy

MOST_ROWS = 20_000
MOST_COLUMNS = 100
SAVE_AS = "save the list as .xlsx or CSV, or as text with a name a line"

_MARKUP = re.compile(r'\s*(\{\\rtf|<[!?a-z][^@\n>]*+>|[\[{]\s*["{]|begin:vcal)', re.IGNORECASE)
_LONGEST_LINE = 200_000  # room for the largest party, with their addresses
_LONGEST_CELL = 1000  # the rest of an essay tells nothing, and would be slow to search
_INVISIBLE = dict.fromkeys([0x1A, 0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, 0xFEFF])
_SEPARATORS = "\t;|,"  # of two that do equally well, the first is the less likely to be part of a name
_GAP = re.compile(r" [-\u2013\u2014] +| {2,}(?:[-\u2013\u2014] +)?| (?=(?:yes|no|Yes|No|YES|NO|[YNyn])$)")
_AFTERWORD = re.compile(r"(.{1,80}?\S)(?: ?[:,(\[]| [-\u2013\u2014]) ?([^:(\[]{2,60}?)[)\]]?")
_SENTENCE = re.compile(r"[^\d,]+(, [A-Z][^\d,]+)+,? (and|&) [A-Z][^\d,]+")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    @classmethod
    def of(cls, line: int, cells: Iterable[str]) -> "Row":
        return cls(line, tuple(map(_cleaned, cells)))

    def cell(self, column: int) -> str:
        return self.cells[column - 1] if column <= len(self.cells) else ""

    def joined(self, columns: Iterable[int]) -> str:
        return " ".join(filter(None, map(self.cell, columns)))

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


@lru_cache(maxsize=4096)
def _cleaned(cell: str) -> str:
    lines = cell.strip()[:_LONGEST_CELL].translate(_INVISIBLE).splitlines()
    return "\n".join(filter(None, map(tidy, lines)))


def could_be_name(cell: str) -> bool:
    """Not a figure, an address or a reply, nor whoever fills in a form without signing in."""
    cell = headings.without_address(cell)
    other = re.search(r"\S@\S|://|\b(19|20)\d\d\b|^\d+ \w+ \w+\.?$|^anonymous$", cell[:200])
    return any(map(str.isalpha, cell)) and not (other or replies.is_reply(cell))


def text_rows(text: str) -> list[Row]:
    if _MARKUP.match(text):
        raise Malformed(f"this is formatted text or a program's data; {SAVE_AS}")
    lines = text.translate(_INVISIBLE).rstrip().splitlines()
    if len(lines) > MOST_ROWS:
        raise Malformed(f"the list is over {MOST_ROWS} lines, which is the limit")
    if long := next((n for n, line in enumerate(lines, 1) if len(line) > _LONGEST_LINE), 0):
        raise Malformed(f"line {long} is over {_LONGEST_LINE:,} characters; write a name on each line")
    separators = _SEPARATORS
    if lines and (stated := re.fullmatch(r'"?sep=(.)"?', lines[0], re.IGNORECASE)):
        separators, lines[0] = stated[1], ""
    lines = list(_without_comments(lines))
    written = [line.strip(" ") for line in lines if line.strip()][:200]
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in written]
    split = {each: sum(each in line for line in unquoted) for each in separators}
    separator = max(split, key=split.__getitem__)
    is_prose = separator == "," and any(
        _SENTENCE.fullmatch(line[:200]) for line in unquoted if ",  " not in line
    )
    if any(_is_header(line.split(separator)) for line in written[:20]) or (
        2 * split[separator] >= len(written) and not (is_prose and len(written) > 1)
    ):
        return _separated(lines, separator)
    if 2 * sum(map(_has_columns, written)) > len(written) or any(
        _is_header(_GAP.split(line)) for line in written[:20]
    ):
        return [Row.of(n, _GAP.split(line.strip())) for n, line in enumerate(lines, 1)]
    if any(line.startswith('"') and line.count('"') % 2 for line in lines):
        return _separated(lines, "\t")  # one column, with a line break in a cell
    return [Row.of(n, _lone_name(line)) for n, line in enumerate(lines, 1)]


def _is_header(cells: list[str]) -> bool:
    return sum(bool(cell.strip()) for cell in cells[:200]) > 1 and any(map(headings.name_part, cells[:200]))


def _without_comments(lines: list[str]) -> Iterator[str]:
    """A header may start with '#', and so may '# Not coming' or a line inside a quoted cell."""
    in_cell = False
    for line in lines:
        if not in_cell and re.match(r"\s*(#+ +[^\s,;|\d]|```|// )", line):
            matters = _is_header(re.split(r"[,;\t|]| {2,}", line)) or headings.is_section(line)
            line = line if matters else ""
        elif line.count('"') % 2:
            in_cell = not in_cell and bool(re.search(r'(^|[\t;|,]) ?"', line))
        yield line


def _has_columns(line: str) -> bool:
    """As in 'Ann - soup' or 'Ann  555-0101', but not 'Ann  Baker'."""
    first, *rest = _GAP.split(line.strip())
    others = " - " in line or "   " in line.strip() or not all(map(could_be_name, rest))
    return bool(rest) and others and could_be_name(first)


def _separated(lines: list[str], separator: str) -> list[Row]:
    # Spaces after a closing quote are harmless, and a strict reader would refuse them.
    padding = re.compile(rf'" ++(?={re.escape(separator)}|$)')
    source = io.StringIO("".join(padding.sub('"', line) + "\n" for line in lines))
    unpaired = any(line.count('"') % 2 for line in lines)  # an open quote would swallow the lines below
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=unpaired)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row.of(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        fault = "a quote is not closed, or a cell is far too long"
        raise Malformed(f"line {line}: {fault}; fix that line") from None
    return rows


def _lone_name(line: str) -> tuple[str, ...]:
    """One line of a plain list. In 'Ann - no' or 'Ann (yes)' the reply becomes a cell of its own."""
    text = _cleaned(line.strip().replace("\t", ", ")).strip(",; ")
    if re.fullmatch(r'"([^"]|"")*+"', text):
        text = text[1:-1].replace('""', '"')
    parts = _AFTERWORD.fullmatch(text)
    return parts.groups() if parts and replies.is_reply(parts[2]) and not _SENTENCE.match(text) else (text,)
