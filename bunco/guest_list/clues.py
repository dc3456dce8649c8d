"""What a volunteer at the door can ask two guests of one name, to know which has come."""

from collections.abc import Callable, Sequence
from functools import partial
from zlib import crc32

from bunco.guest_list.bookings import Booking
from bunco.guest_list.tickets import Tickets
from bunco.rules.names import LONGEST, name_key

_ORDER_DIGITS = 12
_MOST_CONTACTS = 4


def clues_for(namesakes: Sequence[Booking], tickets: Tickets) -> list[str]:
    """One each, and all of one sort if the list allows. Empty where it gives nothing to tell them by."""
    sorts: list[Callable[[Booking], str]] = [
        _buyer,
        partial(_address, tickets, 0),
        partial(_address, tickets, 3),
        partial(_telephone, tickets),
        partial(_order, tickets),
    ]
    tried = [[_short(sort(each)) for each in namesakes] for sort in sorts]
    if whole := next((clues for clues in tried if all(clues) and len(set(clues)) == len(clues)), None):
        return whole
    return [
        next((clues[place] for clues in tried if clues[place] and clues.count(clues[place]) == 1), "")
        for place in range(len(namesakes))
    ]


def identity_of(rows: Sequence[Booking], tickets: Tickets) -> str:
    """A short hash of each of her contacts, so that the box keeps no address."""
    marks = [*dict.fromkeys(mark for each in rows for mark in tickets.marks(each.row))]
    return " ".join(f"{crc32(mark.encode(errors='replace')):08x}" for mark in marks[:_MOST_CONTACTS])


def _short(clue: str) -> str:
    return clue if len(clue) <= LONGEST else clue[: LONGEST - 1] + "…"


def _buyer(booking: Booking) -> str:
    if name_key(booking.buyer) == name_key(booking.name):
        return "Bought her own ticket"
    return f"Bought by {booking.buyer}" if booking.buyer and "@" not in booking.buyer else ""


def _address(tickets: Tickets, ending: int, booking: Booking) -> str:
    """Shortened, since the printed list lies on a table for anyone to read."""
    address = next((each for each in tickets.contacts(booking.row) if "@" in each), "")
    box, at, domain = address.partition("@")
    shown = max(0, len(box) - 2)
    last = min(ending, shown // 2)
    return at and f"{box[: min(3, shown - last)]}…{box[len(box) - last :]}@{domain}"


def _telephone(tickets: Tickets, booking: Booking) -> str:
    return next(
        (f"Phone ends in {each[-4:]}" for each in tickets.contacts(booking.row) if each.isdigit()), ""
    )


def _order(tickets: Tickets, booking: Booking) -> str:
    order = tickets.order(booking.row)
    return order and f"Order {'…' * (len(order) > _ORDER_DIGITS)}{order[-_ORDER_DIGITS:]}"
