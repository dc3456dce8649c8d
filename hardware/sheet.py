"""A PDF drawn in millimetres from the bottom left corner."""

from pathlib import Path

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

Point = tuple[float, float]
PAGE = (210, 279)  # as wide as A4 and as tall as US Letter, so that it fits both
LEFT, RIGHT = 15, 195
BLACK, GREY, WHITE = "#000000", "#888888", "#ffffff"

for _font in ("Lato-Regular", "Lato-Bold"):
    registerFont(TTFont(_font, Path(__file__).parents[1] / f"bunco/printing/fonts/{_font}.ttf"))


class Sheet:
    def __init__(self, path: str, title: str, size: Point = PAGE) -> None:
        self.pdf = Canvas(path, pagesize=(size[0] * mm, size[1] * mm), invariant=True)
        self.pdf.setTitle(title)
        self.pdf.setViewerPreference("PrintScaling", "None")

    def text(
        self,
        at: Point,
        words: str,
        size: float = 11,
        *,
        bold: bool = False,
        align: float = 0,
        ink: str = BLACK,
    ) -> None:
        """`at` is halfway up the capitals. `align` is 0 for the left end, 0.5 the middle and 1 the right."""
        font = "Lato-Bold" if bold else "Lato-Regular"
        self.pdf.setFont(font, size)
        self.pdf.setFillColor(ink)
        left = at[0] * mm - align * self.pdf.stringWidth(words, font, size)
        self.pdf.drawString(left, at[1] * mm - 0.36 * size, words)

    def paragraph(self, at: Point, words: str, size: float = 11, right: float = RIGHT) -> float:
        """Returns the height at which the next one can start."""
        x, y = at
        for line in simpleSplit(words, "Lato-Regular", size, (right - x) * mm):
            self.text((x, y), line, size)
            y -= 1.25 * size / mm
        return y - 1.2

    def steps(self, top: float, steps: list[str], size: float = 11) -> float:
        for number, step in enumerate(steps, 1):
            self.text((LEFT, top), f"{number}.", size, bold=True)
            top = self.paragraph((LEFT + 6, top), step, size)
        return top

    def line(self, *points: Point, width: float = 0.2, ink: str = BLACK) -> None:
        self._pen(ink, None, width)
        self.pdf.setLineCap(1)
        self.pdf.setLineJoin(1)
        path = self.pdf.beginPath()
        path.moveTo(points[0][0] * mm, points[0][1] * mm)
        for x, y in points[1:]:
            path.lineTo(x * mm, y * mm)
        self.pdf.drawPath(path)

    def circle(self, centre: Point, diameter: float, fill: str | None = None, ink: str = BLACK) -> None:
        self._pen(ink, fill)
        self.pdf.circle(centre[0] * mm, centre[1] * mm, diameter / 2 * mm, fill=bool(fill))

    def box(
        self, centre: Point, size: Point, fill: str | None = None, ink: str = BLACK, radius: float = 0
    ) -> None:
        self._pen(ink, fill)
        place = [length * mm for length in (centre[0] - size[0] / 2, centre[1] - size[1] / 2, *size)]
        if radius:
            self.pdf.roundRect(*place, radius * mm, fill=bool(fill))
        else:
            self.pdf.rect(*place, fill=bool(fill))

    def ruler(self, y: float) -> None:
        self.line((LEFT, y), (LEFT + 100, y))
        for tick in range(101):
            self.line((LEFT + tick, y), (LEFT + tick, y + (1.5 if tick % 5 else 3)), width=0.12)
            if tick % 10 == 0:
                self.text((LEFT + tick, y + 5), str(tick), 7, align=0.5)
        advice = "This ruler must measure 100 mm (3 15/16 inches). If not, print again at actual size."
        self.paragraph((LEFT + 106, y + 5), advice, 9)

    def _pen(self, ink: str, fill: str | None, width: float = 0.2) -> None:
        self.pdf.setStrokeColor(ink)
        self.pdf.setLineWidth(width * mm)
        if fill:
            self.pdf.setFillColor(fill)
