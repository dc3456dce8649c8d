"""Makes the log of a closed round again, from the game's entries."""

from bunco.rules.entries import Bell, Entry, GuestChange, Next, Rename, Shout, Swap, Undo, table_of
from bunco.rules.entry_list import EntryList
from bunco.rules.round import Logged, Round


def tables_replayed(closed: Round, entries: EntryList, table: int) -> dict[int, list[Logged]]:
    """That table's entries, and every other's if it takes them all."""
    kinds = {type(each.entry) for each in closed.host_log().values()}
    only = None if {Shout, Swap} <= kinds else table  # a shout may have changed tables
    again = replayed(closed, entries, only)
    return {each: again.entries_at(each) for each in ([only] if only else range(1, len(closed.tables) + 1))}


def replayed(closed: Round, entries: EntryList, only: int | None = None) -> Round:
    """A stand-in with that round's log, or `only` one table's. Its seats mean nothing."""
    assert closed.closed
    end, kept, undone = closed.closed
    made = dict(entries.numbered(closed.id, end - 1, only))
    again = Round(closed.setup, closed.opening._replace(seating=tuple(closed.seating), moved_by=()))
    for number in sorted(kept.keys() | (made.keys() - undone)):
        logged = kept.get(number)
        entry = logged.entry if logged else made[number]
        if logged and (logged.void or not _changes_play(entry, again)):
            again.keep(logged)
        elif only and table_of(entry) not in (None, only):  # another table's is kept only if it rang
            again.apply(number, Bell())
        else:
            assert not isinstance(entry, Next | Undo | Rename)
            again.apply(number, entry)
    return again


def _changes_play(entry: Entry, at: Round) -> bool:
    """And not just who sits where."""
    if isinstance(entry, Swap):
        return at.begun and not entry.later
    return not isinstance(entry, GuestChange | Rename)
