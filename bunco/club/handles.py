"""A number for each of a game's players that is hers alone, whatever is renamed, arrives or is undone."""

from bunco.rules.entries import GuestChange, Rename
from bunco.rules.game import Game
from bunco.rules.names import name_key


def handles(game: Game) -> dict[str, int]:
    """By her present name. The header's players count from 1, and a latecomer adds her entry's number."""
    starters = game.setup.people
    found = {name_key(name): place for place, name in enumerate(starters, 1)}
    for each in game.rounds:
        for number, entry, _, void in each.log.values():
            if isinstance(entry, Rename) and not void:
                found[name_key(entry.new)] = found.pop(name_key(entry.old))
            elif isinstance(entry, GuestChange) and entry.arriving and not void:
                found.setdefault(name_key(entry.arriving), len(starters) + number)
    return {name: found[key] for key, name in game.round.guests.known().items()}
