"""Which tables have a computer ready to roll."""

from math import inf

from bunco.rules import standings
from bunco.rules.game import Game
from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy

USUAL_ROUND = 50  # rolls


def computers_due(history: History) -> list[int]:
    game, now = history.game, history.game.round
    if game.over or not history.under_way:
        return []
    whole = history.tables(ScoredBy.COMPUTERS)
    limit = _pace(history) if whole and now.bell is None else inf
    due = [table for table in whole if sum(now.table(table).rolls) < limit]
    if game.computers:
        due += [
            table
            for table in history.tables(ScoredBy.BOX, ScoredBy.PHONE)
            if history.is_computer(table, now.table(table).turn)
        ]
    return sorted(table for table in due if now.table(table).winner is None and table not in now.in_question)


def won_by_computers(game: Game) -> bool:
    """Whether a table game's winners are all computers, with a person among the beaten."""
    has_a_person = len(game.computers) < len(game.setup.players)
    return has_a_person and game.computers.issuperset(standings.winners(game.rounds))


def _pace(history: History) -> float:
    """Tables of computers keep step with the people, so they never run on while the room chats."""
    now = history.game.round
    scored_by_people = history.tables(ScoredBy.BOX, ScoredBy.PHONE, ScoredBy.LINK)
    people = [table for table in scored_by_people if not now.table(table).winner]
    if people:
        return max(sum(now.table(table).rolls) for table in people)
    return inf if any(now.terms(table).rings for table in history.tables(ScoredBy.COMPUTERS)) else USUAL_ROUND
