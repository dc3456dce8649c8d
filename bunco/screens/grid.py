"""Tables of figures: the scoreboard, the standings and the count of faces."""

from bunco.face.views import Grid, Row
from bunco.screens import parts
from bunco.screens.canvas import CENTRE, RIGHT, WIDTH, Canvas, Footer
from bunco.screens.fit import fit_team, largest, shorten
from bunco.screens.font import SMALL, TEXT, Face
from bunco.screens.parts import BODY

LABEL = 14  # the least room for a row's label


def grid(canvas: Canvas, view: Grid) -> Footer:
    parts.title(canvas, view.title, parts.page_of(view.page))
    count = max(len(cells) for cells in (view.heading, *(row.cells for row in view.rows)))
    if len(view.rows) <= 2 and count > 4:
        _labels_above(canvas, view, count)
    else:
        _labels_beside(canvas, view, count)
    onward = "more" if view.page[0] < view.page[1] else "done"
    return Footer((f"Next: {onward}   Skip: back", f"Next: {onward}"))


def _labels(view: Grid, face: Face, width: int) -> tuple[str, ...]:
    labels = tuple(row.label for row in view.rows)
    teams = [tuple(label.split(" & ")) for label in labels]
    if width >= 40 and all(len(team) == 2 for team in teams):
        everyone = tuple(name for team in teams for name in team)
        return tuple(fit_team(team, everyone, (face,), width)[1] for team in teams)
    return shorten(labels, face, width, False)


def _cell(canvas: Canvas, row: Row, at: int, face: Face, place: tuple[int, int, int], align: int) -> None:
    x, y, width = place
    marked = any(row.marked[at : at + 1])
    if marked:
        ink = width - 2 if align == CENTRE else min(face.width(row.cells[at]), width - 2)
        canvas.fill(x + width - ink - 2, y, ink + 2, min(face.height, 10))
    canvas.text(row.cells[at], face, x + 1, y, width - 2, align, lit=not marked)


def _labels_above(canvas: Canvas, view: Grid, count: int) -> None:
    """Two rows leave height to spare, which buys larger figures."""
    pitch = WIDTH // count
    for at, word in enumerate(view.heading):
        canvas.text(word, SMALL, 1 + at * pitch, BODY, pitch - 1, CENTRE)
    for index, (row, label) in enumerate(zip(view.rows, _labels(view, SMALL, WIDTH), strict=True)):
        y = 20 + index * 18
        canvas.text(label, SMALL, 0, y, WIDTH)
        for at, cell in enumerate(row.cells):
            face = largest(cell, (TEXT, SMALL), pitch - 3)
            _cell(canvas, row, at, face, (1 + at * pitch, y + 8, pitch - 1), CENTRE)


def _column(view: Grid, at: int, face: Face) -> int:
    cells = (face.width(cell) for row in view.rows for cell in row.cells[at : at + 1])
    return max((0, *cells, *map(SMALL.width, view.heading[at : at + 1])))


def _leader(canvas: Canvas, start: int, end: int, y: int) -> None:
    """Dots that take the eye from a short name to its figures. They line up from row to row."""
    if end - start > LABEL:
        for x in range(end - 1, start + 2, -4):
            canvas.fill(x, y, 1, 1)


def _labels_beside(canvas: Canvas, view: Grid, count: int) -> None:
    roomy = len(view.rows) <= 3
    for face, gap in ((TEXT, 7), (TEXT, 5), (SMALL, 7), (SMALL, 5), (SMALL, 3))[0 if roomy else 2 :]:
        widths = [gap + _column(view, at, face) for at in range(count)]
        if WIDTH - sum(widths) >= min(52, max((face.width(row.label) for row in view.rows), default=0)):
            break
    if sum(widths) > WIDTH - LABEL:
        widths = [min(width, (WIDTH - LABEL) // count) for width in widths]
    room = WIDTH - sum(widths)
    lefts = [room + sum(widths[:at]) + 1 for at in range(count)]
    for at, word in enumerate(view.heading):
        canvas.text(word, SMALL, lefts[at] + 1, BODY, widths[at] - 3, RIGHT)
    for index, (row, label) in enumerate(zip(view.rows, _labels(view, face, room), strict=True)):
        y = 21 + index * 11 if roomy else 20 + index * 9
        _leader(canvas, canvas.text(label, face, 0, y, room), room, y + face.height - 3)
        for at in range(len(row.cells)):
            _cell(canvas, row, at, face, (lefts[at], y, widths[at] - 1), RIGHT)
