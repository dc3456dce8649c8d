"""A table's taps in its own box's journal, kept so that any of them can be sent again.

Each is a row in the order made, with the whole tap in a note beside it. The host's sequence number is in that
note, because a recovery at either end can make the two counts differ.
"""

from dataclasses import replace

from bunco.rules.notation import words_of
from bunco.scorekeeper.changes import Joined, LinkedPart, Row
from bunco.scorekeeper.notes import Notes
from bunco.scorekeeper.steps import without_bell
from bunco.sync import wire
from bunco.sync.table_state import TableNews, read_news, written_news
from bunco.sync.taps import Tap

# Journals 1 and 2 noted a tap as a list of these. The first stopped at `undoes`.
_LISTED = ("seen", "heard_bell", "undoes", "sequence", "number", "basis")


class Outbox:
    def __init__(self, part: LinkedPart, table: int) -> None:
        self.id, self.seed = part.joined.game, part.joined.seed
        self.notes = Notes(self.id, part.notes)
        self.party: str = self.notes["linked"]["party"]
        self.box: str = self.notes["linked"]["box"]
        # By place in the order made.
        self._made = {row.sequence: wire.read(self._stored(row), Tap).at(table) for row in part.rows}

    def _stored(self, row: Row) -> object:
        if tap := self.notes.get(f"tap {row.sequence}"):
            return tap
        listed = dict(zip(_LISTED, self.notes[f"slip {row.sequence}"], strict=False))
        return {"sequence": row.sequence, "round": row.round, "entry": words_of(row.entry)} | listed

    def noted_news(self) -> TableNews:
        news = read_news(stored := self.notes["news"])
        if "rang" not in stored and any(line.number == news.room.bell for line in news.log):  # journal 1
            return replace(news, rang=news.room.bell)
        return news

    def note_news(self, news: TableNews) -> None:
        self.notes.put("news", written_news(news))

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

    def after(self, sequence: int) -> dict[int, Tap]:
        """By place, all that a host which has taken this sequence number still lacks."""
        found, sent = {}, self.sent
        for place, made in reversed(self._made.items()):
            if made.sequence <= sequence and place <= sent:
                break
            found[place] = made
        return dict(reversed(found.items()))

    def to_send(self, after: int) -> list[Tap]:
        return [made for place, made in self.after(after).items() if place <= self.sent]

    def add(self, made: Tap) -> None:
        self.sent, place = self.sent, self.count + 1
        row = Row(
            self.id, None, self.box, place, made.round, made.entry, False, held="it is the host's to score"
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

    def _keep(self, place: int, made: Tap) -> None:
        self._made[place] = made
        self.notes.put(f"tap {place}", wire.written(made))
