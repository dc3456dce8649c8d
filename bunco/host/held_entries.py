"""Settling entries from phones and tables' boxes that were not counted."""

from dataclasses import dataclass

from bunco.host.action import Ask, Done
from bunco.host.host import Host, Stale


@dataclass(frozen=True)
class AnswerQuestion:
    question: str  # its id
    answer: int  # a place among its answers

    def do(self, host: Host, ask: Ask) -> Done:
        return Done(host.answer(self.question, self.answer))


@dataclass(frozen=True)
class DismissHeld:
    """Keeps every table as the box has it."""

    count: int  # of those that the host has read

    def do(self, host: Host, ask: Ask) -> Done:
        if self.count != len(host.history.held):
            raise Stale
        ask("dismiss", "Discard the held entries? If one matters, change that result.", "Discard")
        return Done(host.discard_held())
