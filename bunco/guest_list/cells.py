"""A guest list's file as rows of cells, whatever saved it. Its kind is told by its content."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bunco.guest_list import vocabulary
from bunco.rules.errors import Malformed
from bunco.rules.names import tidy
from bunco.store.text import MEGABYTE, decoded

LARGEST_LIST = 2 * MEGABYTE
MOST_ROWS = 20_000
MOST_COLUMNS = 100
SAVE_AS = "save the list as .xlsx or CSV, or as text with a name a line"

_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel or Word file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}
_MARKUP = re.compile(r'\s*(\{\\rtf|<[!?a-z][^@\n>]*+>|[\[{]\s*["{]|begin:vcal)', re.IGNORECASE)
_CONTACTS = re.compile(r"\s*begin:vcard", re.IGNORECASE)
_LONGEST_LINE = 200_000  # room for the largest party, with their addresses
_LONGEST_CELL = 1000  # the rest of an essay tells nothing, and would be slow to search
_INVISIBLE = dict.fromkeys([0x1A, 0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, 0xFEFF])
_COMMENT = re.compile(r"#+ +[^\s,;|\d]|```|// ")
_SEPARATORS = "\t;|,"  # of two that do equally well, the first is the less likely to be part of a name
_GAP = re.compile(r" [-\u2013\u2014] +| {2,}(?:[-\u2013\u2014] +)?| (?=(?:yes|no|Yes|No|YES|NO)$)")
_INITIAL_ANSWER = re.compile(r" (?=[YNyn] *$)")
_AFTERWORD = re.compile(r"(.{1,80}?\S)(?: ?[:,(\[]| [-\u2013\u2014]) ?([^:,(\[]{1,30}?)[)\]]?")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]
    broken: tuple[
        tuple[int, tuple[str, ...]], ...
    ] = ()  # each column whose cell has several lines, and those

    @classmethod
    def of(cls, line: int, cells: Sequence[str]) -> "Row":
        broken = tuple(
            (column, tuple(filter(None, map(cleaned, cell.splitlines()))))
            for column, cell in enumerate(cells)
            if "\n" in cell.strip()
        )
        return cls(line, tuple(map(cleaned, cells)), broken)

    def lines(self, column: int) -> tuple[str, ...]:
        return dict(self.broken).get(column) or (self.cell(column),)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


def cleaned(cell: str) -> str:
    return tidy(cell.strip()[:_LONGEST_CELL].translate(_INVISIBLE))


def read_rows(data: bytes, notes: list[str]) -> list[Row]:
    """Every row that holds anything but a ruled line."""
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise Malformed(f"this is {kind}; {SAVE_AS}")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from bunco.guest_list.workbook import sheet_rows

        rows = sheet_rows(data, notes)
    elif _CONTACTS.match(text := decoded(data.rstrip(b"\x1a"))):
        from bunco.guest_list.contacts import contact_rows

        rows = contact_rows(text, notes)
    else:
        rows = _text_rows(text)
    if len(rows) > MOST_ROWS or any(any(row.cells[MOST_COLUMNS:]) for row in rows):
        raise Malformed(f"the list is over {MOST_ROWS} rows or {MOST_COLUMNS} columns, which is the limit")
    rows = [row._replace(cells=row.cells[:MOST_COLUMNS]) for row in rows]
    return [row for row in rows if "".join(row.cells).strip("-=_*~:+. \u2014")]


def _text_rows(text: str) -> list[Row]:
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
    written = [line for line in lines if line.strip()]
    separator = max(separators, key=lambda each: _lines_split(written, each))
    if 2 * _lines_split(written, separator) >= len(written) or any(
        vocabulary.is_header(line.split(separator)) for line in written[:20]
    ):
        return _separated(lines, separator)
    if 2 * sum(map(_has_columns, written)) > len(written) or any(
        vocabulary.is_header(_GAP.split(line)) for line in written[:20]
    ):
        return [Row.of(n, _GAP.split(line.strip())) for n, line in enumerate(lines, 1)]
    if 2 * sum(bool(_INITIAL_ANSWER.search(line)) for line in written) > max(4, len(written)):
        return [Row.of(n, _INITIAL_ANSWER.split(line)) for n, line in enumerate(lines, 1)]
    if any(line.startswith('"') and line.count('"') % 2 for line in written):
        return _separated(lines, "\t")  # one column, with a line break in a cell
    return [Row(number, _lone_name(line)) for number, line in enumerate(lines, 1)]


def _without_comments(lines: list[str]) -> Iterator[str]:
    """A line inside a quoted cell is the cell's, whatever it starts with."""
    in_cell = False
    for line in lines:
        if not in_cell and _is_comment(line.strip()):
            yield ""
            continue
        if line.count('"') % 2:
            in_cell = not in_cell and bool(re.search(r'(^|[\t;|,]) ?"', line))
        yield line


def _is_comment(line: str) -> bool:
    """Not a header whose first column is called '#', nor '# Not coming'."""
    return bool(_COMMENT.match(line)) and not (
        vocabulary.is_header(re.split(r"[,;\t|]| {2,}", line)) or vocabulary.is_section(line)
    )


def _has_columns(line: str) -> bool:
    """As in 'Ann - soup' or 'Ann  555-0101', but not 'Ann  Baker'."""
    first, *rest = _GAP.split(line.strip())
    others = " - " in line or "   " in line.strip() or not all(map(vocabulary.could_be_name, rest))
    return bool(rest) and others and vocabulary.could_be_name(first)


def _lines_split(lines: list[str], separator: str) -> int:
    return sum(separator in re.sub(r'"[^"]*"', "", line) for line in lines)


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
        raise Malformed(
            f"line {line}: a quote is not closed, or a cell is far too long; fix that line"
        ) from None
    return rows


def _lone_name(line: str) -> tuple[str, ...]:
    """One line of a plain list. In 'Ann - no' or 'Ann (yes)' the answer becomes a cell of its own."""
    text = cleaned(line.strip().replace("\t", ", ")).strip(",; ")
    if re.fullmatch(r'"([^"]|"")*+"', text):
        text = cleaned(text[1:-1].replace('""', '"'))
    parts = _AFTERWORD.fullmatch(text)
    if parts and len(parts[2]) > 1 and vocabulary.answer(parts[2]):
        return parts[1], parts[2]
    return (text,)
