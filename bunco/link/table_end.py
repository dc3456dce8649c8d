"""A table's box's end: it greets the host, follows its news, and sends entries from the host's own count.

Invariants
- Nothing is believed or sent until the host has answered this connection's greeting, which is never reused.
- Only entries that this box's disk marks as sent are sent. Any other is numbered on from the host's count, so
  a sequence number never stands for two entries, even after a recovery.
"""

import hashlib
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from typing import Protocol

from bunco.host.replica import Replica
from bunco.link import messages
from bunco.link.connection import Connection, Message
from bunco.link.logins import Login, table_user
from bunco.link.messages import Entries, Hello, Presence, Stamp
from bunco.link.quick_bell import QuickBell
from bunco.rules.errors import Refused
from bunco.rules.game import Phase
from bunco.scorekeeper.changes import Change, Joined, LinkedPart
from bunco.scorekeeper.events import Events
from bunco.scorekeeper.round_clock import Countdown
from bunco.service.loop import Loop
from bunco.store.journal import JournalError
from bunco.sync import wire
from bunco.sync.box_codes import password_in
from bunco.sync.outbox import Outbox
from bunco.sync.table_news import Room, TableNews, read_news

SAVE_NEWS_AFTER_S = 0.25  # so that no bell waits for a disk
ANSWER_S = 3.0  # with no answer for this long, the link is taken to be down

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Membership:
    """What a box remembers of joining."""

    host: str
    port: int
    table: int
    code: str
    box: str  # its name to the host, for as long as it keeps this table
    game: int = 0  # where its journal has the latest party
    joined: bool = True
    finder: str = ""  # see TableNews


class Screen(Protocol):
    """What a box that has joined shows and sounds."""

    @property
    def silent(self) -> bool: ...
    def joined(self, leave: Callable[[], None]) -> None: ...
    def left(self) -> None: ...
    def tell(self, notice: str) -> None: ...
    def announce(self, events: Events, table: int, *, rung: bool) -> None: ...
    def show(self, table: int, replica: Replica | None, trouble: str) -> None: ...  # no trouble if linked


