"""Screens for setting up: a QR code for phones, and the self-test's picture."""

from PIL import Image

from bunco.face.views import Code, Pattern
from bunco.screens.canvas import FOOT, HEIGHT, LEFT, RIGHT, WIDTH, Canvas, Footer
from bunco.screens.fit import paragraph
from bunco.screens.font import BOLD, SMALL, TEXT

GROUND = 66  # the lit ground of a code


def code(canvas: Canvas, view: Code) -> Footer:
    size = len(view.modules)
    modules = Image.new("1", (size, size))
    modules.putdata([255 * dark for row in view.modules for dark in row])
    modules = modules.resize((2 * size, 2 * size), Image.Resampling.NEAREST)
    canvas.fill(0, 0, GROUND, HEIGHT)
    canvas.stamp(modules, GROUND // 2 - size, HEIGHT // 2 - size, lit=False)
    x, width = GROUND + 3, WIDTH - GROUND - 3
    canvas.line(view.title, (BOLD, TEXT, SMALL), x, 0, width)
    face, lines = paragraph("\n".join(view.lines), (TEXT, SMALL), width, FOOT - 12)
    canvas.lines(lines, face, x, 12, width, LEFT)
    return Footer(("Skip:back", ""), left=x)


def pattern(canvas: Canvas, view: Pattern) -> Footer:
    """A shifted panel loses an edge and some of the steps beside it; a flipped one misplaces TOP LEFT."""
    canvas.fill(0, 0, WIDTH, HEIGHT)
    canvas.fill(1, 1, WIDTH - 2, HEIGHT - 2, lit=False)
    for step in range(1, 5):
        canvas.fill(step, 20 + step * 2, 1, 20 - step * 4)
        canvas.fill(WIDTH - 1 - step, 20 + step * 2, 1, 20 - step * 4)
    canvas.fill(1, 1, 8, 8)
    canvas.text("TOP LEFT", SMALL, 12, 2, 60)
    canvas.text("128x64", SMALL, 80, 2, 45, RIGHT)
    face, lines = paragraph(
        f"Four edges?\n{view.hint}".strip().replace("  ", "\n"), (TEXT, SMALL), WIDTH - 14, 44
    )
    canvas.lines(lines, face, 7, 32 - len(lines) * face.height // 2, WIDTH - 14)
    return Footer()
