"""The mapping that the box proposes for a guest list, under whatever the host has chosen."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bunco.guest_list import headings, items, replies
from bunco.guest_list.cells import could_be_name
from bunco.guest_list.count_columns import count_columns
from bunco.guest_list.headings import Whose, fits, name_part, plain, says, usual_name_part
from bunco.guest_list.listing import SAMPLE, Doubt, Listing
from bunco.guest_list.mapping import Mapping, Use
from bunco.rules.errors import Malformed, quoted
from bunco.rules.house import whole_number
from bunco.rules.names import name_key

Uses = dict[int, Use]

_ID = " ?(id|no|num|number|code|ref|reference)"
_NUMBERS = {
    Use.ORDER: f"(order|booking|transaction|confirmation|payment|receipt)({_ID})?|registration{_ID}",
    Use.SERIAL: f"(ticket|attendee|bar ?code)({_ID})?",
}
_BY_HEADING = {
    Use.CONTACT: r"(?!.*\b(type|label|status|name)\b).*\b(e ?mail|phone|telephone|mobile|cell|tel)\b.*"
    "|(user|member) id",
    Use.TICKET: "ticket( (type( .*(reply|name))?|name|class|tier|title|description))?|tier|rate( title)?",
    Use.PARTY: "(party|household)( name| id)?",
}
_ITEM = "(sign up |line ?)?(items?|slot|product)( name| title)?|description|selection"
# In order of trust. The event's own date is on every row, and tells nothing.
_TIMES = (
    r".*\b(updated|modified|changed)\b.*",
    r".*\b(timestamp|submitted|submission|completion|responded|replied)\b.*"
    "|(rsvp|response|reply) (date|time)",
    "(order |purchase |registration )?(date|time|date time)|(date )?(created|registered)( at| on)?",
)
_NO_REPLY = (
    r"e ?mail|sms|text|message|delivery|marketing|subscri\w+|newsletter|member\w*|address|recurring|notes?"
    rf"|comments?|last|previous|{items.MEAL}|ride|check(ed)? ?in|not"
)


@dataclass(frozen=True)
class Flags:
    """A mapping as the command line gives it: columns by heading, number or letter, and values."""

    column: str = ""
    reply: str = ""
    count: str = ""
    yes: Iterable[str] = ()
    no: Iterable[str] = ()

    @property
    def headings(self) -> list[str]:
        given = (each for text in (self.column, self.reply, self.count) for each in (text, *text.split("+")))
        return [each for each in given if len(each) > 1 and not each.isdigit()]


def proposed(listing: Listing, flags: Flags, chosen: Mapping) -> tuple[Mapping, list[Doubt]]:
    """With the doubts that nothing has settled, whose columns are left unused."""
    uses: Uses = {}
    doubts = []
    for flag, use, propose in (
        (flags.column, Use.NAME, _name_columns),
        (flags.reply, Use.REPLY, _question_columns),
        (flags.count, Use.COUNT, count_columns),
    ):
        try:
            free = [column for column in listing.values if column not in uses]
            uses |= _flagged(listing, flag, use) if flag else propose(listing, free, uses)
        except Doubt as doubt:
            if not chosen.columns.keys() >= {*doubt.columns}:
                doubts.append(doubt)
    for column, use in _other_columns(listing, uses):
        if use is not Use.REPLY or flags.reply != "none":
            uses.setdefault(column, use)
    uses |= {column: use for column, use in chosen.columns.items() if column in listing.values}
    mapping = Mapping(uses)
    for column in mapping.used_as(Use.REPLY, Use.TICKET, Use.SLOT):
        ticks, hers = _ticks(listing, column, uses[column]), chosen.ticks.get(column, {})
        mapping.ticks[column] = {value: hers.get(value, tick) for value, tick in ticks.items()}
    for text, seat in (*((text, True) for text in flags.yes), *((text, False) for text in flags.no)):
        found = [(ticks, each) for ticks in mapping.ticks.values() for each in ticks if _same(each, text)]
        if not found and not doubts:
            raise Malformed(f"no reply or ticket is {quoted(text)}; name its column with --reply")
        for ticks, value in found:
            ticks[value] = seat
    return mapping, doubts


def values_in(listing: Listing, column: int, use: Use) -> Counter[str]:
    """How many rows have each reply, or each thing that was bought."""
    cells = [row.cell(column) for row in listing.body]
    return Counter(cells if use is Use.REPLY else (each for cell in cells for each in items.bought(cell)))


def _same(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def _ticks(listing: Listing, column: int, use: Use) -> dict[str, bool]:
    values, heading = values_in(listing, column, use), listing.heading(column)
    if use is Use.REPLY:
        given = {value.casefold() for value in values if value}
        if len(given) == 1 and replies.is_tick(min(given)) and replies.asks_who_is_coming(heading):
            return {value: bool(value) for value in values}
        return {value: replies.gives_seat(heading, value) for value in values}
    # If nothing sold seems to be a seat, we have misjudged the words.
    goods = {value for value in values if use is Use.TICKET and items.is_seat(value) is False}
    goods = goods if goods < values.keys() or len(listing.body) == 1 else set()
    chore = "trash.*"
    return {
        each: each not in goods and (fits(chore, each) or replies.is_yes(each) is not False)
        for each in values
    }


def _flagged(listing: Listing, text: str, use: Use) -> Uses:
    def find(part: str) -> list[int]:
        headed = listing.headed(re.escape(plain(part))) if plain(part) else []
        number = ord(part.upper()) - ord("A") + 1 if re.fullmatch("[A-Za-z]", part) else whole_number(part)
        return headed or [column for column in listing.values if column == number]

    if text == "none" and use is not Use.NAME:
        return {}
    parts = [text] if find(text) else [part.strip() for part in text.split("+")]
    for part in parts:
        if len(found := find(part)) != 1:
            fault = f"there is {'more than one' if found else 'no'} column {quoted(part)}"
            raise Malformed(f"{fault}; choose from {listing.menu(found or listing.values)}")
    *firsts, last = [find(part)[0] for part in parts]
    if use is Use.NAME and firsts:
        return dict.fromkeys(firsts, Use.FIRST) | {last: Use.LAST}
    return dict.fromkeys([*firsts, last], use)


def _name_columns(listing: Listing, free: list[int], _: Uses) -> Uses:
    likely = [column for column in free if listing.mostly(column, could_be_name)]
    owners = _by_owner(listing, likely)
    brought = owners.pop(Whose.COMPANION, [])
    own = owners.get(Whose.OWN, [])
    for whose in (Whose.ATTENDEE, Whose.GUEST):
        if own and whose in owners:
            if {name_part(listing.heading(column)) for column in own} in ({Use.FIRST}, {Use.LAST}):
                owners[whose] += owners.pop(Whose.OWN)  # "Guest name" beside "Last name" is one person's
                break
            if _is_brought(listing, whose, owners[whose], own):
                brought = sorted(brought + owners.pop(whose))
    people = [_one_name(listing, owners[whose], likely) for whose in sorted(owners)]
    if not people and brought:  # Player 1, Player 2
        number = re.findall(r"\d+", listing.heading(brought[0]))
        first = [column for column in brought if re.findall(r"\d+", listing.heading(column)) == number]
        people = [_one_name(listing, first, likely)]
    guest, *buyers = people or [_unheaded_names(listing, likely)]
    buyer = {column: use for each in buyers[:1] for column, use in each.items()}
    halves = sorted((column for column in buyer if buyer[column] is not Use.NAME), key=buyer.__getitem__)
    stand_in = halves if len(halves) > 1 else [*buyer][:1]
    return dict.fromkeys(brought, Use.COMPANION) | guest | dict.fromkeys(stand_in, Use.BUYER)


def _by_owner(listing: Listing, likely: list[int]) -> dict[Whose, list[int]]:
    """The columns whose headings ask for a name, by whose name."""
    owners: dict[Whose, list[int]] = {}
    any_usual = any(usual_name_part(listing.heading(column)) for column in likely)
    for column, values in listing.values.items():
        heading = listing.heading(column)
        whose, role = headings.whose(heading), headings.is_role(heading)
        if usual_name_part(heading) and not role:
            holds_names = any(len(cell) == 1 or could_be_name(cell) for cell in values if not cell.isdigit())
        else:
            is_a_things = whose is Whose.OWN and not says(
                f"{headings.ROLE}|your?|who|full|first|last", heading
            )
            asks = name_part(heading) or headings.asks_for_a_companion(heading)
            holds_names = column in likely and bool(asks) and not (any_usual and is_a_things)
        if role and whose is not Whose.BUYER and not listing.mostly(column, lambda cell: " " in cell):
            whose = Whose.OWN  # under Attendee, single words may be "Adult" and "Child"
        if holds_names:
            owners.setdefault(whose, []).append(column)
    return owners


def _is_brought(listing: Listing, whose: Whose, columns: list[int], own: list[int]) -> bool:
    """Whether "Guest name", beside "Name", is whom she brings. It is not if anyone has put herself there."""
    several = says("names|name s|guests|attendees|players|who is|who will", listing.heading(columns[0]))
    if not several and (whose is Whose.ATTENDEE or listing.headed("|".join(_NUMBERS.values()))):
        return False
    pairs = ((row.joined(own).casefold(), row.joined(columns).casefold()) for row in listing.body)
    return not any(hers and hers in others for hers, others in pairs)


def _one_name(listing: Listing, columns: list[int], likely: list[int]) -> Uses:
    """Of the columns for one person, those that make her name."""

    def agree(one: int, other: int) -> bool:
        pairs = ((row.cell(one).casefold(), row.cell(other).casefold()) for row in listing.body)
        return all(this in that or that in this for this, that in pairs)

    columns = [n for n in columns if usual_name_part(listing.heading(n))] or columns
    uses = {column: name_part(listing.heading(column)) or Use.NAME for column in columns}
    named = {n: use for n, use in uses.items() if not headings.is_role(listing.heading(n))}
    if Use.NAME in named.values() or len(named) > 1:  # then a role must say the same, or is no name
        uses = {n: use for n, use in uses.items() if n in named or all(agree(n, other) for other in named)}
    whole, first, last = (Mapping(uses).used_as(use) for use in (Use.NAME, Use.FIRST, Use.LAST))
    if first[1:] or last[1:] or not all(agree(whole[0], other) for other in whole[1:]):
        raise _which_names(listing, columns)
    if whole and len(half := first + last) == 1 and not agree(whole[0], half[0]):
        return uses | {whole[0]: Use.LAST if first else Use.FIRST}  # "Name" beside "Surname" or "Vorname"
    if len(uses) == len(whole) == 1 and (beside := whole[0] + 1) in likely and not listing.heading(beside):
        words = (listing.mostly(n, lambda cell: cell.istitle() and " " not in cell) for n in (*whole, beside))
        if all(words) and 2 * len(listing.values[beside]) > len(listing.values[whole[0]]):
            raise _which_names(listing, [*whole, beside])  # a merged heading, over first names and last
    return uses


def _unheaded_names(listing: Listing, likely: list[int]) -> Uses:
    for column, heading in enumerate(listing.header.cells if listing.header else (), 1):
        if column not in listing.values and name_part(heading) in (Use.NAME, Use.FIRST):
            raise Doubt(f"{listing.called(column)} holds no names", [*listing.values], "--column")
    if len(listing.values) == 1:
        return dict.fromkeys(listing.values, Use.NAME)
    full = [n for n in likely if 2 * len(listing.values[n]) > len(listing.body[:SAMPLE])]
    full = [column for column in full if not headings.is_heading(listing.heading(column))]
    proper = [column for column in full if listing.mostly(column, lambda cell: not cell[0].islower())] or full
    if not proper:
        raise Doubt(
            f"no column seems to hold names: {listing.menu(listing.values)}", [*listing.values], "--column"
        )
    if proper[1:]:
        raise _which_names(listing, full)
    return {proper[0]: Use.NAME}


def _which_names(listing: Listing, columns: list[int]) -> Doubt:
    flags = f"--column {columns[0]} or, to join two, --column {columns[0]}+{columns[1]}"
    return Doubt(f"cannot tell which column holds the names: {listing.menu(columns)}", columns, flags)


def _question_columns(listing: Listing, free: list[int], _: Uses) -> Uses:
    """The column that asks who is coming. One headed Paid or Vegetarian must not send anybody home."""
    counting = [n for n in free if any((items.count_in(cell) or 0) > 1 for cell in listing.values[n])]
    free = [n for n in free if not (n in counting and listing.mostly(n, headings.is_figures))]
    answered = [n for n in free if any(map(replies.is_reply, listing.values[n]))]
    worded = [column for column in answered if not listing.mostly(column, headings.is_figures)]
    asks = {column: replies.asks_who_is_coming(listing.heading(column)) for column in free}
    unheaded = [n for n in worded if not listing.heading(n) and listing.mostly(n, replies.is_reply)]
    asking = [n for n in worded if asks[n]] or [n for n in answered if asks[n]] or unheaded
    asking = [n for n in asking if not fits("present|here|confirmed", listing.heading(n))] or asking
    noes = {n: tuple(replies.is_yes(row.cell(n)) is False for row in listing.body) for n in asking or worded}
    if len({noes[column] for column in asking}) > 1:
        raise Doubt(f"cannot tell which column says who is coming: {listing.menu(asking)}", asking, "--reply")
    if not asking and (unsure := [n for n in worded if asks[n] is None and any(noes[n])]):
        fault = f"cannot tell whether {listing.called(unsure[0])} says who is coming"
        raise Doubt(fault, unsure, f"--reply {unsure[0]} or --reply none")
    return dict.fromkeys(asking[:1] or [column for column in free if asks[column]][:1], Use.REPLY)


def _other_columns(listing: Listing, uses: Uses) -> list[tuple[int, Use]]:
    """What a ticketing site's columns are for. Of two uses for a column, the first holds."""

    def numbers(pattern: str) -> list[int]:
        found = [n for n in listing.headed(pattern) if n not in uses]
        return [n for n in found if listing.mostly(n, re.compile(r"^\S*\d|^[A-Z]+$").search)]

    def is_money(cell: str) -> bool:
        return bool(re.search(r"[$€£]|\d[.,]?\d", cell)) and headings.is_figures(cell.replace("\u2212", "-"))

    serials = [n for n in numbers(_NUMBERS[Use.SERIAL]) if not listing.mostly(n, items.itemised)]
    refunds = listing.headed("(amount|total) refunded|(ticket )?refund(ed|s)?( amount| total)?")
    refunds = [column for column in refunds if listing.mostly(column, re.compile(r"^\W*[\d.,]+\W*$").match)]
    sums = listing.headed("gross( sales)?|(total |payment )?amount( paid)?|total( paid)?|net|price")
    sums = [n for n in sums + (listing.headed("paid") if refunds else []) if listing.mostly(n, is_money)]
    baskets = listing.headed(r".*\b(items?|products?|details|summary|tickets?|description)\b.*")
    baskets = [column for column in baskets if listing.mostly(column, items.itemised)][:1]
    found = {
        Use.ORDER: numbers(_NUMBERS[Use.ORDER])[:1],
        Use.SERIAL: [column for column in serials if len({*listing.values[column]}) > 1],
        Use.PAID: sums,
        Use.REFUNDED: refunds if sums else [],
    } | {use: listing.headed(pattern) for use, pattern in _BY_HEADING.items()}
    if not found[Use.TICKET]:
        sells = any(items.is_seat(each) for n in baskets for each in values_in(listing, n, Use.TICKET))
        sold = sells or found[Use.ORDER] or found[Use.SERIAL] or sums or Use.BUYER in uses.values()
        things = baskets or listing.headed(_ITEM)[:1] + listing.headed("variation( name)?|price point name")
        found[Use.TICKET if sold else Use.SLOT] = things
    found[Use.REPLY] = [column for column in listing.values if _holds_statuses(listing, column)]
    times = [
        n
        for pattern in _TIMES
        for n in listing.headed(pattern)
        if listing.mostly(n, re.compile(r"\d").search)
    ]
    found[Use.TIME] = times[:1]
    return [(column, use) for use, columns in found.items() for column in columns]


