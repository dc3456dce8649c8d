"""The names on each row of a guest list, by a mapping."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from bunco.guest_list import headings
from bunco.guest_list.cells import Row
from bunco.guest_list.headings import ROLE, fits
from bunco.guest_list.listing import SAMPLE, Listing, most
from bunco.guest_list.mapping import Mapping, Use
from bunco.guest_list.replies import CROSSES, TICKS
from bunco.rules.errors import Malformed, quoted
from bunco.rules.names import LONGEST, check_new_name, companion, name_key, tidy
from bunco.rules.setup import MOST_PLAYERS

_BULLET = re.compile(
    r"(?:(?:\(?\d{1,4} ?[.):](?!\d)|#\d{1,4}[.:]?|\d{1,4} ?[-\u2013](?!\d)"
    r"|[a-z]\) |[-*\u2013\u2014•·▪◦●○■‣☐\uf0b7]|[+>] |\[[ xX]?\]) ?)+"
)
# These may be part of one name, so they count only where most lines have them.
_WEAK_BULLET = re.compile(r"\d{1,4} |[a-z]\. |o |[\u2190-\u2bff\ue000-\uf8ff\U0001f300-\U0001faff]\ufe0f? ?")
_MARK = re.compile(rf"^[{TICKS}{CROSSES}]\ufe0f? ?| ?[{TICKS}{CROSSES}]\ufe0f?$")
_SOMEONE = r"unknown|tb[acd]|not sure( yet)?|(guest|plus one)( \d+| of .*)?|guest guest"
_NOBODY = (
    rf"|n a|na|none|nobody|no|just me|unassigned|(info requested ?)+|not provided|attendee( \d+)?|{_SOMEONE}"
)
_FOOTER = (
    rf"((grand |sub ?)?totals?|sum|(head ?)?count)( {ROLE}| coming)?( \d+)*( {ROLE})?|\d+ ({ROLE}|rows?)\b.*"
    r"|(table|page) \d+( of \d+)?|(head|middle|bottom) table|ghost|ghosts? \d+|end of .*"
    "|(exported|generated|printed|updated|sent from) .*"
)
_HONORIFIC = "mrs?|ms|miss|dr|rev|aunt(ie|y)?|uncle|cousin|nana|granny|grand[mp]a"
_SUFFIX = r"(?:[JS]r|I+|IV|MD|PhD|RN|Esq)\b"
_SURNAME_FIRST = re.compile(rf"([^,&/;()]+), (?!{_SUFFIX})([^,&/;()]+)")
_BETWEEN_NAMES = re.compile(rf",? (?:and|&|\+) | ?[;/] ?|, ?(?! ?{_SUFFIX})")
_PLUS = re.compile(
    r"(?<=\S) ?\(?(?:(?:\+|\bplus ) ?(\d)(?: guests?)?|(?:\+|&|\band|\bplus) (?:guest|one))\)?$",
    re.IGNORECASE,
)
_SOMEONES_GUEST = re.compile(
    r"(?:guest|plus one|\+1)(?: #?\d+)? (?:of|for) (.+)|(.+?)(?:['\u2019]s? (?:guest|plus one|\+1)(?: #?\d+)?"
    r"|,? (?:[-\u2013] )?(?:guest #?|#)\d+"
    r"|(?: [-\u2013] | ?[(\[])(?:guest|plus one|\+ ?1)(?: ?#?\d+(?: of \d+)?)?[)\]]?)",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"([^\s@]+)@\S+\.\w+")
_MOST_FAULTS = 100


@dataclass(slots=True)
class Booking:
    """One row: a guest, and whom she brings."""

    row: Row
    name: str
    others: list[str] = field(default_factory=list)
    seats: int = 1
    why_not: str = ""  # why it gives no seat, if it gives none
    is_side: bool = False  # it is for something that gives a seat only if she has no other


class RowNames:
    def __init__(self, listing: Listing, mapping: Mapping) -> None:
        self._listing, self._mapping = listing, mapping
        self._whole, self._first, self._last = map(mapping.used_as, (Use.NAME, Use.FIRST, Use.LAST))
        self._buyer, self._brought = mapping.used_as(Use.BUYER), _companions(listing, mapping)
        self._replies, self._group = mapping.used_as(Use.REPLY), mapping.used_as(Use.PARTY, Use.ORDER)[:1]
        self._texts = [self._own(row) for row in listing.body]
        for text, times in Counter(filter(None, self._texts)).most_common(1):
            if times > MOST_PLAYERS:
                raise Malformed(f"{quoted(text)} is listed {times} times, which is more than a party seats")
        sample = self._texts[:SAMPLE]
        self._weak_bullets = most(sample, _WEAK_BULLET.match)
        self._bulleted = (self._weak_bullets or most(sample, _BULLET.match)) and not most(sample, _MARK.match)
        heading = " ".join(map(listing.heading, self._whole))
        self._several = headings.says(
            "names|name s|who is|who will", heading
        ) and not headings.usual_name_part(heading)
        named = [headings.without_address(text) for text in sample if text]
        self._surname_first = not self._several and most(named, _has_surname_first)
        # A host's own list keeps "Baker, Ann" as it is written, since her earlier games know that name.
        self._turns = self._surname_first and bool(mapping.sold or mapping.used_as(Use.COUNT, Use.EXTRA))
        self._listed = {name_key(text) for text in self._texts}
        self._heads: dict[str, str] = {}  # the first name in each party or order
        for row, text in zip(listing.body, self._texts, strict=True):
            if row.joined(self._group) and not fits(_NOBODY, text):
                self._heads.setdefault(row.joined(self._group), text)
        self._companions = Counter[str]()
        self.passed_over: list[Row] = []

    def bookings(self, counts: list[int | None]) -> Iterator[Booking]:
        """`counts` are the seats that each row says it takes. Raises Malformed with every bad name."""
        faults, begun = [], bool(self._listing.header) or not self._bulleted
        for row, own, count in zip(self._listing.body, self._texts, counts, strict=True):
            text = self._stand_in(row, own) if fits(_NOBODY, own) else own
            begun = begun or bool(self._bullet(text))  # what stands over the bullets is a title
            names = self._names(text, count)
            if not (names and begun) or fits(_FOOTER, row.filled[0] if headings.is_figures(text) else text):
                if not headings.is_figures(row.text):  # a numbered line that nobody has signed
                    self.passed_over.append(row)
                continue
            booking = self._booking(
                row,
                names
                + [name for each in self._brought for name in self._names(row.joined(each), MOST_PLAYERS)],
            )
            if not self._replies and {*text} & {*CROSSES}:
                booking.why_not = "a cross beside her name"
            faults += [
                f"line {row.line}: {fault}"
                for name in (booking.name, *booking.others)
                if (fault := _fault(name))
            ]
            if len(faults) >= _MOST_FAULTS:
                break
            yield booking
        if faults:
            raise Malformed("; ".join(faults))

    def _own(self, row: Row) -> str:
        first, last = row.joined(self._first), row.joined(self._last)
        halves = tidy(f"{first} {last}")
        return halves if first and last else max([*map(row.cell, self._whole), halves], key=len)

    def _stand_in(self, row: Row, own: str) -> str:
        """For a row that names no guest: its buyer, the head of its party, or the invited address."""
        head = self._heads.get(row.joined(self._group), "")
        if own and head and not self._mapping.sold:
            return f"Guest of {head}"
        if _SOMEONES_GUEST.fullmatch(own):
            return own
        invited = self._replies and not self._mapping.sold
        address = next(filter(_ADDRESS.fullmatch, row.cells), "") if invited else ""
        return tidy(row.joined(self._buyer)) or head or own or address

    def _bullet(self, text: str) -> str:
        found = _BULLET.match(text) or (self._weak_bullets and _WEAK_BULLET.match(text))
        return found[0] if found else ""

    def _names(self, text: str, count: int | None) -> list[str]:
        names = []
        for line in text.splitlines():
            line = line.removeprefix(self._bullet(line))[:300]
            line = line if self._replies else _MARK.sub("", line)
            name = re.sub(r"^'(?=[-=+@\d])", "", headings.without_address(line))  # as spreadsheets mark text
            parts = _SURNAME_FIRST.fullmatch(name)
            if parts and (self._turns or line.endswith(">") or (self._surname_first and " and " in name)):
                name = f"{parts[2]} {parts[1]}"
            is_one = (self._surname_first and "," in name) or fits(_NOBODY, name)
            apart = [name] if is_one or _SOMEONES_GUEST.fullmatch(name) else _apart(name)
            may_be_one = self._mapping.sold or _has_surname_first(name)
            has_room = self._several or (len(apart) <= count if count else not may_be_one)
            names += apart if has_room else [name]
        return [name for name in names if name]

    def _booking(self, row: Row, names: list[str]) -> Booking:
        named, unnamed = dict[str, str](), 0
        for name in names:
            guest = _SOMEONES_GUEST.fullmatch(name)
            if guest and not named and (guest[1] or name_key(guest[2]) in self._listed):
                stem = companion(host := guest[1] or guest[2], 0)  # two long names may be cut to the same
                self._companions[stem] += 1
                name = companion(host, self._companions[stem])
            elif (plus := _PLUS.search(name)) and name[0].isalpha():
                name, unnamed = name[: plus.start()], unnamed + int(plus[1] or 1)
            if self._replies and (address := _ADDRESS.fullmatch(name)):
                name = address[1][:LONGEST]
            if named and fits(_NOBODY, name):
                unnamed += fits(_SOMEONE, name)
            else:
                named.setdefault(name_key(name), name)
        first, *others = named.values()
        return Booking(row, first, others, len(named) + unnamed)


def _companions(listing: Listing, mapping: Mapping) -> list[list[int]]:
    """The columns that make each one's name: "Guest 2 first name" goes with "Guest 2 last name"."""
    parts = {column: headings.name_part(listing.heading(column)) for column in mapping.used_as(Use.COMPANION)}
    firsts, lasts = ([column for column in parts if parts[column] is half] for half in (Use.FIRST, Use.LAST))
    pairs = dict(zip(firsts, lasts, strict=False))
    return [[n, pairs[n]] if n in pairs else [n] for n in parts if n not in pairs.values()]


