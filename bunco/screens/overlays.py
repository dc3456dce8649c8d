"""What lies over any view: the footer with its warning and hold bar, and a notice."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from bunco.face.views import Frame, Hold
from bunco.screens.canvas import CENTRE, FOOT, HEIGHT, RIGHT, WIDTH, Canvas, Footer
from bunco.screens.fit import largest, paragraph, wrap
from bunco.screens.font import SMALL, STRONG, TEXT, Face

LEAST = 40  # a hint needs this many columns to be worth showing


def footer(canvas: Canvas, wanted: Footer, frame: Frame) -> None:
    """A warning lights the whole line, and shares it with the hint or the hold bar."""
    left, right = (0, WIDTH) if frame.hold and frame.warning else (wanted.left, wanted.right)
    if frame.hold or frame.warning:
        canvas.clear(left, FOOT, right, HEIGHT)
    if frame.warning:
        left += _warning(canvas, frame.warning, wanted.hints, left, right)
    if frame.hold:
        _hold(canvas, frame.hold, left, right, not frame.warning)
    elif right - left >= LEAST:
        _hint(canvas, wanted, left, right, not frame.warning)


def _warning(canvas: Canvas, warning: str, hints: tuple[str, ...], left: int, right: int) -> int:
    """Bold, unless the hint needs the room. Returns the width taken."""
    width = right - left
    tight = width == WIDTH and min(map(SMALL.width, hints), default=0) > width - STRONG.width(warning) - 4
    canvas.fill(left, FOOT, width, 8)
    faces = (SMALL,) if tight else (STRONG, SMALL)
    taken = canvas.line(warning, faces, left + 1, FOOT, min(width - 2, 64), lit=False) + 4
    if width - taken >= LEAST:
        canvas.fill(left + taken - 2, FOOT, 1, 8, lit=False)
    return taken


def _wordings(hints: tuple[str, ...]) -> Iterator[str]:
    """The view's own, then the last of them closed up, then with its last clauses or its preface left off."""
    yield from hints
    pieces = hints[-1].replace(": ", ":").split("  ")
    for count in range(len(pieces), 0, -1):
        yield " ".join(piece.strip() for piece in pieces[:count])
    if not hints[-1].startswith(("Roll", "Next", "Skip")):
        yield hints[-1].rpartition(": ")[2]


def _hint(canvas: Canvas, wanted: Footer, left: int, right: int, lit: bool) -> None:
    width, hints = right - left, wanted.hints or ("",)
    corner = max(map(SMALL.width, wanted.corners))
    between = [hint for hint in hints if SMALL.width(hint) <= width - 2 * corner - 6]
    if corner and between and lit:
        hints = (between[0],)
        canvas.text(wanted.corners[0], SMALL, left, FOOT, corner)
        canvas.text(wanted.corners[1], SMALL, right - corner, FOOT, corner, RIGHT)
    hint = next((hint for hint in _wordings(hints) if SMALL.width(hint) <= width), hints[-1])
    face = largest(hint, (STRONG, SMALL), width - 2 * corner - 6) if wanted.strong else SMALL
    canvas.text(hint, face, left, FOOT, width, CENTRE, lit)


def _hold(canvas: Canvas, hold: Hold, left: int, right: int, lit: bool) -> None:
    if not lit:
        canvas.fill(left - 2, FOOT, right - left + 2, 8, lit=False)
    left += canvas.text(hold.label, STRONG, left, FOOT, (right - left) * 2 // 3) + 3
    canvas.outline(left, FOOT + 1, right - left, 7)
    canvas.fill(left + 2, FOOT + 3, (right - left - 4) * max(0, min(hold.percent, 100)) // 100, 3)


class Notice(NamedTuple):
    face: Face
    lines: tuple[str, ...]
    left: int
    right: int
    top: int
    bottom: int


def place_notice(frame: Frame, column: tuple[int, int] | None = None) -> Notice:
    """As low as it can go. If it is short and the view offers a `column`, it keeps to that."""
    bottom = FOOT - 1 if frame.warning else HEIGHT
    for (left, right), face in product([*filter(None, [column]), (0, WIDTH)], (TEXT, SMALL)):
        lines = wrap(frame.notice, face, right - left - 4)
        top = bottom - len(lines) * face.height - (len(lines) > 1 and face is TEXT)
        if top >= 40 and " ".join(lines) == " ".join(frame.notice.split()):
            return Notice(face, lines, left, right, top, bottom)
    face, lines = paragraph(frame.notice, (TEXT, SMALL), WIDTH - 4, bottom - 3, frame.beat)
    return Notice(face, lines, 0, WIDTH, bottom - len(lines) * face.height - 2, bottom)


def place_clear_of_choices(frame: Frame) -> Notice:
    """A line at a time in place of the hint, beside any warning."""
    left = min(STRONG.width(frame.warning), 64) + 3 if frame.warning else 0
    face, lines = paragraph(frame.notice, (SMALL,), WIDTH - left - 4, HEIGHT - FOOT, frame.beat)
    return Notice(face, lines, left, WIDTH, FOOT, HEIGHT)


def notice(canvas: Canvas, placed: Notice) -> None:
    face, lines, left, right, top, bottom = placed
    if top < FOOT:
        canvas.clear(left, top - 1, right, bottom)
    canvas.fill(left, top, right - left, bottom - top)
    y = top + (bottom - top - len(lines) * face.height + 1) // 2
    canvas.lines(lines, face, left + 2, y, right - left - 4, lit=False)