def _holds_statuses(listing: Listing, column: int) -> bool:
    """By its heading, or by words such as Paid and Declined under any heading."""
    heading, values = listing.heading(column), listing.values[column]
    if replies.is_flag(heading):  # but not if it counts how many of her party have dropped out
        counts = "[1-9]" if says("declined|regrets", heading) else "[2-9]"
        return says("add ?on", heading) or not any(re.fullmatch(counts, cell) for cell in values)
    if says(_NO_REPLY, heading):
        return False
    if fits(".*status|(payment|order|ticket|registration) state|registration|approval|stage", heading):
        own = fits(r"((guest|attendee|invit\w+|rsvp|reply|payment|order|ticket) )?status", heading)
        return own or not any(replies.is_bare(cell) and replies.is_yes(cell) is False for cell in values)
    if fits("((transaction|event|payment) )?type", heading):
        return any(fits(f"{replies.REFUND}(ed)?|donation.*", cell) for cell in values)
    known = [
        fits(replies.PAYMENT, cell) or replies.is_reply(cell) for cell in values if not replies.is_bare(cell)
    ]
    telling = any(fits(replies.PAYMENT, cell) or says("attending|coming|going", cell) for cell in values)
    is_question = "?" in heading or says(replies.COMING, heading) or len(heading.split()) > 2
    return sum(known) > 0.8 * len(values) and telling and not is_question
