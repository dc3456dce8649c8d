"""A table in play. Nothing moves from roll to roll, and lines keep to the panel's pages of eight rows."""

from bunco.face.views import Play, Side
from bunco.screens import parts, solo, sprites
from bunco.screens.canvas import CENTRE, FOOT, HEIGHT, RIGHT, WIDTH, Canvas, Footer
from bunco.screens.fit import fit_name
from bunco.screens.font import BOLD, LARGE, SMALL, TEXT, Face
from bunco.screens.parts import TRAY

SCORE = 33  # the width of a team's score
TURN = 41  # the first row of the line that says whose turn it is
CLEAR = 82  # its width between the two places of the mark under a score
LIST = TRAY + 6  # where the solo players' list starts
BASELINES = {LARGE: 12, BOLD: 9, TEXT: 9, SMALL: 7}


def play(canvas: Canvas, view: Play) -> Footer:
    count = len(view.sides)
    x = (WIDTH - TRAY + 1) // 2 if count <= solo.CORNERS else 0
    _target(canvas, view.target, x + 8)
    parts.dice(canvas, view.shown, x, 16)
    parts.outcome(
        canvas, view.shown, parts.everyone(view.sides), x, 33, named=not solo.in_corners(view.sides)
    )
    if count == 2:
        teams(canvas, view.sides)
        tallies = ("", "") if view.stage else (parts.tally(view.sides[0]), parts.tally(view.sides[1]))
        footer, turn = Footer(corners=tallies), (8, WIDTH - 16)
    elif count <= solo.CORNERS:
        solo.corners(canvas, view.sides, view.turn_side)
        solo.tallies(canvas, view.sides)
        edge = solo.margin(view.sides)
        inner = max(edge, 36) if any(side.wins for side in view.sides[2:]) else edge
        footer, turn = Footer((), edge, WIDTH - edge), (inner, WIDTH - 2 * inner)
    else:
        bottom = HEIGHT if count > 7 else FOOT
        solo.column(canvas, view.sides, view.turn_side, LIST, bottom)
        footer, turn = Footer(right=LIST - 1 if bottom > FOOT else WIDTH), (0, TRAY)
    if not _turn(canvas, view, *turn) and view.news:
        hints = (f"{view.stage} · {view.news}", view.news) if view.stage else (view.news,)
        return footer._replace(hints=hints, strong=True)
    return footer._replace(hints=_hints(view))


def _hints(view: Play) -> tuple[str, ...]:
    if view.stage and view.hint:
        return f"{view.stage} · {view.hint}", view.hint
    if view.stage or view.hint:
        return (view.stage or view.hint,)
    return f"Round {view.round} of {view.rounds}", f"Round {view.round}", ""


def _target(canvas: Canvas, target: int, x: int) -> None:
    canvas.plate(x, 0, 39, 13)
    canvas.text("Roll", TEXT, x + 3, 2, 18, lit=False)
    canvas.text(f"{target}s", LARGE, x + 20, 0, 18, CENTRE, lit=False)


def teams(canvas: Canvas, sides: tuple[Side, ...]) -> None:
    """Each side's names over its score, at the left and right edges."""
    names = parts.everyone(sides)
    for index, side in enumerate(sides):
        x = index * (WIDTH - SCORE)
        for row, name in enumerate(side.names):
            alone = len(side.names) == 1
            face, short = fit_name(name, names, (BOLD, TEXT, SMALL) if alone else (SMALL,), solo.CORNER)
            width = max(SCORE, face.width(short))
            canvas.text(
                short, face, index * (WIDTH - width), 13 - face.height if alone else row * 8, width, CENTRE
            )
        parts.score(canvas, side.score, x, 17, SCORE)


def name_ends(names: tuple[str, ...], face: Face, tail: int, x: int, width: int, most: int) -> int:
    """Where the roller's name ends, so that the words after it stay put and need not be sent again.

    The widest name that leaves room for them within `most` columns is centred.
    """
    widest = max((each for each in map(face.width, names) if each + tail <= most), default=0)
    return x + (width - widest - tail) // 2 + widest


def _turn(canvas: Canvas, view: Play, x: int, width: int) -> bool:
    """Whose turn it is. Returns whether there was room for the news too."""
    wide, names = len(view.sides) == 2, parts.everyone(view.sides)
    faces = [face for face in (LARGE, BOLD, TEXT) if TURN + face.height <= canvas.floor] or [TEXT]
    robot, most = (12 if view.computer and wide else 0), min(width, CLEAR)
    beside = robot + BOLD.width(view.news) + 8
    roomy = [face for face in faces[:2] if view.news and face.width(view.turn) + beside <= width]
    face, name = fit_name(view.turn, names, roomy or (faces if wide else [*faces, SMALL]), width - robot)
    name += ":" if roomy else ""
    taken, y = robot + face.width(name), TURN + (faces[0].height - face.height + 1) // 2
    baseline = y + BASELINES[face]
    if roomy:
        start = x + (width - taken - BOLD.width(view.news) - 5) // 2
        canvas.text(view.news, BOLD, start + taken + 5, baseline - BASELINES[BOLD], width)
        taken += BOLD.width(view.news) + 5
    elif taken + (tail := SMALL.width("'s turn") + 2) <= most:
        end = max(name_ends(names, face, tail, x, width, most), x + (width - most) // 2 + taken)
        canvas.text("turn" if name == "You" else "'s turn", SMALL, end, baseline - 7, tail, RIGHT)
        if name == "You":
            name, end = "Your", end + 6
        start = end - robot - face.width(name)
    else:
        start = x + (width - taken) // 2
    if robot:
        canvas.stamp(sprites.icon(sprites.ROBOT), start, baseline - 9)
    canvas.text(name, face, start + robot, y, width)
    if wide and taken <= CLEAR:
        canvas.stamp(sprites.icon(sprites.CARET), 12 + view.turn_side * (WIDTH - SCORE), TURN + 1)
    elif wide:
        arrow = sprites.icon(sprites.POINT_RIGHT if view.turn_side else sprites.POINT_LEFT)
        canvas.stamp(arrow, view.turn_side * (WIDTH - arrow.width), baseline - 9)
    return bool(roomy)
