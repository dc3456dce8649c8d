"""Choosing how a party's table is scored."""

from dataclasses import dataclass

from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.rules.entries import Undo
from bunco.rules.errors import Illegal
from bunco.scorekeeper.events import Event, Events, TakenBack
from bunco.scorekeeper.scorers import ScoredBy


@dataclass(frozen=True)
class ScoreTableBy:
    """Taking a table back from the computers takes back what they rolled for it in this round."""

    table: int
    way: str

    def do(self, host: Host, ask: Ask) -> Done:
        history, table = host.history, self.table
        history.game.round.table(table)
        if not history.party or self.way not in host.world.scorers:
            raise Illegal(f"a party's table is scored by one of: {', '.join(host.world.scorers)}")
        way, name, was = ScoredBy(self.way), history.table_name(table), history.scorers.assignment(table)
        made_up_since = was.after if was and was.by is ScoredBy.COMPUTERS else None
        if way is ScoredBy.COMPUTERS:
            if made_up_since is not None:
                return Done()
            ask("computers", f"Let computers make up the rolls at {name}? It is for practice.", "Let them")
        history.assign(table, way)
        return Done(() if made_up_since is None else _without_made_up_rolls(host, table, made_up_since))


def _without_made_up_rolls(host: Host, table: int, since: int) -> Events:
    """A result that the host has given since stands."""
    history, events = host.history, list[Event]()
    while (latest := history.game.latest(table)) and latest.number > since and history.by_computer(latest):
        events += host.enter(Undo(table))
    if not events:
        return ()
    others = (event for event in events if not isinstance(event, TakenBack))
    return (*others, TakenBack(f"the computers' rolls at {history.table_name(table)}"))
