"""Who scores each table, and who did when each entry was made.

Nothing here is overwritten by a later round, so undoing Next finds the earlier round's scorers as they were.
"""

from enum import StrEnum
from typing import NamedTuple

from bunco.scorekeeper.notes import Notes


class ScoredBy(StrEnum):
    BOX = "box"
    PAPER = "paper"
    COMPUTERS = "computers"
    PHONE = "phone"
    LINK = "link"


class Assignment(NamedTuple):
    """The host's choice for a table, which holds until her next."""

    table: int
    by: ScoredBy
    box: str  # the table's own box, which is remembered while it is scored another way
    after: int  # how many entries the game had
    round: int


class Scorers:
    """Rounds are counted through the night. A phone's claim is for one, because its owner then moves."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._assignments: dict[int, list[Assignment]] = {}
        self._claims: dict[int, dict[int, str | None]] = {}  # by table and round; "" once given up
        stored = sorted((int(count), value) for count, value in notes.under("scorer"))
        self.count = stored[-1][0] if stored else 0
        for each in (Assignment(*value) for _, value in stored):
            self._assignments.setdefault(each.table, []).append(each._replace(by=ScoredBy(each.by)))
        self.had_computers = any(
            each.by is ScoredBy.COMPUTERS for made in self._assignments.values() for each in made
        )
        for place, phone in notes.under("phone"):
            table, number = map(int, place.split())
            self._claims.setdefault(table, {})[number] = phone

    def assignment(self, table: int, *, entry: int | None = None) -> Assignment | None:
        """The one in force now, or when that entry was made."""
        made = reversed(self._assignments.get(table, ()))
        return next((each for each in made if entry is None or each.after < entry), None)

    def assigned_before(self, entry: int) -> list[Assignment]:
        return sorted(each for made in self._assignments.values() for each in made if each.after < entry)

    def given_to(self, by: ScoredBy) -> bool:
        """Whether that is the host's latest choice for any table."""
        return any(made[-1].by is by for made in self._assignments.values())

    def assign(self, assignment: Assignment) -> None:
        self.count += 1
        self.had_computers |= assignment.by is ScoredBy.COMPUTERS
        self._assignments.setdefault(assignment.table, []).append(assignment)
        self._notes.put(f"scorer {self.count}", list(assignment))
        if self._claims.get(assignment.table, {}).get(assignment.round) is not None:
            self.claim(assignment.table, assignment.round, "")

    def phone(self, table: int, number: int) -> str | None:
        return self._claims.get(table, {}).get(number) or None

    def claim(self, table: int, number: int, phone: str) -> None:
        self._claims.setdefault(table, {})[number] = phone
        self._notes.put(f"phone {table} {number}", phone)

    def had_phone(self, table: int) -> bool:
        """Whether a phone has scored it since the host last chose for it."""
        chosen = self.assignment(table)
        since = chosen.round if chosen else -1
        claims = self._claims.get(table, {}).items()
        return any(number >= since and phone for number, phone in claims)
