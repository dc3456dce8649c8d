"""The terminal's page: the OLED's pixels as characters, with the lamp, the keys and the latest news."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bunco.face.views import Frame, Light

if TYPE_CHECKING:
    from PIL.Image import Image

_PLAIN, _BOLD, _FAINT, _LAMP = "\x1b[0m", "\x1b[1m", "\x1b[2m", "\x1b[1;33m"
_BUTTONS = (("R", "Roll"), ("N", "Next"), ("S", "Skip"), ("M", "Menu"), ("U", "Undo"), ("Q", "Quit"))
_KEYPAD = (
    ("1-6", "dice"),
    ("0", "miss"),
    ("A", "one"),
    ("B", "two"),
    ("C", "mini"),
    ("D", "Bunco"),
    ("*", "clear/undo"),
    ("#", "next"),
)
_BRAILLE_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_BRAILLE = {dots: 0x2800 + dots for dots in range(256)}
_BLOCK_DOTS = ((1,), (2,))
_BLOCKS = dict(enumerate(map(ord, " ▀▄█")))
_AROUND = 5  # rows for the border, the legend and one line of news


def page(
    frame: Frame, image: "Image", *, sound: str, news: Sequence[str], columns: int, rows: int
) -> list[str]:
    """At most `rows` lines. Those with the picture fit the width; the terminal clips the others."""
    if columns >= image.width + 2 and rows >= image.height // 2 + _AROUND:
        lines = _framed(frame, _characters(image, _BLOCK_DOTS, _BLOCKS), sound)
    elif columns >= image.width // 2 + 2 and rows >= image.height // 4 + _AROUND:
        lines = _framed(frame, _characters(image, _BRAILLE_DOTS, _BRAILLE), sound)
    else:
        lines = ["Make this window 80x24 to see the screen."]
    lines += [_legend(_BUTTONS, gap="   "), _legend(_KEYPAD, gap="  ")]
    room = rows - len(lines)
    if news and room > 0:
        *older, latest = news[-room:]
        lines += [f" {_FAINT}{line}{_PLAIN}" for line in older] + [f" {latest}"]
    return lines[:rows]


def _characters(image: "Image", dots: Sequence[Sequence[int]], glyphs: dict[int, int]) -> list[str]:
    """One character for each cell of pixels, chosen by adding up the `dots` that are lit."""
    width, across = image.width, len(dots[0])
    pixels = image.convert("L").tobytes().translate(b"\0" + b"\1" * 255)
    lines = []
    for top in range(0, image.height, len(dots)):
        # As one long number with a byte for each cell, a whole line is added up at once.
        cells = sum(
            int.from_bytes(pixels[y * width + x : (y + 1) * width : across]) * dot
            for y, row in enumerate(dots, top)
            for x, dot in enumerate(row)
        )
        lines.append(cells.to_bytes(width // across).decode("latin-1").translate(glyphs))
    return lines


def _framed(frame: Frame, picture: list[str], sound: str) -> list[str]:
    width = len(picture[0])
    if frame.light is Light.ASLEEP:
        picture = [" " * width for _ in picture]
        picture[len(picture) // 2] = "Asleep. Press R to wake it.".center(width)
    shade = "" if frame.light is Light.BRIGHT else _FAINT
    lamp, glow = (" ● Roll ", _LAMP) if frame.lamp else (" ○ Roll ", _FAINT)
    heard = f" ♪ {sound} " if sound else ""
    return [
        f"╭{'─ Bunco ':─<{width}}╮",
        *(f"│{shade}{line}{_PLAIN}│" for line in picture),
        f"╰─{glow}{lamp}{_PLAIN}{heard:─>{width - len(lamp) - 2}}─╯",
    ]


def _legend(keys: Sequence[tuple[str, str]], *, gap: str) -> str:
    return " " + gap.join(f"{_BOLD}{key}{_PLAIN} {meaning}" for key, meaning in keys)
