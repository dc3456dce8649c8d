"""A picture kept as a list of marks until the end, so that an overlay removes what it would cut through."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bunco.screens.fit import cut, largest, paragraph
from bunco.screens.font import SMALL, Face

WIDTH, HEIGHT = 128, 64
FOOT = 56  # the bottom page is the footer's: hints, the warning and the hold bar
LEFT, CENTRE, RIGHT = 0, 1, 2
Box = tuple[int, int, int, int]
Lines = Sequence[str]
Faces = Sequence[Face]  # ever smaller


class Mark(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    lit: bool
    sprite: Image.Image | None = None  # None fills the box
    text: str = ""

    def ink(self) -> Box:
        """The box without the blank rows that a line keeps for accents and tails."""
        inked = self.sprite and self.sprite.getbbox()
        if not inked:
            return self[:4]
        return self.left + inked[0], self.top + inked[1], self.left + inked[2], self.top + inked[3]


@lru_cache(maxsize=32)
def box(width: int, height: int, solid: bool) -> Image.Image:
    """A box with its corners off."""
    image = Image.new("1", (width, height))
    image.paste(255, (1, 0, width - 1, height))
    image.paste(255, (0, 1, width, height - 1))
    if not solid:
        image.paste(0, (1, 1, width - 1, height - 1))
    return image


def meet(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


class Footer(NamedTuple):
    """What a view wants on the bottom line, and the columns that it leaves free for it."""

    hints: tuple[str, ...] = ()  # ever shorter wordings: the first that fits is shown
    left: int = 0
    right: int = WIDTH
    corners: tuple[str, str] = ("", "")  # shown if the hint leaves room
    strong: bool = False  # the hint is news, and stands out


class Canvas:
    def __init__(self, floor: int = HEIGHT, beat: int = 0) -> None:
        self.floor = floor  # the first row that an overlay will take: a view may move things out of its way
        self.beat = beat
        self.marks: list[Mark] = []

    def fill(self, x: int, y: int, width: int, height: int, lit: bool = True) -> None:
        if width > 0 and height > 0:
            self.marks.append(Mark(x, y, x + width, y + height, lit))

    def plate(self, x: int, y: int, width: int, height: int, lit: bool = True) -> None:
        self.stamp(box(width, height, solid=True), x, y, lit)

    def outline(self, x: int, y: int, width: int, height: int) -> None:
        self.stamp(box(width, height, solid=False), x, y)

    def scroll_bar(self, y: int, height: int, at: int, count: int, in_sight: int = 1) -> None:
        thumb = max(4, height * in_sight // count)
        self.fill(WIDTH - 2, y + (height - thumb) * at // (count - 1), 2, thumb)

    def stamp(self, sprite: Image.Image, x: int, y: int, lit: bool = True, text: str = "") -> None:
        self.marks.append(Mark(x, y, x + sprite.width, y + sprite.height, lit, sprite, text))

    def text(
        self, text: str, face: Face, x: int, y: int, width: int, align: int = LEFT, lit: bool = True
    ) -> int:
        """Writes one line within `width` columns from x, and returns the width that it took."""
        if not text:
            return 0
        text = cut(text, face, width)
        sprite = face.sprite(text)
        self.stamp(sprite, x + (width - sprite.width) * align // 2, y, lit, text)
        return sprite.width

    def line(
        self, text: str, faces: Faces, x: int, y: int, width: int, align: int = LEFT, lit: bool = True
    ) -> int:
        """Writes one line in the largest face that fits, in the rows of the first."""
        face = largest(text, faces, width)
        return self.text(text, face, x, y + (faces[0].height - face.height) // 2, width, align, lit)

    def row(
        self, text: str, face: Face, x: int, y: int, width: int, align: int = LEFT, lit: bool = True
    ) -> int:
        """Writes in a row of a list, where the smallest face stands on the same line as the others."""
        return self.text(text, face, x, y + 2 if face is SMALL else y, width, align, lit)

    def lines(
        self, lines: Lines, face: Face, x: int, y: int, width: int, align: int = CENTRE, lit: bool = True
    ) -> None:
        for row, line in enumerate(lines):
            self.text(line, face, x, y + row * face.height, width, align, lit)

    def block(self, text: str, faces: Faces, y: int, height: int, align: int = LEFT) -> None:
        """Wraps words across the screen, in the middle of `height` rows."""
        face, lines = paragraph(text, faces, WIDTH, height, self.beat)
        pitch = min(face.height + (2 if face is SMALL else 0), height // len(lines))
        y += (height - pitch * len(lines) + pitch - face.height) // 2
        for row, line in enumerate(lines):
            self.text(line, face, 0, y + row * pitch, WIDTH, align)

    def clear(self, left: int, top: int, right: int, bottom: int) -> None:
        """Makes room for an overlay. Half a letter reads as a fault, so whatever it touches goes whole."""
        gone, kept = [(left, top, right, bottom)], []
        for mark in self.marks:
            if mark.bottom - mark.top > HEIGHT // 2 or not any(meet(mark.ink(), area) for area in gone):
                kept.append(mark)  # out of the way, or a tall frame or ground
            elif not mark.text:
                gone.append(mark.ink())  # a plate takes its words with it
        self.marks = kept
        self.fill(left, top, right - left, bottom - top, lit=False)

    def picture(self) -> Image.Image:
        image = Image.new("1", (WIDTH, HEIGHT))
        for mark in self.marks:
            image.paste(255 if mark.lit else 0, mark[:4], mark.sprite)
        return image
