"""Changes as rows of the journal's tables, and a stored game made again from its rows."""

import json
import marshal
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from sys import intern
from typing import Any

from bunco.rules.entries import table_of
from bunco.rules.notation import read_entry, written
from bunco.scorekeeper.changes import Begun, Change, Joined, LinkedPart, Noted, Row
from bunco.scorekeeper.history import History
from bunco.store.record import read_setup, written_header

_JOINED = "linked table\n"  # in place of a record's header, before a date and a title

Values = tuple[Any, ...]  # a table's columns, in order


class SavedGame:
    """All that is saved of one game, kept in memory in case the journal must be given it again."""

    def __init__(self, begun: Begun | Joined, notes: Mapping[str, Any] = {}) -> None:
        self.game, self.begun = begun.game, begun
        self._batches: list[bytes] = []  # the rows that were read, marshalled into a third of the room
        self._rows: list[Row] = []  # those saved since
        self._notes = {key: Noted(self.game, key, value) for key, value in notes.items()}

    def read(self, batches: Iterable[list[Values]]) -> Iterator[Row]:
        """Keeps the game's stored rows as it passes them on."""

        def kept() -> Iterator[Values]:
            for batch in batches:
                self._batches.append(marshal.dumps(batch))
                yield from batch

        return rows_from(kept(), self.begun)

    def add(self, change: Change) -> None:
        if isinstance(change, Row):
            self._rows.append(change)
        elif isinstance(change, Noted):
            self._notes[change.key] = change

    def __iter__(self) -> Iterator[Change]:
        yield self.begun
        yield from rows_from((row for batch in self._batches for row in marshal.loads(batch)), self.begun)
        yield from self._rows
        yield from self._notes.values()


def insert(database: sqlite3.Connection, change: Change) -> None:
    """A change that is there already is passed over: a commit can report failure and yet land."""
    if isinstance(change, Noted):
        note = change.game, change.key, json.dumps(change.value)
        database.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", note)
    elif isinstance(change, Begun | Joined):
        game = change.game, change.key, change.seed, header_of(change)
        _once(database, "INSERT INTO games VALUES (?, ?, ?, ?)", "games WHERE id = ?", game)
    else:
        place = change.game, change.origin, change.sequence, change.number, table_of(change.entry)
        row = *place, change.round, written(change.entry, party=change.party), change.undoes, change.held
        statement = "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        _once(database, statement, "entries WHERE game = ? AND origin = ? AND sequence = ?", row)


def header_of(game: Begun | Joined) -> str:
    return written_header(game.setup) if isinstance(game, Begun) else f"{_JOINED}{game.date}\n{game.title}"


def _once(database: sqlite3.Connection, statement: str, where: str, values: Values) -> None:
    try:
        database.execute(statement, values)
    except sqlite3.IntegrityError:
        stored = database.execute(f"SELECT * FROM {where}", values[: where.count("?")]).fetchone()
        if stored is None or stored[-len(values) :] != values:
            raise


def begun_from(values: Values) -> Begun | Joined:
    game, key, seed, header = values
    if not (isinstance(key, str) and isinstance(seed, int)):
        raise ValueError("its key or seed is garbled")
    if header.startswith(_JOINED):
        date, title = header.removeprefix(_JOINED).split("\n")
        return Joined(game, key, seed, title, date)
    return Begun(game, key, seed, read_setup(header))


def rows_from(found: Iterable[Values], begun: Begun | Joined) -> Iterator[Row]:
    """One game's rows, as written. Raises at the first that is missing or garbled."""
    game, party, made = begun.game, isinstance(begun, Begun) and begun.setup.party, 0
    read = cache(partial(read_entry, party=party))  # equal entries share one object
    for _, _, origin, sequence, number, _, round_id, line, undoes, held in found:
        if number is not None:
            made += 1
            if number != made:
                raise ValueError(f"entry {made} is missing")
        yield Row._make((game, number, intern(origin), sequence, round_id, read(line), party, undoes, held))


def stored_from(begun: Begun | Joined, rows: Iterable[Row], notes: Mapping[str, Any]) -> History | LinkedPart:
    if isinstance(begun, Joined):
        return LinkedPart(begun, tuple(row for row in rows if row.number is None), notes)
    setup = replace(begun.setup, date=notes.get("date") or begun.setup.date)  # the note corrects the header
    try:
        return History(begun._replace(setup=setup), rows, notes)
    except MemoryError:
        pass
    # This one's traceback does not hold the game. With no memory at all, Python can spin in leaving a `with`.
    raise MemoryError
