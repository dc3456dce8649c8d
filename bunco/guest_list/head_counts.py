"""The columns of a guest list that count people: a total, extra guests, or one for each kind of ticket."""

import re
from collections.abc import Sequence

from bunco.guest_list import items, vocabulary
from bunco.guest_list.cells import Row
from bunco.guest_list.items import count_in
from bunco.guest_list.listing import Listing, menu
from bunco.guest_list.vocabulary import Answer
from bunco.rules.errors import Malformed, quoted
from bunco.rules.words import listed

_PEOPLE = "(guests?|people|persons|attendees|players|participants|seats|spots|places|tickets?|tix|admits)"
_NOT_A_HEAD_COUNT = re.compile(
    r"\b(invited|allowed|max|maximum|limit|remaining|available|price|cost|amount|paid|fees?|raffle"
    r"|drinks?"
    r"|meals?|dinners?|lunch|shirts?|vegetarian|checked|id|names?|type|phone|times|years?|declined|not|50)\b"
    r"|\b(cancell?ed|refunded|games|nights|rounds|wins)\b"
    r"|^(ticket|guest|attendee|player|seat|order|table) number$"
)
_CHILDREN = re.compile(r"\b(kids?|child|children)\b")
_BESIDES = re.compile(
    r"\b(not (including|counting)|do ?no?t (include|count)|exclud\w+|besides|other than|in addition to)"
    r" (you|yourself|me|myself|self)\b"
)
_EXTRA = re.compile(
    rf"\b((additional|extra|other) ({_PEOPLE}|adults?)|plus (ones?|1s?)"
    r"|bring(ing)? (a |any )?(guest|friend)s?"
    rf"|({_PEOPLE}|friends) .*\b(bring(ing)?|with you)|companions|besides)\b|^extras$"
)
# In order of trust: a total may count children, and a quantity may count anything.
_TOTALS = (
    re.compile(r"\badults?\b"),
    re.compile(
        r"\b(number|no|total|count|how many)\b.*\b(attending|coming|going|playing|party|group)\b"
        r"|\b(head ?count|(party|group) size)\b|^(party( of)?|in party|pax)$|^(attending"
        r"|coming|going)( count| total)?$"
    ),
    re.compile(
        rf"\b(number|num|no|total|how many|qty|quantity)\b.*\b{_PEOPLE}|^(of |valid )?{_PEOPLE}( \w+)?$"
    ),
    re.compile(r"\b(quantity|qty)\b|^(how many|count|reservations)$"),
    re.compile(r"^(bun[ck]o|player|event) tickets?( \d+)*$"),
)
_MAY_COUNT = re.compile(
    r"\b(tickets|admissions?|seats|spots|vip|early bird|registrations|entries)\b|\w ticket$"
)
_SEATS = re.compile(r"(total |number of )?(seats|guests|players|people|attendees)")

_A_TALLY = re.compile(r"bun[ck]o|early|late")


