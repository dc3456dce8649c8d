"""The mapping that the box proposes for a guest list, under whatever the host has chosen."""

import re
from collections import Counter
from collections.abc import Callable

from bunco.guest_list import headings, values
from bunco.guest_list.headings import COMING, LAPSED, ONLY_A_ROLE, Whose, name_part, usual_name_part
from bunco.guest_list.listing import SAMPLE, Listing
from bunco.guest_list.mapping import Doubt, Flags, Mapping, Use
from bunco.guest_list.values import count_in, fits, is_bare, is_figures, is_reply, is_yes, plain, says
from bunco.rules.errors import Malformed, quoted
from bunco.rules.house import whole_number
from bunco.rules.names import name_key

Uses = dict[int, Use]


def proposed(listing: Listing, flags: Flags, chosen: Mapping) -> tuple[Mapping, list[Doubt]]:
    """With the doubts that nothing has settled, whose columns are left unused."""
    proposal, doubts = _Proposal(listing), []
    for flag, use, propose in (
        (flags.column, Use.NAME, proposal.names),
        (flags.reply, Use.REPLY, proposal.question),
        (flags.count, Use.COUNT, proposal.counts),
    ):
        try:
            proposal.uses |= _flagged(listing, flag, use) if flag else propose()
        except Doubt as doubt:
            if not chosen.columns.keys() >= {*doubt.columns}:
                doubts.append(doubt)
    proposal.add_the_rest(statuses=flags.reply != "none")
    mapping = Mapping(proposal.uses | {n: use for n, use in chosen.columns.items() if n in listing.values})
    for column in mapping.used_as(Use.REPLY, Use.TICKET, Use.SLOT):
        ticks, hers = _ticks(listing, column, mapping.columns[column]), chosen.ticks.get(column, {})
        mapping.ticks[column] = {value: hers.get(value, tick) for value, tick in ticks.items()}
    for text, seat in (dict.fromkeys(flags.yes, True) | dict.fromkeys(flags.no, False)).items():
        key = name_key(text)
        found = [
            (ticks, value) for ticks in mapping.ticks.values() for value in ticks if name_key(value) == key
        ]
        if not found and not doubts:
            raise Malformed(f"no reply or ticket is {quoted(text)}; name its column with --reply")
        for ticks, value in found:
            ticks[value] = seat
    return mapping, doubts


def values_in(listing: Listing, column: int, use: Use) -> Counter[str]:
    """How many rows have each reply, or each thing that was bought."""
    cells = [row.cell(column) for row in listing.body]
    if use is Use.REPLY:
        return Counter(cells)
    return Counter(item for cell in cells for item in values.itemised(cell) or [cell])


def _ticks(listing: Listing, column: int, use: Use) -> dict[str, bool]:
    """Only a plain no, or something that plainly is no seat, goes without."""
    found, heading = values_in(listing, column, use), listing.heading(column)
    goods = {value for value in found if use is Use.TICKET and values.is_seat(value) is False}
    if goods == found.keys() and listing.body[1:]:
        goods = set()  # if nothing sold seems to be a seat, we have misjudged the words
    only_ticks = headings.asks_who_is_coming(heading) and all(map(values.is_tick, filter(None, found)))

    def gives_seat(value: str) -> bool:
        if fits(LAPSED, heading):
            is_set = re.match(r"\d+[-/.]\d+[-/.]\d|.*\d.*\b20\d\d\b", value) or (
                value and says("add ?on", heading)
            )
            return not (is_set or is_yes(value) is is_bare(value))  # "Yes" or "Refunded", but not "No"
        if (is_bare(value) and says("payment|paid|dues", heading)) or (
            use is Use.SLOT and fits("trash", value)
        ):
            return True
        return bool(value) if only_ticks else is_yes(value) is not False and value not in goods

    return {value: gives_seat(value) for value in found}


def _flagged(listing: Listing, text: str, use: Use) -> Uses:
    def find(part: str) -> list[int]:
        headed = [column for column in listing.values if plain(listing.heading(column)) == plain(part) != ""]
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


