"""The latest answer to a question, kept so that one undo puts its table back and asks the question again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bunco.rules.entries import Undo
from bunco.scorekeeper import events as ev
from bunco.scorekeeper.changes import HERE, counted_for
from bunco.scorekeeper.entering import make, rewrite
from bunco.scorekeeper.events import Event
from bunco.scorekeeper.history import History
from bunco.scorekeeper.steps import read_steps, written_steps
from bunco.sync import settling
from bunco.sync.questions import Question

_NOTE = "last answer"


class LastAnswer(NamedTuple):
    """How things stood before it."""

    title: str
    table: int
    round_id: int
    hold: str  # its key; empty for a question about the bell
    steps: str  # the table's round
    disputed: int  # how many of those steps the hold disagrees with; the rest were made since
    unsure: list[tuple[int, int]]  # as Holds.unsure has it
    before: int  # how many entries the game had
    after: int = 0  # and has with the answer's
    ends: Sequence[int] = ()  # the numbers of the latest entries then: at its table, and in the room


def answer(history: History, question: Question, choice: int) -> list[Event]:
    now, table, hold = history.game.round, question.table, question.hold
    last = LastAnswer(
        question.title,
        table,
        now.id,
        hold.key if hold else "",
        written_steps(history.steps(table, now)) if table <= len(now.tables) else "",
        sum(hold is None or each.number <= hold.after for each in now.entries_at(table)),
        list(history.holds.unsure(now.id).items()),
        len(history.game.entries),
    )
    happened = settling.answer(history, question, choice)
    game = history.game
    ends = [each.number for each in (game.latest(table), game.latest()) if each and each.number > now.id]
    history.notes.put(_NOTE, last._replace(after=len(game.entries), ends=ends)._asdict())
    return happened


def undoable_answer(history: History) -> LastAnswer | None:
    """The latest answer, while it stands whole and no person's entry stands after it."""
    now, noted = history.game.round, history.notes.get(_NOTE)
    if not noted or noted["round_id"] != now.id:
        return None
    last = LastAnswer(**noted)
    by_people = (each.number for each in reversed(now.log.values()) if not history.by_computer(each))
    stands = next(by_people, 0) <= last.after and all(number in now.log for number in last.ends)
    return last if stands else None


def take_back_answer(history: History, last: LastAnswer) -> list[Event]:
    game, holds = history.game, history.holds
    while (latest := game.latest()) and latest.number > last.before:
        make(history, Undo())
    # What the answer had undone is made again, each part so that the question sees it as it did before.
    steps = read_steps(last.steps, last.table)
    for part, origin in (steps[: last.disputed], counted_for("table")), (steps, HERE):
        if len(game.round.entries_at(last.table)) < len(part):
            rewrite(history, last.table, part, origin)
    for table in list(holds.unsure(last.round_id)):
        holds.set_unsure(last.round_id, table, None)
    for table, after in last.unsure:
        holds.set_unsure(last.round_id, table, after)
    if last.hold in holds.all:
        holds.keep(replace(holds.all[last.hold], settled=False))
    history.notes.put(_NOTE, None)
    return [ev.TakenBack(f"the answer for {last.title}")]
