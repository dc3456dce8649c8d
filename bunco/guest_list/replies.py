"""Who on a guest list is coming: by her own answer, and by what became of her ticket."""

import re

from bunco.guest_list import vocabulary
from bunco.guest_list.bookings import Booking
from bunco.guest_list.columns import Columns, joined
from bunco.guest_list.doubts import CROSSES, TICKS
from bunco.guest_list.listing import Listing, menu
from bunco.guest_list.tickets import Tickets
from bunco.guest_list.vocabulary import Answer
from bunco.rules.errors import Malformed, quoted
from bunco.rules.names import name_key
from bunco.rules.words import counted, listed

_TICKED = re.compile(rf"[{TICKS}]|\[[xX]\]")
_COUNT_IN_ANSWER = re.compile(r"(\+|plus|\() ?(\d)(?: (?:guests?|people|adults?))?\)?$")
_OF_SOMETHING_ELSE = (
    r"e ?mail|sms|text|message|delivery|marketing|subscri\w+|newsletter|member\w*|address|recurring|void"
)
_STATUS = rf"(?!.*\b({_OF_SOMETHING_ELSE})\b).*\b(status|state)|registration|approval|stage"
_FLAG = (
    r"(is |ticket |order |date )?(refunded|cancell?ed|void(ed)?|(on )?wait ?list(ed)?|deleted|declined"
    r"|withdrawn)( at| on| date| status)?|(refund|cancel|cancell?ation) date"
)
# Only as a status: elsewhere they may be a name, or a chore to sign up for.
_LAPSED = re.compile(
    r"reversed|exchanged|moved|returned|released|dropped( out)?|trash(ed)?|stand ?by"
    r"|duplicate|not approved|cxld?|no show"
    r"|regrets?|(unable to|cant|cannot) (go|come|attend)|.* (was|been|to the|on the) (cancell?ed|refunded"
    r"|wait(ing)? ?list)"
)
_GOOD_STATUS = re.compile(
    r"(free |order |payment )?(paid|valid|active|complete|completed|succeeded|success|successful"
    r"|issued|free|order|comp|sold|booked|purchased|reserved|processing|authori[sz]ed)"
)
_MOST_STATUSES = 8
_A_WORRY = re.compile(
    r"\b(refund(ed)?|cancell?ed|wait ?list(ed)?|not (coming|attending)|cant (come|make it))\b"
)


def answer_column(listing: Listing, taken: Columns, notes: list[str]) -> int | None:
    """The column that says who is coming. One headed Paid or Vegetarian must not send anybody home."""
    others = [column for column in listing.columns if column not in taken and listing.values(column)]
    asking = [column for column in others if vocabulary.asks_who_is_coming(listing.heading(column))]
    asking = [column for column in asking if any(map(vocabulary.answer, listing.values(column)))] or asking[
        :1
    ]
    # Beside an RSVP, "Number attending" is a head count, and Status is the ticket's.
    asking = [column for column in asking if not listing.mostly(column, vocabulary.is_figures)] or asking
    asking = [column for column in asking if vocabulary.plain(listing.heading(column)) != "status"] or asking
    yes_or_no = [
        column
        for column in others
        if listing.mostly(column, lambda cell: vocabulary.answer(cell) and not vocabulary.is_figures(cell))
    ]
    chosen = asking or [column for column in yes_or_no if not listing.heading(column)]
    noes = {
        tuple(vocabulary.answer(row.cell(column)) is Answer.NO for row in listing.body) for column in chosen
    }
    if len(noes) > 1:
        raise Malformed(
            f"cannot tell which column says who is coming: {menu(listing, chosen)}; "
            "head that one RSVP, and rename or delete the others"
        )
    if chosen and not asking:
        notes.append(f"Took {listing.called(chosen[0])} to say who is coming. If not, give it a heading.")
    known = listing.headed(f"{_STATUS}|{_FLAG}|check(ed)? ?in")
    for column in [] if chosen else yes_or_no:
        answers = {vocabulary.answer(row.cell(column)) for row in listing.body}
        if column not in known and answers != {Answer.YES}:
            notes.append(f"Did not use {listing.called(column)}. If it says who is coming, head it RSVP.")
    return chosen[0] if chosen else None


def read_marks(bookings: list[Booking], columns: Columns, notes: list[str]) -> None:
    """Replies, from marks beside the names. A cross is a no, but a missing tick may only mean unpaid."""
    texts = [joined(each.row, columns) for each in bookings]
    for booking, text in zip(bookings, texts, strict=True):
        booking.coming = not set(text) & set(CROSSES)
    if not all(each.coming for each in bookings):
        notes.append("Took a cross beside a name to mean not coming.")
    unmarked = [
        each.name
        for each, text in zip(bookings, texts, strict=True)
        if each.coming and not _TICKED.search(text)
    ]
    if unmarked and any(map(_TICKED.search, texts)):
        notes.append(f"Counted as coming, though not ticked: {listed(unmarked, 20)}.")


