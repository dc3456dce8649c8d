"""Who changes tables for the next round, on one screen if it can be."""

from collections.abc import Sequence

from bunco.face import views
from bunco.rules.moving import moved, pods
from bunco.rules.setup import Seats, table_name
from bunco.scorekeeper.history import History

_ROWS = 4
_RULE = {
    "drop": "Winners go up one table. Head's losers go to Bottom.",
    "ladder": "Winners go up one table, and losers down one.",
    "losers-move": "Losers go down one table, and Bottom's go to Head.",
}


def who_moves(history: History, note: str) -> list[views.Message | views.WhoMoves]:
    """A big room is told the rule, and then any exceptions that guests' comings and goings make."""
    now, rules = history.game.round, history.game.setup.rules
    seating, pages = history.game.next_seating(), list[views.Message | views.WhoMoves]()
    splitting = "New partners, except at Head" if rules.head_partners == "keep" else "All take new partners"
    title, moves = "Who moves where", _moves(history, now.seating, seating)
    # When a table opens or closes, Bottom is a different table, so a small room is told every move.
    if len(moves) > (_ROWS if len(seating) == len(now.tables) else 2 * _ROWS):
        rule = _RULE[rules.rotation]
        if len(seating) != len(now.tables):
            rule = rule.replace("Bottom", f"Table {len(now.tables)}")
        within = "In each pod: " if len(list(pods(len(now.tables), rules))) > 1 else ""
        pages.append(views.Message(title, f"{within}{rule} {splitting}.", "Next: more"))
        by_rule = moved(now.seating, [table.winner or 0 for table in now.tables], rules)
        title, moves = "But these go to", _moves(history, by_rule, seating)
    for first in range(0, len(moves) or not pages, _ROWS):
        pages.append(
            views.WhoMoves(title, tuple(moves[first : first + _ROWS]), note or splitting, "Next: more")
        )
    return pages


def _moves(history: History, before: Sequence[Seats], after: Sequence[Seats]) -> list[views.Move]:
    moves = []
    for table, seats in enumerate(after, 1):
        there, to = before[table - 1] if table <= len(before) else (), table_name(table, len(after))
        names = tuple(history.short_name(name) for name in seats if name and name not in there)
        moves += [views.Move(names[first : first + 2], to) for first in range(0, len(names), 2)]
    return moves