def _has_surname_first(text: str) -> bool:
    """Not 'Ann Baker, Bea Cole'."""
    parts = _SURNAME_FIRST.fullmatch(text)
    return bool(
        parts and " and " not in text and not all(" " in part.rstrip(".")[:-2] for part in parts.groups())
    )


def _apart(text: str) -> list[str]:
    """'Ann and Bob Baker' are Ann Baker and Bob Baker. 'Ann, who brings soup' is left as it is."""
    plus = _PLUS.search(text)
    names = [
        name
        for each in _BETWEEN_NAMES.split(text[: plus.start()] if plus else text)
        if (name := each.strip())
    ]
    is_prose = not text.islower() and any(name.islower() and not fits(_NOBODY, name) for name in names)
    if (
        len(names) < 2
        or is_prose
        or not all(name[0].isalpha() and name.count("(") == name.count(")") for name in names)
    ):
        return [text]
    given, *rest = names[1].split()
    shares_surname = len(names) == 2 and " " not in names[0] and rest and "," not in text
    if shares_surname and fits(_HONORIFIC, names[0]) == fits(_HONORIFIC, given):
        names[0] += f" {rest[-1]}"
    return [*names[:-1], names[-1] + (plus[0] if plus else "")]


def _fault(name: str) -> str:
    if re.search(r"(^| )#(N/A|[A-Z/0]+[!?])( |$)", name):
        return "a formula gives no name here; type the name in"
    if headings.is_figures(name) or _ADDRESS.fullmatch(name):
        return f"{quoted(name)} is not a name; retype it"
    if name.endswith(":") or headings.is_section(name):
        return f"{quoted(name)} is a heading among the names; delete it, and anyone who is not coming"
    try:
        check_new_name(name)
    except Malformed as error:
        return error.plain
    return ""
