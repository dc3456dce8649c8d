"""Ending a game early."""

from dataclasses import dataclass

from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.rules.entries import End


@dataclass(frozen=True)
class EndGame:
    before: bool = False  # the host has already said to leave out the round under way

    def do(self, host: Host, ask: Ask) -> Done:
        history, now, before = host.history, host.history.game.round, self.before
        history.game.check_can_leave_round(End(before))
        history.game.check_no_question([now])
        if not history.party:
            ask("end", "End the game as it stands?", "End it")
        elif not (now.playing and history.under_way):
            ask("end", "End the night now, with prizes as they stand?", "End it")
        elif not before:
            text = f"End the night? Round {now.in_set} is not finished."
            before = ask("unfinished", text, "Leave it out", "Count it") == 0
        return Done(host.enter(End(before)))
