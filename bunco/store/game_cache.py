"""A line of text worked out from each stored game, kept so that listing them all replays only what is new."""

import json
from collections.abc import Callable
from contextlib import suppress

from bunco.scorekeeper.changes import LinkedPart
from bunco.scorekeeper.history import History
from bunco.store import cache
from bunco.store.journal import Damaged, Journal, JournalError
from bunco.store.progress import Progress, part_of

FILE_NAME = "cache-games"
WORTH_KEEPING = 1000  # entries replayed; writing the file would take as long as fewer do
_WORK_OF_A_GAME = 50


def cached_for_each_game(
    journal: Journal, work_out: Callable[[History | LinkedPart], str], progress: Progress | None = None
) -> dict[int, str | JournalError]:
    """By id, in order. A text is used again only while the game's header, entries and notes are the same."""
    path, kept, digests = journal.folder / FILE_NAME, {}, {}
    if content := cache.read(path):
        kept = {(game, digest): text for game, digest, text in json.loads(content)}
    with journal.at_one_moment():
        with suppress(Damaged):  # each game's replay says which
            digests = journal.digests()
        ids = journal.stored_ids()
        found: dict[int, str | JournalError] = {game: kept.get((game, digests.get(game)), "") for game in ids}
        missing, work = [game for game in ids if not found[game]], 0
        for done, game in enumerate(missing):
            journal.progress = part_of(progress, done, len(missing))
            try:
                stored = journal.replayed(game)[0]
                found[game] = work_out(stored)
                work += _WORK_OF_A_GAME + len(
                    stored.game.entries if isinstance(stored, History) else stored.rows
                )
            except JournalError:
                digests.pop(game, None)  # what the second copy has of it is not to be kept
                try:
                    found[game] = work_out(journal.stored(game))
                except JournalError as error:
                    found[game] = error
    journal.progress = None
    if digests and work >= WORTH_KEEPING:
        texts = [(game, digests[game], found[game]) for game in ids if game in digests]
        cache.write(path, json.dumps(texts).encode())
    return found
