"""Draws on the pages of a PDF, in points from the top left. Greys only, so any printer will do."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import east_asian_width

if TYPE_CHECKING:  # ReportLab is large and slow to load, so it waits until something is drawn
    from reportlab.pdfbase.ttfonts import TTFont

INK, SOFT, RULE, TINT, WHITE = 0.08, 0.36, 0.66, 0.93, 1.0
MARGIN = 40
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_LEADING = 1.3
_SMALLEST = 8
_HALF_CAPITAL = 0.36  # of the font's size
_MISSING = "_"  # leaves room to write the letter in
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in a 3 by 3 grid


class Style(NamedTuple):
    size: float
    bold: bool = False
    grey: float = INK

    @property
    def font(self) -> str:
        return _font(self.bold).fontName

    def width(self, text: str) -> float:
        return _font(self.bold).stringWidth(text, self.size)

    def wrapped(self, text: str, width: float) -> list[str]:
        lines: list[str] = []
        for word in (piece for whole in text.split(" ") for piece in self._pieces(whole, width)):
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def _pieces(self, word: str, width: float) -> list[str]:
        """A word is broken only when it would otherwise have to be too small to read."""
        if self.size > _SMALLEST or len(word) < 2 or self.width(word) <= width:
            return [word]
        return textwrap.wrap(word, max(1, int(len(word) * width / self.width(word))))


LABEL = Style(8, True, SOFT)  # over a column


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, across: float, down: float = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def strip(self, down: float, height: float) -> "Box":
        return Box(self.x, self.y + down, self.width, height)

    def columns(self, *shares: float, gap: float = 0) -> list["Box"]:
        unit, x, boxes = (self.width - gap * (len(shares) - 1)) / sum(shares), self.x, []
        for share in shares:
            boxes.append(Box(x, self.y, unit * share, self.height))
            x += unit * share + gap
        return boxes


@cache
def _font(bold: bool) -> "TTFont":
    from reportlab.pdfbase import pdfmetrics
    from reportlab.pdfbase.ttfonts import TTFont

    name = "Lato-Bold" if bold else "Lato-Regular"
    font = TTFont(name, str(Path(__file__).with_name("fonts") / f"{name}.ttf"))
    pdfmetrics.registerFont(font)
    return font


def printable(text: str) -> str:
    """With a stand-in for each letter that the font lacks."""
    known = _font(True).face.charToGlyph
    return "".join(
        letter if ord(letter) in known else _MISSING * (4 if east_asian_width(letter) == "W" else 1)
        for letter in text
    )


class Pen:
    def __init__(self, paper: str, title: str) -> None:
        from reportlab.lib.pagesizes import A4, LETTER
        from reportlab.pdfgen.canvas import Canvas

        self.sheet = Box(0, 0, *(A4 if paper == "a4" else LETTER))
        self.page = self.sheet.inset(MARGIN, MARGIN)
        self.pages, self._file = 0, BytesIO()
        font: Any = Style(9).font  # the stubs take this name for a number
        self._canvas = Canvas(self._file, pagesize=self.sheet[2:], pageCompression=1, initialFontName=font)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Bunco")

    def end_page(self) -> None:
        self._canvas.showPage()
        self.pages += 1

    def pdf(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    @contextmanager
    def moved(self, across: float, down: float) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(across, -down)
        yield
        self._canvas.restoreState()

    def stamp(self, name: str, draw: Callable[[], None]) -> None:
        """Draws once what many pages share, which keeps a big party's file small and quick to make."""
        if not self._canvas.hasForm(name):
            self._canvas.beginForm(name)
            draw()
            self._canvas.endForm()
        self._canvas.doForm(name)

    def text(self, text: str, box: Box, style: Style, align: float = LEFT, *, lines: int = 1) -> None:
        """In the middle of the box's height, and made smaller until it fits in that many lines."""
        text = printable(text)
        parts = [text]
        while max(map(style.width, parts)) > box.width or len(parts) > 1:
            parts = style.wrapped(text, box.width) if lines > 1 else [text]
            low = len(parts) == 1 or len(parts) * style.size * 1.15 <= box.height
            if len(parts) <= lines and low and max(map(style.width, parts)) <= box.width:
                break
            style = style._replace(size=style.size * 0.95)
        self._canvas.setFont(style.font, style.size)
        self._canvas.setFillGray(style.grey)
        for place, part in enumerate(parts):
            middle = box.y + box.height / 2 + (place - (len(parts) - 1) / 2) * style.size * 1.15
            x = box.x + (box.width - style.width(part)) * align
            self._canvas.drawString(x, self.sheet.height - middle - style.size * _HALF_CAPITAL, part)

    def paragraph(self, text: str, box: Box, style: Style) -> float:
        """From the top of the box. Returns the height that it took."""
        lines, step = style.wrapped(text, box.width), style.size * _LEADING
        for place, line in enumerate(lines):
            self.text(line, box.strip(place * step, step), style)
        return len(lines) * step

    def frame(
        self,
        box: Box,
        *,
        line: float | None = RULE,
        fill: float | None = None,
        radius: float = 0,
        weight: float = 0.6,
    ) -> None:
        canvas, shape = self._canvas, (box.x, self.sheet.height - box.bottom, box.width, box.height)
        if line is not None:
            canvas.setStrokeGray(line)
            canvas.setLineWidth(weight)
        if fill is not None:
            canvas.setFillGray(fill)
        if radius:
            canvas.roundRect(*shape, radius, stroke=line is not None, fill=fill is not None)
        else:
            canvas.rect(*shape, stroke=line is not None, fill=fill is not None)

    def line(
        self, *points: tuple[float, float], grey: float = RULE, weight: float = 0.6, dashed: bool = False
    ) -> None:
        canvas, path = self._canvas, self._canvas.beginPath()
        for place, (x, y) in enumerate(points):
            (path.lineTo if place else path.moveTo)(x, self.sheet.height - y)
        canvas.saveState()
        canvas.setStrokeGray(grey)
        canvas.setLineWidth(weight)
        canvas.setLineJoin(1)
        canvas.setDash([3, 4] if dashed else [])
        canvas.drawPath(path)
        canvas.restoreState()

    def underline(self, box: Box, grey: float = RULE, weight: float = 0.6) -> None:
        self.line((box.x, box.bottom), (box.right, box.bottom), grey=grey, weight=weight)

    def masthead(self, title: str, above: str, below: str) -> None:
        """The top of a page: its title, and two small lines at the right."""
        top = self.page.strip(0, 44)
        left, right = top.columns(1, 1, gap=10)
        self.text(title, left.strip(0, 36), Style(34, bold=True))
        self.text(above, right.strip(2, 16), Style(11, bold=True), RIGHT)
        self.text(below, right.strip(18, 22), Style(10, grey=SOFT), RIGHT, lines=2)
        self.underline(top, INK, 1.5)

    def disc(self, x: float, y: float, radius: float, grey: float = INK) -> None:
        self._canvas.setFillGray(grey)
        self._canvas.circle(x, self.sheet.height - y, radius, stroke=0, fill=1)

    def die(self, face: int, box: Box, side: float) -> None:
        """In the middle of the box."""
        cube = box.inset((box.width - side) / 2, (box.height - side) / 2)
        self.frame(cube, line=INK, fill=WHITE, radius=side / 5, weight=side / 20)
        for place in _PIPS[face]:
            down, across = (side * (0.26 + 0.24 * step) for step in divmod(int(place), 3))
            self.disc(cube.x + across, cube.y + down, side * 0.088)

    def code(self, address: str, box: Box) -> None:
        """A QR code. The caller leaves white round it."""
        import segno

        rows = segno.make_qr(address, error="m").matrix
        unit, path = box.width / len(rows), self._canvas.beginPath()
        for down, row in enumerate(rows, 1):
            for across, dark in enumerate(row):
                if dark:
                    path.rect(box.x + across * unit, self.sheet.height - box.y - down * unit, unit, unit)
        self._canvas.setFillGray(0)
        self._canvas.drawPath(path, stroke=0, fill=1)
