"""The names on each row of a guest list."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bunco.guest_list import doubts, vocabulary
from bunco.guest_list.cells import Row
from bunco.guest_list.columns import Columns, NameColumns, joined
from bunco.guest_list.listing import Listing, most
from bunco.guest_list.tickets import Tickets
from bunco.rules.errors import Malformed, quoted
from bunco.rules.names import GHOST, LONGEST, check_name, companion, name_key
from bunco.rules.words import listed

_BULLET = re.compile(
    r"(?:(?:\(?\d{1,4} ?[.):](?!\d)|#\d{1,4}[.:]?|\d{1,4} ?[-\u2013](?!\d)"
    r"|[a-z]\) |[-*\u2013\u2014•·▪◦●○■‣☐\uf0b7]|[+>] |\[[ xX]?\]) ?)+"
)
# These may be part of one name, so they count only where most lines have them.
_WEAK_BULLET = re.compile(r"\d{1,4} |[a-z]\. |o |[\u2190-\u2bff\ue000-\uf8ff\U0001f300-\U0001faff]\ufe0f? ?")
_NOBODY = re.compile(
    r"|n a|na|none|nobody|no|just me|unknown|unassigned|tb[acd]|(info requested ?)+|not (provided"
    r"|sure( yet)?)"
    r"|(guest|attendee|plus one)( \d+| of .*)?|guest guest"
)
_SURNAME_FIRST = re.compile(r"([^,&/;()]+), (?!(?:[JS]r|I+|IV|MD|PhD|RN|Esq)\b)([^,&/;()]+)")
_BETWEEN_NAMES = re.compile(r",? (?:and|&|\+) | ?[;/] ?|, ?(?! ?(?:[JS]r|I+|IV)\b)")
_PLUS = re.compile(
    r" ?\(?(?:(?:\+|\bplus ) ?(\d)(?: guests?)?|(?:\+|&|\band|\bplus) (?:guest|one))\)?$", re.IGNORECASE
)
_EMAIL = re.compile(r"([^\s@]+)@\S+\.\w+")
_MOST_FAULTS = 100


@dataclass(slots=True)
class Booking:
    """One row: a guest, and whom she brings."""

    row: Row
    name: str
    others: list[str] = field(default_factory=list)
    stands_in: bool = False  # the name is the buyer's, for want of the guest's
    seats: int = 1
    reply: str = ""
    coming: bool = True
    buyer: str = ""


def bookings_in(
    listing: Listing, columns: NameColumns, tickets: Tickets, notes: list[str], *, marks: bool
) -> list[Booking]:
    """With `marks`, a tick or cross beside a name is an answer, and no part of the name."""
    reader = _Reader(listing, columns, tickets, notes, marks=marks)
    bookings = list(reader.bookings())
    if faults := reader.faults[:_MOST_FAULTS]:
        raise Malformed("; ".join(map(str, faults)), "; ".join(fault.plain for fault in faults))
    if reader.turned:
        notes.append(f"Took {quoted(reader.turned[0])}, and any like it, to have the last name first.")
    if reader.shared:
        notes.append(f"Took the names in one cell for a guest each, on line {listed(reader.shared, 20)}.")
    if buyers := [each.name for each in bookings if each.stands_in]:
        notes.append(f"Where a row names no guest, took the buyer: {listed([*dict.fromkeys(buyers)], 20)}.")
    notes += doubts.as_notes(reader.doubts)
    return bookings


class _Reader:
    def __init__(
        self, listing: Listing, columns: NameColumns, tickets: Tickets, notes: list[str], *, marks: bool
    ) -> None:
        self.listing, self.columns, self.tickets, self.notes, self.marks = (
            listing,
            columns,
            tickets,
            notes,
            marks,
        )
        self.faults: list[Malformed] = []
        self.doubts: dict[str, list[str]] = {}
        self.turned: list[str] = []
        self.shared: list[str] = []
        self.texts = texts = [joined(row, columns.guest) for row in listing.body]
        self.counted = most(texts, _WEAK_BULLET.match)
        self.bulleted = most(texts, _BULLET.match) or self.counted
        self.ticked = most(texts, doubts.MARK.match)  # then a line with no mark has not answered
        heading = listing.heading(columns.guest[0])
        asks_for_one = vocabulary.usual_name_part(heading) or not vocabulary.asks_for_several(heading)
        self.surname_first = asks_for_one and most(
            [vocabulary.without_address(text) for text in texts if text], _has_surname_first
        )
        # A host's own list keeps "Baker, Ann" as it is written, since her earlier games know that name.
        self.turns = self.surname_first and bool(tickets.sold or tickets.typed or tickets.counts)
        self.buyers: dict[str, str] = {}  # the first name in each order
        for row, text in zip(listing.body, texts, strict=True):
            if (order := tickets.order(row)) and not _is_nobody(text):
                self.buyers.setdefault(order, text)
        self.parties = [n for n in listing.headed("(party|household)( name| id)?") if n not in tickets.counts]
        self.invited: dict[str, list[str]] = {}  # the first guest in each party, and her companions

    def bookings(self) -> Iterator[Booking]:
        header, begun = self.listing.header, False
        for row, own in zip(self.listing.body, self.texts, strict=True):
            if header and row.filled == header.filled:
                continue
            if header and len(header.cells) > 1 and any(row.cells[len(header.cells) :]):
                raise Malformed(
                    f"line {row.line} has more cells than the header; put quotes round any that holds a comma"
                )
            own = self._in_party(row, own)
            stand_in = self._stand_in(row) if _is_nobody(own) else ""
            text = stand_in or own or self._address(row)
            name, bullet = self._bare(text)
            if _is_footer(row, text) or name_key(name) == GHOST:
                self.notes.append(f"Passed over line {row.line}, {quoted(row.text)}, which is not a guest.")
            elif not name:
                if not vocabulary.is_figures(row.text):  # a numbered line that nobody has signed
                    self.notes.append(f"Passed over line {row.line}, {quoted(row.text)}, which has no name.")
            elif self.bulleted and not bullet and not begun and not header and not self.ticked:
                self.notes.append(f"Took line {row.line}, {quoted(text)}, for a title.")
            else:
                names = (
                    [name]
                    if text != joined(row, self.columns.guest)
                    else self._names(row, self.columns.guest) or [name]
                )
                booking = self._booking(row, names, stands_in=bool(stand_in))
                booking.buyer = self._buyer(row)
                first = not (begun or header or self.bulleted)
                self._doubt(booking, bullet=bullet, first=first and booking.seats == 1)
                begun = True
                yield booking

    def _in_party(self, row: Row, own: str) -> str:
        """A row for "Guest" belongs to whoever heads its party."""
        if not (party := joined(row, self.parties)):
            return own
        unnamed = self.invited.setdefault(party, [])
        if own and _is_nobody(own) and unnamed:
            unnamed.append(companion(unnamed[0], len(unnamed)))
            return unnamed[-1]
        unnamed += [own] * (not unnamed and not _is_nobody(own))
        return own

    def _buyer(self, row: Row) -> str:
        return next(filter(None, (joined(row, columns) for columns in self.columns.stand_ins)), "")

    def _stand_in(self, row: Row) -> str:
        return self._buyer(row) or self.buyers.get(self.tickets.order(row), "")

    def _address(self, row: Row) -> str:
        """Of someone who was invited by address alone."""
        if self.marks or self.tickets.is_refund(row):
            return ""
        return next(filter(_EMAIL.fullmatch, self.tickets.contacts(row)), "")

    def _bare(self, text: str) -> tuple[str, bool]:
        """The name, and whether it had a bullet."""
        bullet = _BULLET.match(text) or (_WEAK_BULLET.match(text) if self.counted else None)
        marked = text[bullet.end() if bullet else 0 :][:300]
        whole = doubts.MARK.sub("", marked) if self.marks else marked
        name = re.sub(r"^'(?=[-=+@\d])", "", vocabulary.without_address(whole))  # as spreadsheets mark text
        if (parts := _SURNAME_FIRST.fullmatch(name)) and (self.turns or whole.endswith(">")):
            self.turned.append(name)
            name = f"{parts[2]} {parts[1]}"
        return name, bool(bullet)

    def _names(self, row: Row, columns: Columns, *, several: bool = False) -> list[str]:
        lines = row.lines(columns[0]) if len(columns) == 1 else [joined(row, columns)]
        names = [name for line in lines if (name := self._bare(line)[0])]
        whole = [line for line in names if self.surname_first and _SURNAME_FIRST.fullmatch(line)]
        apart = [name for line in names for name in ([line] if line in whole else _apart(line))]
        several = several or vocabulary.asks_for_several(self.listing.heading(columns[0]))
        if len(columns) == 1 and (several or len(apart) == self.tickets.stated(row)):
            names = apart
        if len(names) > 1:
            self.shared.append(str(row.line))
        return names

    def _booking(self, row: Row, names: list[str], *, stands_in: bool) -> Booking:
        for columns in self.columns.companions:
            names += self._names(row, columns, several=True)
        booking, unnamed = Booking(row, "", stands_in=stands_in), 0
        for name in names:
            if (plus := _PLUS.search(name)) and plus.start() and name[0].isalpha():
                name, unnamed = name[: plus.start()], unnamed + int(plus[1] or 1)
            if (address := _EMAIL.fullmatch(name)) and not self.marks:
                self.notes.append(
                    f"Line {row.line} has only an address, so its guest is {quoted(address[1])}."
                )
                name = address[1][:LONGEST]
            if booking.name and _is_nobody(name):
                unnamed += bool(re.match("guest|plus|tb|not|unk", vocabulary.plain(name)))
            elif booking.name:
                booking.others.append(self._checked(row, name))
            else:
                booking.name = self._checked(row, name)
        booking.others = [name for name in booking.others if name_key(name) != name_key(booking.name)]
        booking.seats = 1 + len(booking.others) + unnamed
        return booking

    def _checked(self, row: Row, name: str) -> str:
        try:
            _check(name)
        except Malformed as error:
            self.faults.append(Malformed(f"line {row.line}: {error}", f"line {row.line}: {error.plain}"))
        return name

    def _doubt(self, booking: Booking, *, bullet: bool, first: bool) -> None:
        row, body, columns = booking.row, self.listing.body, self.columns.guest
        broken = "it is written on several lines" * (
            len(columns) > 1 and any(row.lines(n)[1:] for n in columns)
        )
        bare = "it has no number or bullet like the rest" * (self.bulleted and not bullet and not self.ticked)
        apart = doubts.about_first(row, body) if first else doubts.about_last(row, body)
        for name in (booking.name, *booking.others):
            if doubt := broken or doubts.about_name(name) or bare or apart:
                self.doubts.setdefault(doubt, []).append(f"Line {row.line}, {quoted(name)},")


def _is_nobody(text: str) -> bool:
    """What a form holds where no name was given."""
    return bool(_NOBODY.fullmatch(vocabulary.plain(text)))


def _has_surname_first(text: str) -> bool:
    """Not 'Ann Baker, Bea Cole'."""
    parts = _SURNAME_FIRST.fullmatch(text)
    return bool(parts and not all(" " in part.rstrip(".")[:-2] for part in parts.groups()))


def _apart(text: str) -> list[str]:
    """'Ann and Bob Baker' are Ann Baker and Bob Baker."""
    if _PLUS.search(text) or _is_nobody(text):
        return [text]
    names = [name for each in _BETWEEN_NAMES.split(text) if (name := each.strip())]
    if len(names) == 2 and " " not in names[0] and " " in names[1] and "," not in text:
        names[0] += " " + names[1].split()[-1]
    return names


def _is_footer(row: Row, text: str) -> bool:
    return vocabulary.is_footer(row.filled[0] if vocabulary.is_figures(text) else text)


def _check(name: str) -> None:
    if vocabulary.is_error(name.split()[0]) or vocabulary.is_error(name.split()[-1]):
        raise Malformed("a formula gives no name here; type the name in")
    if vocabulary.is_figures(name) or _EMAIL.fullmatch(name):
        fault = f"{quoted(name)} is not a name; retype it"
        raise Malformed(f"{fault}, or pick the names with --column", fault)
    if name.endswith(":") or vocabulary.is_section(name):
        raise Malformed(
            f"{quoted(name)} is a heading among the names; delete it, and anyone who is not coming"
        )
    check_name(name)
