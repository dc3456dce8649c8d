"""The seats in something sold, by its name: a ticket is one, a table is several, a raffle ticket none."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bunco.guest_list.vocabulary import plain

_LARGEST_TABLE = 20

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SEAT = re.compile(
    r"\b(play(ers?|ing)?|seats?|spots?|admissions?|entry|attend\w*|rsvp|guests?|coming"
    r"|(registration|entrance|participa\w+|tournament) fee)\b"
)
_SEVERAL_SEATS = re.compile(
    r"\b(?:tables?|teams?|groups?|party) (?:of|for) (\w+)|\b(\w+) (?:seats|players)\b"
)
_NO_SEAT = re.compile(
    r"\b(donat\w+|raffles?|50 50|tombola|draw(ing)?|prizes?|drinks?|wine|t?shirts?|merch\w*|add ?ons?|parking"
    r"|mulligans?|auction|baskets?|sponsor\w*|volunteers?|spectators?|contributions?|(?<!bunco )fee"
    r"|(dinner|lunch|meal) only)\b"
)
_NO_SEAT_AT_ALL = re.compile(
    r"\b(only|cant|cannot|not|non(?! member)|raffles?|50 50|tombola|draw(ing)?|t?shirts?)\b"
)
_STAYS_AWAY = re.compile(r"\b(non?|not|cant|cannot|wont|unable to) ?(play|attend|com(e|ing)|make it)")
_MEAL = re.compile(r"\b(dinner|lunch|meal)s?\b")
_PRICE = re.compile(r"[$€£] ?\d[\d.,]*|\d[\d.,]* ?[$€£]")
_INCLUDED = re.compile(r"\b(includes?|including|incl|with) .*")
_SAID_TO_BE_INCLUDED = re.compile(r"(\(|, | [-\u2013] )[^(]*\bincluded\b.*", re.IGNORECASE)
_BRACKET = re.compile(r"([^(]+)\((.*)\)")
_SOME = re.compile(rf"(\d+|a|free|plus|{'|'.join(_NUMBERS[1:])}) ")
_INSTEAD = re.compile(r"\b(only|spectators?|volunteers?|donat\w+|add ?ons?|fee)\b")
_ASKING = re.compile(
    r"\b(how many|(number|num|no) of|(would|do) you (like|want|need)( to (buy|purchase))?|quantity|qty|each"
    r"|ordered|purchased|bought|sold|valid)\b|^of\b"
)
_SAYS_TICKET = r"tickets?|tix|admissions?|seats?|entry|early ?birds?|(tables?|teams?|groups?) (of|for) \w+"
# Alone, these may as well be a club's marks against its members.
_RATE = (
    r"bun[ck]o|event|players?|vip|early|regular|standard|general|ga|(non ?)?members?|adults?|seniors?"
    r"|students?|concessions?|singles?|individuals?|couples?|pairs?|advance|presale|late|(at (the )?)?door"
    r"|online|comp(s|limentary)?|premium|full|reserved|registrations?|only"
)
_KIND = re.compile(rf"(({_SAYS_TICKET}|{_RATE})( |$))+")
_COUNTED = (
    re.compile(r"(?P<count>\d{1,3}) ?[x\u00d7] (?P<item>.+)"),
    re.compile(r"(?P<item>.+) [x\u00d7] ?(?P<count>\d{1,3})"),
    re.compile(r"(?P<item>.+?) \(Amount: (?:.*\bQuantity: (?P<count>\d{1,3}))?.*\)"),
)
_BETWEEN_ITEMS = re.compile(
    r"[,;] (?=\d{1,3} ?[x\u00d7] )|(?:(?<=[x\u00d7]\d)|(?<=[x\u00d7 \d]\d)|(?<=\)))[,;] (?![^(]*\))"
)


def count_in(cell: str) -> int | None:
    """Of '2', '2.0', '+2', 'two' or '2 adults'."""
    if found := re.fullmatch(r"\+? ?(\d{1,9})(?:[.,]0+)?(?: [^\d]*)?", cell):
        return int(found[1])
    if re.fullmatch(r"\d([.,]\d{1,20})?[eE]\+?0?\d", cell):  # a spreadsheet's scientific format
        number = float(cell.replace(",", "."))
        return int(number) if number.is_integer() else None
    words = plain(cell)
    if words in ("just me", "only me", "myself"):
        return 1
    first = words.partition(" ")[0]
    return _NUMBERS.index(first) if first in _NUMBERS else None


@lru_cache(maxsize=256)
def _parts(item: str) -> tuple[str, ...]:
    """Each thing that it is for, without its price, a form's question, or what is thrown in."""
    item = _less_extras(_PRICE.sub(" ", _SAID_TO_BE_INCLUDED.sub("", item[:200])))
    words = plain(re.sub(r"[&+]", " and ", item))
    bare = " ".join(_ASKING.sub(" ", _INCLUDED.sub("", words)).split())
    return tuple(re.split(r" (?:and|plus) ", bare))


