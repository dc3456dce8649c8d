"""Who gets a seat from a guest list, who does not and why, and what the host should look at."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice, pairwise

from bunco.guest_list import headings, replies
from bunco.guest_list.bookings import bookings_in
from bunco.guest_list.cells import MOST_ROWS, Row
from bunco.guest_list.headings import fits, plain, says
from bunco.guest_list.items import count_in, is_seat
from bunco.guest_list.listing import Listing, read_listing
from bunco.guest_list.mapping import Mapping, Use
from bunco.guest_list.proposal import Flags, proposed
from bunco.guest_list.repeats import Person, Repeats
from bunco.guest_list.replies import PAYMENT
from bunco.rules.errors import Malformed, quoted
from bunco.rules.names import companion, name_key
from bunco.rules.words import listed

_ODD_NAME = re.compile(
    r"[&/;|,():?!*<`#~@✓✔✅☑✗✘❌]| and |^\S+( \S+){4}| [-\u2013] |\d{3}|\d\. |[- ]([Yy]es|no|[Mm]aybe)$"
    r"|^(?i:tb[acd]|open|empty|vacant|sub( needed| \d+)?)$|^\W+$"
    r"|[ÃÐÎ][\x80-\xbf\u0152-\u2122]|[À-ÿ]{4}|[a-z][À-ÞŽŠŒŸ]|O[íÆÕ][A-Z]"  # in the wrong encoding
    r"|[\u2018\u201a-\u2030\xa1-\xbf\u2500-\u25ff]"
)
_A_WORRY = re.compile(r"refund|cancell?ed|wait ?list|not (coming|attending)|can.?t (come|make it)", re.I)
_NOT_SEATED = "|(spouse|partner|husband|wife|sub|substitute|alternate)s?( (first )?name)?"
_MOST_NAMED = 20


@dataclass(slots=True)
class Preview:
    guests: list[str] = field(default_factory=list)  # a name for every seat
    left_out: dict[str, str] = field(default_factory=dict)  # why, by name
    notes: list[str] = field(default_factory=list)
    clues: dict[str, str] = field(default_factory=dict)  # for the door to tell namesakes apart, by name
    identities: dict[str, str] = field(default_factory=dict)  # for the door to know each in a newer export


def read_guest_list(data: bytes, flags: Flags, *, namesakes: bool = False) -> Preview:
    """Raises Malformed, naming the cause and the fix."""
    listing = read_listing(data, flags.headings)
    mapping, doubts = proposed(listing, flags, Mapping())
    if doubts:
        raise doubts[0]
    return preview(listing, mapping, namesakes=namesakes)


def preview(listing: Listing, mapping: Mapping, *, namesakes: bool = False) -> Preview:
    if not mapping.used_as(Use.NAME, Use.FIRST, Use.LAST):
        raise Malformed("no column is chosen for the names")
    found = Preview(notes=[*listing.notes])
    bookings = bookings_in(listing, mapping, found.notes)
    people = Repeats(listing, mapping).people(bookings, found.notes, namesakes=namesakes)
    found.identities = {person.name: person.identity for person in people if person.identity}
    found.clues = {person.name: person.clue for person in people if person.clue}
    # A namesake who is not coming must not be mistaken for the one who is.
    _seat(
        [each for each in people if each.standing or name_key(each.name) == name_key(each.rows[0].name)],
        found,
    )
    coming = [person for person in people if person.standing]
    found.notes += [*_about_names(coming, _set_apart(listing)), *_about_columns(listing, mapping, coming)]
    return found


def _seat(people: list[Person], found: Preview) -> None:
    """Each guest, and then whom she brings. A row of a guest's own counts before another's word for her."""
    if sum(booking.seats for person in people for booking in person.standing) > MOST_ROWS:
        raise Malformed(f"the head counts come to over {MOST_ROWS} seats; check their column")
    taken = {name_key(person.name) for person in people}
    for person in people:
        if not person.standing:
            found.left_out[person.name] = next(each.why_not for each in reversed(person.rows) if each.why_not)
            continue
        found.guests.append(person.name)
        unnamed = sum(booking.seats - len(booking.others) for booking in person.standing) - 1
        for name in (name for booking in person.standing for name in booking.others):
            if name_key(name) not in taken:
                taken.add(name_key(name))
                found.guests.append(name)
            elif " " in name:
                found.notes.append(
                    f"{name}, who comes with {person.name}, is listed elsewhere too, and counts once."
                )
            else:
                unnamed += 1  # a second Sue
        free = (name for n in count(1) if name_key(name := companion(person.name, n)) not in taken)
        found.guests += (companions := list(islice(free, max(0, unnamed))))
        taken.update(map(name_key, companions))
    for booking in (booking for person in people for booking in person.rows if booking.why_not):
        found.left_out |= {name: booking.why_not for name in booking.others if name_key(name) not in taken}


def _set_apart(listing: Listing) -> list[Row]:
    """A title or a closing remark in words that we do not know looks just like a name, but for its place."""
    body = listing.body
    if listing.header or len(body) < 4:
        return []
    first, last = ([b.line - a.line for a, b in pairwise(rows)] for rows in (body[:3], body[-3:]))
    looks = [
        (row.text.isupper(), row.text.split()[-1].islower(), row.text.count(" ") > 1) for row in body[:50]
    ]
    unlike = any(trait and not any(others) for trait, *others in zip(*looks, strict=True))
    ends = ((body[0], first[0] > first[1] or unlike), (body[-1], last[1] > last[0]))
    return [row for row, is_apart in ends if is_apart]


def _about_names(coming: list[Person], set_apart: list[Row]) -> Iterator[str]:
    odd, shared, spellings = [], [], dict[str, str]()
    for person in coming:
        row = person.standing[0].row
        if _ODD_NAME.search(name := person.rows[0].name) or headings.is_title(name) or row in set_apart:
            odd.append(f"{quoted(name)} (line {row.line})")
        if name != person.name:
            yield f"{person.name} is the one on line {row.line}."
        if any(other not in row.cells for other in person.standing[0].others):
            shared.append(str(row.line))
        if (other := spellings.setdefault(plain(person.name) or person.name, person.name)) != person.name:
            yield f"{quoted(other)} and {quoted(person.name)} have a seat each. If they are one, delete one."
    if odd:
        yield f"Check that each of these is one guest's name: {listed(odd, _MOST_NAMED)}."
    if shared:
        yield f"Gave a seat to each of the names on line {listed(shared, _MOST_NAMED)}."


def _about_columns(listing: Listing, mapping: Mapping, coming: list[Person]) -> Iterator[str]:
    """Whatever a seated guest's row says that may mean that she is not coming, or not alone."""
    rows = [(person.name, booking.row) for person in coming for booking in person.standing]
    for column in listing.values:
        heading, use = listing.heading(column), mapping.columns.get(column, Use.NOTHING)
        cells = {row.cell(column) for _, row in rows}
        if use is Use.REPLY and not replies.is_flag(heading):
            unclear = {cell for cell in cells if replies.is_yes(cell) is None and not fits(PAYMENT, cell)}
            if not replies.asks_who_is_coming(heading):
                unclear.discard("")
        elif use is Use.NOTHING:
            unclear = {cell for cell in cells if _A_WORRY.search(cell)}
            yield from _about_unused(listing, mapping, column)
        else:
            continue
        said = ((name, row.cell(column)) for name, row in rows)
        if named := [f"{name} ({quoted(cell or 'no answer')})" for name, cell in said if cell in unclear]:
            yield f"Seated, with no clear answer in {listing.called(column)}: {listed(named, _MOST_NAMED)}."


def _about_unused(listing: Listing, mapping: Mapping, column: int) -> Iterator[str]:
    heading, values, called = listing.heading(column), listing.values[column], listing.called(column)
    if listing.mostly(column, headings.is_figures):
        may_count = says("tickets|seats|adults|guests|people|how many|number$|number of|qty|vip", heading)
        several = is_seat(heading) is not False and any(1 < (count_in(cell) or 0) < 10 for cell in values)
        if may_count and several and not mapping.used_as(Use.COUNT, Use.EXTRA):
            yield f"No seats were counted from {called}."
    elif listing.mostly(column, replies.is_reply):
        if False in map(replies.is_yes, values) and not mapping.used_as(Use.REPLY):
            yield f"Nobody was left out by {called}, which does not plainly say who is coming."
    elif fits(_NOT_SEATED, heading) and listing.mostly(column, str.istitle):
        yield f"Nobody in {called} was seated."
