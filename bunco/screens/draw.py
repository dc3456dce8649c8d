"""A frame becomes a 128x64 picture."""

from collections.abc import Callable
from typing import Any

from PIL import Image

from bunco.face import views
from bunco.screens import (
    cheers,
    grid,
    letter_keys,
    menus,
    overlays,
    party_screens,
    play_screen,
    results,
    setup_screens,
    solo,
)
from bunco.screens.canvas import FOOT, HEIGHT, WIDTH, Canvas, Footer


def _target(canvas: Canvas, view: views.Target) -> Footer:
    from bunco.screens.target import target  # a table game starts without it

    return target(canvas, view)


PAINTERS: dict[type, Callable[[Canvas, Any], Footer]] = {
    views.Play: play_screen.play,
    views.Target: _target,
    views.Celebration: cheers.bunco,
    views.RoundResult: results.round_result,
    views.GameResult: results.game_result,
    views.Prize: results.prize,
    views.Throw: results.throw,
    views.Menu: menus.menu,
    views.Welcome: menus.welcome,
    views.Question: menus.question,
    views.Resume: menus.resume,
    views.Number: menus.number,
    views.Spelling: letter_keys.spelling,
    views.Message: menus.message,
    views.Grid: grid.grid,
    views.Chairs: party_screens.chairs,
    views.WhoWon: party_screens.who_won,
    views.WhoMoves: party_screens.who_moves,
    views.Code: setup_screens.code,
    views.Pattern: setup_screens.pattern,
}


def draw(frame: views.Frame) -> Image.Image:
    """A new picture in mode "1". The frame's light and lamp are the devices' business."""
    return lay_out(frame).picture()


def lay_out(frame: views.Frame) -> Canvas:
    view = frame.view
    if frame.large and not isinstance(view, views.Code | views.Pattern):  # these two are pictures
        from bunco.screens.large import large_print as large

        return large.lay_out(frame)
    notice = _place_notice(frame) if frame.notice.strip() and not frame.hold else None
    floor = FOOT if frame.warning or frame.hold else HEIGHT
    in_footer = notice is not None and notice.top == FOOT
    canvas = Canvas(notice.top - (not in_footer) if notice else floor, frame.beat)
    footer = Footer() if cheers.paint(canvas, frame) else PAINTERS[type(view)](canvas, view)
    if notice and in_footer:
        canvas.clear(notice.left, FOOT, notice.right, HEIGHT)
        footer = Footer()
    elif frame.clock and not frame.hold:
        from bunco.screens.target import clock_in_footer

        footer = clock_in_footer(canvas, frame.clock, footer)
    overlays.footer(canvas, footer, frame)
    if notice:
        overlays.notice(canvas, notice)
    return canvas


def _place_notice(frame: views.Frame) -> overlays.Notice:
    view = frame.view
    if hasattr(view, "cursor") or isinstance(view, views.Number | views.WhoMoves):
        return overlays.place_clear_of_choices(frame)
    if isinstance(view, views.Play | views.RoundResult) and solo.in_corners(view.sides):
        edge = solo.margin(view.sides)
        return overlays.place_notice(frame, (edge, WIDTH - edge))
    if isinstance(view, views.Play) and len(view.sides) > solo.CORNERS:
        return overlays.place_notice(frame, (0, play_screen.LIST - 2))
    return overlays.place_notice(frame)
