"""The target and a timed round's clock, to be read across a room."""

from PIL import Image

from bunco.face.views import Target
from bunco.screens import parts, sprites
from bunco.screens.canvas import CENTRE, FOOT, WIDTH, Canvas, Footer
from bunco.screens.font import HUGE, LARGE, PLAIN, SMALL, STRONG
from bunco.screens.large.lines import LINE, bold, clauses, in_turn, rows_above

DIE = 30
BESIDE = WIDTH - DIE - 4


def target(canvas: Canvas, view: Target) -> Footer:
    time, _, state = view.clock.partition(" ")
    parts.title(canvas, view.title, state.capitalize())
    _die(canvas, view.target, 18)
    if time:
        _time(canvas, time, 16)
        canvas.text(f"Roll for {view.target}s", LARGE, DIE + 4, 39, BESIDE, CENTRE)
    else:
        _roll_for(canvas, view.target, 22)
    return Footer((view.hint,))


def large_target(canvas: Canvas, view: Target) -> None:
    time, _, state = view.clock.partition(" ")
    rows = rows_above(canvas)
    top = LINE if rows > 2 else 0
    if top:
        in_turn(canvas, bold(state.capitalize() or view.title, WIDTH, on_plate=bool(state)), 0)
    _die(canvas, view.target, top + 1)
    if time:
        _time(canvas, time, top + 5)
    else:
        _roll_for(canvas, view.target, top + 5)
    if rows > 3:  # the clock changes the view each second, so lines could not take turns
        in_turn(
            canvas, clauses(view.hint, WIDTH)[-1:] if state else clauses(view.hint, WIDTH)[:1], 3 * LINE + 1
        )


def clock_in_footer(canvas: Canvas, clock: str, wanted: Footer) -> Footer:
    """Takes the left of the bottom line, and returns what is left for the hint."""
    width = STRONG.width("".join("0" if each.isdigit() else each for each in clock)) + 4
    canvas.clear(wanted.left, FOOT, wanted.left + width, FOOT + SMALL.height)
    canvas.fill(wanted.left, FOOT, width, SMALL.height)
    canvas.text(clock, STRONG, wanted.left, FOOT, width, CENTRE, lit=False)
    return wanted._replace(left=wanted.left + width + 2)


def _die(canvas: Canvas, face: int, y: int) -> None:
    picture = sprites.box(DIE, DIE, solid=True).copy()
    pip: Image.Image = sprites.box(6, 6, solid=True)
    for place in sprites.PIPS[face]:
        picture.paste(0, (4 + place % 3 * 8, 4 + place // 3 * 8), pip)
    canvas.stamp(picture, 0, y)


def _roll_for(canvas: Canvas, face: int, y: int) -> None:
    x = DIE + 8
    x += canvas.text("Roll for", PLAIN, x, y + 7, BESIDE) + 5
    x += canvas.text(str(face), HUGE, x, y, BESIDE) + 1
    canvas.text("s", LARGE, x, y + 7, WIDTH - x)


def _time(canvas: Canvas, time: str, y: int) -> None:
    """The colon stays put, so that a second redraws only the figures that changed."""
    minutes, seconds = time.split(":")
    figure = HUGE.width("0") + 1
    colon = DIE + 4 + (BESIDE - (2 - len(minutes)) * figure) // 2 - 2
    for place, digit in enumerate(minutes, -len(minutes)):
        canvas.text(digit, HUGE, colon - 2 + place * figure, y, figure, CENTRE)
    for dot in (5, 14):
        canvas.fill(colon, y + dot, 4, 4)
    for place, digit in enumerate(seconds):
        canvas.text(digit, HUGE, colon + 6 + place * figure, y, figure, CENTRE)