class _Proposal:
    """Each step picks from the columns that are still free, and doubts where its best picks disagree."""

    def __init__(self, listing: Listing) -> None:
        self.listing, self.heading, self.mostly = listing, listing.heading, listing.mostly
        self.uses: Uses = {}

    def free(self, pattern: str = ".*") -> list[int]:
        return [n for n in self.listing.values if n not in self.uses and fits(pattern, self.heading(n))]

    def doubt(self, question: str, columns: list[int], flags: str) -> Doubt:
        return Doubt(f"cannot tell which column {question}: {self.listing.menu(columns)}", columns, flags)

    def which_names(self, columns: list[int]) -> Doubt:
        flags = f"--column {columns[0]} or, to join two, --column {columns[0]}+{columns[1]}"
        return self.doubt("holds the names", columns, flags)

    def differ(self, columns: list[int], meaning: Callable[[str], object]) -> bool:
        return any(len({meaning(row.cell(n)) for n in columns}) > 1 for row in self.listing.body)

    def agree(self, one: int, other: int) -> bool:
        pairs = ((row.cell(one).casefold(), row.cell(other).casefold()) for row in self.listing.body)
        return all(this in that or that in this for this, that in pairs)

    def names(self) -> Uses:
        """The attendee's, and then her buyer's and her companions'."""
        likely = [column for column in self.free() if self.mostly(column, values.could_be_name)]
        owners = self.by_owner(likely)
        brought, own = owners.pop(Whose.COMPANION, []), owners.get(Whose.OWN, [])
        for whose in sorted(owners.keys() & {Whose.ATTENDEE, Whose.GUEST}):
            if {name_part(self.heading(column)) for column in own} in ({Use.FIRST}, {Use.LAST}):
                own += owners.pop(whose)  # "Guest name" beside "Last name" is one person's
            elif own and self.is_brought(whose, owners[whose], own):
                brought = sorted(brought + owners.pop(whose))
        groups = [owners[whose] for whose in sorted(owners)]
        if not groups and brought:  # Player 1, Player 2
            numbers = {column: re.findall(r"\d+", self.heading(column)) for column in brought}
            groups = [[column for column in brought if numbers[column] == numbers[brought[0]]]]
        guest = self.one_name(groups[0], likely) if groups else self.unheaded_names(likely)
        buyer = Mapping(self.parts(groups[1]) if groups[1:] else {})
        halves = buyer.used_as(Use.FIRST) + buyer.used_as(Use.LAST)
        stand_in = halves if halves[1:] else [*buyer.columns][:1]
        return dict.fromkeys(brought, Use.COMPANION) | guest | dict.fromkeys(stand_in, Use.BUYER)

    def by_owner(self, likely: list[int]) -> dict[Whose, list[int]]:
        """Beside a plain heading for her whole name, a vague one such as Contact can only stand in for it."""
        heading, cells = self.heading, self.listing.values
        vague = [n for n in cells if fits(ONLY_A_ROLE, heading(n)) or says("contact", heading(n))]
        usual = [n for n in cells if n not in vague and usual_name_part(heading(n))]
        usual = [n for n in usual if any(values.could_be_name(x) or re.fullmatch(r"\D", x) for x in cells[n])]
        own = {name_part(heading(column)) for column in usual if headings.whose(heading(column)) is Whose.OWN}
        owners: dict[Whose, list[int]] = {}
        for column in sorted({*usual, *likely}):
            whose = headings.whose(heading(column))
            if column in vague and (Use.NAME in own or len(own) > 1):
                if fits(ONLY_A_ROLE, heading(column)) and not self.mostly(column, lambda cell: " " in cell):
                    continue  # under Attendee, single words may be "Adult" and "Child"
                if whose is Whose.OWN or (whose is Whose.GUEST and Use.NAME not in own):
                    whose = Whose.BUYER
            elif usual and whose is Whose.OWN and not says(headings.PERSONAL, heading(column)):
                whose = whose if usual_name_part(heading(column)) else None  # "Pet's name"
            if whose:
                owners.setdefault(whose, []).append(column)
        return owners

    def is_brought(self, whose: Whose, columns: list[int], own: list[int]) -> bool:
        """Whether "Guest name", beside "Name", is whom she brings. It is not if anyone put herself there."""
        several = says("names|name s|guests|attendees|players|who is|who will", self.heading(columns[0]))
        if not several and (
            whose is Whose.ATTENDEE or self.free(f"{headings.ORDER_NUMBER}|{headings.SERIAL_NUMBER}")
        ):
            return False
        pairs = ((row.joined(own).casefold(), row.joined(columns).casefold()) for row in self.listing.body)
        return not any(hers and hers in others for hers, others in pairs)

    def parts(self, columns: list[int]) -> Uses:
        columns = [column for column in columns if usual_name_part(self.heading(column))] or columns
        return {column: name_part(self.heading(column)) or Use.NAME for column in columns}

    def one_name(self, columns: list[int], likely: list[int]) -> Uses:
        """Of the columns for one person, those that make her name."""
        uses = self.parts(columns)
        whole, first, last = map(Mapping(uses).used_as, (Use.NAME, Use.FIRST, Use.LAST))
        if first[1:] or last[1:] or not all(self.agree(whole[0], other) for other in whole[1:]):
            raise self.which_names(columns)
        if whole and len(half := first + last) == 1 and not self.agree(whole[0], half[0]):
            return uses | {whole[0]: Use.LAST if first else Use.FIRST}  # "Name" beside "Surname" or "Vorname"
        beside = columns[0] + 1
        unheaded = beside in likely and not self.heading(beside) and self.is_full(beside)
        if unheaded and whole == [*uses] and not self.mostly(whole[0], lambda cell: " " in cell):
            raise self.which_names([*whole, beside])  # a merged heading, over first names and last
        return uses

    def is_full(self, column: int) -> bool:
        return 2 * len(self.listing.values[column]) > len(self.listing.body[:SAMPLE])

    def unheaded_names(self, likely: list[int]) -> Uses:
        """The only column that looks like names."""
        columns = self.free()
        for column, heading in enumerate(self.listing.header.cells if self.listing.header else (), 1):
            if column not in columns and name_part(heading) in (Use.NAME, Use.FIRST):
                raise Doubt(f"column {quoted(heading)} holds no names", columns, "--column")
        full = [n for n in likely if self.is_full(n) and not headings.is_heading(self.heading(n))]
        proper = [
            column for column in full if self.mostly(column, lambda cell: not cell[0].islower())
        ] or full
        if columns[1:] and not proper:
            raise Doubt(f"no column seems to hold names: {self.listing.menu(columns)}", columns, "--column")
        if proper[1:]:
            raise self.which_names(full)
        return dict.fromkeys(proper or columns, Use.NAME)

    def question(self) -> Uses:
        """The column that asks who is coming. One headed Paid or Vegetarian must not send anybody home."""
        cells = self.listing.values
        figures = [column for column in self.free() if self.mostly(column, is_figures)]
        free = [n for n in self.free() if n not in figures or all((count_in(x) or 0) < 2 for x in cells[n])]
        asks = {column: headings.asks_who_is_coming(self.heading(column)) for column in free}
        worded = [n for n in free if n not in figures and any(map(is_reply, cells[n]))]
        unheaded = [n for n in worded if not self.heading(n) and self.mostly(n, is_reply)]
        asking = [n for n in worded if asks[n]] or [n for n in free if asks[n]] or unheaded
        asking = [n for n in asking if not fits("present|here|confirmed", self.heading(n))] or asking
        if self.differ(asking, lambda cell: is_yes(cell) is False):
            raise self.doubt("says who is coming", asking, "--reply")
        if not asking and (
            unsure := [n for n in worded if asks[n] is None and False in map(is_yes, cells[n])]
        ):
            raise self.doubt("says who is coming, if any", unsure, f"--reply {unsure[0]} or --reply none")
        return dict.fromkeys(asking[:1], Use.REPLY)

    def counts(self) -> Uses:
        """A total, or else a column for each kind of ticket; and the extra guests."""
        heading, cells = self.heading, self.listing.values
        free = [
            column
            for column in self.free(".+")
            if not re.search(r"(?<!ing)\b ?#$", heading(column))  # "Ticket #" and 1, 2, 3, 4, 5 count nothing
            and not (cells[column][4:] and all(cell == str(n) for n, cell in enumerate(cells[column], 1)))
        ]
        figures = [n for n in free if self.mostly(n, lambda cell: values.tickets_in(cell) is not None)]
        countable = [column for column in free if not says(headings.NO_HEAD_COUNT, heading(column))]
        extras = [
            n for n in free if (n in countable and says(headings.EXTRA, heading(n))) or heading(n)[:2] == "+1"
        ]
        extras = [column for column in extras if column in figures or self.mostly(column, is_reply)]
        kinds = self.kinds([column for column in figures if column not in extras])
        counts = [n for n in countable if n not in extras + kinds and self.mostly(n, _is_count)]
        totals = next(
            filter(None, ([n for n in counts if fits(each, heading(n))] for each in headings.TOTALS)), []
        )
        found = {column: Use.GOODS for column in self.free() if values.is_seat(heading(column)) is False}
        if kinds:
            sold = [row for row in self.listing.body if any(count_in(row.cell(n)) for n in kinds)]
            if totals and not all(count_in(row.cell(totals[0])) for row in sold):
                kinds += totals[:1]  # beside "Table of 4", a bare "Tickets" is one more kind
            elif totals and not any(says("adults?|qty|quantity", heading(n)) for n in kinds + totals):
                kinds = totals[:1]
            return found | dict.fromkeys(kinds, Use.COUNT)
        if len(totals) == 1 and not extras and self.leaves_her_out(totals[0]):
            totals, extras = [], totals
        if not (totals and says(values.TICKET, heading(totals[0]))):
            found = {}  # a donation is no sign that she is not coming
        for use, columns in ((Use.COUNT, totals), (Use.EXTRA, extras)):
            # "Bringing a guest?" may stand beside "How many guests are you bringing?"
            columns = [column for column in columns if self.mostly(column, is_figures)] or columns
            if self.differ(columns, count_in):
                raise self.doubt("is the head count", columns, "--count")
            found |= dict.fromkeys(columns[:1], use)
        return found

    def kinds(self, figures: list[int]) -> list[int]:
        """A club keeps tallies under such headings too, so it takes two signs that they count tickets."""
        kinds = [
            n for n in figures if values.is_kind_of_ticket(self.heading(n)) and self.mostly(n, _is_small)
        ]
        named = any(
            says(values.TICKET, self.heading(n)) or re.search("[$€£]", self.heading(n)) for n in kinds
        )
        several = any(
            (count_in(cell) or 0) * values.seats_each(self.heading(column)) > 1
            for column in kinds
            for cell in self.listing.values[column]
        )
        return kinds if named + several + (len(kinds) > 1) >= 2 else []

    def leaves_her_out(self, column: int) -> bool:
        """Under a bare Guests, whoever is coming and puts 0, or says yes and puts nothing, is not counted."""
        asking = Mapping(self.uses).used_as(Use.REPLY)
        return fits(f"(?!{COMING})(.* )?guests?( count)?", self.heading(column)) and any(
            is_yes(reply := row.joined(asking)) or (row.cell(column) and not is_reply(reply))
            for row in self.listing.body
            if not count_in(row.cell(column))
        )

    def add_the_rest(self, *, statuses: bool) -> None:
        """What a ticketing site's columns are for."""
        mapping = Mapping(self.uses)
        counts = " ".join(map(self.heading, mapping.used_as(Use.COUNT)))
        if not says(f"valid|net|active|{COMING}", counts):  # which have the refunds taken off
            returned = [n for n in self.free(headings.RETURNED) if self.mostly(n, re.compile(r"-?\d$").match)]
            returned = [column for column in returned if counts or " " in self.heading(column)]
            self.uses |= dict.fromkeys(returned[:1], Use.RETURNED)
        for use, pattern, start in headings.PLAIN_USES:
            found = [column for column in self.free(pattern) if self.mostly(column, re.compile(start).match)]
            if use in (Use.SERIAL, Use.TIME):  # the event's own date is on every row, and tells nothing
                found = [column for column in found if len({*self.listing.values[column]}) > 1]
            if use in (Use.ORDER, Use.TIME):
                found = [] if mapping.used_as(use) else found[:1]
            self.uses |= dict.fromkeys(found, use)
        if mapping.used_as(Use.REFUNDED):
            self.uses |= dict.fromkeys(self.free("paid"), Use.PAID)
        if not mapping.used_as(Use.TICKET):
            baskets = self.free(r".*\b(items?|products?|details|summary|tickets?|description)\b.*")
            baskets = [column for column in baskets if self.mostly(column, values.itemised)][:1]
            sells = any(
                values.is_seat(item) for n in baskets for item in values_in(self.listing, n, Use.TICKET)
            )
            use = Use.TICKET if sells or mapping.sold or mapping.used_as(Use.BUYER) else Use.SLOT
            self.uses |= dict.fromkeys(
                baskets or self.free(headings.ITEM)[:1] + self.free("(variation|price point)( name)?"), use
            )
        if statuses:
            self.uses |= dict.fromkeys(filter(self.holds_statuses, self.free()), Use.REPLY)

    def holds_statuses(self, column: int) -> bool:
        """By its heading, or by words such as Paid and Declined under any heading."""
        heading, cells = self.heading(column), self.listing.values[column]
        if fits(LAPSED, heading):  # but not if it counts how many of her party have dropped out
            counts = "[1-9]" if says("declined|regrets", heading) else "[2-9]"
            return says("add ?on", heading) or not any(re.fullmatch(counts, cell) for cell in cells)
        if says(headings.NO_STATUS, heading):
            return False
        if fits(".*status|(payment|order|ticket|registration) state|registration|approval|stage", heading):
            own = fits(r"((guest|attendee|invit\w+|rsvp|reply|payment|order|ticket) )?status", heading)
            return own or not any(is_bare(cell) and is_yes(cell) is False for cell in cells)
        if fits("((transaction|event|payment) )?type", heading):
            return any(says("refund(ed)?|^donation", cell) for cell in cells)
        known = sum(fits(values.PAYMENT, cell) or is_reply(cell) for cell in cells if not is_bare(cell))
        telling = any(fits(values.PAYMENT, cell) or says("attending|coming|going", cell) for cell in cells)
        is_question = "?" in heading or says(COMING, heading) or len(heading.split()) > 2
        return known > 0.8 * len(cells) and telling and not is_question


def _is_count(cell: str) -> bool:
    return count_in(cell) is not None


def _is_small(cell: str) -> bool:
    """Larger figures are sums of money, or a row of totals."""
    return (count_in(cell) or 0) < 10
