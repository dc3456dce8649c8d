"""A picture as the panel stores it, and the fewest bytes that turn one picture into another.

The panel's memory is eight pages of 128 bytes. A byte is a column of eight pixels, lowest bit on top.
"""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, PAGES = 128, 8
Pages = Sequence[bytes]


class Window(NamedTuple):
    """Columns and pages to send; `right` and `bottom` are one past the end."""

    left: int
    right: int
    top: int
    bottom: int

    @property
    def size(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    def cut(self, pages: Pages) -> bytes:
        return b"".join(page[self.left : self.right] for page in pages[self.top : self.bottom])


def pack(image: "Image", *, upside_down: bool = False) -> Pages:
    from PIL.Image import Transpose

    # Turned on its side, each row of the picture is one column's eight bytes, last page first.
    columns = image.transpose(Transpose.ROTATE_90 if upside_down else Transpose.ROTATE_270).tobytes()
    return [columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)]


def changes(old: Pages | None, new: Pages, *, overhead: int, tall: bool) -> list[Window]:
    """Windows that cover every changed byte, or everything when `old` is unknown.

    Addressing a window costs `overhead` bytes, so unchanged bytes ride along where that is cheaper.
    With `tall`, a window may span pages. Those on the same pages come together.
    """
    windows: list[Window] = []
    for page in range(PAGES):
        for left, right in [(0, WIDTH)] if old is None else _runs(old[page], new[page], overhead):
            run = Window(left, right, page, page + 1)
            if not (tall and _absorb(windows, run, overhead)):
                windows.append(run)
    return sorted(windows, key=lambda window: (window.top, window.bottom))


def _runs(old: bytes, new: bytes, gap: int) -> Iterator[tuple[int, int]]:
    if old != new:
        differences = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(WIDTH)
        for run in re.finditer(rb"[^\0]+(?:\0{1,%d}[^\0]+)*" % gap, differences):
            yield run.span()


def _absorb(windows: list[Window], run: Window, overhead: int) -> bool:
    """Stretch a window over the run, if that costs no more than sending the run by itself."""
    for index, window in enumerate(windows):
        if window.bottom >= run.top:
            both = Window(min(window.left, run.left), max(window.right, run.right), window.top, run.bottom)
            if both.size <= window.size + run.size + overhead:
                windows[index] = both
                return True
    return False
