"""Proposes the columns of a guest list that count seats: a total, extra guests, or each kind of ticket."""

import re

from bunco.guest_list import items, replies
from bunco.guest_list.headings import fits, is_figures, says
from bunco.guest_list.items import count_in
from bunco.guest_list.listing import Doubt, Listing
from bunco.guest_list.mapping import Mapping, Use

_PEOPLE = "(guests?|people|persons|attendees|players|participants|seats|spots|places|tickets?|tix|admits)"
_NO_HEAD_COUNT = (
    "invited|invites|allowed|allotted|offered|max|maximum|limit|remaining|available|price|cost|amount|fees?"
    f"|(?<!tickets )paid|raffle|50|drinks?|{items.MEAL}|shirts?|vegetarian|checked|id|names?|type|phone|times"
    "|years?|months|declined|not(?! (includ|count))|cancell?ed|refunded|games|nights|rounds|wins|last"
    "|^(?!.*adult).*(kids?|child|children)|^(guest|ticket|player|attendee|seat|door|entry|registration|order"
    "|table)( no| number)?$"
)
_BESIDES = (
    "(not (including|counting)|do ?no?t (include|count)|exclud(ing|e)|besides|other than|in addition to)"
)
_EXTRA = (
    rf"{_BESIDES} (you|yourself|me|myself|self)|^(?!.*includ).*((additional|extra|other) ({_PEOPLE}|adults?)"
    rf"|plus (ones?|1s?)|bring(ing)? (a |any )?(guest|friend)s?|({_PEOPLE}|friends) .*(bring(ing)?|with you)"
    "|companions)|^extras$"
)
_HOW_MANY = f"(number|num|no|total|count|how many|qty|quantity|rsvp|of|{_PEOPLE})"
_COMING = (
    f"(({_HOW_MANY}|will|actually|definitely) )*({replies.COMING}|yes)( {_HOW_MANY})*"
    "|(number|how many) .*(attend(ing)?|com(e|ing)|going|playing).*"
)
_PARTY = (
    "(.* )?(head ?count|(party|group) size)( .*)?|(number|no|total|how many) .*(party|group).*"
    "|party( of)?|in party|pax"
)
# In order of trust: a total may count children, and a quantity may count anything.
_TOTALS = (
    "(.* )?adults?( .*)?",
    _COMING,
    _PARTY,
    rf"(.* )?(number|num|no|total|how many|qty|quantity) (.* )?{_PEOPLE}\b.*"
    rf"|(of |valid )?{_PEOPLE}( \w+| paid for)?",
    "(.* )?(quantity|qty)( .*)?|how many( of you)?|count|reservations",
    r"(bun[ck]o|player|event) tickets?( \d+)*",
)


def tickets_in(cell: str) -> int | None:
    return 1 if replies.is_tick(cell) else count_in(cell)


def count_columns(listing: Listing, free: list[int], uses: dict[int, Use]) -> dict[int, Use]:
    heading = listing.heading
    goods = [column for column in free if items.is_seat(heading(column)) is False]
    free = [
        n
        for n in free
        if heading(n) and not re.search(r"(?<!ing)\b ?#$", heading(n)) and not _is_serial(listing, n)
    ]
    figures = [n for n in free if listing.mostly(n, lambda cell: tickets_in(cell) is not None or cell == "-")]
    countable = [column for column in free if not says(_NO_HEAD_COUNT, heading(column))]
    extras = [n for n in countable if says(_EXTRA, heading(n)) or heading(n).startswith("+1")]
    extras = [n for n in extras if n in figures or listing.mostly(n, replies.is_reply)]
    counts = [
        n for n in countable if n not in extras and listing.mostly(n, lambda cell: count_in(cell) is not None)
    ]
    totals = next(filter(None, ([n for n in counts if fits(each, heading(n))] for each in _TOTALS)), [])
    people = f"{_COMING}|{_PARTY}|(total |number of )?(seats|guests|players|people|attendees)"
    if not any(fits(people, heading(column)) for column in counts):
        kinds = _kinds(listing, [n for n in figures if n not in extras], counts)
        if kinds[1:] or (kinds and not totals):
            return dict.fromkeys(goods, Use.GOODS) | dict.fromkeys(kinds, Use.COUNT)
    if len(totals) == 1 and not extras and _leaves_her_out(listing, totals[0], uses):
        return {totals[0]: Use.EXTRA}
    found = dict.fromkeys(goods if totals and says(items.TICKET, heading(totals[0])) else (), Use.GOODS)
    for use, columns in ((Use.COUNT, totals), (Use.EXTRA, extras)):
        # "Bringing a guest?" may stand beside "How many guests are you bringing?"
        columns = [column for column in columns if listing.mostly(column, is_figures)] or columns
        if len({tuple(count_in(row.cell(column)) for row in listing.body) for column in columns}) > 1:
            raise Doubt(
                f"cannot tell which column is the head count: {listing.menu(columns)}", columns, "--count"
            )
        found |= dict.fromkeys(columns[:1], use)
    return found


def _kinds(listing: Listing, figures: list[int], counts: list[int]) -> list[int]:
    """The columns that each count one kind of ticket."""
    heading = listing.heading
    most = {column: max(count_in(cell) or 0 for cell in listing.values[column]) for column in figures}
    # Larger figures are sums of money, or a row of totals.
    small = [n for n in figures if listing.mostly(n, lambda cell: (count_in(cell) or 0) < 10)]
    sums = [
        n
        for n in small
        if items.is_any_ticket(heading(n)) or fits("total.*|seat|door|entry|player", heading(n))
    ]
    kinds = [
        n
        for n in small
        if items.is_kind_of_ticket(heading(n)) or (n in counts and says("seats$", heading(n)))
    ]
    kinds = [column for column in kinds if column not in sums]
    # Beside "Table of 4", a bare "Tickets" is a kind too, unless it counts wherever the others do.
    sold = [row for row in listing.body if any(count_in(row.cell(column)) for column in kinds)]
    kinds += [
        n for n in sums if items.is_any_ticket(heading(n)) and not all(count_in(row.cell(n)) for row in sold)
    ]
    priced = [n for n in kinds if most[n] > 1 and re.search("[$€£]|VIP", heading(n))]
    if priced or any(says(items.TICKET, heading(column)) for column in kinds):
        return kinds if kinds[1:] or most[kinds[0]] * items.seats_each(heading(kinds[0])) > 1 else []
    # A club keeps ticks and tallies under such headings too.
    kinds = [column for column in kinds if most[column] and not fits("bun[ck]o|early|late", heading(column))]
    return kinds if kinds[1:] and any(most[column] > 1 for column in kinds) else []


def _is_serial(listing: Listing, column: int) -> bool:
    values = listing.values[column]
    return len(values) > 4 and values == [str(number) for number in range(1, len(values) + 1)]


def _leaves_her_out(listing: Listing, column: int, uses: dict[int, Use]) -> bool:
    """Under a bare Guests, whoever is coming and puts 0, or says yes and puts nothing, is not counted."""
    asking = Mapping(uses).used_as(Use.REPLY)
    uncounted = (row for row in listing.body if not count_in(row.cell(column)))
    return fits(f"(?!{replies.COMING})(.* )?guests?( count)?", listing.heading(column)) and any(
        replies.is_yes(reply := row.joined(asking)) or (row.cell(column) and not replies.is_reply(reply))
        for row in uncounted
    )
