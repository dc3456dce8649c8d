"""Nights that no backup holds. Both copies of the journal are on one card."""

from contextlib import suppress

from bunco.club.turnout import PRACTICE, is_somebody
from bunco.scorekeeper.changes import BACKED_UP, BOX_NOTES
from bunco.store.journal import Journal, JournalError

NIGHTS_TO_REMIND = 3
_MOST_READ = 200


def backup_is_due(journal: Journal) -> bool:
    """A party that went past its first round is a night, and so are a day's table games with real names.

    Nothing is replayed, so the loop can ask.
    """
    nights: set[object] = set()
    with suppress(JournalError):  # a reminder is not worth stopping for
        through = journal.notes(BOX_NOTES).get(BACKED_UP)
        after = through if isinstance(through, int) else 0
        for begun in journal.games_with_a_round_played(after, _MOST_READ):
            setup = begun.setup
            if journal.notes(begun.game).get(PRACTICE):
                continue
            if setup.party:
                nights.add(begun.game)
            elif any(is_somebody(name, setup.computers) for name in setup.people):
                nights.add(setup.date)
            if len(nights) >= NIGHTS_TO_REMIND:
                return True
    return False
