"""A table's entries in its own box's journal, kept so that any of them can be sent again.

Each is a row in the order made, and what else its submission says is a note beside it. The host's sequence
number is in that note, because a recovery at either end can make the two counts differ.
"""

from dataclasses import replace

from bunco.rules.entries import TableEntry, Undo
from bunco.scorekeeper.changes import Joined, LinkedPart, Row
from bunco.scorekeeper.notes import Notes
from bunco.scorekeeper.steps import read_steps, without_bell, written_steps
from bunco.sync.taps import Submission


class Outbox:
    def __init__(self, part: LinkedPart, table: int) -> None:
        self.id, self.seed, self.notes = (
            part.joined.game,
            part.joined.seed,
            Notes(part.joined.game, part.notes),
        )
        self.party: str = self.notes["linked"]["party"]
        self.box: str = self.notes["linked"]["box"]
        self._made: dict[int, Submission] = {}  # by place in the order made
        for row in part.rows:
            seen, heard, undoes, *more = self.notes[f"slip {row.sequence}"]
            sequence, number, basis = more or (row.sequence, None, None)  # journal version 1 has none
            assert isinstance(row.entry, TableEntry | Undo)
            entry, steps = (
                replace(row.entry, table=table),
                None if basis is None else read_steps(basis, table),
            )
            self._made[row.sequence] = Submission(
                self.party, self.box, sequence, row.round, entry, seen, heard, undoes, number, steps
            )

    @classmethod
    def begun(cls, joined: Joined, party: str, box: str, table: int) -> "Outbox":
        linked = {"party": party, "box": box}
        outbox = cls(LinkedPart(joined, (), {"linked": linked}), table)
        outbox.notes = Notes(joined.game)
        outbox.notes.queue(joined)
        outbox.notes.put("linked", linked)
        outbox.notes.put("sent", 0)
        return outbox

    @property
    def count(self) -> int:
        """The place of the latest."""
        return next(reversed(self._made), 0)

    @property
    def last(self) -> int:
        """The sequence number of the latest."""
        return self._made[self.count].sequence if self._made else 0

    @property
    def sent(self) -> int:
        """The place of the latest that may have reached the host. It is saved before that one goes."""
        return int(self.notes.get("sent", self.count))

    @sent.setter
    def sent(self, place: int) -> None:
        self.notes.put("sent", place)

    def after(self, sequence: int) -> dict[int, Submission]:
        """By place, all that a host which has taken this sequence number still lacks."""
        found, sent = {}, self.sent
        for place, made in reversed(self._made.items()):
            if made.sequence <= sequence and place <= sent:
                break
            found[place] = made
        return dict(reversed(found.items()))

    def add(self, made: Submission) -> None:
        self.sent, place = self.sent, self.count + 1
        row = Row(
            self.id, None, self.box, place, made.round_id, made.entry, False, held="it is the host's to score"
        )
        self.notes.queue(row)
        self._keep(place, made)

    def follow(self, taken: int) -> None:
        """Numbers what the host lacks on from its own count."""
        for sequence, (place, made) in enumerate(self.after(taken).items(), taken + 1):
            if made.sequence != sequence:
                self._keep(place, replace(made, sequence=sequence, undoes=None))

    def unhear(self, *, after: int) -> None:
        """Those after this place were made before the bell after all."""
        for place, made in self._made.items():
            if place > after:
                self._keep(
                    place, replace(made, heard_bell=False, basis=made.basis and without_bell(made.basis))
                )

    def _keep(self, place: int, made: Submission) -> None:
        self._made[place], basis = made, None if made.basis is None else written_steps(made.basis)
        self.notes.put(
            f"slip {place}", [made.seen, made.heard_bell, made.undoes, made.sequence, made.round, basis]
        )
