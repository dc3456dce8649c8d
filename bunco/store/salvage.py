"""Reads rows straight from the pages of a database and its log.

SQLite gives up at the first bad page, and drops all of a log after a bad frame without a word. Python's
sqlite3 has no way to the recovery extension, so this follows the published file format. Rows are known
by their shape, which needs neither the file's header nor any page above theirs.
"""

import os
import struct
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from bunco.store.database import PAGE_BYTES, beside
from bunco.store.rows import Values

_LOG_HEADER, _FRAME_HEADER = 32, 24
_FRAME = _FRAME_HEADER + PAGE_BYTES
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2
_NONE = type(None)
_GAME = (int, str, int, str)
_ENTRY = (int, int, str, int, (int, _NONE), (int, _NONE), int, str, (int, _NONE), str)
_NOTE = (int, str, str)


class Found(NamedTuple):
    games: dict[int, Values]
    entries: dict[int, Values]
    notes: dict[tuple[int, str], str]


def salvaged(path: Path, *, after: int = 0) -> Found:
    """Every game and note that can be read, and every entry whose id is above `after`."""
    pages, found = _pages(path), Found({}, {}, {})
    for page in pages.values():
        for values in _records(page, pages):
            if _fits(values, _ENTRY):
                if values[0] <= after:
                    break
                found.entries[values[0]] = values
            elif _fits(values, _GAME):
                found.games[values[0]] = values
            elif _fits(values, _NOTE):
                found.notes[values[0], values[1]] = values[2]
    return found


def last_logged(path: Path) -> int:
    """The id of an entry that the log proves was saved, or 0. The last commit may be torn, so is no proof."""
    with suppress(FileNotFoundError), beside(path, "-wal").open("rb", buffering=0) as file:
        frames = _Log(file.fileno()).newest_first()
        commits = (frame for frame in frames if frame[2])
        for number, page, _ in [*islice(commits, 1, 2), *islice(frames, 32)]:
            for values in islice(_records(page, {}), number > 1):
                if _fits(values, _ENTRY):
                    return int(values[0])
    return 0


def _read(file: int, size: int, at: int) -> bytes:
    try:
        return os.pread(file, size, at)
    except OSError:  # a bad sector
        return b""


class _Log:
    """Each frame's checksum starts from the one stored before it, so frames can be checked one by one."""

    def __init__(self, file: int) -> None:
        self._file, header = file, _read(file, _LOG_HEADER, 0)
        self._starts = range(_LOG_HEADER, os.fstat(file).st_size - _FRAME + 1, _FRAME)
        self._salts = header[16:24]  # frames with other salts are left over from before a checkpoint
        if _checksum(bytes(8), header[:24]) != header[24:]:
            first = next((at for at in self._starts if self._page(at)), 0)
            self._salts = _read(file, 8, first + 8)

    def newest_first(self) -> Iterator[tuple[int, bytes, bool]]:
        """Each sound frame's page number and page, and whether it ends a commit."""
        for at in reversed(self._starts):
            header = _read(self._file, 16, at)
            if header[8:] == self._salts and (page := self._page(at)):
                yield int.from_bytes(header[:4]), page, any(header[4:8])

    def _page(self, at: int) -> bytes:
        frame = _read(self._file, _FRAME, at)
        before = _read(self._file, 8, 24 if at == _LOG_HEADER else at - PAGE_BYTES - 8)
        page = frame[_FRAME_HEADER:]
        return page if _checksum(before, frame[:8] + page) == frame[16:24] else b""


def _checksum(before: bytes, data: bytes) -> bytes | None:
    if len(before) != 8 or not data or len(data) % 8:
        return None
    first, second = struct.unpack(">II", before)
    for one, two in struct.iter_unpack("=II", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + two + first) & 0xFFFFFFFF
    return struct.pack(">II", first, second)


def _pages(path: Path) -> dict[int, bytes]:
    pages, logged, committed = {}, dict[int, bytes](), False
    with suppress(FileNotFoundError), path.open("rb", buffering=0) as file:
        for at in range(0, os.fstat(file.fileno()).st_size, PAGE_BYTES):
            pages[at // PAGE_BYTES + 1] = _read(file.fileno(), PAGE_BYTES, at)
    with suppress(FileNotFoundError), beside(path, "-wal").open("rb", buffering=0) as file:
        for number, page, commits in _Log(file.fileno()).newest_first():
            if committed := committed or commits:
                logged.setdefault(number, page)
    return pages | logged


def _fits(values: Values, shape: tuple[Any, ...]) -> bool:
    return len(values) == len(shape) and all(map(isinstance, values, shape))


def _records(page: bytes, pages: Mapping[int, bytes]) -> Iterator[Values]:
    """A page's rows, last first. A garbled one is passed over."""
    if len(page) < 12 or page[0] not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
        return
    pointers, count = 12 if page[0] == _INDEX_BRANCH else 8, int.from_bytes(page[3:5])
    for cell in reversed(range(min(count, PAGE_BYTES // 6))):
        at = int.from_bytes(page[pointers + 2 * cell : pointers + 2 * cell + 2])
        try:
            values = _record(page, at + 4 if page[0] == _INDEX_BRANCH else at, pages)
        except (LookupError, ValueError):
            continue
        if page[0] != _TABLE_LEAF and len(values) > len(_NOTE):
            return  # the index of the entries
        yield values


def _record(page: bytes, at: int, pages: Mapping[int, bytes]) -> Values:
    size, at = _varint(page, at)
    in_table = page[0] == _TABLE_LEAF
    row_id, at = _varint(page, at) if in_table else (0, at)
    most = PAGE_BYTES - 35 if in_table else (PAGE_BYTES - 12) * 64 // 255 - 23
    least = (PAGE_BYTES - 12) * 32 // 255 - 23
    here = size if size <= most else least + (size - least) % (PAGE_BYTES - 4)
    here = least if here > most else here
    data, onward = page[at : at + here], page[at + here : at + here + 4]
    for _ in pages:  # at most, since garbled overflow pages can lead in a circle
        if len(data) >= size:
            break
        overflow = pages[int.from_bytes(onward)]
        data, onward = data + overflow[4:], overflow[:4]
    values = _columns(data[:size])
    return (row_id, *values[1:]) if in_table else values


def _columns(data: bytes) -> Values:
    body, at = _varint(data, 0)
    values: list[object] = []
    types_end = body
    while at < types_end:
        kind, at = _varint(data, at)
        size = (kind - 12) // 2 if kind >= 12 else (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)[kind]
        raw, body = data[body : body + size], body + size
        if kind >= 12:
            values.append(raw.decode())
        else:
            values.append({0: None, 9: 1}.get(kind, int.from_bytes(raw, signed=True)))
    if body != len(data):
        raise ValueError("the columns do not fill the record")
    return tuple(values)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    raise ValueError("no size or id in a journal is that large")
