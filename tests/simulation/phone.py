"""A table's phone, as docs/api.md describes one. The page itself is tested in real browsers."""

from types import SimpleNamespace

from bunco.rules import table as play
from bunco.rules.entries import Undo, made_before_bell
from bunco.rules.notation import words_of
from bunco.rules.table import Stage, Terms
from bunco.scorekeeper.steps import Scoring, extended, read_steps, step_of, without_bell, written_steps
from bunco.sync import wire
from bunco.web import room, table_phone
from bunco.web.table_phone import Answering, Delivery, Sitting


class Phone:
    """A `plain` one sends none of the optional fields."""

    def __init__(self, host, table, *, plain):
        self.host, self.table, self.plain, self.name = host, table, plain, f"phone{table:04}"
        self.online, self._deaf, self._made_from, self._answered = True, False, None, None
        self._taps, self._taken, self._sent, self._told, self._no_bell = [], 0, 0, None, None
        self._look()

    def _look(self):
        history = self.host.app.history
        now, exists = history.game.round, self.table <= len(history.game.round.tables)
        if getattr(self, "round", 0) != now.number or (now.bell and not history.rang(self.table, now)):
            self._told = None
        self.round, self._round_id, self._bell, self._seen = (
            now.number,
            now.id,
            now.bell,
            len(history.game.entries),
        )
        self._terms, self._no_bell = Terms.at(self.table, history.game.setup.rules, now.target), None
        made_from = now, now.bell, now.entries_at(self.table)[-1:], self.host.app.host.questions
        if made_from != self._made_from:
            self._made_from = made_from
            self._part = room._table(self.host.app.host, self.table) if exists else None

    @property
    def _pending(self):
        return [tap for tap in self._taps[self._taken :] if tap.number == self.round]

    @property
    def _steps(self):
        if pending := self._pending:
            tap = pending[-1]
            return extended(tap.basis, tap.entry, heard_bell=tap.heard, rings=self._terms.rings)
        return read_steps(self._part["steps"], self.table)

    @property
    def _heard(self):
        return self._told is not None or (self._bell not in (None, self._no_bell) and not self._part["rang"])

    @property
    def shown(self):
        start = play.opened(seats=4, sides=2, opener=self._part["opener"])
        return Scoring(start, self._terms, self._heard).scored(self._steps)

    @property
    def rung(self):
        return self._heard or self.shown.stage is Stage.RANG

    @property
    def asked(self):
        return self.online and self._part["question"] and SimpleNamespace(**self._part["question"])

    def enter(self, entry):
        heard = self._heard and not made_before_bell(entry)
        bare = entry if isinstance(entry, Undo) else step_of(entry, bell_had_rung=False, rings=False).entry
        tap = SimpleNamespace(
            entry=bare,
            heard=heard,
            basis=self._steps,
            number=self.round,
            round=self._round_id,
            seen=self._seen,
        )
        tap.knew = self._heard
        tap.offline = not self.online and not tap.knew
        self._taps.append(tap)

    def undo(self):
        self.enter(Undo(self.table))

    def tell_bell(self):
        self._told = len(self._taps)

    def untell_bell(self):
        for tap in self._taps[self._sent if self._told is None else self._told :]:
            tap.heard, tap.basis = False, without_bell(tap.basis)
        self._told, self._no_bell = None, self._bell

    def answer(self, question, choice):
        table_phone.answer(self.host, self.host.app.history.key, self.table, Answering(question, choice))
        self.host.finish()

    def connect(self):
        if not self.online:
            self.online, self._taken = True, self._deliver([])["taken"]
            self._answered = None

    def cut(self):
        self.online = False

    def lose_the_next_reply(self):
        self._deaf = True

    def exchange(self):
        """Returns whether it sent anything."""
        if not self.online:
            return False
        history, sending = self.host.app.history, []
        if not self._deaf:
            self._look()
            if self._part and history.phone_at(self.table) is None:
                table_phone.sit_down(self.host, history.key, self.table, Sitting(self.name, take_over=True))
        last = len(self._taps) if self._told is None else self._told
        while self._taken < last or (self._answered != self._bell and not sending):
            sending = range(self._taken, min(last, self._taken + table_phone.MOST_TAPS))
            taken, self._sent = self._deliver(sending)["taken"], max(self._sent, sending.stop)
            if self._deaf:
                self.online = self._deaf = False
                return bool(sending)
            self._taken, self._answered = taken, self._bell
        if self._deaf:
            self.online = self._deaf = False
        elif sending:
            self._look()
        return bool(sending)

    def _deliver(self, places):
        app, sent = self.host.app, []
        for place in places:
            tap = self._taps[place]
            fields = {"sequence": place + 1, "round": tap.round, "seen": tap.seen, "heard_bell": tap.heard}
            offline = tap.offline or (place < self._sent and not tap.knew)
            newer = {"number": tap.number, "basis": written_steps(tap.basis), "offline": offline}
            sent.append(fields | {"entry": words_of(tap.entry)} | ({} if self.plain else newer))
        heard = self._bell if self._taken + len(sent) >= len(self._taps) else None
        read = wire.read({"phone": self.name, "taps": sent, "heard": heard}, Delivery)
        reply = table_phone.deliver(self.host, app.history.key, self.table, read)
        self.host.finish()
        return reply
