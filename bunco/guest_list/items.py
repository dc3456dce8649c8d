"""The seats in something sold, by its name: a ticket is one, a table is several, a raffle ticket none."""

import re
from functools import lru_cache

from bunco.guest_list.headings import fits, plain, says

TICKET = r"tickets?|tix|admissions?|seats?|entry|early ?birds?|(tables?|teams?|groups?) (of|for) \w+"
MEAL = "(dinner|lunch|meal)s?"

_LARGEST_TABLE = 20
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SEAT = (
    r"play(ers?|ing)?|seats?|spots?|admissions?|entry|attend\w*|rsvp|guests?|coming"
    r"|(registration|entrance|participa\w+|tournament) fee|(tables?|teams?) (of|for) \w+"
)
_RATE = (
    "bun[ck]o|event|players?|vip|early|regular|standard|general|ga|(non ?)?members?|adults?|seniors?"
    "|students?|concessions?|singles?|individuals?|couples?|pairs?|advance|presale|late|(at (the )?)?door"
    "|online|comp(s|limentary)?|premium|full|reserved|registrations?|only"
)
_NEVER_A_SEAT = (
    f"raffles?|50 50|tombola|draw(ing)?|t?shirts?|({MEAL}|donation) only"
    "|(non?|not|cant|cannot|wont|unable to) ?(play(ing)?|attend(ing)?|com(e|ing)|make it)"
)
_GOODS = (
    r"donat\w+|prizes?|drinks?|wine|merch\w*|add ?ons?|parking|mulligans?|auction|baskets?|sponsor\w*"
    r"|volunteers?|spectators?|contributions?|(?<!bunco )fee"
)
_PRICE = re.compile(r"[$€£] ?\d[\d.,]*|\d[\d.,]* ?[$€£]")
_THROWN_IN = re.compile(
    r"\b(includes?|including|incl|with)\b.*|(\(|, | [-\u2013] )[^(]*\bincluded\b.*"
    rf"|\((\d+|a|free|plus|{'|'.join(_NUMBERS)}) .*|(?:(?<=admission)|(?<=bird)) \((drink|raffle).*"
)
_ASKING = re.compile(
    r"\b(how many|(number|num|no) of|(would|do) you (like|want|need)( to (buy|purchase))?|quantity|qty|each"
    r"|ordered|purchased|bought|sold|valid)\b|^of\b"
)
_COUNTED = (
    re.compile(r"(?P<count>\d{1,3}) ?[x\u00d7] (?P<item>.+)"),
    re.compile(r"(?P<item>.+) [x\u00d7] ?(?P<count>\d{1,3})"),
    re.compile(r"(?P<item>.+?) \(Amount: (?:.*\bQuantity: (?P<count>\d{1,3}))?.*\)"),
    re.compile(rf"(?P<count>\d\d?|{'|'.join(_NUMBERS)}) (?P<item>([a-z]+ ){{0,2}}tickets?)", re.IGNORECASE),
    re.compile(r"(?P<item>.+) \((?P<count>\d\d?)\)"),
)
_BETWEEN_ITEMS = re.compile(
    r"\n|[,;] (?=\d{1,3} ?[x\u00d7] )|(?:(?<=[x\u00d7]\d)|(?<=[x\u00d7 \d]\d)|(?<=\)))[,;] (?![^(]*\))"
)


@lru_cache(maxsize=256)
def count_in(cell: str) -> int | None:
    """Of '2', '2.0', '2.00E+00', '+2', 'two' or '2 adults'."""
    if found := re.fullmatch(r"\+? ?(\d{1,9}(?:[.,]\d{1,20})?(?:[eE]\+?0?\d)?)(?: \D*)?", cell):
        number = float(found[1].replace(",", "."))
        return int(number) if number.is_integer() else None
    first = plain(cell).partition(" ")[0]
    return 1 if fits("(just|only) me|myself", cell) else _NUMBERS.index(first) if first in _NUMBERS else None


def _parts(item: str) -> list[str]:
    """Each thing that it is for, without its price, a form's question, or what is thrown in."""
    bare = _THROWN_IN.sub("", _PRICE.sub(" ", item[:200].lower()))
    words = _ASKING.sub(" ", plain(re.sub("[&+]", " and ", bare)))
    return re.split(" (?:and|plus) ", " ".join(words.split()))


def is_kind_of_ticket(item: str) -> bool:
    """Such as "Early bird ($20)" or "Bunco + dinner". Every word counts: "Quilt tickets" is a raffle."""
    return any(fits(f"(({TICKET}|{_RATE})( |$))+", part) for part in _parts(item))


def is_any_ticket(item: str) -> bool:
    """Of no one kind, so it may be the sum of the kinds."""
    return _parts(item) in (["tickets"], ["tix"], [""])


@lru_cache(maxsize=256)
def is_seat(item: str) -> bool | None:
    """None unless it plainly is a place in the game, or plainly is not."""
    parts = [part for part in _parts(item) if not says(_NEVER_A_SEAT, part)]
    if is_kind_of_ticket(item) or any(says(_SEAT, part) for part in parts):
        return True
    if any(says("bun[ck]o", part) and not says(_GOODS, part) for part in parts):
        return True
    goods = f"{_NEVER_A_SEAT}|{_GOODS}"
    return False if any(says(goods, part) for part in _parts(item) if part) or _is_bundle(item) else None


def _is_bundle(item: str) -> bool:
    return says("bundle|pack|strip|sheet", item) and says(_NEVER_A_SEAT, item)


def is_side(item: str) -> bool:
    """Beside a ticket it is an extra, and alone it may be the ticket."""
    return not is_seat(item) and says(f"{MEAL}|(dessert|snack|napkin|bag|tote|mug|cup|hat|apron)s?", item)


def seats_each(item: str) -> int:
    words = plain(_PRICE.sub(" ", item[:200]))
    if several := re.search(
        r"\b(?:tables?|teams?|groups?|party) (?:of|for) (\w+)|(\w+) (?:seats|players)", words
    ):
        each = count_in(several[1] or several[2]) or 1
        return each if each <= _LARGEST_TABLE else 1
    return 2 if says("couples?|pairs?", words) else 1


@lru_cache(maxsize=256)
def itemised(cell: str) -> dict[str, int]:
    """How many of each, in a cell such as "2x Early bird, 5x Raffle". Its totals are passed over."""
    bought: dict[str, int] = {}
    for text in _BETWEEN_ITEMS.split(cell):
        if found := next(filter(None, (form.fullmatch(text[:200]) for form in _COUNTED)), None):
            bought[found["item"]] = bought.get(found["item"], 0) + (count_in(found["count"] or "1") or 0)
    return bought


def bought(cell: str) -> dict[str, int]:
    """Each thing in a cell, and how many of it, or 0 if the cell does not say."""
    return itemised(cell) or {cell: 0}
