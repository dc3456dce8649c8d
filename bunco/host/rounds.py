"""Opening and closing rounds, and the entries that need no decision."""

from dataclasses import dataclass

from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.rules.entries import Bell, Entry, Next
from bunco.rules.words import listed
from bunco.scorekeeper.history import History


@dataclass(frozen=True)
class Begin:
    """Rings a party's first bell, once."""

    def do(self, host: Host, ask: Ask) -> Done:
        return Done(host.begin())


@dataclass(frozen=True)
class RingBell:
    unless_rung: bool = False  # the clock may run out while the host is being asked

    def do(self, host: Host, ask: Ask) -> Done:
        game = host.history.game
        if self.unless_rung and game.round.bell is not None:
            return Done()
        # On score cards it is every round's ordinary end, and no table is cut short.
        if game.setup.party and not game.setup.rules.on_cards and game.round.bell is None:
            ask("bell", "Ring the bell to end the round?", "Ring")
        return Done(host.enter(Bell()))


@dataclass(frozen=True)
class GoOn:
    """Starts the next round. A table that is in question moves as the box has it."""

    anyway: bool = False  # though some tables have no result

    def do(self, host: Host, ask: Ask) -> Done:
        history, now = host.history, host.history.game.round
        history.game.check_can_leave_round(Next(self.anyway))
        missing = [table for table, state in enumerate(now.tables, 1) if now.playing and not state.winner]
        if missing:
            which = (
                listed([*map(history.table_name, missing)]) if len(missing) < 3 else f"{len(missing)} tables"
            )
            ask("missing", f"Start the next round without {which}? Enter who won later.", "Go on")
        if set(history.unheard()) - set(missing):
            ask_about_unheard(history, ask)
        for table in sorted(now.in_question):
            if question := host.question_at(table):
                outcome = question.answers[question.as_it_stands].outcome
                ask("in question", f"{question.title} is in question. Going on means: {outcome}.", "Go on")
        return Done(host.go_on(anyway=bool(missing)))


def ask_about_unheard(history: History, ask: Ask) -> None:
    """The answer holds while those tables answer one by one."""
    if tables := listed([*map(history.table_name, history.unheard())], 2):
        text = f"No word from {tables} since the bell. Rolls may be missing."
        ask("unheard", text, "Go on", about=history.game.round.bell)


@dataclass(frozen=True)
class PauseClock:
    paused: bool
    now: float  # on the monotonic clock

    def do(self, host: Host, ask: Ask) -> Done:
        host.history.clock.pause(self.now, paused=self.paused)
        return Done()


@dataclass(frozen=True)
class MakeEntry:
    """A roll, a turn, a score, a shouted Bunco or the timer's bell, which only the rules can refuse."""

    entry: Entry

    def do(self, host: Host, ask: Ask) -> Done:
        return Done(host.enter(self.entry))
