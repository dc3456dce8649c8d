"""Changing a person's name on every night, the latest one included."""

from bunco.host.host import Host
from bunco.rules.entries import Rename
from bunco.rules.names import name_key
from bunco.scorekeeper.events import Events


def rename_everywhere(host: Host, name: str, to: str) -> Events:
    """The latest game gets an entry, so that its screens and results change too."""
    people, latest = host.people, host.latest
    people.check_rename(name, to)
    known = latest.game.round.guests.known() if latest else {}
    hers = people.names_in_latest(name)
    in_game = len(hers) == 1 and known.get(name_key(to), hers[0]) == hers[0]
    entry = Rename(hers[0], to) if in_game and hers[0] != to else None
    if people.known_before([name]) or not entry:
        people.rename(name, to, but=host.history.id if entry else 0)
    return host.enter(entry) if entry else ()