class TableEnd:
    def __init__(self, loop: Loop, screen: Screen, member: Membership, remember: Callable[..., None]) -> None:
        self._loop, self._screen, self._member, self._remember = loop, screen, member, remember
        self.replica: Replica | None = None
        self._trouble = f"Looking for the host at {member.host}."
        self._bell = QuickBell(loop)
        self._connected = False
        self._hello = ""
        self._stamp: Stamp | None = None  # of the host's latest message; None until it has answered
        self._asked_at = inf  # when the oldest greeting or entry that has no answer went
        self._sent = 0
        self._made_offline = 0  # the last sequence number that the host was not there to take
        self._save_at = inf
        self._heard: int | None = None  # the bell that the host has been told of
        table, login = member.table, Login(table_user(member.table), password_in(member.code))
        self.connection = Connection(
            loop,
            (member.host, member.port),
            login,
            # The same after a restart, so the broker ends the old connection. No other table can guess it.
            client_id="bunco-" + hashlib.sha256((member.box + login.password).encode()).hexdigest()[:16],
            topics=[messages.HOST, messages.ROOM, messages.topic(table, "state")],
            farewell=self._greeting(""),
            up=self._up,
            down=self._down,
            read=self._read,
        )
        self._resume()
        self._show()

    @property
    def linked(self) -> bool:
        return self._stamp is not None

    @property
    def unsent(self) -> int:
        return len(self.replica.outbox.after(self.replica.receipt.saved)) if self.replica else 0

    @property
    def in_party(self) -> bool:
        return self.replica is not None and (
            self.replica.news.room.phase is not Phase.GAME_OVER or self.unsent > 0
        )

    def take_changes(self) -> list[Change]:
        if self.replica is None:
            return []
        if time.monotonic() >= self._save_at:
            self._save_at = inf
            self.replica.note_news()
        return self.replica.outbox.notes.take_changes()

    def _resume(self) -> None:
        if not self._member.game:
            return
        try:
            part = self._loop.saver.journal.stored(self._member.game)
            if isinstance(part, LinkedPart) and part.notes["linked"]["box"] == self._member.box:
                outbox = Outbox(part, self._member.table)
                self.replica = Replica(outbox, self._member.table, outbox.noted_news())
        except (JournalError, sqlite3.Error, Refused, KeyError) as error:
            _log.warning("This table's entries could not be read (%s); the host's are used instead.", error)

    def _announce(self, events: Events, before: TableNews, *, rung: bool = False) -> None:
        self._screen.announce(events, self._member.table, rung=rung)
        if self.replica and not _only_a_receipt(before, self.replica.news, self._member.box):
            self._save_at = min(self._save_at, time.monotonic() + SAVE_NEWS_AFTER_S)
            self._loop.wake_at(self._save_at)

    def _show(self) -> None:
        if self.replica:
            self.replica.linked = self.linked
        self._screen.show(self._member.table, self.replica, "" if self.linked else self._trouble)

    def _up(self) -> None:
        self._connected = True
        self._greet_afresh()

    def _down(self, refused: bool) -> None:
        self._connected = False
        if refused:
            self._unlink("The host refused the code. Check it and the table, then Join again in the menu.")
        else:
            self._unlink(f"No host at {self.connection.host}. Is it on, on this Wi-Fi? If so, Join again.")

    def _unlink(self, trouble: str) -> None:
        if self.linked:
            self._loop.say("No link to the host")
        self._stamp, self._hello, self._asked_at, self._trouble = None, "", inf, trouble
        self._show()

    def _greet_afresh(self) -> None:
        self._unlink("Waiting for the host's box to answer.")
        self._hello = secrets.token_hex(8)
        self._greet()

    def _greet(self) -> None:
        self._asked_at = time.monotonic()
        self.connection.publish(self._greeting(self._hello))

    def _greeting(self, hello: str) -> Message:
        payload = messages.encoded(wire.written(Hello(self._member.box, hello)))
        return Message(messages.topic(self._member.table, "hello"), payload)

    def _read(self, topic: str, payload: bytes) -> Callable[[], None]:
        message = messages.decoded(payload)
        if topic == messages.HOST:  # coming or going, only its answer to a greeting proves anything
            wire.read(message, Presence)
            return self._greet_afresh
        stamp = wire.read(message, Stamp)
        countdown = stamp.countdown(time.monotonic())
        if topic == messages.ROOM:
            room = wire.read(message, Room)
            rung = self._bell.ring_for(stamp, room)
            return lambda: self._hear_room(stamp, room, countdown, rung=rung)
        news = read_news(message)
        self._bell.leave_to_loop(news.room)
        return lambda: self._hear_news(stamp, news, countdown)

    def _hear_room(self, stamp: Stamp, room: Room, countdown: Countdown | None, *, rung: bool) -> None:
        if self.replica and stamp.follows(self._stamp):
            self._stamp, before, self.replica.countdown = stamp, self.replica.news, countdown
            self._announce(self.replica.hear_room(room), before, rung=rung)

    def _hear_news(self, stamp: Stamp, news: TableNews, countdown: Countdown | None) -> None:
        receipt, first = news.receipts.get(self._member.box), not self.linked
        if not (first or stamp.follows(self._stamp)):
            return
        if receipt is None or not self._hello or receipt.hello != self._hello:
            if not first:  # the host thinks that this box has gone
                self._greet_afresh()
            return
        self._stamp = stamp
        if first:
            self._loop.say("Linked to the host")
            self._remember(finder=news.finder)
        if self.replica and self.replica.outbox.party == news.room.game:
            if not self.replica.scoring:  # then the host took no notice of which bell it had heard
                self._heard = None
            self.replica.linked, before = True, self.replica.news
            self._announce(self.replica.hear(news), before)
        else:
            self._change_party(news)
            first = True
        if self.replica:
            self.replica.countdown = countdown
        if first:
            self._sent, self._heard = receipt.saved, None
            self._made_offline = self.replica.outbox.last if self.replica else 0
            if self.replica and self.replica.told_after is not None:
                self._screen.tell("The host has no bell yet. See the menu")
        self._asked_at = inf if first or receipt.taken >= self._sent else time.monotonic()
        self._show()

    def _change_party(self, news: TableNews) -> None:
        host, world, member = self._loop.host, self._loop.host.world, self._member
        if self.unsent:
            self._screen.tell(f"New game. {self.unsent} unsent stay on this box")
        host.keep(*self.take_changes())
        self.replica = None
        if news.room.tables:
            host.take_up(None)
            key, title = f"{world.random_bits():016x}", f"Table {member.table} of a linked party"
            joined = Joined(host.next_id(), key, world.random_bits(), title, world.today())
            self.replica = Replica(
                Outbox.begun(joined, news.room.game, member.box, member.table), member.table, news
            )
            self.replica.note_news()
            self._remember(game=joined.game)

    def send(self) -> None:
        """After each commit."""
        replica, member = self.replica, self._member
        self._bell.await_bell(None if self._screen.silent else replica, self._stamp)
        if not (replica and self.linked and self._loop.saver.saved):
            return
        heard, answer = replica.noted.room.bell, replica.answer
        made = [
            replace(each, offline=each.sequence <= self._made_offline and not each.heard_bell)
            for each in replica.to_send(self._sent)
        ]
        if made or answer or heard != self._heard:
            self._heard, replica.answer, outbox = heard, None, replica.outbox
            entries = Entries(member.box, self._hello, outbox.party, made, outbox.last, heard, answer)
            for payload in messages.written_entries(entries):
                self.connection.publish(Message(messages.topic(member.table, "entries"), payload))
        if made:
            self._sent, self._asked_at = made[-1].sequence, min(self._asked_at, time.monotonic())

    def watch(self) -> None:
        """After each picture, and every two seconds at the least."""
        self.connection.start()
        if self._connected and time.monotonic() > self._asked_at + ANSWER_S:
            if self.linked:
                self._greet_afresh()
                self._loop.call(lambda: None)  # to show it now
            else:
                self._greet()


def _only_a_receipt(before: TableNews, news: TableNews, box: str) -> bool:
    """News of this box's own entries needs no write: the journal has them already."""
    was, now = (each.receipts[box].taken if box in each.receipts else 0 for each in (before, news))
    same = (
        replace(news, log=before.log, scores=before.scores, seen=before.seen, receipts=before.receipts)
        == before
    )
    return same and (news.log == before.log or now > was)
