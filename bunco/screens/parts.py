"""Pieces that several screens share: the title, the dice and a score."""

from bunco.face.views import Shown, Side
from bunco.screens import sprites
from bunco.screens.canvas import CENTRE, RIGHT, WIDTH, Canvas, Footer
from bunco.screens.fit import fit_name, largest
from bunco.screens.font import BOLD, HUGE, LARGE, NARROW, SMALL, STRONG, TEXT
from bunco.screens.sprites import DIE

BODY = 12  # the first row under a title
ROW = TEXT.height
TRAY = 3 * DIE + 4  # the width of three dice
BUTTONS = Footer(("Roll:OK  Next:move  Skip:back", "Roll✓ Next↓ Skip←"))


def everyone(sides: tuple[Side, ...]) -> tuple[str, ...]:
    return tuple(name for side in sides for name in side.names)


def page_of(page: tuple[int, int] | None) -> str:
    return f"{page[0]}/{page[1]}" if page and page[1] > 1 else ""


def title(canvas: Canvas, text: str, aside: str = "") -> None:
    taken = canvas.text(aside, SMALL, WIDTH // 2, 2, WIDTH // 2, RIGHT)
    canvas.line(text, (BOLD, TEXT, SMALL), 0, 0, WIDTH - (taken and taken + 4))
    canvas.stamp(sprites.dots(WIDTH), 0, BODY - 1)


def keycap(canvas: Canvas, key: str, x: int, y: int, lit: bool = True) -> int:
    """A key of the keypad, boxed so that it is not read as part of a name. Returns the width taken."""
    if not key:
        return 0
    width = max(8, SMALL.width(key) + 3)
    canvas.plate(x, y + 1, width, 9, lit=lit)
    canvas.text(key, SMALL, x + 1, y + 2, width - 2, CENTRE, lit=not lit)
    return width + 1


def score(canvas: Canvas, points: int, x: int, y: int, width: int) -> None:
    face = largest(str(points), (HUGE, NARROW, LARGE), width)
    canvas.text(str(points), face, x, y + (HUGE.height - face.height) // 2, width, CENTRE)


def dice(canvas: Canvas, shown: Shown, x: int, y: int) -> None:
    if shown.call and not shown.faces and not shown.tumble:
        scored = shown.call != "Miss"
        (canvas.plate if scored else canvas.outline)(x, y, TRAY, DIE)
        canvas.line(shown.call, (LARGE, BOLD), x + 2, y + 1, TRAY - 4, CENTRE, lit=not scored)
        return
    for place in range(3):
        left = x + place * (DIE + 2)
        if shown.tumble:
            canvas.stamp(sprites.tumbling((shown.tumble + place * 2) % 6), left, y)
        elif place >= len(shown.faces):
            canvas.stamp(sprites.empty_place(), left, y)
        elif (face := shown.faces[place]) in sprites.PIPS:
            canvas.stamp(sprites.die(face, any(shown.scoring[place : place + 1])), left, y)
        else:
            canvas.stamp(sprites.die(0, False), left, y)
            canvas.text(f"{face}?", TEXT, left + 2, y + 3, DIE - 4, CENTRE)


def outcome(
    canvas: Canvas, shown: Shown, others: tuple[str, ...], x: int, y: int, *, named: bool = True
) -> None:
    """Under the dice: who threw them, and what came of it."""
    if not shown.outcome or shown.tumble:
        return
    width = min(STRONG.width(shown.outcome), TRAY)
    room = TRAY - width - 3
    name = fit_name(shown.roller, others, (SMALL,), room)[1] if named and shown.roller and room >= 16 else ""
    lead = SMALL.width(name) + 3 if name else 0
    x += (TRAY - lead - width) // 2
    canvas.text(name, SMALL, x, y, room)
    canvas.text(shown.outcome, STRONG, x + lead, y, width)


def tally(side: Side) -> str:
    return f"{dots(side.wins)} {stars(side.buncos)}".strip()


def dots(wins: int) -> str:
    """Rounds won. The figure comes first, so that it cannot run into a score."""
    return "●" * wins if wins <= 3 else f"{wins}●"


def stars(buncos: int) -> str:
    return "★" * buncos if buncos <= 2 else f"{buncos}★"
