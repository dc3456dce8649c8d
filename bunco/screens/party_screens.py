"""The host's screens: who sits where, and paper tables' results."""

from bunco.face.views import Chairs, WhoMoves, WhoWon
from bunco.screens import parts
from bunco.screens.canvas import CENTRE, LEFT, RIGHT, WIDTH, Canvas, Footer
from bunco.screens.fit import fit_name, fit_team, is_whole, largest
from bunco.screens.font import BOLD, SMALL, STRONG, TEXT
from bunco.screens.parts import BODY, BUTTONS, ROW

CHAIRS = ((57, 13, 14, 2), (84, 22, 2, 12), (57, 41, 14, 2), (42, 22, 2, 12))  # seats 1 to 4
BESIDE = 41  # the room for a name at the left or right of the table
ANSWERS = ((14, 13), (28, 13), (42, 13))  # each one's top and height
STACKED_ANSWERS = ((12, 16), (28, 16), (44, 11))


def chairs(canvas: Canvas, view: Chairs) -> Footer:
    canvas.plate(45, 16, 38, 24)
    words = view.table.split(" ", 1)
    for row, word in enumerate(words):
        y = 28 - len(words) * ROW // 2 + row * ROW
        canvas.line(word, (BOLD, TEXT, SMALL), 46, y, 36, CENTRE, lit=False)
    for seat, name in enumerate(view.names):
        canvas.fill(*CHAIRS[seat])
        tag = "new" if any(view.arriving[seat : seat + 1]) else ""
        if seat % 2:
            _beside(canvas, name, view.names, tag, left=seat == 3)
            continue
        face, short = fit_name(name, view.names, (BOLD, TEXT, SMALL), 72)
        y = 45 if seat else 0
        taken = canvas.row(short, face, 28, y, 72, CENTRE)
        canvas.text(tag, SMALL, 0, y + 2, (WIDTH - taken) // 2 - 4, RIGHT)
    canvas.text(parts.page_of(view.page), SMALL, 101, 0, 27, RIGHT)
    return Footer((view.hint,))


def _beside(canvas: Canvas, name: str, everyone: tuple[str, ...], tag: str, left: bool) -> None:
    x, align = (0, RIGHT) if left else (WIDTH - BESIDE, LEFT)
    face, short = fit_name(name, everyone, (BOLD, TEXT, SMALL), BESIDE)
    lines = [short]
    words = name.replace("-", "- ").rsplit(maxsplit=1)
    if not is_whole(short, name) and len(words) == 2 and max(map(SMALL.width, words)) <= BESIDE:
        face, lines = largest(max(words, key=TEXT.width), (TEXT, SMALL), BESIDE), words
    y = 28 - (len(lines) * face.height + 1) // 2 - (len(lines) - 1) * 2
    canvas.lines(lines, face, x, y, BESIDE, align)
    canvas.text(tag, SMALL, x, y + len(lines) * face.height, BESIDE, align)


def who_won(canvas: Canvas, view: WhoWon) -> Footer:
    parts.title(canvas, f"Who won at {view.table}?")
    everyone = view.pairs[0] + view.pairs[1]
    room = WIDTH - 17
    stacked = any(SMALL.width(" & ".join(pair)) > room for pair in view.pairs)  # a line for each name
    for row, (y, height) in enumerate(STACKED_ANSWERS if stacked else ANSWERS):
        chosen, middle = row == view.cursor, y + height // 2
        if chosen:
            canvas.plate(0, y, WIDTH, height)
        canvas.plate(2, middle - 4, 9, 9, lit=not chosen)
        canvas.text(view.keys[row], STRONG, 2, middle - 4, 9, CENTRE, lit=chosen)
        if row == 2:
            canvas.text("Other pairs", TEXT, 15, middle - 5, room, lit=not chosen)
        elif stacked:
            first, second = (fit_name(name, everyone, (SMALL,), room - 10)[1] for name in view.pairs[row])
            canvas.text(f"{first} &", SMALL, 15, y, room, lit=not chosen)
            canvas.text(second, SMALL, 15, middle, room, lit=not chosen)
        else:
            face, label = fit_team(view.pairs[row], everyone, (BOLD, TEXT, SMALL), room)
            canvas.row(label, face, 15, middle - 5, room, lit=not chosen)
    return BUTTONS


def who_moves(canvas: Canvas, view: WhoMoves) -> Footer:
    parts.title(canvas, view.title)
    everyone = tuple(name for move in view.moves for name in move.names)
    column = min(max((SMALL.width(f"{move.to}:") for move in view.moves), default=0), WIDTH // 2)
    for row, move in enumerate(view.moves[:4]):
        y, room = BODY + row * ROW, WIDTH - column - 3
        canvas.text(f"{move.to}:", SMALL, 0, y + 2, column)
        face, who = fit_team(move.names, everyone, (TEXT, SMALL), room)
        canvas.row(who, face, column + 3, y, room)
    if len(view.moves) < 4:
        canvas.text(view.note, SMALL, 0, BODY + 3 * ROW + 2, WIDTH, CENTRE)
    return Footer((view.hint,))
