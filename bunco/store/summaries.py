"""The summary of every stored game."""

import json
from collections.abc import Iterator

from bunco.club.summary import Player, Summary, summary_of
from bunco.store.game_cache import cached_for_each_game
from bunco.store.journal import Journal, JournalError
from bunco.store.progress import Progress


def stored_summaries(
    journal: Journal, progress: Progress | None = None
) -> Iterator[Summary | tuple[int, JournalError]]:
    """Of every stored game in order, or its id and why it cannot be read."""
    texts = cached_for_each_game(journal, lambda stored: json.dumps(summary_of(stored)), progress)
    for game, text in texts.items():
        if isinstance(text, JournalError):
            yield game, text
        else:
            *facts, players = json.loads(text)
            yield Summary._make([*facts, [*map(Player._make, players)]])
