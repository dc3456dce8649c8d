"""The seats that each row of a guest list gives, by a mapping."""

import re
from collections import Counter
from functools import cache

from bunco.guest_list import items, replies
from bunco.guest_list.cells import Row
from bunco.guest_list.count_columns import tickets_in
from bunco.guest_list.headings import fits, says
from bunco.guest_list.items import count_in
from bunco.guest_list.listing import Listing
from bunco.guest_list.mapping import Mapping, Use
from bunco.guest_list.row_names import Booking, RowNames
from bunco.rules.errors import Malformed, quoted
from bunco.rules.names import name_key
from bunco.rules.setup import MOST_PLAYERS

_NEGATIVE = re.compile(r"[$€£]?[-\u2212(] ?[$€£]?0*[1-9]|[$€£]?[1-9][\d.,]*-$")
_COUNT_IN_REPLY = re.compile(r"(\+|plus|\() ?(\d)(?: (?:guests?|people|adults?))?\)?$")


def bookings_in(listing: Listing, mapping: Mapping, notes: list[str]) -> list[Booking]:
    names, seats = RowNames(listing, mapping), _Seats(listing, mapping, notes)
    bookings = list(names.bookings([seats.stated(row) for row in listing.body]))
    notes += [
        f"Passed over line {row.line}, {quoted(row.text)}, which names no guest." for row in names.passed_over
    ]
    kept, sales, refunds = [], dict[str, list[Booking]](), []
    for booking in bookings:
        if seats.is_refund(booking.row):
            refunds.append(booking)
        else:
            seats.fill_in(booking)
            kept.append(booking)
            sales.setdefault(name_key(booking.name), []).append(booking)
    for refund in refunds:
        if hers := sales.get(name_key(refund.name)):
            seats.take_back(refund, hers)
        else:
            refund.why_not = "money paid out"
            kept.append(refund)
    return sorted(kept, key=lambda booking: booking.row.line)


