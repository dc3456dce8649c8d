"""A party's rows as compressed text, which takes a hundredth of the memory."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from sys import intern
from typing import Any

from bunco.rules.entries import Entry
from bunco.rules.notation import read_entry, written
from bunco.scorekeeper.changes import Row


def digest_of(texts: Sequence[bytes], totals: Sequence[int]) -> int:
    """Tells one run of rows from another, by what SQLite can work out quickly.

    `texts` are the entry, origin and held columns, each joined by commas. `totals` are the sums of the
    number, sequence, round and undoes columns.
    """
    return zlib.crc32(repr([*map(zlib.crc32, texts), *totals]).encode())


@dataclass(frozen=True, slots=True)
class PackedRows:
    """Its length counts the entries that were made, and not those held."""

    made: int
    digest: int
    _lines: bytes  # of those that were made
    _columns: bytes

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "PackedRows":
        _, numbers, origins, sequences, rounds, entries, _, undoes, held = zip(*rows, strict=True)
        lines = [written(entry, party=True) for entry in entries]
        texts = [",".join(column).encode() for column in (lines, origins, held)]
        totals = [sum(filter(None, column)) for column in (numbers, sequences, rounds, undoes)]
        made = [line for line, number in zip(lines, numbers, strict=True) if number]
        not_made = [line for line, number in zip(lines, numbers, strict=True) if not number]
        columns = not_made, numbers, origins, sequences, rounds, undoes, held
        return cls(len(made), digest_of(texts, totals), _packed(made), _packed(columns))

    def __len__(self) -> int:
        return self.made

    def entries(self) -> Sequence[Entry]:
        return _entries(self._lines)

    def at_table(self, table: int) -> Iterator[tuple[int, Entry]]:
        for place, line in _by_table(self._lines).get(f"table {table}", ()):
            yield place, read_entry(line, party=True)

    def rows(self, game: int) -> Iterator[Row]:
        lines, *columns = _unpacked(self._columns)
        made, not_made = iter(self.entries()), (read_entry(line, party=True) for line in lines)
        for number, origin, sequence, round_id, undoes, held in zip(*columns, strict=True):
            entry = next(made if number else not_made)
            yield Row(game, number, intern(origin), sequence, round_id, entry, True, undoes, held)


def _packed(values: object) -> bytes:
    return zlib.compress(json.dumps(values, separators=(",", ":")).encode(), 1)


def _unpacked(data: bytes) -> Any:
    return json.loads(zlib.decompress(data))


@lru_cache(maxsize=1)  # after an outage, every table's phone asks about the same round
def _by_table(lines: bytes) -> dict[str, list[tuple[int, str]]]:
    found = defaultdict(list)
    for place, line in enumerate(_unpacked(lines), 1):
        found[line.partition(":")[0]].append((place, line))
    return found


@lru_cache(maxsize=1)  # undoing Next reads its round three times
def _entries(lines: bytes) -> tuple[Entry, ...]:
    return tuple(read_entry(line, party=True) for line in _unpacked(lines))
