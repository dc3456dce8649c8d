"""Dice and small pictures."""

from functools import cache, lru_cache
from math import cos, radians, sin

from PIL import Image

DIE = 17
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}

POINT_RIGHT = "#.... ##... ###.. ####. ##### ####. ###.. ##... #...."
POINT_LEFT = POINT_RIGHT[::-1]
CURSOR = "#.. ##. ### ##. #.."
CARET = "....#.... ...###... ..#####.. .#######. #########"
ROBOT = "....#.... ....#.... .#######. .#.....#. ##.#.#.## ##.....## .#.###.#. .#.....#. .#######."
SPARKS = ("..... ..... ..#.. ..... .....", "..... ..#.. .###. ..#.. .....", "..#.. ..#.. ##.## ..#.. ..#..")
CUP = """
    ....#############.... ....#############.... #######.############# #...###.#########...#
    #...###.#########...# #...###.#########...# .#..###.#########..#. ..#####.###########..
    .....###.#######..... .....###########..... ......#########...... ........#####........
    .........###......... .........###......... .........###......... ........#####........
    ......#########...... ..................... .....###########..... .....###########.....
"""


@cache
def icon(drawing: str) -> Image.Image:
    rows = drawing.split()
    image = Image.new("1", (len(rows[0]), len(rows)))
    image.putdata([255 if dot == "#" else 0 for row in rows for dot in row])
    return image


@cache
def large_cup() -> Image.Image:
    cup = icon(CUP)
    return cup.resize((2 * cup.width, 2 * cup.height), Image.Resampling.NEAREST)


@cache
def dots(length: int) -> Image.Image:
    return icon(("#." * length)[:length])


@lru_cache(maxsize=32)
def box(width: int, height: int, solid: bool) -> Image.Image:
    """A box with its corners off."""
    image = Image.new("1", (width, height))
    image.paste(255, (1, 0, width - 1, height))
    image.paste(255, (0, 1, width, height - 1))
    if not solid:
        image.paste(0, (1, 1, width - 1, height - 1))
    return image


def _on_die(x: float, y: float, half: float) -> bool:
    """Whether a point, measured from the middle, is on a square with round corners."""
    return max(abs(x) - half + 2, 0) ** 2 + max(abs(y) - half + 2, 0) ** 2 <= 6.5


@lru_cache(maxsize=32)
def die(face: int, solid: bool) -> Image.Image:
    """A scoring die is solid and any other an outline. Face 0 is blank."""
    image = Image.new("1", (DIE, DIE))
    for inset, ink in ((0, 255),) if solid else ((0, 255), (1, 0)):
        image.paste(ink, (2, inset, DIE - 2, DIE - inset))
        image.paste(ink, (inset, 2, DIE - inset, DIE - 2))
        if not inset:
            image.paste(ink, (1, 1, DIE - 1, DIE - 1))
    for pip in PIPS.get(face, ()):
        x, y = 3 + pip % 3 * 4, 3 + pip // 3 * 4
        image.paste(0 if solid else 255, (x, y, x + 3, y + 3))
    return image


@cache
def empty_place() -> Image.Image:
    """Where a die will land."""
    edge, side = "..#.#.#.#.#.#.#..", "." * DIE + " #" + "." * (DIE - 2) + "# "
    return icon(f"{edge} {side * 7} {'.' * DIE} {edge}")


@cache
def tumbling(step: int) -> Image.Image:
    """One of six poses of a die in the air, a little smaller so that it can turn in its place."""
    angle = radians((20, 45, 70)[step % 3])
    c, s, middle = cos(angle), sin(angle), DIE // 2
    image = Image.new("1", (DIE, DIE))
    for y in range(-middle, middle + 1):
        for x in range(-middle, middle + 1):
            u, v = x * c + y * s, y * c - x * s
            if _on_die(u, v, 6.2) and not _on_die(u, v, 5.1):
                image.putpixel((x + middle, y + middle), 255)
    for pip in PIPS[(3, 4, 2, 5, 1, 4)[step]]:
        u, v = (pip % 3 - 1) * 2.6, (pip // 3 - 1) * 2.6
        x, y = round(middle + u * c - v * s - 0.4), round(middle + u * s + v * c - 0.4)
        image.paste(255, (x, y, x + 2, y + 2))
    return image
