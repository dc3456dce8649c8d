"""Giving or correcting paper results, in the round in play or an earlier one."""

from dataclasses import dataclass, replace

from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.rules.doubts import doubt
from bunco.rules.entries import Amend, Result
from bunco.rules.errors import Illegal
from bunco.rules.round import Round
from bunco.rules.setup import table_name
from bunco.rules.table import on_paper
from bunco.rules.words import listed
from bunco.scorekeeper.events import Event
from bunco.scorekeeper.history import History


@dataclass(frozen=True)
class GiveResults:
    """Makes all of them or none. One with both totals and a winner is asked about if they disagree."""

    results: tuple[Result, ...]
    round: int | None = None  # counted through the night; None for the one in play

    def do(self, host: Host, ask: Ask) -> Done:
        history, rounds = host.history, host.history.game.rounds
        for result in self.results:
            history.game.check_kind(result)
        if self.round is not None and not 1 <= self.round <= len(rounds):
            raise Illegal(f"round {self.round} has not been played")
        at = rounds[(self.round or len(rounds)) - 1]
        earlier = at is not rounds[-1]
        results = [replace(each, winner=None) if each.totals else each for each in self.results]
        winners = [on_paper(at.table(each.table), each).winner or 1 for each in results]
        for result in self.results:
            if worry := _worry(history, at, result):
                where = f"{table_name(result.table, len(at.tables))}: " if len(results) > 1 else ""
                ask("doubt", where + worry, "Keep it")
        happened: list[Event] = []
        for result in results:
            happened += host.enter(Amend(at.number, result) if earlier else result)
        if len(results) != 1:
            return Done(tuple(happened))
        table = results[0].table
        where = table_name(table, len(at.tables)) + (f", round {at.number}" if earlier else "")
        return Done(tuple(happened), f"{where}: {_pair(history, at, table, winners[0])} won")


def _pair(history: History, at: Round, table: int, side: int) -> str:
    return listed(history.names(table, at)[side - 1 :: 2])


def _worry(history: History, at: Round, result: Result) -> str:
    if result.totals and result.winner and result.totals[result.winner - 1] < max(result.totals):
        return f"On those points {_pair(history, at, result.table, 3 - result.winner)} won."
    rings = at.bell is None and at.terms(result.table).rings
    return doubt(result, history.game.setup.rules, had_to_reach_goal=rings)