def read_answers(bookings: list[Booking], column: int, notes: list[str]) -> None:
    """Whoever has not said no gets a seat, except in a column of nothing but ticks."""
    replies = [each.row.cell(column) for each in bookings]
    given = {reply.casefold() for reply in replies if reply}
    only_ticks = len(given) == 1 and vocabulary.answer(min(given)) is Answer.TICK and "" in replies
    if only_ticks:
        notes.append("Took a tick to mean coming, and an empty cell not.")
    for booking, reply in zip(bookings, replies, strict=True):
        booking.reply = reply
        booking.coming = bool(reply) if only_ticks else vocabulary.answer(reply) is not Answer.NO


def unclear_answers(standing: list[Booking], everyone: list[Booking], *, headed: bool) -> list[str]:
    """A note of those among the rows that stand who have a seat for want of a no."""
    several = len({each.reply.casefold() for each in everyone if each.reply}) > 1
    doubtful = [
        f"{each.name} ({quoted(each.reply) if each.reply else 'no answer'})"
        for each in standing
        if vocabulary.answer(each.reply) in (None, Answer.UNSURE) or (each.reply in ("x", "X") and several)
        if (each.reply or headed) and not _GOOD_STATUS.fullmatch(vocabulary.plain(each.reply))
    ]
    return [f"Counted as coming, with no clear yes or no: {listed(doubtful, 20)}."] * bool(doubtful)


def read_statuses(
    listing: Listing, bookings: list[Booking], used: Columns, tickets: Tickets, notes: list[str]
) -> None:
    """Leaves out a row that was refunded or the like. Such a word in a comment is only pointed out."""
    headed = listing.headed(_STATUS)
    stated = [n for n in listing.columns if n in headed or _holds_statuses(listing, n)]
    statuses = [column for column in (*stated, *tickets.items) if column not in used]
    flags = listing.headed(_FLAG)
    rest = [n for n in listing.headed(".+") if n not in (*used, *statuses, *flags, *tickets.dealings)]
    refunds = listing.headed(r"(amount|total) refunded|(ticket )?refund(ed|s)?( amount| total)?")
    paid = listing.headed(r"(total )?(amount|paid)|total|gross")
    strange = {
        column: _strange_statuses(listing, bookings, column) for column in headed if column not in used
    }
    gone: dict[int, list[str]] = {}
    odd: dict[int, list[str]] = {}
    in_part: list[str] = []
    for booking in (each for each in bookings if each.coming):
        row = booking.row
        causes = [column for column in statuses if vocabulary.is_withdrawn(row.cell(column))]
        causes += [column for column in headed if _LAPSED.fullmatch(vocabulary.plain(row.cell(column)))]
        causes += [n for n in tickets.items if tickets.typed and vocabulary.plain(row.cell(n)) == "no"]
        causes += [column for column in flags if _is_set(row.cell(column))]
        whole = max((_money(row.cell(column)) for column in paid), default=0)  # another may be one ticket's
        causes += [column for column in refunds if 0 < _money(row.cell(column)) == whole]
        if causes:
            booking.coming, booking.reply = False, row.cell(causes[0])
            gone.setdefault(causes[0], []).append(f"{booking.name} ({quoted(booking.reply)})")
            continue
        worries = [
            column for column in statuses if column not in tickets.items and _is_unsettled(row.cell(column))
        ]
        worries += [column for column in strange if row.cell(column) in strange[column]]
        worries += [column for column in rest if _A_WORRY.search(vocabulary.plain(row.cell(column)))]
        parts = [column for column in refunds if 0 < _money(row.cell(column)) < whole]
        in_part += [f"{booking.name} ({quoted(row.cell(column))})" for column in parts[:1]]
        worries += [n for n in refunds if n not in parts and re.search("[1-9]", row.cell(n))]
        for column in dict.fromkeys(worries):
            odd.setdefault(column, []).append(f"{booking.name} ({quoted(row.cell(column))})")
    notes += [f"No seat, by {listing.called(column)}: {listed(names, 20)}." for column, names in gone.items()]
    notes += [
        f"Seated, whatever {listing.called(column)} says: {listed(names, 20)}."
        for column, names in odd.items()
    ]
    notes += [f"Kept every seat, though refunded in part: {listed(in_part, 20)}."] * bool(in_part)


