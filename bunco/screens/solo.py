"""Three to eight solo players in a list, as large as their number allows."""

from bunco.face.views import Side
from bunco.screens import parts, sprites
from bunco.screens.canvas import LEFT, RIGHT, WIDTH, Canvas
from bunco.screens.fit import fit_name, is_whole
from bunco.screens.font import BOLD, LARGE, NARROW, SMALL, STRONG, TEXT, Face

NAME = 22  # the least room for a name
CORNERS = 4  # the most players who get a corner each
CORNER = 43  # the room for a name there


def in_corners(sides: tuple[Side, ...]) -> bool:
    return 2 < len(sides) <= CORNERS


def margin(sides: tuple[Side, ...]) -> int:
    """The columns that the corners' scores take at each edge."""
    return max(NARROW.width(str(score)) for score in (44, *(side.score for side in sides))) + 3


def corners(canvas: Canvas, sides: tuple[Side, ...], turn: int | None = None) -> None:
    """Clockwise from the top left, each name over a score as tall as a team's."""
    names = parts.everyone(sides)
    for index, side in enumerate(sides):
        align, y = (RIGHT if index in (1, 2) else LEFT), (33 if index > 1 else 0)
        name = fit_name(side.names[0], names, (SMALL,), CORNER - 1)[1]
        if index == turn:
            canvas.fill((WIDTH - SMALL.width(name) - 2) * align // 2, y, SMALL.width(name) + 2, 8)
        canvas.text(name, SMALL, 1, y, WIDTH - 2, align, lit=index != turn)
        canvas.text(str(side.score), NARROW, 0, y + 9, WIDTH, align)


def tallies(canvas: Canvas, sides: tuple[Side, ...]) -> None:
    """Rounds won, beside each corner's score, where it leaves room."""
    edge = margin(sides)
    for index, side in enumerate(sides):
        wins = f"{side.wins}●" if side.wins > 2 else parts.dots(side.wins)
        if edge + SMALL.width(wins) < 36:
            align = RIGHT if index in (1, 2) else LEFT
            canvas.text(wins, SMALL, edge, 41 if index > 1 else 8, WIDTH - 2 * edge, align)


def column(canvas: Canvas, sides: tuple[Side, ...], turn: int, x: int, bottom: int) -> None:
    pitch = min(bottom // len(sides), 18)
    _rows(canvas, sides, [(x + 5, index * pitch) for index in range(len(sides))], WIDTH - x - 5, pitch)
    canvas.stamp(sprites.icon(sprites.CURSOR), x, turn * pitch + (pitch - 4) // 2)


def two_columns(canvas: Canvas, sides: tuple[Side, ...], y: int, bottom: int) -> None:
    rows = (len(sides) + 1) // 2
    pitch = min((bottom - y) // rows, 13)
    y += (bottom - y - rows * pitch) // 2
    _rows(canvas, sides, [(i // rows * 68, y + i % rows * pitch) for i in range(len(sides))], 60, pitch)
    canvas.fill(63, y + 1, 1, rows * pitch - 2)


def _rows(
    canvas: Canvas, sides: tuple[Side, ...], places: list[tuple[int, int]], width: int, pitch: int
) -> None:
    face = TEXT if pitch >= TEXT.height else SMALL
    figures = LARGE if pitch >= LARGE.height - 1 else BOLD if face is TEXT else STRONG
    points = max(figures.width(str(score)) for score in (44, *(side.score for side in sides)))  # 44 is widest
    names = parts.everyone(sides)
    for side, (x, y) in zip(sides, places, strict=True):
        room = width - points - 3
        own, name, tally = _name_and_tally(side, names, face, room)
        canvas.text(name, own, x, y + (pitch - own.height + 1) // 2, room)
        canvas.text(tally, SMALL, x, y + (pitch - SMALL.height) // 2, room, RIGHT)
        top = y + max(0, pitch - figures.height) // 2
        canvas.text(str(side.score), figures, x + width - points, top, points, RIGHT)


def _name_and_tally(side: Side, names: tuple[str, ...], face: Face, width: int) -> tuple[Face, str, str]:
    """Before a name is cut, its Buncos go, its type shrinks, and its dots become a figure and then go."""
    dots = parts.dots(side.wins)
    both = f"{parts.stars(side.buncos)} {dots}".strip()
    figure = f"{side.wins}●" if dots else ""
    for own, tally in ((face, both), (face, dots), (SMALL, dots), (SMALL, figure), (SMALL, "")):
        room = width - (SMALL.width(tally) + 3 if tally else 0)
        name = fit_name(side.names[0], names, (own,), max(room, NAME))[1]
        if room >= NAME and is_whole(name, side.names[0]):
            break
    return own, name, tally if room >= NAME else ""
