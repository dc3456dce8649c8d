"""The season on paper: its records, the standings with each night's wins, and the nights in turn."""

from datetime import date

from bunco.club.dates import spoken_date
from bunco.club.season import RECORDS, TOTALS, Counted, Season, Totals, figures_of
from bunco.printing.pen import CENTRE, INK, LABEL, RULE, SOFT, TINT, WHITE, Box, Pen, Style
from bunco.rules.words import counted, listed

_TOP, _RECORDS, _HEADINGS, _KEY = 56, 88, 34, 24
_LOWEST_ROW, _HIGHEST_ROW, _NIGHT_ROW = 15, 30, 44
_MOST_COLUMNS = 13  # a year of nights; beyond that the latest are shown


class _Night:
    def __init__(self, games: list[Counted]) -> None:
        first = games[0]
        self.day, self.title = first.day, first.title if first.party else counted(len(games), "table game")
        self.date = spoken_date(first.date) if first.day else "Date unsure"
        self.figures = figures_of(games)
        self.most_wins = max((each["wins"] for each in self.figures.values()), default=0)


def draw_season(pen: Pen, season: Season) -> None:
    nights = _in_order(season)
    top = _draw_standings(pen, season, nights)
    _draw_nights(pen, season, nights, top)
    pen.end_page()


def _in_order(season: Season) -> list[_Night]:
    """By date. A night that has none stays after the one that was played before it."""
    dated, day = [], date.min
    for night in map(_Night, season.nights):
        dated.append((day := night.day or day, night))
    return [night for _, night in sorted(dated, key=lambda each: each[0])]


def _draw_masthead(pen: Pen, season: Season, nights: list[_Night]) -> None:
    dates = [night.date for night in nights if night.day]
    size = f"{counted(len(nights), 'night')}, {counted(len(season.players), 'player')}"
    pen.masthead("Bunco season", size, " to ".join(dict.fromkeys(dates[:1] + dates[-1:])))


def _draw_records(pen: Pen, season: Season) -> None:
    boxes = pen.page.strip(_TOP, _RECORDS - 6).columns(*[1] * len(RECORDS), gap=6)
    for box, (kind, record) in zip(boxes, season.records.items(), strict=True):
        names = [*dict.fromkeys(each["name"] for each in record.holders)]
        pen.frame(box, line=None, fill=TINT, radius=8)
        pen.text(RECORDS[kind], box.strip(4, 14).inset(6), Style(9.5, True, SOFT), CENTRE)
        pen.text(str(record.count), box.strip(19, 26), Style(26, True), CENTRE)
        style = Style(11, bool(names))
        pen.text(listed(names, 4) or "Nobody yet", box.strip(47, 31).inset(6), style, CENTRE, lines=4)


def _draw_standings(pen: Pen, season: Season, nights: list[_Night]) -> float:
    """Returns how far down its last page it came."""
    shown, left = nights[-_MOST_COLUMNS:], _placed(season.players)
    _draw_masthead(pen, season, nights)
    _draw_records(pen, season)
    top: float = _TOP + _RECORDS
    height = max(_LOWEST_ROW, min(_HIGHEST_ROW, (pen.page.height - top - _HEADINGS - _KEY) / len(left)))
    while True:
        _draw_headings(pen, pen.page.strip(top, _HEADINGS), shown)
        top += _HEADINGS
        fit = int((pen.page.height - top - _KEY) / height + 0.001)
        for place, person in left[:fit]:
            _draw_person(pen, pen.page.strip(top, height), place, person, shown)
            top += height
        which = "that night" if shown == nights else f"on each of the latest {len(shown)} nights"
        key = f"Tiles give the rounds won {which}. A dark tile is the night's best, and a gap is an absence."
        if season.no_card:
            key += " A ? is a night with no score card."
        pen.text(key, pen.page.strip(top + 6, 12), Style(8, grey=SOFT), CENTRE)
        if not (left := left[fit:]):
            return top + _KEY
        pen.end_page()
        _draw_masthead(pen, season, nights)
        top = _TOP


def _placed(players: list[Totals]) -> list[tuple[int, Totals]]:
    """Those who are level on wins and Buncos share a place."""
    places: dict[tuple[int, int], int] = {}
    return [(places.setdefault((each.wins, each.buncos), n), each) for n, each in enumerate(players, 1)]


