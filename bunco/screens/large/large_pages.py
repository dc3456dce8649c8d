"""Screens that tell. The hint follows the words, so it comes into sight once they have been read."""

from bunco.face.views import Chairs, Grid, Message, Prize, Throw, WhoMoves
from bunco.screens.canvas import CENTRE, WIDTH, Canvas
from bunco.screens.large.large_table import figures
from bunco.screens.large.lines import LINE, bold, clauses, in_turn, pages, pair, plain, rows_above


def message(canvas: Canvas, view: Message) -> None:
    text = ([line] for line in plain(view.text))
    pages(canvas, [bold(view.title), *text, clauses(view.hint)], 0, rows_above(canvas))


def grid(canvas: Canvas, view: Grid) -> None:
    """Each row is a name over its figures. Lettered headings go beside the figures: 10W 2L."""
    title, units = view.title, view.heading
    if len(units) > 1 and all(map(str.isdigit, units)):
        title, units = f"{title} {units[0]} to {units[-1]}", ("",) * len(units)
    rows = (
        bold(row.label)
        + plain((" " if any(units) else ", ").join(map("".join, zip(row.cells, units, strict=False))))
        for row in view.rows
    )
    pages(canvas, [bold(title, on_plate=True), *rows], 0, rows_above(canvas))


def chairs(canvas: Canvas, view: Chairs) -> None:
    in_turn(canvas, bold(view.table, on_plate=True), 0)
    pairs = [bold(pair(view.names[side::2])) for side in range(2)]
    pages(canvas, [*pairs, clauses(view.hint)], 1, rows_above(canvas) - 1, CENTRE)


def who_moves(canvas: Canvas, view: WhoMoves) -> None:
    moves = [plain(f"{move.to}: {' & '.join(move.names)}") for move in view.moves]
    if any(len(lines) > 1 for lines in moves):
        moves = [bold(f"To {move.to}:") + plain(pair(move.names)) for move in view.moves]
    pages(canvas, [*moves, plain(view.note), clauses(view.hint)], 0, rows_above(canvas))


def prize(canvas: Canvas, view: Prize) -> None:
    names = map(bold, view.names or ("Nobody",))
    groups = [bold(view.title, on_plate=True), *names, plain(view.detail), clauses(view.hint)]
    pages(canvas, groups, 0, rows_above(canvas), CENTRE)


def throw(canvas: Canvas, view: Throw) -> None:
    rows = rows_above(canvas)
    if rows > 2:
        in_turn(canvas, plain(view.best or view.title, WIDTH), 0)
    y = LINE if rows > 2 else 0
    in_turn(canvas, bold(view.name, WIDTH), y)
    taken = figures(canvas, view.shown, 24, y + LINE)
    total = "" if view.shown.tumble else view.shown.outcome
    in_turn(canvas, bold(f"= {total}" if total.isdigit() else total, 56), y + LINE, 24 + taken, 56)
    if rows > 3:
        in_turn(canvas, clauses(view.hint, WIDTH), 3 * LINE)
