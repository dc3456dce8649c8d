"""The A to Z list for the door: a box to tick for each guest, and her first table once she has one."""

from collections.abc import Iterable, Mapping

from bunco.club.door import Listed
from bunco.printing.pen import RIGHT, SOFT, Box, Pen, Style
from bunco.rules.game import Game
from bunco.rules.names import alphabetical, companion_of, name_key, plain_words
from bunco.rules.setup import table_name
from bunco.rules.words import counted

_ROW = 23
_WALK_INS = 8  # blank lines, at the least


def a_to_z(guests: Iterable[Listed]) -> list[Listed]:
    """By first name, as on the pages. Until she has a name, a companion follows her buyer."""
    return sorted(
        guests,
        key=lambda each: (alphabetical(companion_of(each.name) or each.name), len(each.name), each.name),
    )


def places_in(game: Game) -> dict[str, str]:
    """Each seated guest's table and seat now, by name_key."""
    seating = game.round.seating
    return {
        name_key(name): f"{table_name(table, len(seating))}, seat {seat}"
        for table, seats in enumerate(seating, 1)
        for seat, name in enumerate(seats, 1)
        if name
    }


def draw_door_list(pen: Pen, guests: Iterable[Listed], places: Mapping[str, str], occasion: str) -> None:
    listed, body = a_to_z(guests), pen.page.strip(54, pen.page.height - 54)
    down = int(body.height // _ROW)
    pages = -(-(len(listed) + _WALK_INS) // (2 * down))
    for page in range(pages):
        some = listed[page * 2 * down : (page + 1) * 2 * down]
        span = " to ".join(dict.fromkeys(map(_initial, some[:1] + some[-1:]))) or "Walk-ins"
        pen.masthead(span, f"{counted(len(listed), 'guest')}, page {page + 1} of {pages}", occasion)
        rows = [column.strip(n * _ROW, _ROW) for column in body.columns(1, 1, gap=20) for n in range(down)]
        for place, row in enumerate(rows):
            pen.underline(row)
            pen.frame(Box(row.x, row.y + 6, 11, 11), line=SOFT, radius=2)
            if place < len(some):
                _draw_guest(pen, row, some[place], places.get(name_key(some[place].name), ""))
        pen.end_page()


def _initial(guest: Listed) -> str:
    return "".join(plain_words(guest.name))[:1].upper() or "#"


def _draw_guest(pen: Pen, row: Box, guest: Listed, place: str) -> None:
    if guest.here:
        x, y = row.x, row.y
        pen.line((x + 2, y + 11), (x + 5, y + 15), (x + 12, y + 4), grey=0, weight=1.4)
    unnamed, buyer = companion_of(guest.name), companion_of(guest.booked_as)
    indent = 28 if unnamed else 17
    name = Box(row.x + indent, row.y + 1, row.width - indent - 84 * bool(place), row.height - 2)
    if about := f"Guest of {buyer}" if buyer and not unnamed else guest.clue:
        pen.text(guest.name, name.strip(0, 11), Style(10))
        pen.text(about, name.strip(11, 9), Style(8))
    else:
        pen.text(guest.name, name, Style(9, grey=SOFT) if unnamed else Style(11), lines=2)
    pen.text(place, Box(row.right - 80, row.y, 80, row.height), Style(10, bold=True), RIGHT)