def _strange_statuses(listing: Listing, bookings: list[Booking], column: int) -> set[str]:
    """Words that we do not know, in a column where we know others. They may mean that she is not coming."""
    said = {each.row.cell(column) for each in bookings} - {""}
    good = {
        cell
        for cell in said
        if _GOOD_STATUS.search(vocabulary.plain(cell)) or vocabulary.answer(cell) is Answer.YES
    }
    unknown = {cell for cell in said - good if not vocabulary.is_withdrawn(cell)}
    is_state = vocabulary.plain(listing.heading(column)).endswith("state")  # where IN and OK are places
    return unknown if len(said) > 1 and not is_state and len(unknown) <= _MOST_STATUSES else set()


def _holds_statuses(listing: Listing, column: int) -> bool:
    """Such as Paid and Refunded, under any heading."""
    good = [bool(_GOOD_STATUS.fullmatch(vocabulary.plain(cell))) for cell in listing.values(column)]
    return any(good) and sum(good) + sum(map(vocabulary.is_withdrawn, listing.values(column))) > 0.8 * len(
        good
    )


def _money(cell: str) -> float:
    return float(found[0]) if (found := re.search(r"\d+(\.\d+)?", cell.replace(",", ""))) else 0


def _is_set(cell: str) -> bool:
    """By a yes or a date, and not by a sum of money."""
    dated = re.match(r"\d+[-/.]\d+[-/.]\d|.*\b[A-Za-z]{3,9}\b.*\b20\d\d\b", cell[:60])
    return bool(dated or vocabulary.is_withdrawn(cell)) or vocabulary.answer(cell) in (
        Answer.YES,
        Answer.TICK,
    )


def _is_unsettled(status: str) -> bool:
    words = vocabulary.plain(status)
    return bool(re.search(r"\b(unpaid|incomplete|inactive|invalid|disputed|not paid)\b|^no$", words)) or (
        vocabulary.answer(status) is Answer.UNSURE
    )


def read_head_counts(bookings: list[Booking], tickets: Tickets, notes: list[str]) -> None:
    unseated: dict[str, None] = {}
    gave: list[Booking] = []
    for booking in (each for each in bookings if each.coming):
        row = booking.row
        # That a payment went through is no word on whether she is coming.
        replied = booking.reply and not _GOOD_STATUS.fullmatch(vocabulary.plain(booking.reply))
        said_yes = vocabulary.answer(booking.reply) is Answer.YES and not (tickets.sold or tickets.typed)
        if found := _COUNT_IN_ANSWER.search(booking.reply):
            booking.seats = max(booking.seats, int(found[2]) + (found[1] != "("))
            notes.append(f"Took {quoted(booking.reply)} for {counted(booking.seats, 'seat')}.")
        if tickets.is_refund(row):
            booking.coming = False
        elif (goods := tickets.goods_alone(row)) and not said_yes:
            booking.coming = False
            unseated |= dict.fromkeys(map(quoted, goods))
            gave.append(booking)
        elif (seats := tickets.seats(row, notes)) == 0 and not replied:
            booking.coming = False
            notes.append(
                f"Took the head count of 0 on line {row.line} to mean that {booking.name} is not coming."
            )
        else:
            booking.seats = max(booking.seats, seats or 1)
    if unseated:
        lines = listed([str(each.row.line) for each in gave], 20)
        notes.append(f"Gave no seat for {listed([*unseated], 20)}, on line {lines}.")


def less_refunds(bookings: list[Booking], tickets: Tickets, notes: list[str]) -> list[Booking]:
    """A payment site leaves the sale as it was, and gives its refund a row of its own."""
    kept, sales, said = [], dict[str, list[Booking]](), []
    refunds = {each.row.line: each for each in bookings if tickets.is_refund(each.row)}
    for booking in bookings:
        if booking.row.line not in refunds:
            kept.append(booking)
            sales.setdefault(name_key(booking.name), []).append(booking)
    for line, refund in refunds.items():
        hers = sales.get(name_key(refund.name), [])
        if not hers:
            kept.append(refund)
            notes.append(f"No seat for {refund.name}, since line {line} is money paid out.")
        if not hers or tickets.goods_alone(refund.row):
            continue
        order = tickets.order(refund.row)
        hers = [each for each in hers if order and tickets.order(each.row) == order] or hers
        hers = [each for each in reversed(hers) if each.coming]
        left = tickets.refunded(refund.row) or (hers[0].seats if hers else 0)
        for sale in hers:
            taken = min(left, sale.seats)
            sale.seats, sale.coming, left = sale.seats - taken, taken < sale.seats, left - taken
        said.append(f"{refund.name} (line {line})")
    if said:
        notes.append(f"Took off the seats that were refunded: {listed(said, 20)}.")
    return kept
