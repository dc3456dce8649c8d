"""A box with its pages on loopback, and the host and phones that talk to it."""

import http.client
import json
import threading
from contextlib import closing
from typing import Any, NamedTuple

from bunco.cli.serving import serving
from bunco.face.inputs import Gesture, Typed
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.clock import Heard
from bunco.service.running import running
from bunco.service.settings import Settings
from bunco.store.journal import Journal
from bunco.store.record import read_record
from bunco.web.codes import Codes
from tests.console.choosing import choose
from tests.rig import wait_for
from tests.rig.network import free_port
from tests.starting import start


class Answer(NamedTuple):
    status: int
    body: Any
    headers: Any


class Site:
    """The pages of a box that keeps its games in `data`."""

    def __init__(self, data, port):
        self.data, self.port, self.url = data, port, f"http://127.0.0.1:{port}"

    def ask(self, path, sent=None, *, code=None, headers=None):
        body = sent if sent is None or isinstance(sent, bytes) else json.dumps(sent).encode()
        headers = {**({"Authorization": f"Bearer {code}"} if code else {}), **(headers or {})}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as link:
            link.request("GET" if body is None else "POST", path, body, headers)
            response = link.getresponse()
            data = response.read()
        is_json = "json" in response.headers.get("Content-Type", "")
        return Answer(response.status, json.loads(data) if is_json else data, response.headers)

    def wait_until_up(self):
        def up():
            try:
                return self.ask("/api/join").status == 200
            except OSError:
                return False

        wait_for(up, every=0.02)
        return self

    @property
    def codes(self):
        with closing(Journal.for_reading(self.data)) as journal:
            return Codes(**journal.notes(BOX_NOTES)["web"])

    @property
    def state(self):
        return self.ask("/api/state").body

    def events(self, query=""):
        """Each message of the stream."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as link:
            link.request("GET", f"/api/events{query}")
            for line in link.getresponse():
                if line.startswith(b"data:"):
                    yield json.loads(line[5:])

    @property
    def room(self):
        """As a page that was opened now would have it."""
        with closing(self.events()) as events:
            return next(events)

    def moment(self):
        room = self.room
        return {"game": room["game"] and room["game"]["key"], "seen": room["seen"]}

    def host(self, do, when=None, **fields):
        return self.ask("/api/host", {"do": do, **(when or self.moment()), **fields}, code=self.codes.host)

    def enter(self, *entries):
        for entry in entries:
            answer = self.host("enter", entry=entry)
            if entry == "end" and answer.status == 409:  # as it stands, though a round is unfinished
                answer = self.host("enter", entry=entry, sure=answer.body["sure"])
            assert answer.status == 200, answer.body

    def table_code(self, table):
        return self.codes.table(self.room["game"]["key"], table)


class Served(Site):
    """The real loop, journal and server, in this process and with no hardware."""

    def __init__(self, data, record=None, *, port=None, **settings):
        super().__init__(data, port or free_port())
        self._record, self._settings = record, Settings(web=("127.0.0.1", self.port), **settings)
        self._hotspots = []
        self.loop, self.lines, self.sounds = None, [], []

    def start(self):
        self.loop = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        wait_for(lambda: self.loop and self.loop.frame)
        return self

    def _run(self):
        heard = Heard()
        while self.loop is None or self.loop.restarting:
            with (
                running(self.data, self._settings, heard=heard) as loop,
                serving(loop, self._settings, self.data, self._hotspots),
            ):
                if self._record:
                    game, self._record = read_record(self._record), None
                    start(loop.app, game.setup, game.entries)
                loop.say, self.loop = self.lines.append, loop
                loop.run(self)

    def stop(self):
        self.loop.stop()
        self._thread.join(30)

    def restart(self):
        self.stop()
        self.start().wait_until_up()

    def __enter__(self):
        return self.start().wait_until_up()

    def __exit__(self, *_):
        self.stop()

    def show(self, frame):
        pass

    def play(self, sounds):
        self.sounds += sounds

    def on_loop(self, work):
        return self.loop.call(lambda: work(self.loop.app)).result(30)

    def load(self, record):
        game = read_record(record)
        self.on_loop(lambda host: start(host, game.setup, game.entries))

    @property
    def view(self):
        return self.on_loop(lambda host: host.console.frame().view)

    def press(self, *gestures):
        for gesture in gestures:
            self.on_loop(
                lambda host, g=gesture: host.console.take(Typed(Gesture[g.upper()], host.console.now))
            )

    def choose(self, *labels):
        for label in labels:
            choose(self, label)


class Phone:
    """What the table's page does, without a browser."""

    def __init__(self, site, table, name="aaaaaaaa"):
        self.site, self.name, self.code = site, name, site.table_code(table)
        self.look()
        self.path = f"/api/games/{self.room['game']['key']}/tables/{table}"
        self.made = []

    def look(self):
        self.room = self.site.room
        return self

    def sit_down(self, **fields):
        return self.site.ask(f"{self.path}/phone", {"phone": self.name, **fields}, code=self.code)

    def make(self, *entries, **fields):
        """Taps, not yet sent, made by what this phone last saw."""
        game, first = self.room["game"], len(self.made)
        known = {"round": game["round_id"], "seen": self.room["seen"], "heard_bell": bool(game["bell"])}
        self.made += [known | {"sequence": n, "entry": e} | fields for n, e in enumerate(entries, first + 1)]
        return self.made[first:]

    def send(self, taps, **fields):
        return self.site.ask(
            f"{self.path}/taps", {"phone": self.name, "taps": taps, **fields}, code=self.code
        )

    def tap(self, *entries, **fields):
        return self.send(self.make(*entries, **fields))
