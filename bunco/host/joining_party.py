"""Joining another box's party, as the box of one of its tables."""

from dataclasses import dataclass

from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.host.starting import ask_to_put_aside


@dataclass(frozen=True)
class MakeWayForParty:
    """It only asks. The box's own game is put aside when the host's first party reaches it."""

    def do(self, host: Host, ask: Ask) -> Done:
        ask_to_put_aside(host, ask, "Join")
        return Done()
