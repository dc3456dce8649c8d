"""The hosting box's end: it takes the tables' entries, and publishes the room and each table.

An entry costs one table's message, and the bell one message for the whole room.
"""

import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count, takewhile

from bunco.link import messages, network
from bunco.link.codes import code_of
from bunco.link.connection import Connection, Message
from bunco.link.linked_tables import Roster
from bunco.link.logins import host_login, table_login
from bunco.link.messages import Entries, Hello, Json, origin_of
from bunco.link.news import Asked, LogLine, Receipt, Room, TableNews
from bunco.rules.entries import Bell, Roll, Score, TableEntry, Turn, made_before_bell, table_of
from bunco.rules.errors import Refused
from bunco.rules.house import HouseRules
from bunco.rules.scoring import Call
from bunco.scorekeeper.history import History
from bunco.scorekeeper.holds import Why
from bunco.scorekeeper.round_clock import Countdown
from bunco.scorekeeper.scorers import ScoredBy
from bunco.service.loop import Loop

_NOT_CONNECTED = "Mosquitto is not answering on this box. Run bunco doctor, or the installer again."
_REFUSED = "Mosquitto refused this box's password. Run the installer again."

_log = logging.getLogger(__name__)


class HostEnd:
    def __init__(self, loop: Loop, broker: tuple[str, int], secret: str) -> None:
        self._loop, self._app = loop, loop.app
        self.roster = Roster(
            loop.app, lambda table: code_of(network.own_address(), table_login(secret, table)[1])
        )
        self.roster.trouble = _NOT_CONNECTED
        self._run, self._serials = secrets.token_hex(8), count(1)
        self._room: Room | None = None  # as last published
        self._countdown: Countdown | None = None  # likewise
        self._history: History | None = None
        self._entries = 0  # how many of its entries have been published
        self._linked: list[int] = []
        self._seated_for: object = None
        self._asked: dict[int, str] = {}  # by table, the question that it was sent
        self._saved: dict[str, int] = {}  # by origin: the last sequence number known to be on disk
        self._unsaved: set[int] = set()  # tables whose receipts are waiting for the disk
        self._published: set[int] = set()
        self.connection = Connection(
            loop,
            broker,
            host_login(secret),
            client_id=f"bunco-{host_login(secret + 'id').password[:16]}",
            topics=[messages.topic("+", "hello"), messages.topic("+", "entries")],
            farewell=Message(messages.HOST, messages.encoded({"online": False}), retain=True),
            up=self._up,
            down=self._down,
            read=self._read,
        )
        loop.app.world.scorers.append(ScoredBy.LINK)
        loop.after_save += [self._publish_room, self._seat_boxes]
        loop.watchers += [self.connection.start, self._publish_tables]

    def _up(self) -> None:
        self.roster.trouble, self._room, self._history = "", None, None
        self.roster.present.clear()  # each box answers this with a greeting
        self.connection.publish(Message(messages.HOST, messages.encoded({"online": True}), retain=True))

    def _down(self, refused: bool) -> None:
        if not self.roster.trouble:
            _log.warning("The broker has gone; linked boxes keep scoring alone until it is back.")
        self.roster.trouble = _REFUSED if refused else _NOT_CONNECTED
        self.roster.present.clear()

    def _read(self, topic: str, payload: bytes) -> Callable[[], None]:
        message = messages.read_from_a_box(topic, payload)
        return lambda: self._greet(message) if isinstance(message, Hello) else self._take(message)

    def _greet(self, message: Hello) -> None:
        if message.hello:
            self.roster.arrive(*message)
        else:
            self.roster.leave(message.table, message.box)

    def _take(self, message: Entries) -> None:
        table, box, history = message.table, message.box, self._app.latest
        if self.roster.present.get(table, {}).get(box) != message.hello:
            return
        if history is None or not history.party or message.game != history.key:
            return
        has_table = self.roster.has_table(table, box)
        host, barred = self._app.host, "" if has_table else "that box no longer had the table"
        with suppress(Refused):  # a gap or a stale answer: the box asks again when no receipt comes
            if message.submissions or message.answer:
                self.roster.changed.add(table)
            self._app.announce(host.submit(message.submissions, barred=barred))
            if (
                message.answer
                and has_table
                and (asked := host.question_at(table))
                and asked.id == message.answer[0]
            ):
                self._app.announce(host.answer(*message.answer))
        all_here = history.taken(origin_of(table, box)) >= message.last
        if has_table and all_here and message.heard is not None and message.heard == history.game.round.bell:
            history.heard.add((table, message.heard))

    def _seat_boxes(self) -> None:
        """Boxes that are here already get their tables when a game starts or its tables change."""
        history = self._app.latest
        seated_for = history and (history.key, len(history.game.round.tables), history.scorers.count)
        if seated_for != self._seated_for:
            self._seated_for = seated_for
            for table in self.roster.present:
                self.roster.seat_first_box(table)

    def _publish_room(self) -> None:
        """Straight after the commit, and before this box draws or rings."""
        room, before = _room_of(self._app.latest), self._room
        countdown = self._app.history.clock.countdown(self._app.console.now) if room.tables else None
        if (room, countdown) == (before, self._countdown) or self.roster.trouble:
            return
        self._room, self._countdown = room, countdown
        if before and room.bell and (room.game, room.round, None) == (before.game, before.round, before.bell):
            # The table that rang must first have its receipt, or it would take its own roll for a late one.
            table = table_of(self._app.history.game.entries[room.bell - 1])
            if table and self.roster.present.get(table):
                self._publish_table(table, room)
        self._publish(messages.ROOM, messages.written_room(room) | self._clock())

    def _publish_tables(self) -> None:
        roster, room = self.roster, self._room
        if room is None or roster.trouble:
            return
        if self._note_changes():
            roster.changed |= {*self._published, *roster.present, *range(1, room.tables + 1)}
        if self._loop.saver.saved:
            roster.changed |= self._unsaved
            self._unsaved.clear()
        while roster.changed:
            self._publish_table(roster.changed.pop(), room)

    def _note_changes(self) -> bool:
        """Marks the tables that new entries touch. True if they may touch every table."""
        history = self._app.latest
        if history is None:
            return False
        entries, linked = history.game.entries, history.tables(ScoredBy.LINK)
        everywhere = history is not self._history
        if everywhere:
            self._history, self._entries, self._saved = history, len(entries), {}
        if linked != self._linked:
            self.roster.changed |= set(linked) ^ set(self._linked)
            self._linked = linked
        asked = {each.table: each.id for each in self._app.host.questions}
        self.roster.changed |= {table for table, _ in asked.items() ^ self._asked.items()}
        self._asked = asked
        for number, entry in enumerate(entries[self._entries :], self._entries + 1):
            if (at := table_of(entry)) is None:
                everywhere |= not isinstance(entry, Bell)
            elif history.party:
                self.roster.changed.add(at)
            if isinstance(entry, Roll):
                self._publish_any_bunco(history, number, entry.table)
        self._entries = len(entries)
        return everywhere

    def _publish_any_bunco(self, history: History, number: int, table: int) -> None:
        now = history.game.round
        for call, seat, when, _ in now.table(table).marks if number in now.log else ():
            if call is Call.BUNCO and when and when[1] == number:
                bunco = {"game": history.key, "table": table, "name": history.names(table)[seat - 1]}
                self._publish(messages.BUNCO, bunco, retain=False)

    def _publish_table(self, table: int, room: Room) -> None:
        history, box = self.roster.party_with(table), self.roster.box_of(table)
        receipts = {
            each: self._receipt(table, each, hello)
            for each, hello in self.roster.present.get(table, {}).items()
        }
        if history is None:
            rules = self._app.history.game.setup.rules if room.tables else HouseRules()
            news = TableNews(room, rules, (), 1, (), 0, ScoredBy.PAPER, "", receipts)
        else:
            game, log = history.game, _log_of(history, table, origin_of(table, box))
            names, opener, by = history.names(table), game.round.opening.opener, history.scored_by(table)
            rang = game.round.bell if history.rang(table, game.round) else None
            question = self._app.host.question_at(table)
            asked = question and Asked(
                question.id, tuple((each.label, each.outcome) for each in question.answers)
            )
            news = TableNews(
                room, game.setup.rules, names, opener, log, len(game.entries), by, box, receipts, rang, asked
            )
        scores = history.game.round.table(table).scores if history else ()
        self._publish(
            messages.topic(table, "state"), messages.written_news(news) | {"scores": scores} | self._clock()
        )
        self._published.add(table)

    def _clock(self) -> Json:
        return messages.written_countdown(self._countdown, time.monotonic())

    def _receipt(self, table: int, box: str, hello: str) -> Receipt:
        history, origin = self._app.latest, origin_of(table, box)
        if history is None:
            return Receipt(hello)
        taken = history.taken(origin)
        if self._loop.saver.saved:
            self._saved[origin] = taken
        else:
            self._unsaved.add(table)
        rows = (row for row in history.all_held if row.origin == origin)
        holds = (history.holds.of(origin, row.sequence) for row in rows)
        held = sum(hold is None or hold.why not in (Why.REPEAT, Why.EARLY) for hold in holds)
        return Receipt(hello, taken, self._saved.get(origin, 0), held)

    def _publish(self, topic: str, message: Json, *, retain: bool = True) -> None:
        payload = messages.encoded({"run": self._run, "serial": next(self._serials), **message})
        if len(payload) > messages.LARGEST:
            _log.error("%s is too long to send: that table has thousands of entries in one round", topic)
        else:
            self.connection.publish(Message(topic, payload, retain))


def _room_of(history: History | None) -> Room:
    if history is None:
        return Room()
    game, now = history.game, history.game.round
    tables, started = len(now.tables) * history.party, history.party and history.under_way
    return Room(history.key, tables, game.phase, started, now.id, now.number, now.target, now.bell, now.ended)


def _log_of(history: History, table: int, origin: str) -> tuple[LogLine, ...]:
    now, rows = history.game.round, reversed(history.from_elsewhere.get(origin, {}).values())
    in_this_round = takewhile(lambda row: row.number is None or row.number > now.id, rows)
    sequences = {row.number: row.sequence for row in in_this_round}
    # A released box cannot read `before`, but takes an entry numbered with the bell as made before it.
    logged, steps = now.entries_at(table), history.steps(table, now)
    plain = any(isinstance(each.entry, Roll | Turn | Score) and each.entry.before for each in logged)
    lines = []
    for (number, entry, _, _), step in zip(logged, steps, strict=True):
        assert isinstance(entry, TableEntry)
        early = plain and made_before_bell(entry)
        lines.append(
            LogLine(
                min(number, now.bell or number) if early else number,
                step.entry if early else entry,
                sequences.get(number, 0),
            )
        )
    return tuple(lines)
