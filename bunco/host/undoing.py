"""Taking back the latest thing that anybody did, anywhere in the room."""

from dataclasses import dataclass

from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.scorekeeper.wording import entry_words
from bunco.sync.last_answer import undoable_answer


@dataclass(frozen=True)
class UndoLatest:
    def do(self, host: Host, ask: Ask) -> Done:
        if last := undoable_answer(host.history):
            ask("undo", f"Undo the answer for {last.title}?", "Undo", about=(last.hold, last.before))
            return Done(host.take_back_answer(last))
        target, reopens = host.history.undo_target(None)
        text = f"Undo {entry_words(host.history, target)}?"
        if reopens:
            text += " That reopens the round."
        # By number, since a phone may have made a like entry since the question was put.
        ask("undo", text, "Undo", about=target.number)
        return Done(host.take_back(None))