class HeadCounts:
    def __init__(self, listing: Listing) -> None:
        self._listing, self._words = listing, _countable(listing)
        self._figures = [n for n in listing.headed(".+") if listing.mostly(n, _is_count)]
        self._goods = [n for n in listing.headed(".+") if items.is_no_seat(listing.heading(n))]
        self.kinds = self._kinds()
        self.total, self.extra = self._total_and_extra()

    @property
    def columns(self) -> list[int]:
        return [column for column in (*self.kinds, self.total, self.extra) if column is not None]

    def stated(self, row: Row) -> int | None:
        """How many the row says are coming, herself included."""
        if any(_tickets_in(row.cell(column)) is not None for column in self.kinds):
            return sum((_tickets_in(row.cell(n)) or 0) * self._each(n) for n in self.kinds)
        if self.total is not None and (total := count_in(row.cell(self.total))) is not None:
            return total
        cell = row.cell(self.extra) if self.extra is not None else ""
        if (extra := count_in(cell)) is not None:
            return 1 + extra * (not vocabulary.plain(cell).endswith(("me", "myself")))
        return 2 if vocabulary.answer(cell) in (Answer.YES, Answer.TICK) else None

    def unread(self, row: Row) -> list[str]:
        """Cells that should hold a count, and hold something else."""
        columns = self.columns if self.stated(row) is None else self.kinds
        cells = (cell for n in columns if (cell := row.cell(n)).strip("-") and _tickets_in(cell) is None)
        return [cell for cell in cells if vocabulary.answer(cell) is not Answer.NO]

    def goods_alone(self, row: Row) -> list[str]:
        """The headings of what she bought, if tickets are counted and she has none."""
        headings = map(self._listing.heading, self.columns)
        if not (self.kinds or any(map(items.says_ticket, headings))) or self.stated(row) or self.unread(row):
            return []
        had = (n for n in self._goods if _tickets_in(row.cell(n)) or re.search("[1-9]", row.cell(n)))
        return [self._listing.heading(column) for column in had]

    def _each(self, column: int) -> int:
        return items.seats_each(self._listing.heading(column))

    def _most(self, column: int) -> int:
        return max(count_in(cell) or 0 for cell in self._listing.values(column))

    def _is_surely_tickets(self, column: int) -> bool:
        """A price or "VIP" over nothing but ticks may only mark who has paid, or who is a friend."""
        heading = self._listing.heading(column)
        return items.says_ticket(heading) or (items.hints_at_ticket(heading) and self._most(column) > 1)

    def _kinds(self) -> list[int]:
        """The columns to add up. There are none if another column has counted the people already."""
        listing = self._listing
        # Larger figures are sums of money, or a row of totals.
        few = (n for n in self._figures if listing.mostly(n, lambda cell: (count_in(cell) or 0) < 10))
        small = {column: listing.heading(column) for column in few}
        small = {n: heading for n, heading in small.items() if "#" not in heading[1:] or " # " in heading}
        words = {n: each for n, each in self._words.items() if n in small and not _EXTRA.search(each)}
        if any(_SEATS.fullmatch(each) or _TOTALS[1].search(each) for each in words.values()):
            return []
        sums = [n for n in words if _is_sum(words[n])]
        kinds = [
            column
            for column, heading in small.items()
            if column not in sums and not self._is_serial(column)
            if items.is_kind_of_ticket(heading)
            or (
                column in words
                and words[column].endswith((" seats", " admission"))
                and items.is_seat(heading)
            )
        ]
        # Beside "Table of 4", a bare "Tickets" is a kind too, unless it counts wherever the others do.
        sold = [row for row in listing.body if any(count_in(row.cell(n)) for n in kinds)]
        kinds += [
            n for n in sums if "total" not in words[n] and not all(count_in(row.cell(n)) for row in sold)
        ]
        sure = any(map(self._is_surely_tickets, kinds))
        if not sure:  # a club keeps ticks and tallies under such headings too
            kinds = [n for n in kinds if self._most(n) and not _A_TALLY.fullmatch(vocabulary.plain(small[n]))]
        if len(kinds) == 1:
            counted = any(kind.search(each) for kind in _TOTALS for each in words.values())
            flag = self._most(kinds[0]) < 2 and self._each(kinds[0]) < 2
            return kinds * (sure and not counted and not flag)
        return sorted(kinds) * (sure or any(self._most(column) > 1 for column in kinds))

    def _total_and_extra(self) -> tuple[int | None, int | None]:
        if self.kinds:
            return None, None
        listing, words = self._listing, self._words
        extras = [
            column
            for column in words
            if (
                _EXTRA.search(words[column]) and "including" not in words[column].replace("not including", "")
            )
            or listing.heading(column).startswith("+1")
        ]
        figures = [
            n for n in words if n not in extras and listing.mostly(n, lambda cell: count_in(cell) is not None)
        ]
        totals = next(filter(None, ([n for n in figures if kind.search(words[n])] for kind in _TOTALS)), [])
        totals = [column for column in totals if not self._is_serial(column)]
        bare = len(totals) == 1 and re.fullmatch(r"(.* )?guests?( count)?", words[totals[0]])
        if bare and not extras and self._leaves_her_out(totals[0]):
            return None, totals[0]
        return self._only(totals), self._only(extras)

    def _is_serial(self, column: int) -> bool:
        """Such as 1, 2, 3 under Guest or Ticket, which number the rows."""
        counts = [count_in(cell) for cell in self._listing.values(column)]
        single = re.fullmatch(
            r"(guest|ticket|player|seat|door|entry|registration)( no)?",
            vocabulary.plain(self._listing.heading(column)),
        )
        return bool(single) or (len(counts) > 4 and counts == list(range(1, len(counts) + 1)))

    def _leaves_her_out(self, column: int) -> bool:
        """Under a bare Guests, whoever is coming and puts 0, or says yes and puts nothing, is not counted."""
        listing = self._listing
        asking = [n for n in listing.columns if vocabulary.asks_who_is_coming(listing.heading(n))]
        for row in listing.body:
            if not count_in(cell := row.cell(column)):
                said = {vocabulary.answer(row.cell(n)) for n in asking if n != column}
                if Answer.YES in said or (cell and not said & {Answer.NO, Answer.UNSURE}):
                    return True
        return False

    def _only(self, columns: Sequence[int]) -> int | None:
        listing = self._listing
        figures = [column for column in columns if listing.mostly(column, vocabulary.is_figures)]
        columns = figures or columns  # "Bringing a guest?" beside "How many guests are you bringing?"
        if len({tuple(count_in(row.cell(column)) for row in listing.body) for column in columns}) > 1:
            raise Malformed(
                f"cannot tell which column is the head count: {menu(listing, columns)}; "
                "head that one Seats, and rename or delete the others"
            )
        return next(iter(columns), None)

    def notes(self) -> list[str]:
        """What was made of the head counts, if they gave anyone more than her own seat."""
        listing, notes, used = self._listing, [], self.columns
        if self.kinds:
            added = (
                quoted(listing.heading(n)) + f" ({self._each(n)} seats each)" * (self._each(n) > 1)
                for n in self.kinds
            )
            notes.append(f"Added up the seats in {listed([*added], 20)}.")
            if goods := [quoted(listing.heading(n)) for n in self._goods]:
                notes.append(f"Gave no seats for {listed(goods, 20)}.")
        elif any((self.stated(row) or 0) > 1 for row in listing.body):
            meaning = "the seats that each row takes" if self.total is not None else "guests besides herself"
            notes.append(f"Took {listing.called(used[0])} for {meaning}.")
        advice = "If it is the head count, head it Seats."
        for column in listing.headed(
            r"adults|quantity|qty|seats|head ?count|party size|(how many|number) .*"
        ):
            if column not in used and not listing.mostly(column, lambda cell: count_in(cell) is not None):
                notes.append(f"Did not use {listing.called(column)}, which holds no whole numbers.")
            elif not used and self._most(column) > 1:
                notes.append(f"Did not use {listing.called(column)}. {advice}")
        for column, heading in self._words.items():
            if column in used or column in self._goods or (self.kinds and _is_sum(heading)):
                continue
            if self.kinds and column in self._figures and self._most(column):
                notes.append(
                    f"Gave no seats for {listing.called(column)}. To count it, end its heading in 'seats'."
                )
            elif _MAY_COUNT.search(re.sub(r"( \d+)+$", "", heading)) and self._most(column) > 1:
                notes.append(f"Did not use {listing.called(column)}. {advice}")
        for column in listing.headed(f"(?!.*adult).*{_CHILDREN.pattern}.*"):
            if lines := [str(row.line) for row in listing.body if count_in(row.cell(column))]:
                notes.append(f"Gave no seats for {listing.called(column)}, on line {listed(lines, 20)}.")
        return notes


def _is_sum(heading: str) -> bool:
    return heading.startswith("total") or items.is_any_ticket(heading)


def _is_count(cell: str) -> bool:
    return _tickets_in(cell) is not None or cell == "-"


def _tickets_in(cell: str) -> int | None:
    return 1 if vocabulary.answer(cell) is Answer.TICK else count_in(cell)


def _countable(listing: Listing) -> dict[int, str]:
    """Each column that may count people, with its heading in plain words."""
    words = {
        column: re.sub(
            r"(?<=tickets) paid( for)?",
            "",
            _BESIDES.sub("besides", vocabulary.plain(listing.heading(column))),
        )
        for column in listing.headed(".+")
    }
    return {
        column: heading
        for column, heading in words.items()
        if not _NOT_A_HEAD_COUNT.search(heading.replace("not including", "besides"))
        and not (_CHILDREN.search(heading) and "adult" not in heading)
        and not re.search(r"\w ?#$", listing.heading(column))
        and listing.mostly(column, lambda cell: count_in(cell) is not None or vocabulary.answer(cell))
    }
