"""Pages of figures: the scoreboard, a party's standings, the game's result and the count of faces."""

from collections.abc import Sequence

from bunco.console.scenes.table_views import sides_of
from bunco.face.views import GameResult, Grid, Message, Row, Side, View
from bunco.rules import standings
from bunco.rules.words import counted, listed
from bunco.scorekeeper.history import History

_ROWS, _CELLS = 4, 6

Sheet = tuple[str, tuple[str, ...], Sequence[Row]]


def _paged(*sheets: Sheet) -> list[View]:
    parts = [
        (title, heading, tuple(rows[first : first + _ROWS]))
        for title, heading, rows in sheets
        for first in range(0, len(rows), _ROWS)
    ]
    return [Grid(*part, (page, len(parts))) for page, part in enumerate(parts, 1)]


def totals(history: History) -> tuple[Side, ...]:
    """Each side of a table game, with its points over all rounds."""
    tables = [each.tables[0] for each in history.game.rounds]
    points = tuple(map(sum, zip(*(table.scores for table in tables), strict=True)))
    return sides_of(tables[-1]._replace(scores=points), history.names(1), tables[:-1])


def game_result(history: History) -> GameResult:
    sides = totals(history)
    names = standings.winners(history.game.rounds)
    won = tuple(side for side in range(len(sides)) if history.game.round.seating[0][side] in names)
    best, second = sorted(sides, key=lambda side: (side.wins, side.score), reverse=True)[:2]
    if len(won) > 1:
        reason = "Shared"
    elif best.wins > second.wins:
        reason = f"{counted(best.wins, 'round')} to {second.wins}"
    else:
        reason = f"On points, {best.score} to {second.score}"
    return GameResult(sides, won, reason, "Next: play again")


def rounds(history: History) -> list[View]:
    """Every round of a table game, then the totals."""
    played, sides = history.game.rounds, totals(history)
    sheets: list[Sheet] = []
    for first in range(0, len(played), _CELLS):
        some = played[first : first + _CELLS]
        rows = [
            Row(
                listed(side.names),
                tuple(str(each.tables[0].scores[index]) for each in some),
                tuple(each.tables[0].winner == index + 1 for each in some),
            )
            for index, side in enumerate(sides)
        ]
        sheets.append(("Rounds", tuple(str(each.number) for each in some), rows))
    rows = [Row(listed(side.names), (str(side.wins), str(side.buncos), str(side.score))) for side in sides]
    return _paged(*sheets, ("Totals", ("W", "B", "Pts"), rows))


def ranking(history: History) -> list[View]:
    columns = 4 if standings.has_points(history.game.rounds) else 3
    rows = [
        Row(
            history.short_name(name),
            tuple(map(str, (each.wins, each.losses, each.buncos, each.points)))[:columns],
        )
        for _, name, each in standings.ranking(history.game.rounds)
    ]
    return _paged(("Standings", ("W", "L", "B", "Pts")[:columns], rows))


def last_bunco(history: History) -> View:
    number, names = standings.last_bunco(history.game.rounds)
    text = (
        f"{listed([history.short_name(name) for name in names], 4)}, in round {number}."
        if names
        else "None yet."
    )
    return Message("Last Bunco", text, "Next: done")


def faces(history: History) -> list[View]:
    """How often each face has come up in this game, for people and for computers."""
    counts = history.faces()
    rows = [
        Row(label, tuple(str(counts[computer, face]) for face in range(1, 7)))
        for label, computer in (("People", False), ("Computers", True))
    ]
    return _paged(("Faces", ("1", "2", "3", "4", "5", "6"), rows))
