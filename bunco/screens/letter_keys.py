"""The screen on which a name is spelt."""

from bunco.face.views import Spelling
from bunco.screens import parts
from bunco.screens.canvas import CENTRE, FOOT, LEFT, WIDTH, Canvas, Footer
from bunco.screens.fit import MORE
from bunco.screens.font import BOLD, SMALL, TEXT, Face
from bunco.screens.parts import BODY, ROW

COLUMNS = 3
CELL = WIDTH // COLUMNS


def end_of(text: str, face: Face, width: int) -> str:
    """As much as fits, counting from the end, where the letters are being added."""
    shown = text
    while text and face.width(shown) > width:
        text = text[1:]
        shown = MORE + text
    return shown


def spelling(canvas: Canvas, view: Spelling) -> Footer:
    parts.title(canvas, end_of(view.text + "_", BOLD, WIDTH) if view.text else view.title)
    rows = max(1, (min(canvas.floor, FOOT) - BODY) // ROW)
    first = max(0, view.cursor // COLUMNS - rows + 1) * COLUMNS
    for place, item in enumerate(view.items[first : first + rows * COLUMNS]):
        x, y = place % COLUMNS * (CELL + 1), BODY + place // COLUMNS * ROW
        chosen = first + place == view.cursor
        if chosen:
            canvas.plate(x, y, CELL, ROW)
        key = parts.keycap(canvas, item.key, x + 1, y, lit=not chosen)
        left, room = x + 2 + key, CELL - 3 - key
        canvas.line(item.label, (TEXT, SMALL), left, y, room, LEFT if key else CENTRE, lit=not chosen)
    return Footer(("Roll:pick  Next, Skip:move", "Roll✓ Next→ Skip←"))
