"""Finds the columns of a guest list that hold the names."""

from collections.abc import Sequence
from typing import NamedTuple

from bunco.guest_list import vocabulary
from bunco.guest_list.cells import Row
from bunco.guest_list.listing import SAMPLE, Listing, Note, asked_parts, menu
from bunco.guest_list.vocabulary import Part, Whose
from bunco.rules.errors import Malformed, quoted
from bunco.rules.house import whole_number

Columns = list[int]  # their cells, joined, make a name


class NameColumns(NamedTuple):
    guest: Columns
    stand_ins: Sequence[Columns] = ()  # the buyer's, for a row with no guest's name
    companions: Sequence[Columns] = ()

    @property
    def all(self) -> Columns:
        return [column for each in (self.guest, *self.stand_ins, *self.companions) for column in each]


def joined(row: Row, columns: Columns) -> str:
    return " ".join(filter(None, map(row.cell, columns)))


def name_columns(listing: Listing, asked: str | None, notes: list[str], *, tickets: bool) -> NameColumns:
    if asked:
        whole, *parts = asked_parts(asked)
        found = _find(listing, whole)
        return NameColumns([found] if found is not None else [_asked_column(listing, part) for part in parts])
    used = [column for column in listing.columns if listing.values(column)]
    likely = [column for column in used if listing.mostly(column, vocabulary.could_be_name)]
    if headed := _headed(listing, used, likely, notes, tickets=tickets):
        return headed
    for column in listing.columns:
        if column not in used and vocabulary.name_part(listing.heading(column)) in (Part.WHOLE, Part.FIRST):
            fault = f"{listing.called(column)} holds no names; add them"
            raise Malformed(f"{fault}, or pick theirs with --column", f"{fault}, or choose theirs")
    return NameColumns(_guessed(listing, used, likely, notes))


def _guessed(listing: Listing, used: Columns, likely: Columns, notes: list[str]) -> Columns:
    if len(used) == 1:
        return used
    rivals = len(likely) > 1
    likely = [
        column
        for column in likely
        if not vocabulary.is_heading(listing.heading(column))
        and 2 * len(listing.values(column)) > len(listing.body[:SAMPLE])
    ]
    proper = [column for column in likely if listing.mostly(column, lambda cell: not cell[0].islower())]
    if not likely:
        raise Malformed(
            f"no column seems to hold names: {menu(listing, used)}; add them, or pick theirs with --column",
            "no column seems to hold names; add them, or choose theirs",
        )
    if len(proper or likely) > 1:
        raise _cannot_tell(listing, likely)
    chosen = (proper or likely)[0]
    if listing.header:
        notes.append(f"Took line {listing.header.line}, {quoted(listing.header.text)}, for the header.")
    if listing.header or rivals:
        notes.append(Note.of(f"Took the names from {listing.called(chosen)}.", "For another, use --column."))
    return [chosen]


def _by_owner(listing: Listing, used: Columns, likely: Columns) -> dict[tuple[Whose, int], Columns]:
    """The columns whose headings ask for a name, by whose name, and by her place in a party."""
    owners: dict[tuple[Whose, int], Columns] = {}
    usual = any(vocabulary.usual_name_part(listing.heading(column)) for column in likely)
    for column in used:
        heading = listing.heading(column)
        part, whose = vocabulary.name_part(heading), vocabulary.whose(heading)
        if part in (None, Part.ROLE) or not vocabulary.usual_name_part(heading):
            brought = whose is Whose.COMPANION and not vocabulary.asks_for_a_thing(heading)
            fits = column in likely and (part is not None or brought)
            if usual and whose is Whose.OWN and not vocabulary.is_about_a_person(heading):
                fits = False
        else:
            initials = part is Part.LAST and listing.mostly(column, lambda cell: len(cell) == 1)
            fits = initials or any(map(vocabulary.could_be_name, listing.values(column)))
        if (
            part is Part.ROLE
            and whose is not Whose.BUYER
            and not listing.mostly(column, lambda cell: " " in cell)
        ):
            whose = Whose.OWN  # under Attendee, single words may be "Adult" and "Child"
        if fits:
            owners.setdefault((whose, vocabulary.place_in_party(heading)), []).append(column)
    return owners


