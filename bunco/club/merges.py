"""Names that stand for one person across stored nights. They are notes of the box's.

A rename holds for the games played before it, so the old name is free for a newcomer. A merge holds for all.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from bunco.rules.entries import Rename
from bunco.rules.errors import Refused
from bunco.rules.game import Game
from bunco.rules.names import name_key
from bunco.scorekeeper.history import History

_MERGED = "merged "  # and a name's key: the name to count it under, or null
RENAMES = "renames"  # a list of Renamed, oldest first


class Renamed(NamedTuple):
    old: str
    new: str
    through: int  # the last game that it holds for
    but: int = 0  # the game in play, which had an entry for it instead


def merge_note(name: str) -> str:
    """A note for each name, so that two commands at once cannot lose each other's merge."""
    return _MERGED + name_key(name)


def about_names(box_notes: Mapping[str, Any]) -> dict[str, Any]:
    """Only the notes that are read here, for a caller with many games to name."""
    return {key: value for key, value in box_notes.items() if value and key.startswith((_MERGED, RENAMES))}


def merges(box_notes: Mapping[str, Any]) -> dict[str, str]:
    """From a name's key to the name that it is counted under."""
    return {
        key.removeprefix(_MERGED): to
        for key, to in box_notes.items()
        if key.startswith(_MERGED) and to and isinstance(to, str)
    }


def merged_name(name: str, merged: Mapping[str, str]) -> str:
    for _ in merged:  # no chain is longer, unless it is a loop
        to = merged.get(name_key(name), name)
        if to == name:
            break
        name = to
    return name


def renames(box_notes: Mapping[str, Any]) -> list[Renamed]:
    with suppress(TypeError, ValueError):  # a stray value must never stop the box
        return [
            Renamed(str(old), str(new), *map(int, games)) for old, new, *games in box_notes.get(RENAMES, ())
        ]
    return []


def renamed(box_notes: Mapping[str, Any], game: int, names: Iterable[str]) -> dict[str, str]:
    """What each of a game's people has been renamed to since."""
    now = {name_key(name): (name, name) for name in names}
    for old, new, through, but in renames(box_notes):
        if but != game <= through and name_key(old) in now and name_key(new) not in now:
            now[name_key(new)] = now.pop(name_key(old))[0], new
    return dict(now.values())


def usual_names(box_notes: Mapping[str, Any], game: int, names: Iterable[str]) -> dict[str, str]:
    """The name that each of a game's people counts under."""
    merged = merges(box_notes)
    return {name: merged_name(now, merged) for name, now in renamed(box_notes, game, names).items()}


def with_usual_names(history: History, box_notes: Mapping[str, Any]) -> Game:
    """Renames a game that was loaded only to be shown. If both of her names played in it, both stay."""
    game = history.game
    people = (name for name in game.round.everyone.values() if name not in game.computers)
    for name, usual in usual_names(box_notes, history.id, people).items():
        if usual != name:
            with suppress(Refused):
                game.enter(Rename(name, usual))
    return game
