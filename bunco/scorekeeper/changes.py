"""What there is to store. One action's changes are committed together."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bunco.rules.entries import Entry
from bunco.rules.setup import Setup

HERE = "box"  # the origin of entries made on this box
BOX_NOTES = 0  # the game id under which the box keeps notes about itself
IN_PLAY = "in play"  # a note of the box's: the `game` that was resumed, and the `last` id at the time
BACKED_UP = "backed up"  # a note of the box's: the last game's id when the latest backup was made
SEATED_AGAIN = "seated again"  # a game's note: it never began, and the next game is the same party
DOOR = "check-in"  # a note of the box's, and the start of others' keys: the list at the door
_COUNTED = "counted "


def counted_for(origin: str) -> str:
    """The origin of entries that were held from this one, and made later."""
    return _COUNTED + origin


def sender_of(origin: str) -> str:
    return origin.removeprefix(_COUNTED)


class Begun(NamedTuple):
    game: int
    key: str  # names the game to phones and other boxes; ids repeat between boxes
    seed: int
    setup: Setup


class Joined(NamedTuple):
    """This box began to score one table of another box's party. It is numbered among the games."""

    game: int
    key: str
    seed: int
    title: str
    date: str


class Row(NamedTuple):
    """One entry in the journal: made, or held for the host because it could not be."""

    game: int
    number: int | None  # its place among the game's entries; None if held
    origin: str
    sequence: int
    round: int  # the id of its round
    entry: Entry
    party: bool
    undoes: int | None = None  # for an undo, the number of the entry that it took back
    held: str = ""  # why it was not made


class Noted(NamedTuple):
    """A fact beside the entries, which replaces any earlier one under its key."""

    game: int
    key: str
    value: Any  # anything that JSON holds


Change = Begun | Joined | Row | Noted


class LinkedPart(NamedTuple):
    """What a table's box has stored of one party: the entries that it made for the host to score."""

    joined: Joined
    rows: tuple[Row, ...]
    notes: Mapping[str, Any]
