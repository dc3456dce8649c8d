"""Screens that ask. A notice takes the place of the question for a while, and never of an answer."""

from collections.abc import Sequence

from bunco.face.views import Item, Menu, Number, Question, Resume, Spelling, Welcome, WhoWon
from bunco.screens.canvas import CENTRE, RIGHT, WIDTH, Canvas
from bunco.screens.fit import fit_name, page_at
from bunco.screens.font import HUGE, LARGE, LARGE_PRINT, PLAIN
from bunco.screens.large.lines import (
    LINE,
    ROOM,
    Line,
    bold,
    clauses,
    in_turn,
    pages,
    plain,
    rows_above,
    scroll_bar,
)
from bunco.screens.letter_keys import end_of

LABEL = ROOM - 3


def _item_lines(item: Item) -> list[tuple[str, str]]:
    """Each line's words, and the value at its right."""
    lines = [
        (line.text, "") for line in plain(f"{item.key}) {item.label}" if item.key else item.label, LABEL)
    ]
    if item.value and lines and PLAIN.width(lines[-1][0]) + PLAIN.width(item.value) + 6 <= LABEL:
        return [*lines[:-1], (lines[-1][0], item.value)]
    return [*lines, *(("", line.text) for line in plain(item.value, LABEL))] or [("", "")]


def _window(heights: Sequence[int], cursor: int, rows: int) -> range:
    """The items in sight: the chosen one, then the next, then as many whole ones as go before and after."""
    first, last = cursor, cursor + 1
    if last < len(heights) and sum(heights[first : last + 1]) <= rows:
        last += 1
    while first and sum(heights[first - 1 : last]) <= rows:
        first -= 1
    while last < len(heights) and sum(heights[first : last + 1]) <= rows:
        last += 1
    return range(first, last)


def _list(canvas: Canvas, title: str, items: Sequence[Item], cursor: int, notice: list[Line]) -> None:
    near = range(max(0, cursor - 3), min(len(items), cursor + 4))
    lines = [_item_lines(items[index]) for index in near]
    heading, total = bold(title), rows_above(canvas)
    line_to_spare = len(heading) == 2 and sum(map(len, lines)) <= 2
    top = 2 if total > 3 and (len(heading) > 2 or line_to_spare) else 1
    pages(canvas, [notice, heading], 0, top, CENTRE)
    rows, y = total - top, top * LINE
    shown = _window([*map(len, lines)], cursor - near.start, rows)
    for index in shown:
        first = page_at(canvas.beat, -(-len(lines[index]) // rows), rows) * rows
        some, lit = lines[index][first : first + rows], near[index] != cursor
        if not lit:
            canvas.plate(0, y, ROOM + 1, len(some) * LINE)
        for label, value in some:
            canvas.text(label, PLAIN, 2, y + 1, LABEL, lit=lit)
            canvas.text(value, PLAIN, 2, y + 1, LABEL, RIGHT, lit)
            y += LINE
    if len(shown) < len(items):
        scroll_bar(canvas, top * LINE + 1, rows * LINE - 2, cursor, len(items))


def menu(canvas: Canvas, view: Menu, notice: list[Line]) -> None:
    _list(canvas, f"{view.title}\n{view.hint}", view.items, view.cursor, notice)


def welcome(canvas: Canvas, view: Welcome, notice: list[Line]) -> None:
    _list(canvas, "Bunco: press Roll", view.items, view.cursor, notice)


def who_won(canvas: Canvas, view: WhoWon, notice: list[Line]) -> None:
    """A line for each pair, so that both are in sight with their keys."""
    everyone = view.pairs[0] + view.pairs[1]
    room = LABEL - max(PLAIN.width(f"{key}) ") for key in view.keys) - 1

    def label(pair: tuple[str, str]) -> str:
        """Partners who are too wide for it take turns."""
        if PLAIN.width(both := " & ".join(pair)) <= room:
            return both
        turn = page_at(canvas.beat, 2, 1)
        name = fit_name(pair[turn], everyone, (PLAIN,), room)[1]
        joined = f"& {name}" if turn else f"{name} &"
        return joined if PLAIN.width(joined) <= room else name

    labels = (*map(label, view.pairs), "Other pairs")
    title = f"Who won at {view.table}?"
    title = title if PLAIN.width(title) <= ROOM else f"{view.table}: who won?"
    items = [Item(label, "", key) for label, key in zip(labels, view.keys, strict=True)]
    _list(canvas, title, items, view.cursor, notice)


def _ask(canvas: Canvas, text: str, answers: Sequence[str], cursor: int, notice: list[Line]) -> None:
    """Answers side by side on the last line, or as a list if they are too wide for that."""
    for face in LARGE_PRINT:
        widths = [face.width(answer) + 4 for answer in answers]
        if (spare := WIDTH - sum(widths)) >= 0:
            break
    else:
        _list(canvas, text, [Item(answer) for answer in answers], cursor, notice)
        return
    x, rows = 0, rows_above(canvas) - 1
    pages(canvas, [notice, bold(text)], 0, rows, CENTRE)
    for index, answer in enumerate(answers):
        width = widths[index] + spare // len(widths)
        if index == cursor:
            canvas.plate(x, rows * LINE, width, LINE)
        canvas.text(answer, face, x + 2, rows * LINE + 1, width - 4, CENTRE, lit=index != cursor)
        x += width


def question(canvas: Canvas, view: Question, notice: list[Line]) -> None:
    answers = tuple(map(") ".join, zip(view.keys, view.answers, strict=False))) or view.answers
    _ask(canvas, view.text, answers, view.cursor, notice)


def resume(canvas: Canvas, view: Resume, notice: list[Line]) -> None:
    scores = (f"{' & '.join(side.names)} {side.score}" for side in view.sides)
    _ask(canvas, "\n".join((view.title, *scores)), view.answers, view.cursor, notice)


def number(canvas: Canvas, view: Number, notice: list[Line]) -> None:
    in_turn(canvas, notice or bold(view.title, WIDTH), 0)
    rows = rows_above(canvas)
    face, y = (HUGE, 19) if rows > 3 else (LARGE, LINE)
    width = max(40, face.width(view.value) + 8)
    canvas.text(view.value, face, 0, y, WIDTH, CENTRE)
    canvas.fill((WIDTH - width) // 2, 43 if rows > 3 else 29, width, 2)
    in_turn(canvas, plain(view.label, WIDTH) + clauses(view.hint, WIDTH), (rows - 1) * LINE)


def spelling(canvas: Canvas, view: Spelling, notice: list[Line]) -> None:
    """Two choices to a line, where the small print has three."""
    written = [Line(end_of(view.text + "_", PLAIN, WIDTH), PLAIN)] if view.text else bold(view.title, WIDTH)
    in_turn(canvas, notice or written, 0)
    rows, half = rows_above(canvas) - 1, WIDTH // 2
    first = view.cursor // (2 * rows) * 2 * rows
    for place, item in enumerate(view.items[first : first + 2 * rows]):
        x, y, lit = place % 2 * half, (1 + place // 2) * LINE, first + place != view.cursor
        if not lit:
            canvas.plate(x, y, half, LINE)
        canvas.text(f"{item.key} {item.label}".strip(), PLAIN, x + 2, y + 1, half - 3, lit=lit)
