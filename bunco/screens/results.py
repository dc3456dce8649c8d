"""The winners of a round or a game, and the prizes."""

from bunco.face.views import GameResult, Prize, RoundResult, Side, Throw
from bunco.screens import parts, solo, sprites
from bunco.screens.canvas import CENTRE, FOOT, RIGHT, WIDTH, Canvas, Footer
from bunco.screens.fit import fit_name, fit_names, fit_team, paragraph, wrap
from bunco.screens.font import BOLD, HUGE, LARGE, NARROW, SMALL, STRONG, TEXT
from bunco.screens.in_words import verb
from bunco.screens.parts import BODY, ROW, TRAY
from bunco.screens.play_screen import SCORE, teams

BETWEEN = WIDTH - 2 * solo.CORNER - 2  # the room between two corners' names


def _banner(canvas: Canvas, side: Side, everyone: tuple[str, ...], y: int, height: int, x: int = 0) -> None:
    width, tail = WIDTH - 2 * x, f" {verb(side)}!"
    for face in (BOLD, TEXT, SMALL):
        room = width - 5 - face.width(tail)
        if face.width(" & ".join(side.names)) <= room:
            break
    who = fit_team(side.names, everyone, (face,), room)[1]
    canvas.plate(x, y, width, height)
    canvas.text(who + tail, face, x + 2, y + (height - face.height + 1) // 2, width - 4, CENTRE, lit=False)


def _between_corners(canvas: Canvas, text: str, y: int, height: int) -> None:
    face, lines = paragraph(text, (BOLD, SMALL), BETWEEN, height)
    canvas.lines(lines, face, solo.CORNER + 1, y + 2 if len(lines) == 1 else y, BETWEEN)


def round_result(canvas: Canvas, view: RoundResult) -> Footer:
    names = parts.everyone(view.sides)
    if len(view.sides) > solo.CORNERS:
        _banner(canvas, view.sides[view.winner], names, 0, 13)
        taken = canvas.text(view.title, SMALL, 0, 15, 70)
        roll = " ".join(map(str, view.shown.faces)) or view.shown.call
        canvas.text(f"{roll}  {view.shown.outcome}".strip(), STRONG, taken + 4, 15, WIDTH - taken - 4, RIGHT)
        solo.two_columns(canvas, view.sides, 24, FOOT)
        return Footer((view.hint,))
    edge = solo.margin(view.sides) if len(view.sides) > 2 else 0
    _between_corners(canvas, view.title, 0, 16)
    if view.shown.faces or view.shown.call:
        parts.dice(canvas, view.shown, 37, 16)
        parts.outcome(canvas, view.shown, names, 37, 33, named=not edge)
    else:
        canvas.fill(58, 27, 12, 3)
    y, height = (42, 13) if canvas.floor >= FOOT else (41, ROW)
    _banner(canvas, view.sides[view.winner], names, y, height, edge)
    if edge:
        solo.corners(canvas, view.sides)
        return Footer((view.hint,), edge, WIDTH - edge)
    teams(canvas, view.sides)
    return Footer((view.hint,), corners=(parts.tally(view.sides[0]), parts.tally(view.sides[1])))


def by_wins(view: GameResult) -> tuple[Side, ...]:
    """The sides, with rounds won as the figure to show."""
    return tuple(side._replace(score=side.wins, wins=0) for side in view.sides)


def _game_in_corners(canvas: Canvas, view: GameResult) -> Footer:
    sides, edge = by_wins(view), solo.margin(by_wins(view))
    solo.corners(canvas, sides)
    cup = len(view.winners) == 1 and len(wrap(view.reason, SMALL, BETWEEN)) <= 2
    _between_corners(canvas, view.reason, 0, 19 if cup else 41)
    if cup:
        canvas.stamp(sprites.icon(sprites.CUP), 54, 20)
    if len(view.winners) == 1:
        _banner(canvas, sides[view.winners[0]], parts.everyone(sides), 42, 13, edge)
    return Footer((view.hint,), edge, WIDTH - edge)


def game_result(canvas: Canvas, view: GameResult) -> Footer:
    names = parts.everyone(view.sides)
    if solo.in_corners(view.sides):
        return _game_in_corners(canvas, view)
    if len(view.winners) == 1:
        _banner(canvas, view.sides[view.winners[0]], names, 0, 13)
    else:
        sharing = tuple(view.sides[index].names[0] for index in view.winners)
        canvas.plate(0, 0, WIDTH, 13)
        face, who = BOLD, "A shared game!" if view.winners else "Game over"
        if len(view.sides) > 2 and len(sharing) == 2:
            face, who = fit_team(sharing, names, (BOLD, TEXT), WIDTH - 30)
            who += " tie!"
        canvas.text(who, face, 2, 1, WIDTH - 4, CENTRE, lit=False)
    if len(view.sides) > 2:
        reason = f"Game over · {view.reason}"
        canvas.text(reason if SMALL.width(reason) <= WIDTH else view.reason, SMALL, 0, 15, WIDTH, CENTRE)
        solo.two_columns(canvas, by_wins(view), 24, FOOT)
        return Footer((view.hint,))
    canvas.stamp(sprites.icon(sprites.CUP), 54, 25)
    for index, side in enumerate(view.sides):
        align = index * RIGHT
        canvas.text(fit_team(side.names, names, (SMALL,), 61)[1], SMALL, index * 67, 15, 61, align)
        face = HUGE if side.wins < 10 else NARROW
        taken = canvas.text(str(side.wins), face, index * (WIDTH - SCORE), 24, SCORE, align) + 3
        x, width = (77, 51 - taken) if index else (taken, 51 - taken)
        points = f"{side.score} pts"
        canvas.text(points if SMALL.width(points) <= width else str(side.score), SMALL, x, 27, width, align)
        canvas.text(parts.stars(side.buncos), SMALL, x, 36, width, align)
    canvas.text(view.reason, SMALL, 0, 47, WIDTH, CENTRE)
    return Footer((view.hint,))


def prize(canvas: Canvas, view: Prize) -> Footer:
    face, lines = paragraph(view.title, (BOLD, TEXT, SMALL), WIDTH - 4, 16)
    height = max(13, len(lines) * face.height)
    canvas.plate(0, 0, WIDTH, height)
    canvas.lines(lines, face, 2, (height - len(lines) * face.height + 1) // 2, WIDTH - 4, lit=False)
    names = view.names or ("Nobody",)
    if len(names) > 2:
        face, short = fit_names(names, (BOLD, TEXT, SMALL), 62)
        for index, name in enumerate(short):
            alone = index == 2 == len(short) - 1
            canvas.text(name, face, 33 if alone else index % 2 * 66, 17 + index // 2 * 12, 62, CENTRE)
    else:
        face, short = fit_names(names, (LARGE, BOLD, TEXT)[len(names) > 1 :], WIDTH - 24)
        x = 24 if max(map(face.width, short)) > WIDTH - 52 else 0  # a long name takes the second cup's place
        for left in (1, WIDTH - 22)[: 1 if x else 2] if view.names else ():
            canvas.stamp(sprites.icon(sprites.CUP), left, 18)
        canvas.lines(short, face, x, 28 - len(short) * face.height // 2, WIDTH - x)
    canvas.block(view.detail, (TEXT, SMALL), 40, 16, CENTRE)
    return Footer((view.hint,))


def throw(canvas: Canvas, view: Throw) -> Footer:
    parts.title(canvas, view.title)
    face, name = fit_name(view.name, (), (LARGE, BOLD, TEXT), WIDTH)
    canvas.text(name, face, 0, BODY + 1 + (15 - face.height) // 2, WIDTH, CENTRE)
    parts.dice(canvas, view.shown, 37, 29)
    if view.shown.outcome and not view.shown.tumble:
        total = view.shown.outcome
        canvas.line(f"= {total}" if total.isdigit() else total, (LARGE, BOLD), 40 + TRAY, 30, SCORE)
    canvas.text(view.best, SMALL, 0, 47, WIDTH, CENTRE)
    return Footer((view.hint,))
