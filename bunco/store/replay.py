"""Makes a stored game again from its rows, or from the cached outcomes that stand for them."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bunco.scorekeeper.changes import Begun, Joined, LinkedPart, Noted
from bunco.scorekeeper.history import History
from bunco.store.database import Damaged, noticing_damage
from bunco.store.progress import Progress, with_progress
from bunco.store.rows import Values, begun_from, history_from, rows_from, stored_from
from bunco.store.saved_game import SavedGame
from bunco.sync.questions import Questions, withhold_winners

if TYPE_CHECKING:
    from bunco.scorekeeper.outcomes import RoundOutcome

FEWEST_CACHED = 1000  # entries; a shorter game replays as fast as its cache would load

_IDS = "SELECT ifnull(min(id), 1) - 1, ifnull(max(id), 0) FROM entries WHERE game = ?"
_ROWS = "SELECT * FROM entries WHERE id > ? AND id <= ? AND +game = ? ORDER BY id"


def replay(
    folder: Path,
    database: sqlite3.Connection,
    header: Values,
    notes: Mapping[str, Any],
    begin: Callable[[Begun], Begun],
    progress: Progress | None,
) -> tuple[History | LinkedPart, SavedGame]:
    """`header` is the game's row in the table of games."""
    game, outcomes = header[0], list["RoundOutcome"]()
    with noticing_damage(), understanding(game), closing(database.cursor()) as cursor:
        [(after, end)] = cursor.execute(_IDS, (game,)).fetchall()
        begun = begun_from(header)
        if isinstance(begun, Begun) and begun.setup.party and end - after >= FEWEST_CACHED:
            from bunco.store import round_cache

            outcomes, after = round_cache.load(folder, database, begun, notes, after)
        begun = begin(begun) if isinstance(begun, Begun) else begun
        values = with_progress(cursor.execute(_ROWS, (after, end, game)), end - after, progress)
        rows = rows_from(values, begun, made=sum(len(each.rows) for each in outcomes))
        noted = [Noted(begun.game, *note) for note in notes.items()]
        if isinstance(begun, Joined) or "linked" in notes:
            saved = SavedGame(begun, changes=[*rows, *noted])
            return stored_from(list(saved)), saved
        history = history_from(begun, rows, notes, outcomes)
    # So that no printed result names a winner that the box would not.
    withhold_winners(history, Questions(history).open())
    packs = (each.rows for each in history.outcomes)
    return history, SavedGame(begun, packs, [*history.recent_rows, *noted])


@contextmanager
def understanding(game: int) -> Iterator[None]:
    """Takes whatever goes wrong in reading this game for damage."""
    try:
        yield
    except (MemoryError, SystemError, ImportError, OSError, sqlite3.Error):  # none is the game's fault
        raise
    except Exception as error:  # garbage can upset the parser and the rules in any way
        raise Damaged(f"game {game}: {error}") from error
