"""Joining and leaving a host's parties, and remembering it."""

import secrets
from dataclasses import asdict, replace
from typing import Any

from bunco.console.menus.widgets import Option
from bunco.console.scenes.opening import switch_on
from bunco.link import finding, network
from bunco.link.codes import code_of, host_in, password_in
from bunco.link.joining import CodeEntry, ask_to_join, ask_to_leave
from bunco.link.table_end import Membership, TableEnd
from bunco.rules.errors import Illegal
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.loop import Loop


class Member:
    def __init__(self, loop: Loop, remembered: dict[str, Any] | None) -> None:
        self._loop, self._app = loop, loop.app
        self._member = Membership(**remembered) if remembered else None
        self.end: TableEnd | None = None
        loop.after_save.append(self._send)
        loop.watchers.append(self._watch)
        loop.saver.after_restore.append(self._forget)
        loop.to_save.append(lambda: self.end.take_changes() if self.end else [])
        loop.app.world.in_party = lambda: self.end is not None and self.end.in_party

    def _send(self) -> None:
        if self.end:
            self.end.send()

    def _watch(self) -> None:
        if self.end:
            self.end.watch()

    def resume(self) -> None:
        if self._member and self._member.joined:
            self._start(self._member)

    def join_as_ordered(self, broker: tuple[str, int], table: int, code: str, *, put_aside: bool) -> None:
        """From the command line. With no code given or remembered, the box asks for it."""
        last = self._member
        if self._app.unfinished and not put_aside and not (last and last.joined):
            raise Illegal(
                f"game {self._app.history.id} is unfinished; add --replace to put it aside in the history"
            )
        code = code or (last.code if last and last.table == table else "")
        if code:
            self.join(broker, table, code)
        else:
            console = self._app.console
            console.open(CodeEntry(console, "", lambda typed: self.join(broker, table, typed)))

    def ask_to_join(self) -> None:
        def join(table: int, code: str) -> None:
            self.join((host_in(code, network.own_address()), network.PORT), table, code)

        last = self._member
        ask_to_join(self._app, last.table if last else 2, last.code if last else "", join)

    def join(self, broker: tuple[str, int], table: int, code: str) -> None:
        last = self._member
        same = last if last and last.table == table else None  # then its unsent entries are still good
        box, game = (same.box, same.game) if same else (secrets.token_hex(8), 0)
        member = Membership(*broker, table, code, box, game)
        self.close()
        self._remember(member)
        self._start(member)

    def _start(self, member: Membership) -> None:
        self._app.console.go_home()
        self._app.show_game = lambda _: self.leave()  # a box that is given a game of its own plays that
        self.end = TableEnd(self._loop, member, lambda game: self._amend(game=game))
        if finding.can_move(member.host, member.port):
            password = password_in(member.code)
            self.end.connection.follow(
                lambda: finding.find_host(member.table, password),
                lambda host: self._amend(host=host, code=code_of(host, password)),
            )

    def _amend(self, **changes: Any) -> None:
        if self._member:
            self._remember(replace(self._member, **changes))

    def leave(self) -> None:
        self.close()
        self._amend(joined=False)
        self._app.console.warnings.pop("link", None)
        switch_on(self._app)

    def _forget(self) -> None:
        """Its entries were set aside with the rest of the journal."""
        if self.end:
            self.end.connection.close(wait=False)
        self.end = self._member = None
        self._app.console.warnings.pop("link", None)

    def close(self, *, wait: bool = False) -> None:
        if self.end:
            self._app.host.keep(*self.end.take_changes())
            self.end.connection.close(wait=wait)
        self.end = None

    def _remember(self, member: Membership) -> None:
        if member != self._member:
            self._member = member
            self._app.host.note(BOX_NOTES, "link", asdict(member))

    def options(self) -> list[Option]:
        """For a box that has joined."""
        console, unsent = self._app.console, self.end.unsent if self.end else 0
        return [
            Option("Join again", self.ask_to_join),
            Option("Leave the party", lambda: ask_to_leave(console, unsent, self.leave)),
        ]