def _cells(row: Box, nights: int) -> list[Box]:
    """Place, name, each total, a gap and each night."""
    tile = min(30, 221 / nights)
    return row.columns(22, 343 - tile * nights, *[32] * len(TOTALS), 7, *[tile] * nights)


def _draw_headings(pen: Pen, row: Box, nights: list[_Night]) -> None:
    _, name, *cells = _cells(row.strip(18, 12), len(nights))
    pen.text("Name", name, LABEL)
    for total, cell in zip(TOTALS, cells, strict=False):
        pen.text(total.capitalize(), cell.inset(1), LABEL, CENTRE)
    for night, cell in zip(nights, cells[-len(nights) :], strict=True):
        month = f"{night.day:%b}" if night.day else ""
        pen.text(month, cell.strip(-9, 12).inset(1), Style(7, grey=SOFT), CENTRE)
        pen.text(str(night.day.day) if night.day else "?", cell, LABEL, CENTRE)
    pen.underline(row, INK, 0.8)


def _draw_person(pen: Pen, row: Box, place: int, person: Totals, nights: list[_Night]) -> None:
    size = min(11, row.height * 0.66)
    rank, name, *cells = _cells(row, len(nights))
    if place <= 3:
        pen.disc(rank.x + 8, rank.y + rank.height / 2, min(8, row.height / 2 - 1))
    style = Style(size - 1, place <= 3, WHITE if place <= 3 else SOFT)
    pen.text(str(place), rank._replace(width=16), style, CENTRE)
    pen.text(person.name, name.inset(0, 1), Style(size, bold=True), lines=2)
    for total, cell in zip(TOTALS, cells, strict=False):
        pen.text(str(getattr(person, total)), cell.inset(1), Style(size, total == "wins"), CENTRE)
    for night, cell in zip(nights, cells[-len(nights) :], strict=True):
        if figures := night.figures.get(person.name):
            best, tile = figures["wins"] == night.most_wins, cell.inset(1, max(1, (cell.height - 16) / 2))
            pen.frame(tile, line=None, fill=SOFT if best else TINT, radius=2)
            wins = "?" if figures["no_card"] else str(figures["wins"])
            pen.text(wins, tile.inset(1), Style(8, best, WHITE if best else INK), CENTRE)
    pen.underline(row, RULE, 0.3)


def _draw_nights(pen: Pen, season: Season, nights: list[_Night], top: float) -> None:
    """Under the standings if they all fit there, and otherwise on pages of their own."""

    def columns(row: Box) -> list[Box]:
        return row.columns(146, 34, 176, 176, gap=10)

    def best(night: _Night, total: str) -> str:
        most = max((each[total] for each in night.figures.values()), default=0)
        holders = [name for name, each in night.figures.items() if each[total] == most]
        return f"{listed(holders, 4)}  ({most})" if most else "None"

    for number, night in enumerate(nights):
        needed = _NIGHT_ROW if number else _NIGHT_ROW * len(nights) + _HEADINGS
        if turned := top + needed > pen.page.height:
            pen.end_page()
            _draw_masthead(pen, season, nights)
            top = _TOP
        if turned or not number:
            row = pen.page.strip(top, _HEADINGS)
            title, *cells = columns(row.strip(18, 12))
            pen.text("Night by night", title.strip(-4, 16), Style(14, bold=True))
            for label, cell in zip(("Players", "Won most rounds", "Rolled most Buncos"), cells, strict=True):
                pen.text(label, cell, LABEL)
            pen.underline(row, INK, 0.8)
            top += _HEADINGS
        when, players, wins, buncos = columns(row := pen.page.strip(top, _NIGHT_ROW))
        pen.text(night.date, when.strip(5, 14) if night.title else when, Style(10.5, bold=True))
        pen.text(night.title, when.strip(19, 23), Style(8.5, grey=SOFT), lines=3)
        pen.text(str(len(night.figures)), players, Style(10))
        pen.text(best(night, "wins"), wins.inset(0, 2), Style(10), lines=3)
        pen.text(best(night, "buncos"), buncos.inset(0, 2), Style(10), lines=3)
        pen.underline(row, RULE, 0.3)
        top += _NIGHT_ROW