def _less_extras(item: str) -> str:
    """The bracket goes from "Early bird (2 drinks)", but not "Tickets (raffle)" or "Adult (T-shirt)"."""
    if not (found := _BRACKET.match(item)) or not is_plainly_a_seat(ticket := found[1]):
        return item
    extras = plain(found[2])
    if not _NO_SEAT.search(extras) or _INSTEAD.search(extras) or _STAYS_AWAY.search(extras):
        return item
    thrown_in = _SOME.match(extras) or (says_ticket(ticket) and not is_any_ticket(ticket))
    return ticket + item[found.end() :] if thrown_in else item


def is_kind_of_ticket(item: str) -> bool:
    """Such as "Early bird ($20)" or "Bunco + dinner". Every word counts: "Quilt tickets" is a raffle."""
    return any(_KIND.fullmatch(part) for part in _parts(item))


def says_ticket(item: str) -> bool:
    return bool(re.search(rf"\b({_SAYS_TICKET})\b", plain(item)))


def hints_at_ticket(item: str) -> bool:
    return bool(_PRICE.search(item)) or "vip" in plain(item).split()


def is_any_ticket(item: str) -> bool:
    """Of no one kind, so it may be the sum of the kinds."""
    return _parts(item) in (("tickets",), ("tix",), ("",)) and bool(plain(item))


def is_seat(item: str) -> bool:
    """Whether it says in so many words that it is a place in the game."""

    def says_so(part: str) -> bool:
        if _STAYS_AWAY.search(part):
            return False
        if _NO_SEAT.search(part):
            return bool(_SEAT.search(part)) and not _NO_SEAT_AT_ALL.search(part)
        return bool(_SEAT.search(part) or re.search(r"\bbun[ck]o\b", part))

    return any(map(says_so, _parts(item))) or (
        bool(_SEVERAL_SEATS.search(plain(item))) and not _NO_SEAT_AT_ALL.search(" ".join(_parts(item)))
    )


def is_plainly_a_seat(item: str) -> bool:
    return is_seat(item) or is_kind_of_ticket(item)


def is_no_seat(item: str) -> bool:
    says_so = any(_NO_SEAT.search(part) or _STAYS_AWAY.search(part) for part in _parts(item))
    return says_so and not is_plainly_a_seat(item)


def is_meal(item: str) -> bool:
    """Beside a ticket it is an extra, and alone it may be the ticket."""
    return any(map(_MEAL.search, _parts(item))) and not is_plainly_a_seat(item)


def seats_each(item: str) -> int:
    words = plain(_PRICE.sub(" ", item[:200]))
    if several := _SEVERAL_SEATS.search(words):
        each = count_in(several[1] or several[2]) or 1
        return each if each <= _LARGEST_TABLE else 1
    return 2 if re.search(r"\b(couples?|pairs?)\b", words) else 1


def itemised(lines: Iterable[str]) -> dict[str, int]:
    """How many of each, in a cell such as "2x Early bird, 5x Raffle". Its totals are passed over."""
    bought: dict[str, int] = {}
    for text in (each for line in lines for each in _BETWEEN_ITEMS.split(line)):
        if found := next(filter(None, (form.fullmatch(text[:200]) for form in _COUNTED)), None):
            bought[found["item"]] = bought.get(found["item"], 0) + int(found["count"] or 1)
    return bought
