"""Entries from a phone or a table's box that were stored but not counted, and tables unsure of the bell."""

from dataclasses import dataclass
from enum import StrEnum

from bunco.scorekeeper.notes import Notes
from bunco.scorekeeper.steps import Steps, read_steps, written_steps


class Why(StrEnum):
    REPEAT = "repeat"  # someone else had made the same entries, so nothing is missing
    EARLY = "early"  # their round or bell has yet to come here; they count when it does
    CONFLICT = "conflict"  # the sender and the box have the table differently
    NOT_THEIRS = "not theirs"  # the host had given the table to another scorer


@dataclass(frozen=True)
class Hold:
    """A run of one sender's entries, each resting on the one before."""

    origin: str
    first: int  # sequence numbers
    last: int
    why: Why
    table: int
    round: int  # counted through the night; 0 if it is no round of this game
    round_id: int
    steps: Steps  # the table's round as its sender has it
    seen: int  # as its sender last said
    after: int  # how many entries the game had
    offline: bool  # they may have been made after a bell that the sender was not told of
    shared: int | None = None  # how many steps its sender had before the first of them
    settled: bool = False
    counted: bool = False  # by the answer that settled it

    @property
    def key(self) -> str:
        return f"{self.first} {self.origin}"


class Holds:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self.all: dict[str, Hold] = {}
        for _, value in sorted(notes.under("hold"), key=lambda note: (note[1]["after"], note[1]["first"])):
            hold = Hold(
                **value | {"why": Why(value["why"]), "steps": read_steps(value["steps"], value["table"])}
            )
            self.all[hold.key] = hold

    def open(self, *why: Why) -> list[Hold]:
        return [hold for hold in self.all.values() if not hold.settled and hold.why in why]

    def of(self, origin: str, sequence: int) -> Hold | None:
        holds = reversed(self.all.values())
        return next(
            (each for each in holds if each.origin == origin and each.first <= sequence <= each.last), None
        )

    def keep(self, hold: Hold) -> None:
        self.all[hold.key] = hold
        self._notes.put(f"hold {hold.key}", {**vars(hold), "steps": written_steps(hold.steps)})

    def unsure(self, round_id: int) -> dict[int, int]:
        """By table, the last entry that is known to be from before this round's bell."""
        return {
            int(table): after for table, after in self._notes.under(f"unsure {round_id}") if after is not None
        }

    def set_unsure(self, round_id: int, table: int, after: int | None) -> None:
        """None says that the table is sure again."""
        key = f"unsure {round_id} {table}"
        if after is None or self._notes.get(key) is None or after < self._notes[key]:
            self._notes.put(key, after)