def _headed(
    listing: Listing, used: Columns, likely: Columns, notes: list[str], *, tickets: bool
) -> NameColumns | None:
    owners = _by_owner(listing, used, likely)
    for whose in (Whose.ATTENDEE, Whose.GUEST):  # "Guest name" beside "Last name" is one person's
        own = owners.get((Whose.OWN, 0), [])
        halves = {vocabulary.name_part(listing.heading(column)) for column in own}
        if (whose, 0) in owners and halves in ({Part.FIRST}, {Part.LAST}):
            owners[whose, 0] = sorted(owners[whose, 0] + owners.pop((Whose.OWN, 0)))
    people = {
        owner: _one_name(listing, owners[owner], likely, notes)
        for owner in sorted(owners, key=lambda owner: (owner[0].value, owner[1]))
    }
    if not people:
        return None
    own = people.get((Whose.OWN, 0), [])
    brought = [
        columns
        for (whose, _), columns in people.items()
        if whose is Whose.COMPANION or (own and _is_brought(listing, whose, columns, own, tickets=tickets))
    ]
    guest, *stand_ins = [columns for columns in people.values() if columns not in brought] or [brought.pop(0)]
    if not vocabulary.usual_name_part(listing.heading(guest[0])) or own in stand_ins:
        notes.append(
            Note.of(f"Took the names from {listing.called(guest[0])}.", "For another, use --column.")
        )
    notes += [f"Took {listing.called(each[0])} to name more guests, with a seat each." for each in brought]
    for column in likely:
        if vocabulary.is_companion(listing.heading(column)):
            notes.append(_unseated(listing, column))
    return NameColumns(guest, stand_ins, brought)


def _is_brought(listing: Listing, whose: Whose, columns: Columns, own: Columns, *, tickets: bool) -> bool:
    """Whether "Guest name", beside "Name", is whom she brings. It is not if anyone has put herself there."""
    several = vocabulary.asks_for_several(listing.heading(columns[0]))
    if whose not in (Whose.ATTENDEE, Whose.GUEST) or (not several and (tickets or whose is Whose.ATTENDEE)):
        return False
    pairs = ((joined(row, own).casefold(), joined(row, columns).casefold()) for row in listing.body)
    return not any(hers and hers in others for hers, others in pairs)


def _unseated(listing: Listing, column: int) -> str:
    return f"Nobody in {listing.called(column)} was seated. Give each guest a row of her own."


def _one_name(listing: Listing, columns: Columns, likely: Columns, notes: list[str]) -> Columns:
    """Of the columns for one person, those that make her name."""
    columns = [n for n in columns if vocabulary.usual_name_part(listing.heading(n))] or columns
    whole, role, first, last = (
        [column for column in columns if (vocabulary.name_part(listing.heading(column)) or Part.ROLE) is part]
        for part in Part
    )
    if len(whole) > 1:
        whole = [n for n in whole if all(_holds(listing, n, other) for other in whole)][:1] or whole
    if any(len(each) > 1 for each in (whole or role, first, last)):
        raise _cannot_tell(listing, columns)
    if role and (whole or (first and last)):
        notes.append(_unseated(listing, role[0]))
    if first and last:
        gaps = whole and any(joined(row, whole) and not joined(row, first + last) for row in listing.body)
        return whole if gaps and all(_holds(listing, whole[0], n) for n in first + last) else first + last
    main, half = whole or role, first or last
    if main and half:  # "Name" beside "Surname" or "Vorname" may be the other half, or the whole
        rows = listing.body[:3]
        if not all(row.cell(half[0]).casefold() in row.cell(main[0]).casefold() for row in rows):
            return first + main + last
    if main and not half and _spans_two(listing, main[0], likely):
        raise _cannot_tell(listing, [main[0], main[0] + 1])
    if half and not main:
        alone = f"Took the names from {listing.called(half[0])} alone."
        notes.append(Note.of(alone, "To join two, use --column 1+2."))
    return main or half


def _holds(listing: Listing, column: int, other: int) -> bool:
    """Whether it says all that the other does."""
    return all(row.cell(other).casefold() in row.cell(column).casefold() for row in listing.body)


def _spans_two(listing: Listing, column: int, likely: list[int]) -> bool:
    """Whether a heading may be a merged cell, over first names and last."""
    beside = column + 1
    return (
        beside in likely
        and not listing.heading(beside)
        and 2 * len(listing.values(beside)) > len(listing.values(column))
        and all(
            listing.mostly(n, lambda cell: cell[0].isupper() and " " not in cell) for n in (column, beside)
        )
    )


def _find(listing: Listing, heading: str) -> int | None:
    wanted = vocabulary.plain(heading)
    found = [n for n in listing.columns if wanted and vocabulary.plain(listing.heading(n)) == wanted]
    if len(found) > 1:
        raise _cannot_tell(listing, found)
    return found[0] if found else None


def _asked_column(listing: Listing, text: str) -> int:
    column = _find(listing, text)
    if column is None and len(text) == 1 and text.isascii() and text.isalpha():
        column = ord(text.upper()) - ord("A")
    elif column is None:
        column = (whole_number(text) or 0) - 1
    if column not in listing.columns:
        raise Malformed(f"there is no column {quoted(text)}; choose from {menu(listing, listing.columns)}")
    return column


def _cannot_tell(listing: Listing, columns: Sequence[int]) -> Malformed:
    one, other = columns[0] + 1, columns[1] + 1
    return Malformed(
        f"cannot tell which column holds the names: {menu(listing, columns)}; head one column Name, or two "
        f"First name and Last name, or use --column {one} or, to join two, --column {one}+{other}; "
        "if each holds different guests, put them all in one column",
        "the box cannot tell which column holds the names; choose how to read the list",
    )
