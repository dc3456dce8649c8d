"""The rows of an Excel workbook."""

import io
import re
import warnings
import zipfile
from contextlib import closing
from itertools import islice
from typing import Any

from openpyxl import load_workbook

from bunco.guest_list.cells import MOST_COLUMNS, MOST_ROWS, SAVE_AS, Row
from bunco.guest_list.headings import name_part
from bunco.rules.errors import Malformed, Refused, quoted
from bunco.store.text import MEGABYTE

LARGEST_UNZIPPED = 16 * MEGABYTE

_NO_VALUE = "#FORMULA!"  # stands for a formula that no spreadsheet has worked out
_LAST_ROW = 1_048_576
_HIDDEN_ROW = re.compile(rb'<row [^<>]*hidden="(1|true)"')


def sheet_rows(data: bytes, notes: list[str]) -> list[Row]:
    try:
        _check_archive(data, notes)
        with (
            warnings.catch_warnings(action="ignore"),  # about styles and features that a list does not need
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
            closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
        ):
            return _chosen_rows(values, formulas, notes)
    except Refused:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise Malformed(f"this workbook is damaged; open it and {SAVE_AS}") from None


def _check_archive(data: bytes, notes: list[str]) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise Malformed(f"this is a zipped file, but not an Excel workbook; {SAVE_AS}")
        # zipfile reads no more than the size that a part declares.
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNZIPPED:
            raise Malformed(
                f"this workbook unzips to over {LARGEST_UNZIPPED // MEGABYTE} MB, which is the limit; "
                "save the guests' sheet as CSV"
            )
        # openpyxl does not say which rows are hidden unless it holds the whole workbook in memory.
        sheets = (part for part in archive.infolist() if part.filename.startswith("xl/worksheets/"))
        if any(_HIDDEN_ROW.search(archive.read(part)) for part in sheets):
            notes.append("This workbook has hidden rows, which are read too. Delete any to leave it out.")


def _chosen_rows(values: Any, formulas: Any, notes: list[str]) -> list[Row]:
    """From the sheet that was open, unless another is more plainly the guest list."""
    found = []
    for sheet in values.worksheets:
        remarks: list[str] = []
        if sheet.sheet_state == "visible" and (rows := _rows(sheet, formulas[sheet.title], remarks)):
            headed = any(name_part(cell) for row in rows[:20] for cell in row.filled)
            merit = headed, len(rows) >= 5, sheet is values.active
            found.append((merit, sheet.title, rows, remarks))
    if not found:
        return []
    _, title, rows, remarks = max(found, key=lambda each: each[0])
    if len(found) > 1:
        notes.append(
            f"Read the sheet {quoted(title)}, one of {len(found)}. For another, save that one as CSV."
        )
    notes += remarks
    return rows


def _rows(sheet: Any, formulas: Any, notes: list[str]) -> list[Row]:
    for each in (sheet, formulas):
        each.reset_dimensions()  # some programs state the size wrongly
    rows = []
    both = zip(sheet.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    for line, (cells, sources) in enumerate(both, 1):
        if line > _LAST_ROW:  # openpyxl would go on making up empty rows until it got there
            raise Malformed(f"this workbook has a cell below the last row that Excel has; {SAVE_AS}")
        if not cells:
            continue
        texts = [_text(*each) for each in islice(zip(cells, sources, strict=True), MOST_COLUMNS + 1)]
        if any(texts):
            rows.append(Row.of(line, texts))
            if any(text and cell.font.strike for text, cell in zip(texts, cells, strict=False)):
                notes.append(
                    f"Line {line}, {quoted(rows[-1].text)}, is crossed out but was read. "
                    "Delete it to leave it out."
                )
        if len(rows) > MOST_ROWS:
            break
    width = max((len(row.cells) for row in rows), default=0)
    return [row._replace(cells=row.cells + ("",) * (width - len(row.cells))) for row in rows]


def _text(cell: Any, source: object) -> str:
    if cell.value is None:
        return _NO_VALUE if source is not None and cell.data_type == "n" else ""
    return str(cell.value).strip()
