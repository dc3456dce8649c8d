"""A frame laid out in large print. The warning, the hold bar and a notice each take a whole line."""

from collections.abc import Callable
from typing import Any

from bunco.face import views
from bunco.screens import cheers, target
from bunco.screens.canvas import HEIGHT, WIDTH, Canvas
from bunco.screens.font import LARGE_PRINT, PLAIN
from bunco.screens.large import large_menus, large_pages, large_table
from bunco.screens.large.lines import LINE, Line, bold, in_turn

ASKING: dict[type, Callable[[Canvas, Any, list[Line]], None]] = {
    views.Menu: large_menus.menu,
    views.Welcome: large_menus.welcome,
    views.Question: large_menus.question,
    views.Resume: large_menus.resume,
    views.Number: large_menus.number,
    views.Spelling: large_menus.spelling,
    views.WhoWon: large_menus.who_won,
}
TELLING: dict[type, Callable[[Canvas, Any], object]] = {
    views.Play: large_table.play,
    views.Target: target.large_target,
    views.Celebration: cheers.bunco,
    views.RoundResult: large_table.round_result,
    views.GameResult: large_table.game_result,
    views.Prize: large_pages.prize,
    views.Throw: large_pages.throw,
    views.Message: large_pages.message,
    views.Grid: large_pages.grid,
    views.Chairs: large_pages.chairs,
    views.WhoMoves: large_pages.who_moves,
}


def lay_out(frame: views.Frame) -> Canvas:
    kind, notice = type(frame.view), bold(frame.notice, on_plate=True)
    foot = HEIGHT - LINE if frame.warning or frame.hold or frame.clock else HEIGHT
    canvas = Canvas(foot - LINE if notice and kind not in ASKING else foot, frame.beat)
    if kind in ASKING:
        ASKING[kind](canvas, frame.view, notice)
    elif not cheers.paint(canvas, frame):
        TELLING[kind](canvas, frame.view)
    canvas.clear(0, canvas.floor, WIDTH, HEIGHT)
    if canvas.floor < foot:
        in_turn(canvas, notice, canvas.floor)
    if frame.hold:
        _hold(canvas, frame.warning or frame.hold.label, frame.hold.percent, foot)
    elif frame.warning:
        left = canvas.text(frame.clock.partition(" ")[0], PLAIN, 0, foot + 1, WIDTH)
        left += 3 if left else 0
        in_turn(canvas, bold(frame.warning, WIDTH - left - 4, on_plate=True), foot, left, WIDTH - left)
    elif frame.clock:
        in_turn(canvas, bold(frame.clock, on_plate=True), foot)
    return canvas


def _hold(canvas: Canvas, label: str, percent: int, y: int) -> None:
    left = canvas.line(label, LARGE_PRINT, 0, y + 1, WIDTH - 24) + 4
    canvas.outline(left, y + 2, WIDTH - left, 11)
    canvas.fill(left + 2, y + 4, (WIDTH - left - 4) * max(0, min(percent, 100)) // 100, 7)
