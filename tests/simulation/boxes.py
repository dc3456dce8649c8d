"""The hosting box and the tables' boxes: the product's own link ends, joined in memory."""

import json
from collections import deque
from functools import partial
from itertools import count
from math import inf
from types import SimpleNamespace
from unittest.mock import patch

from bunco.console.app import App
from bunco.console.choices import Choices
from bunco.console.console import Console
from bunco.console.linked.joined_screen import JoinedScreen
from bunco.console.linked.link_menus import BoxesMenu
from bunco.console.scenes.opening import switch_on
from bunco.host.host import Host
from bunco.host.world import World
from bunco.link import host_end, table_end
from bunco.scorekeeper.changes import Noted
from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy
from bunco.service.loop import Loop
from bunco.web import actions
from bunco.web.desk import MustAsk
from tests.ordering import replayed


class Wire:
    """Carries messages with no delay, and can be cut between any two. tests/link uses a real broker."""

    def __init__(self):
        self.ends, self.queue = {}, deque()

    def connection(self, loop, _broker, _login, *, client_id, topics, farewell, up, down, read, find=None):
        end = SimpleNamespace(loop=loop, farewell=farewell, up=up, down=down, read=read, on=False, deaf=False)
        end.wants = lambda topic: (
            topic in topics or (topics[0].count("+") and topic.endswith(("hello", "entries")))
        )
        end.publish = lambda message: end.on and self.queue.append(message)
        end.start = lambda: None
        self.ends[client_id] = end
        return end

    def connect(self, end):
        end.deaf = False
        if not end.on:
            end.on = True
            end.up("")
            end.loop.finish()

    def cut(self, end):
        if end.on:
            end.publish(end.farewell)
            end.on = False
            end.down(False)
            end.loop.finish()

    def run(self):
        while self.queue:
            message = self.queue.popleft()
            for end in list(self.ends.values()):
                if end.on and not end.deaf and end.wants(message.topic):
                    end.read(message.topic, message.payload)()
                    end.loop.finish()


class Box:
    """A box's loop and journal, without their threads and files."""

    def __init__(self, wire):
        self.wire, self.stored, self.copied = wire, [], 0

    def switch_on(self):
        self.after_save, self.watchers, self.to_save, self.outputs = [], [], [], None
        self.saver = SimpleNamespace(saved=True, journal=self)
        last = max((change.game for change in self.stored), default=0)
        latest = self.load(last) if last else None
        world = World(count(len(self.stored) + 1).__next__, lambda: "2026-01-08")
        world.scorers.append(ScoredBy.PHONE)
        self.console = Console(Choices(), 0.0)
        self.app = App(self.console, Host(latest if isinstance(latest, History) else None, last, world=world))
        self.host, self.announce = self.app.host, self.app.announce
        self.saver.journal = SimpleNamespace(stored=self.load)
        switch_on(self.app)

    def load(self, game):
        return replayed([change for change in self.stored if change.game == game])

    def copy(self):
        self.copied = len(self.stored)

    def finish(self):
        for hooks in (self.after_save, self.watchers):
            for change in (*self.app.take_changes(), *(each for more in self.to_save for each in more())):
                noted = isinstance(change, Noted)
                self.stored.append(
                    change._replace(value=json.loads(json.dumps(change.value))) if noted else change
                )
            for hook in hooks:
                hook()
        self.console.lines.clear()
        self.console.sounds.clear()

    def call(self, work):
        work()

    def say(self, line):
        pass

    def wake_at(self, moment):
        pass

    def restart(self, *, from_copy=False):
        was_on = self.end.connection.on
        self.wire.cut(self.end.connection)
        self.wire.run()
        if from_copy:
            del self.stored[self.copied :]
        self.switch_on()
        if was_on:
            self.wire.connect(self.end.connection)


class HostBox(Box):
    def switch_on(self):
        super().switch_on()
        with patch.object(host_end, "Connection", self.wire.connection):
            self.end = host_end.HostEnd(self, ("", 0), "secret", BoxesMenu(self.app, str).boxes)

    def act(self, do, **more):
        """As the host's page does. Returns what the box asked first, to which she said yes."""
        history = self.app.history
        sent = {"do": do, "game": history.key, "seen": len(history.game.entries), **more}
        loop = SimpleNamespace(host=self.host, announce=self.announce)
        loop.act, asked = partial(Loop.act, loop), ""
        try:
            while True:
                try:
                    actions.do_action(loop, sent)
                    return asked
                except MustAsk as ask:
                    asked, sent["sure"] = str(ask), ask.choices[-1].sure
        finally:
            self.finish()


class TableBox(Box):
    """What people do at it goes to the replica, as its keys do."""

    def __init__(self, wire, table):
        super().__init__(wire)
        self.table, self.end = table, None
        self.switch_on()

    def switch_on(self):
        super().switch_on()
        member = self.end.member if self.end else table_end.Membership(table=self.table, box=f"b{self.table}")
        self.end = table_end.TableEnd(self, JoinedScreen(self.app))
        self.end.member = member
        with patch.object(table_end, "Connection", self.wire.connection):
            self.end.connect()

    online = property(lambda self: self.end.connection.on)
    rung = property(lambda self: self.end.replica.rung)
    shown = property(lambda self: self.end.replica.live().state)
    round = property(lambda self: self.end.replica.news.room.number)
    asked = property(lambda self: self.end.replica.question)

    def connect(self):
        self.wire.connect(self.end.connection)

    def cut(self):
        self.wire.cut(self.end.connection)

    def lose_the_next_reply(self):
        self.end.connection.deaf = True

    def exchange(self):
        self.wire.run()
        if self.end.connection.deaf:
            self.cut()

    def enter(self, entry):
        self.end.replica.enter(entry)
        self.finish()

    def undo(self):
        self.end.replica.take_back()
        self.finish()

    def tell_bell(self):
        self.end.replica.tell_bell()
        self.finish()

    def untell_bell(self):
        self.end.replica.untell_bell()
        self.finish()

    def answer(self, question, choice):
        self.end.replica.answer = question, choice
        self.finish()


class HostsKeys:
    """The table that the hosting box scores itself."""

    online = True

    def __init__(self, host, table):
        self.host, self.table = host, table

    rung = property(lambda self: self.host.app.history.game.round.bell is not None)
    shown = property(lambda self: self.host.app.history.live(self.table).state)
    asked = property(lambda self: self.host.app.host.question_at(self.table))

    def enter(self, entry):
        self.host.app.scorer.enter(entry)
        self.host.finish()

    def undo(self):
        self.host.app.scorer.take_back()
        self.host.finish()

    def answer(self, question, choice):
        self.host.act("answer", question=question, answer=choice)


def without_waiting():
    """No time passes in a simulated night."""
    return patch.multiple(table_end, SAVE_NEWS_AFTER_S=0.0, ANSWER_S=inf)
