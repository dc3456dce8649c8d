"""A frame laid out in large print. The warning, the hold bar and a notice each take a whole line."""

from collections.abc import Callable
from typing import Any

from bunco.face import views
from bunco.screens import cheers, target
from bunco.screens.canvas import HEIGHT, WIDTH, Canvas
from bunco.screens.font import LARGE_PRINT, PLAIN
from bunco.screens.large import choices, reading, table
from bunco.screens.large.lines import LINE, Line, bold, in_turn

ASKING: dict[type, Callable[[Canvas, Any, list[Line]], None]] = {
    views.Menu: choices.menu,
    views.Welcome: choices.welcome,
    views.Question: choices.question,
    views.Resume: choices.resume,
    views.Number: choices.number,
    views.Spelling: choices.spelling,
    views.WhoWon: choices.who_won,
}
TELLING: dict[type, Callable[[Canvas, Any], object]] = {
    views.Play: table.play,
    views.Target: target.large_target,
    views.Celebration: cheers.bunco,
    views.RoundResult: table.round_result,
    views.GameResult: table.game_result,
    views.Prize: reading.prize,
    views.Throw: reading.throw,
    views.Card: reading.card,
    views.Grid: reading.grid,
    views.Chairs: reading.chairs,
    views.WhoMoves: reading.who_moves,
}


def lay_out(frame: views.Frame) -> Canvas:
    kind, notice = type(frame.view), bold(frame.notice, on_plate=True)
    foot = HEIGHT - LINE * bool(frame.warning or frame.hold or frame.clock)
    canvas = Canvas(foot - LINE * bool(notice and kind not in ASKING), frame.beat)
    if kind in ASKING:
        ASKING[kind](canvas, frame.view, notice)
    elif not cheers.paint(canvas, frame):
        TELLING.get(kind, reading.in_words)(canvas, frame.view)
    canvas.clear(0, canvas.floor, WIDTH, HEIGHT)
    if canvas.floor < foot:
        in_turn(canvas, notice, canvas.floor)
    if frame.hold:
        _hold(canvas, frame.warning or frame.hold.label, frame.hold.percent, foot)
    elif frame.warning:
        left = canvas.text(frame.clock.partition(" ")[0], PLAIN, 0, foot + 1, WIDTH)
        left += 3 * bool(left)
        in_turn(canvas, bold(frame.warning, WIDTH - left - 4, on_plate=True), foot, left, WIDTH - left)
    elif frame.clock:
        in_turn(canvas, bold(frame.clock, on_plate=True), foot)
    return canvas


def _hold(canvas: Canvas, label: str, percent: int, y: int) -> None:
    left = canvas.line(label, LARGE_PRINT, 0, y + 1, WIDTH - 24) + 4
    canvas.outline(left, y + 2, WIDTH - left, 11)
    canvas.fill(left + 2, y + 4, (WIDTH - left - 4) * max(0, min(percent, 100)) // 100, 7)