class _Seats:
    def __init__(self, listing: Listing, mapping: Mapping, notes: list[str]) -> None:
        self._listing, self._mapping, self._notes = listing, mapping, notes
        self._columns = cache(mapping.used_as)
        self._in_order = Counter((self._order(row), self._item(row)) for row in listing.body)
        self._same_count = Counter((self._order(row), self._counted(row)) for row in listing.body)
        self._orders = Counter(map(self._order, listing.body))
        self._one_item = len({item for _, item in self._in_order}) == 1

    def _order(self, row: Row) -> str:
        return row.joined(self._columns(Use.ORDER))

    def _item(self, row: Row) -> str:
        return row.joined(self._columns(Use.TICKET, Use.SLOT))

    def _cite(self, row: Row, column: int) -> str:
        cell = " ".join(row.cell(column).split())[:80] or "empty"
        heading = self._listing.heading(column)[:60]
        return f"{heading}: {cell}" if heading[-1:].isalnum() else f"{heading} {cell}".strip()

    def _sum(self, row: Row, use: Use) -> float:
        """The largest, since another may be one ticket's price."""
        found = (
            re.search(r"\d+(\.\d+)?", re.sub(r",(?=\d{3})", "", row.cell(n)).replace(",", "."))
            for n in self._columns(use)
        )
        return max((float(each[0]) for each in found if each), default=0)

    def _counted(self, row: Row) -> int | None:
        """By the columns that count, herself included."""
        counts = {n: tickets_in(row.cell(n).lstrip("-\u2212")) for n in self._columns(Use.COUNT)}
        if any(count is not None for count in counts.values()):
            return sum(
                (count or 0) * items.seats_each(self._listing.heading(n)) for n, count in counts.items()
            )
        cell = row.joined(self._columns(Use.EXTRA)[:1])
        if (extra := count_in(cell)) is not None:
            return 1 if says("me|myself", cell) and extra == 1 else 1 + extra
        return 2 if replies.is_yes(cell) else None

    def _basket(self, row: Row) -> dict[str, int]:
        """The ticked things that a cell itemises. Sides count only where there is nothing else."""
        ticks = self._mapping.ticks
        kept = {
            item: count
            for column in self._columns(Use.TICKET)
            for item, count in items.itemised(row.cell(column)).items()
            if ticks[column][item]
        }
        return {item: count for item, count in kept.items() if not items.is_side(item)} or kept

    def stated(self, row: Row) -> int | None:
        """How many seats the row says that it takes."""
        if basket := self._basket(row):
            seats = sum(count * items.seats_each(item) for item, count in basket.items())
            return max(seats, self._counted(row) or 0) if len(items.itemised(self._item(row))) == 1 else seats
        count, order, item = self._counted(row), self._order(row), self._item(row)
        rows = self._in_order[order, item]
        whole_order = (
            self._columns(Use.SERIAL) and count == self._orders[order] == self._same_count[order, count]
        )
        if order and count and count > 1 and (whole_order or count == rows):
            return 1  # the order's quantity is said again on each of its tickets
        each = items.seats_each(item) if item and len(self._columns(Use.COUNT)) < 2 else 1
        has_a_row_each = rows > 1 if order else rows % each == 0 and count is None
        return count if each in (1, count) or has_a_row_each else each * (1 if count is None else count)

    def _unticked(self, row: Row) -> str:
        for column, ticks in self._mapping.ticks.items():
            cell = row.cell(column)
            values = [cell] if self._mapping.columns[column] is Use.REPLY else items.bought(cell)
            if not any(ticks[value] for value in values):
                return self._cite(row, column)
        return ""

    def fill_in(self, booking: Booking) -> None:
        row, item = booking.row, self._item(booking.row)
        count, said = self.stated(row), [row.cell(column) for column in self._columns(Use.REPLY)]
        if count and count > MOST_PLAYERS:
            raise Malformed(f"line {row.line}: {count} is more guests than a party seats; retype it")
        booking.why_not = booking.why_not or self._unticked(row)
        if 0 < self._sum(row, Use.REFUNDED) >= self._sum(row, Use.PAID) > 0:
            booking.why_not = booking.why_not or "refunded in full"
        elif self._sum(row, Use.REFUNDED) and not booking.why_not:
            self._notes.append(f"{booking.name} keeps every seat, though she was refunded in part.")
        unread = [
            n for n in self._columns(Use.COUNT) if row.cell(n).strip("-") and tickets_in(row.cell(n)) is None
        ]
        goods = [
            n for n in self._columns(Use.GOODS) if re.search("[1-9]", row.cell(n)) or tickets_in(row.cell(n))
        ]
        # That a payment went through is no word on whether she is coming.
        replied = any(cell and not fits(replies.PAYMENT, cell) for cell in said[:1])
        if unread and not booking.why_not:
            self._notes.append(
                f"Line {row.line}: {quoted(row.joined(unread))} is no head count, so it was not used."
            )
        elif not count and (goods or count == 0) and not replied:
            booking.why_not = booking.why_not or self._cite(
                row, (goods or self._columns(Use.COUNT, Use.TICKET))[0]
            )
        is_slot = bool(self._columns(Use.SLOT)) and not self._one_item and not items.is_seat(item)
        booking.is_side = is_slot or all(map(items.is_side, self._basket(row) or [item]))
        if is_slot or (booking.is_side and not says(items.MEAL, item)):
            count = 1  # it counts bottles, not guests
        if found := _COUNT_IN_REPLY.search(" ".join(said[:1])):
            count = max(count or 0, int(found[2]) + (found[1] != "("))
        booking.seats = max(booking.seats, count or 1)

    def is_refund(self, row: Row) -> bool:
        """A payment site leaves the sale as it was, and gives its refund a row of its own."""
        negative = any(_NEGATIVE.match(row.cell(column)) for column in self._columns(Use.COUNT, Use.PAID))
        return negative or any(
            fits(replies.REFUND, row.cell(n)) and says("type|kind", self._listing.heading(n))
            for n in self._columns(Use.REPLY)
        )

    def take_back(self, refund: Booking, sales: list[Booking]) -> None:
        row, ticks = refund.row, self._mapping.ticks
        if any(not any(map(ticks[n].get, items.bought(row.cell(n)))) for n in self._columns(Use.TICKET)):
            return  # it was for raffle tickets
        sales = [each for each in sales if self._order(row) == self._order(each.row) != ""] or sales
        if any(says("refunded", each.why_not) for each in sales):
            return  # the sale itself says so too
        if not (sales := [each for each in reversed(sales) if not each.why_not]):
            return
        back, paid = self._sum(row, Use.PAID), self._sum(sales[0].row, Use.PAID)
        worth = int(back * sales[0].seats / paid + 0.25) if back and paid else sales[0].seats  # less a fee
        left = self.stated(row) or worth
        if back and paid:  # the row may repeat the sale's quantity
            left = min(left, max(1, worth))
        self._notes.append(f"Took {left} of {refund.name}'s seats back, for the refund on line {row.line}.")
        for sale in sales:
            taken = min(left, sale.seats)
            sale.seats, left = sale.seats - taken, left - taken
            sale.why_not = "" if sale.seats else f"refunded on line {row.line}"
