"""Makes a stored game again from its rows."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from bunco.scorekeeper.changes import Change, LinkedPart, Noted
from bunco.scorekeeper.history import History
from bunco.store.database import Damaged, noticing_damage
from bunco.store.progress import Progress, part_of, with_progress
from bunco.store.rows import Values, begun_from, rows_from, stored_from
from bunco.store.saved_game import SavedGame
from bunco.sync.questions import Questions, withhold_winners

_IDS = "SELECT ifnull(min(id), 1) - 1, ifnull(max(id), 0) FROM entries WHERE game = ?"
# The plus keeps SQLite off the index, which is not in the order written.
_ROWS = "SELECT * FROM entries WHERE id > ? AND id <= ? AND +game = ? ORDER BY id"


def replay(
    database: sqlite3.Connection, header: Values, notes: Mapping[str, Any], progress: Progress | None
) -> tuple[History | LinkedPart, SavedGame]:
    """`header` is the game's row in the table of games."""
    game = header[0]
    with noticing_damage(), understanding(game), closing(database.cursor()) as cursor:
        [(after, end)] = cursor.execute(_IDS, (game,)).fetchall()
        begun = begun_from(header)
        found = with_progress(cursor.execute(_ROWS, (after, end, game)), end - after, part_of(progress, 0, 2))
        changes: list[Change] = [*rows_from(found, begun), *(Noted(game, *note) for note in notes.items())]
        stored = stored_from([begun, *changes], part_of(progress, 1, 2))
    if isinstance(stored, History):  # so that no printed result names a winner that the box would not
        withhold_winners(stored, Questions(stored).open())
    return stored, SavedGame(begun, changes)


@contextmanager
def understanding(game: int) -> Iterator[None]:
    """Takes whatever goes wrong in reading this game for damage."""
    try:
        yield
    except (MemoryError, SystemError, ImportError, OSError, sqlite3.Error):  # none is the game's fault
        raise
    except Exception as error:  # garbage can upset the parser and the rules in any way
        raise Damaged(f"game {game}: {error}") from error
