"""Reads a guest list for the host's page, which names no flag and offers the columns to choose from.

It runs as a child process, since a list may be slow to read: `python -m bunco.web.guest_list FILE COLUMN
NAMESAKES`, of which the last two may be empty.
"""

import json
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from bunco.guest_list.cells import read_rows
from bunco.guest_list.listing import Note, laid_out, samples
from bunco.guest_list.reading import read_guest_list
from bunco.guest_list.repeats import Namesakes
from bunco.rules.errors import Refused
from bunco.web.fields import sentence


def for_the_page(data: bytes, column: str | None, *, namesakes: bool = False) -> dict[str, Any]:
    columns: list[dict[str, Any]] = []
    with suppress(Refused):  # the reading below gives the reason
        if rows := read_rows(data, []):
            columns = [{"number": number, "sample": text} for number, text in samples(laid_out(rows, column))]
    try:
        found = read_guest_list(data, column, namesakes=namesakes)
    except Refused as refusal:
        choices = {"columns": columns, "namesakes": isinstance(refusal, Namesakes)}
        return {"error": "failed", "message": sentence(refusal.plain), **choices}
    notes = [note.plain if isinstance(note, Note) else note for note in found.notes]
    return asdict(found) | {"notes": notes, "columns": columns}


if __name__ == "__main__":
    print(
        json.dumps(
            for_the_page(Path(sys.argv[1]).read_bytes(), sys.argv[2] or None, namesakes=bool(sys.argv[3]))
        )
    )
