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

from bunco.link import messages
from bunco.link.codes import password_in
from bunco.link.connection import Connection, Message
from bunco.link.logins import Login, table_user
from bunco.link.messages import Entries, Stamp
from bunco.link.news import Room, TableNews
from bunco.link.outbox import Outbox
from bunco.link.quick_bell import QuickBell
from bunco.link.replica import Replica
from bunco.link.table_scenes import LinkedPlay, Waiting, why_waiting
from bunco.link.target_scene import LinkedTarget
from bunco.rules.errors import Refused
from bunco.rules.game import Phase
from bunco.scorekeeper.changes import Change, Joined, LinkedPart
from bunco.scorekeeper.events import Events
from bunco.scorekeeper.round_clock import Countdown
from bunco.service.loop import Loop
from bunco.store.journal import JournalError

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


class TableEnd:
    def __init__(self, loop: Loop, member: Membership, note_game: Callable[[int], None]) -> None:
        self._loop, self._app, self._member, self._note_game = loop, loop.app, member, note_game
        self.replica: Replica | None = None
        self._play: LinkedPlay | None = None
        self._trouble = f"Looking for the host at {member.host}."
        self._bell = QuickBell(loop)
        self._connected = False
        self._hello = ""
        self._stamp: Stamp | None = None  # of the host's latest message; None until it has answered
        self._asked_at = inf  # when the oldest greeting or entry that has no answer went
        self._sent = 0
        self._made_offline = 0  # the last sequence number that the host was not there to take
        self._save_at = inf
        self._answer: tuple[str, int] | None = None
        self._heard: int | None = None  # the bell that the host has been told of
        table, login = member.table, Login(table_user(member.table), password_in(member.code))
        self.connection = Connection(
            loop,
            (member.host, member.port),
            login,
            # The same after a restart, so the broker ends the old connection. No other table can guess it.
            client_id="bunco-" + hashlib.sha256((member.box + login.password).encode()).hexdigest()[:16],
            topics=[messages.HOST, messages.ROOM, messages.topic(table, "state")],
            farewell=Message(messages.topic(table, "hello"), messages.written_hello(member.box, "")),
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
                self._score(Outbox(part, self._member.table), messages.read_news(part.notes["news"]))
        except (JournalError, sqlite3.Error, Refused, KeyError) as error:
            _log.warning("This table's entries could not be read (%s); the host's are used instead.", error)

    def _score(self, outbox: Outbox, news: TableNews) -> Replica:
        self.replica = Replica(outbox, self._member.table, news)
        scene = LinkedTarget if news.rules.on_cards else LinkedPlay
        self._play = scene(self._app, self.replica, self.give_answer)
        return self.replica

    def give_answer(self, question: str, choice: int) -> None:
        self._answer = question, choice

    def _announce(self, events: Events, before: TableNews, *, rung: bool = False) -> None:
        self._app.announcer.announce(events, self._member.table, rung=rung)
        if self.replica and not _only_a_receipt(before, self.replica.news, self._member.box):
            self._save_at = min(self._save_at, time.monotonic() + SAVE_NEWS_AFTER_S)
            self._loop.wake_at(self._save_at)

    def _show(self) -> None:
        console, replica = self._app.console, self.replica
        if self.linked:
            console.warnings.pop("link", None)
        else:
            console.warnings["link"] = "NO LINK"
        if replica:
            replica.linked = self.linked
        if replica and replica.scoring and self._play:
            console.home = self._play
        else:
            why = why_waiting(replica) if self.linked else self._trouble
            console.home = Waiting(
                self._app, self._member.table, why, replica.news.rules if replica else None
            )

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
            self._app.console.lines.append("No link to the host")
        self._stamp, self._hello, self._asked_at, self._trouble = None, "", inf, trouble
        self._show()

    def _greet_afresh(self) -> None:
        self._unlink("Waiting for the host's box to answer.")
        self._hello = secrets.token_hex(8)
        self._greet()

    def _greet(self) -> None:
        self._asked_at, member = time.monotonic(), self._member
        hello = messages.written_hello(member.box, self._hello)
        self.connection.publish(Message(messages.topic(member.table, "hello"), hello))

    def _read(self, topic: str, payload: bytes) -> Callable[[], None]:
        message = messages.decoded(payload)
        if topic == messages.HOST:  # coming or going, only its answer to a greeting proves anything
            messages.check_presence(message)
            return self._greet_afresh
        stamp, countdown = messages.read_stamp(message), messages.read_countdown(message, time.monotonic())
        if topic == messages.ROOM:
            room = messages.read_room(message)
            rung = self._bell.ring_for(stamp, room)
            return lambda: self._hear_room(stamp, room, countdown, rung=rung)
        news = messages.read_news(message)
        self._bell.leave_to_loop(news.room)
        return lambda: self._hear_news(stamp, news, countdown)

    def _hear_room(self, stamp: Stamp, room: Room, countdown: Countdown | None, *, rung: bool) -> None:
        if self.replica and self._play and stamp.follows(self._stamp):
            self._stamp, before, self._play.countdown = stamp, self.replica.news, countdown
            self._announce(self.replica.hear_room(room), before, rung=rung)

    def _hear_news(self, stamp: Stamp, news: TableNews, countdown: Countdown | None) -> None:
        receipt, first = news.receipts.get(self._member.box), not self.linked
        if not (first or stamp.follows(self._stamp)):
            return
        if receipt is None or not self._hello or receipt.hello != self._hello:
            if not first:  # the host thinks that this box has gone
                self._greet_afresh()
            return
        self._stamp, console = stamp, self._app.console
        if first:
            console.lines.append("Linked to the host")
        if self.replica and self.replica.outbox.party == news.room.game:
            if not self.replica.scoring:  # then the host took no notice of which bell it had heard
                self._heard = None
            self.replica.linked, before = True, self.replica.news
            self._announce(self.replica.hear(news), before)
        else:
            self._change_party(news)
            first = True
        if self._play:
            self._play.countdown = countdown
        if first:
            self._sent, self._heard = receipt.saved, None
            self._made_offline = self.replica.outbox.last if self.replica else 0
            if self.replica and self.replica.told_after is not None:
                console.tell("The host has no bell yet. See the menu")
        self._asked_at = inf if first or receipt.taken >= self._sent else time.monotonic()
        self._show()

    def _change_party(self, news: TableNews) -> None:
        console, member = self._app.console, self._member
        if self.unsent:
            console.tell(f"New game. {self.unsent} unsent stay on this box")
        if self.replica:
            console.go_home()
        host, world = self._app.host, self._app.world
        host.keep(*self.take_changes())
        self.replica = self._play = None
        if news.room.tables:
            host.take_up(None)
            key, title = f"{world.random_bits():016x}", f"Table {member.table} of a linked party"
            joined = Joined(host.next_id(), key, world.random_bits(), title, world.today())
            self._score(Outbox.begun(joined, news.room.game, member.box, member.table), news).note_news()
            self._note_game(joined.game)

    def send(self) -> None:
        """After each commit."""
        replica, member = self.replica, self._member
        self._bell.await_bell(replica, self._stamp)
        if not (replica and self.linked and self._loop.saver.saved):
            return
        heard, answer = replica.noted.room.bell, self._answer
        made = [
            replace(each, offline=each.sequence <= self._made_offline and not each.heard_bell)
            for each in replica.to_send(self._sent)
        ]
        if made or answer or heard != self._heard:
            self._heard, self._answer, outbox = heard, None, replica.outbox
            entries = Entries(
                member.table, member.box, self._hello, outbox.party, made, outbox.last, heard, answer
            )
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
    same = replace(news, log=before.log, seen=before.seen, receipts=before.receipts) == before
    return same and (news.log == before.log or now > was)
