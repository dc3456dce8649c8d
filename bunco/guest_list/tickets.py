"""What a ticketing or RSVP site's columns say of a row: whose order it is, what for, and for how many."""

import re
from collections import Counter

from bunco.guest_list import items, vocabulary
from bunco.guest_list.cells import Row
from bunco.guest_list.head_counts import HeadCounts
from bunco.guest_list.items import count_in
from bunco.guest_list.listing import Listing
from bunco.rules.errors import Malformed, quoted
from bunco.rules.setup import MOST_PLAYERS
from bunco.rules.words import counted, listed

_ID = " ?(id|no|num|number|code|ref|reference)"
_TIMES = re.compile(r" \((\d\d?)\)$")
_NEGATIVE = re.compile(r"[$€£]?[-\u2212(] ?[$€£]?0*[1-9]|[$€£]?[1-9][\d.,]*-$")


class Tickets:
    def __init__(self, listing: Listing) -> None:
        self._listing = listing

        def numbers(pattern: str) -> list[int]:
            found = listing.headed(pattern)
            return [column for column in found if listing.mostly(column, re.compile(r"\d|^[A-Z]+$").search)]

        self._orders = numbers(f"(order|booking|transaction|confirmation|payment)({_ID})?|registration{_ID}")
        self._numbers = [
            column
            for column in numbers(f"(ticket|attendee|bar ?code)({_ID})?")
            if len(set(listing.values(column))) > 1
        ]
        self._contacts = listing.headed(
            r"(?!.*\b(type|label|status)\b).*\b(e ?mail|phone|telephone|mobile|cell|tel)\b.*"
        )
        self._accounts = listing.headed("(user|member) id")
        types = "ticket( (type( .*(reply|name))?|name|class|tier|title|description))?|tier|rate( title)?"
        self._types = [column for column in listing.headed(types) if column not in self._numbers]
        self.items = self._types or listing.headed(
            "(sign up |line ?)?(items?|slot|product)( name| title)?|description|selection"
        )[:1] + listing.headed("variation( name)?|price point name")
        self._baskets = [
            column
            for column in listing.headed(r".*\b(items?|products?|details|summary|tickets?|description)\b.*")
            if listing.mostly(column, lambda cell: items.itemised([cell]) or "(Amount: " in cell)
        ][:1]
        self._add_ons = listing.headed("add ?on to .*")
        shop = listing.headed(".*(buyer|purchaser).*|.+ products") or (
            listing.headed("(payment|transaction) date.*") and listing.headed("(payment|transaction) status")
        )
        self.sold = bool(self._orders or self._numbers or shop)
        self.dealings = listing.headed("((transaction|event|payment) )?type")
        self._sums = listing.headed("gross( sales)?|(total )?amount") * self.sold
        self._counts = HeadCounts(listing)
        self._rows_in_order = Counter((self.order(row), self.item(row)) for row in listing.body)
        self._orders_rows = Counter(map(self.order, listing.body))
        self._same_count = Counter((self.order(row), self._counts.stated(row)) for row in listing.body)
        self._one_item = len({self.item(row) for row in listing.body}) == 1
        self._only_goods = all(items.is_no_seat(self.item(row)) for row in listing.body) and not self._baskets
        self._sells_seats = any(self._seats_in(self._basket(row)) for row in listing.body)
        stated = sum(self.stated(row) is not None for row in listing.body)
        self._mostly_counted = 2 * stated > len(listing.body)

    @property
    def typed(self) -> bool:
        return bool(self._types)

    @property
    def counts(self) -> list[int]:
        return self._counts.columns

    def order(self, row: Row) -> str:
        return row.cell(self._orders[0]) if self._orders else ""

    def number(self, row: Row) -> str:
        """Tells one ticket from another, though a site may count from 1 in each order."""
        own = " ".join(filter(None, map(row.cell, self._numbers)))
        return f"{self.order(row)} {own}" if self._orders and own else own * (len(own) > 3)

    def item(self, row: Row) -> str:
        """What it is for, which may take two columns: a tier and a type, or an item and its variation."""
        kinds = (row.cell(column) for column in self.dealings)
        gift = next((kind for kind in kinds if vocabulary.plain(kind).startswith("donation")), "")
        return ", ".join(dict.fromkeys(filter(None, map(row.cell, self.items)))) or gift

    def contacts(self, row: Row) -> list[str]:
        """Her addresses and telephone numbers, each spelt one way."""
        cells = [row.cell(column) for column in self._contacts] or row.filled
        addresses = re.findall(r"[^\s<(,;:]{1,64}@[^\s>),;]{1,99}", " ".join(cells).casefold())
        phones = (
            re.sub(r"\D", "", row.cell(column)) for column in self._contacts if "@" not in row.cell(column)
        )
        return addresses + [digits[-7:] for digits in phones if len(digits) >= 7]

    def marks(self, row: Row) -> list[str]:
        """Whatever tells her from a namesake."""
        return self.contacts(row) + [f"account {cell}" for n in self._accounts if (cell := row.cell(n))]

    def is_seat(self, row: Row) -> bool:
        return items.is_seat(self.item(row))

    def goods_alone(self, row: Row) -> list[str]:
        """What the row is for, if none of it is a seat: a donation, say."""
        if any(map(row.cell, self._add_ons)):
            return [self.item(row) or "an add-on"]
        basket = self._basket(row)
        if basket and self._sells_seats and all(map(items.is_no_seat, basket)):
            return list(basket)
        # Whoever signs up to bring the wine is coming.
        if not (self.sold or self.typed) or self._only_goods:
            return self._counts.goods_alone(row)
        if basket:
            return [] if self._seats_in(basket) else list(basket)
        return [self.item(row)] if items.is_no_seat(self.item(row)) else self._counts.goods_alone(row)

    def is_refund(self, row: Row) -> bool:
        kinds = (vocabulary.plain(row.cell(column)) for column in self.dealings)
        signed = self._sums if self._counts.total is None else [self._counts.total, *self._sums]
        negative = any(_NEGATIVE.match(row.cell(column)) for column in signed)
        return negative or any(re.fullmatch("(payment )?refund", kind) for kind in kinds)

    def refunded(self, row: Row) -> int | None:
        total = self._counts.total
        return None if total is None else count_in(row.cell(total).lstrip("-\u2212"))

    def _basket(self, row: Row) -> dict[str, int]:
        return items.itemised(line for column in self._baskets for line in row.lines(column))

    def _seats_in(self, basket: dict[str, int]) -> dict[str, int]:
        """The seats that each of its items gives, if it gives any."""
        seats = list(filter(items.is_plainly_a_seat, basket))
        if not seats and (self.sold or self.typed):
            seats = [item for item in basket if not items.is_no_seat(item)]
        return {item: basket[item] * items.seats_each(item) for item in seats}

    def stated(self, row: Row) -> int | None:
        """How many the row says are coming, herself included."""
        return sum(self._seats_in(self._basket(row)).values()) or self._counts.stated(row)

    def seats(self, row: Row, notes: list[str]) -> int | None:
        count, item = self.stated(row), self.item(row)
        expected = (
            self._counts.kinds or self._baskets or (self._counts.total is not None and self._mostly_counted)
        )
        if unread := " ".join(self._counts.unread(row)):
            notes.append(f"Line {row.line}: {quoted(unread)} is no head count, so it was not used.")
            count = count or None  # a 0 beside it does not say that she is staying away
        elif count is None and expected:
            notes.append(f"Line {row.line} has no head count, so it has a seat for each name.")
        if count and count > MOST_PLAYERS:
            raise Malformed(f"line {row.line}: {count} is more guests than a party seats; retype it")
        if self._counts.kinds or self._basket(row):
            return count
        if self.items and not (self.sold or self.typed or self._one_item or self.is_seat(row)):
            if count and count > 1:
                notes.append(f"Line {row.line}: took {count} of {quoted(item)} for things, not guests.")
            return None
        if count is None and (count := next(iter(items.itemised([item]).values()), _in_brackets(item))):
            notes.append(f"Took {quoted(item)} for {counted(count, 'ticket')}.")
        if self._is_the_orders(row, count):
            return 1
        each = items.seats_each(item)
        if each > 1 and count != each and not self._has_a_row_each(row, each):
            notes.append(f"Took {quoted(item)} for {each} seats.")
            return each * (1 if count is None else count)
        return count

    def _is_the_orders(self, row: Row, count: int | None) -> bool:
        """Whether it is the whole order's quantity, said again on each of its tickets."""
        if not (order := self.order(row)) or not count or count < 2:
            return False
        whole = self._numbers and count == self._orders_rows[order] == self._same_count[order, count]
        return bool(whole) or count == self._rows_in_order[order, self.item(row)]

    def _has_a_row_each(self, row: Row, each: int) -> bool:
        rows = self._rows_in_order[self.order(row), self.item(row)]
        return rows > 1 if self.order(row) else rows % each == 0 and self._counts.total is None

    def notes(self) -> list[str]:
        notes, baskets = self._counts.notes(), [self._basket(row) for row in self._listing.body]
        seats = {quoted(item): None for basket in baskets for item in self._seats_in(basket)}
        goods = {quoted(item): None for each in baskets for item in each if item not in self._seats_in(each)}
        if seats:
            notes.append(
                f"In {self._listing.called(self._baskets[0])}, gave seats for {listed([*seats], 20)}."
            )
            notes += [f"Gave no seats for {listed([*goods], 20)}."] * bool(goods)
        if self._only_goods and (self.sold or self.typed):
            first = quoted(self.item(self._listing.body[0]))
            notes.append(f"No row is plainly for a seat, so gave seats for {first} and the like.")
        elif (self.sold or self.typed) and not (self._one_item or self._baskets):
            sold = dict.fromkeys(self.item(row) for row in self._listing.body if not self.goods_alone(row))
            known = (items.is_plainly_a_seat, items.is_meal, vocabulary.answer)
            if unknown := [quoted(item) for item in sold if item and not any(test(item) for test in known)]:
                notes.append(f"Took {listed(unknown, 20)} for seats. If one is not, delete its rows.")
        return notes


def _in_brackets(item: str) -> int | None:
    return int(found[1]) if (found := _TIMES.search(item)) else None
