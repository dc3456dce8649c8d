"""Reads a guest list as people really keep one. What it passes over or has to judge, it tells in a note."""

from dataclasses import dataclass, field
from itertools import count, islice

from bunco.guest_list import replies
from bunco.guest_list.bookings import bookings_in
from bunco.guest_list.cells import MOST_ROWS, read_rows
from bunco.guest_list.columns import name_columns
from bunco.guest_list.listing import laid_out
from bunco.guest_list.repeats import Person, people_in
from bunco.guest_list.tickets import Tickets
from bunco.rules.errors import Malformed, quoted
from bunco.rules.names import companion, name_key
from bunco.rules.words import listed

_MOST_NOTES = 30


@dataclass(slots=True)
class GuestList:
    guests: list[str] = field(default_factory=list)  # a name for every seat
    left_out: list[str] = field(default_factory=list)  # those who are not coming
    notes: list[str] = field(default_factory=list)
    clues: dict[str, str] = field(default_factory=dict)  # for the door to tell namesakes apart, by name
    identities: dict[str, str] = field(default_factory=dict)  # for the door to know each in a newer export


def read_guest_list(data: bytes, column: str | None = None, *, namesakes: bool = False) -> GuestList:
    """Raises Malformed, naming the cause and the fix."""
    notes: list[str] = []
    rows = read_rows(data, notes)
    listing = laid_out(rows, column) if rows else None
    if listing is None or not listing.body:
        raise Malformed("there are no names in this list; write one on each line")
    tickets = Tickets(listing)
    names = name_columns(listing, column, notes, tickets=tickets.sold)
    answers = replies.answer_column(listing, names.all + tickets.counts, notes)
    notes += [f"Took line {row.line}, {quoted(row.text)}, for a title." for row in listing.above]
    bookings = bookings_in(listing, names, tickets, notes, marks=answers is None)
    if answers is None:
        replies.read_marks(bookings, names.guest, notes)
    else:
        replies.read_answers(bookings, answers, notes)
    replies.read_statuses(
        listing, bookings, names.all + ([] if answers is None else [answers]), tickets, notes
    )
    notes += tickets.notes()
    replies.read_head_counts(bookings, tickets, notes)
    bookings = replies.less_refunds(bookings, tickets, notes)
    people = people_in(listing, bookings, tickets, notes, namesakes=namesakes)
    if answers is not None:
        standing = [booking for person in people for booking in person.standing]
        notes += replies.unclear_answers(standing, bookings, headed=bool(listing.header))
    found = _seated([person for person in people if not person.unlisted], notes)
    found.identities = {person.name: person.identity for person in people if person.identity}
    found.clues = {person.name: person.clue for person in people if person.clue}
    found.notes = list(dict.fromkeys(notes))
    if len(found.notes) > _MOST_NOTES:
        found.notes[_MOST_NOTES:] = [f"There are {len(found.notes) - _MOST_NOTES} more notes like these."]
    return found


def _seated(people: list[Person], notes: list[str]) -> GuestList:
    """Each guest, and then whom she brings. A row of a guest's own counts before another's word for her."""
    if sum(booking.seats for person in people for booking in person.standing) > MOST_ROWS:
        raise Malformed(f"the head counts come to over {MOST_ROWS} seats; check their column")
    found, bringing = GuestList(), []
    taken = {name_key(person.name) for person in people}
    for person in people:
        (found.guests if person.standing else found.left_out).append(person.name)
        unnamed = sum(booking.seats - len(booking.others) for booking in person.standing) - 1
        for booking in person.standing:
            for name in booking.others:
                if name_key(name) not in taken:
                    taken.add(name_key(name))
                    found.guests.append(name)
                elif " " in name:
                    notes.append(
                        f"{name}, on line {booking.row.line}, is listed elsewhere too, and counts once."
                    )
                else:
                    unnamed += 1
                    notes.append(f"Took {name}, on line {booking.row.line}, for a second guest of that name.")
        if unnamed > 0:
            free = (name for n in count(1) if name_key(name := companion(person.name, n)) not in taken)
            found.guests += (companions := list(islice(free, unnamed)))
            taken.update(map(name_key, companions))
            bringing.append(f"{person.name} brings {unnamed}")
    for person in people:
        for name in (name for booking in person.rows if not booking.coming for name in booking.others):
            if name_key(name) not in taken:
                taken.add(name_key(name))
                found.left_out.append(name)
    if bringing:
        notes.append(f"Kept seats for guests who have no name yet: {listed(bringing, 8)}.")
    return found
