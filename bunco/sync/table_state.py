"""One table as the host has it, which is what both its phone and its own box are told."""

import re
from dataclasses import dataclass
from typing import Annotated

from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy
from bunco.sync.questions import Question

Id = Annotated[str, re.compile("[0-9a-f]{0,32}")]

NOT_FOR_PHONES = {
    ScoredBy.COMPUTERS: "computers play this table",
    ScoredBy.LINK: "this table has a box of its own",
}


@dataclass(frozen=True, slots=True)
class Asked:
    """A question that leaves the table without a winner."""

    id: Id
    answers: tuple[tuple[str, str], ...]  # each a label and its outcome
    text: str = ""


@dataclass(frozen=True)
class TableState:
    """The defaults stand for a table that the host does not have."""

    names: tuple[str, ...] = ()
    scores: tuple[int, ...] = ()
    opener: Annotated[int, range(1, 5)] = 1
    way: ScoredBy = ScoredBy.PAPER
    rang: int | None = None  # the room's bell, if this table's own entry rang it
    question: Asked | None = None


def table_state(history: History, table: int, question: Question | None) -> TableState:
    now, asked = history.game.round, None
    if question:
        answers = tuple((each.label, each.outcome) for each in question.answers)
        asked = Asked(question.id, answers, question.text)
    return TableState(
        names=history.names(table),
        scores=now.table(table).scores,
        opener=now.opening.opener,
        way=history.scored_by(table),
        rang=now.bell if history.rang(table, now) else None,
        question=asked,
    )


def free_next_round(history: History, table: int) -> bool:
    """Whether a phone that comes in the next round gets this table without having to take it over."""
    by = history.assigned(table, history.game.round)
    return by not in NOT_FOR_PHONES and (
        by is not ScoredBy.BOX or not history.party or history.scorers.had_phone(table)
    )
