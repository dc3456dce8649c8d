"""Joining and leaving a host's parties, and remembering it."""

import secrets
from dataclasses import asdict, replace
from typing import Any

from bunco.link import finding
from bunco.link.table_end import Membership, Screen, TableEnd
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.loop import Loop
from bunco.sync.box_codes import code_of, host_in, password_in


class Member:
    def __init__(self, loop: Loop, screen: Screen) -> None:
        self._loop, self._host, self._screen = loop, loop.host, screen
        remembered = loop.host.box_notes.get("link")
        self._member = Membership(**remembered) if remembered else None
        self.end: TableEnd | None = None
        loop.after_save.append(self._send)
        loop.watchers.append(self._watch)
        loop.to_save.append(lambda: self.end.take_changes() if self.end else [])
        loop.host.world.in_party = lambda: self.end is not None and self.end.in_party

    @property
    def last_joined(self) -> tuple[int, str]:
        return (self._member.table, self._member.code) if self._member else (2, "")

    @property
    def unsent(self) -> int:
        return self.end.unsent if self.end else 0

    def _send(self) -> None:
        if self.end:
            self.end.send()

    def _watch(self) -> None:
        if self.end:
            self.end.watch()

    def resume(self) -> None:
        if self._member and self._member.joined:
            self._start(self._member)

    def join(self, table: int, code: str, broker: tuple[str, int] | None = None) -> None:
        """Without a `broker`, the code says where the host is."""
        broker = broker or (host_in(code, finding.own_address()), finding.PORT)
        last = self._member
        same = last if last and last.table == table else None  # then its unsent entries are still good
        box, game = (same.box, same.game) if same else (secrets.token_hex(8), 0)
        finder = same.finder if same and password_in(same.code) == password_in(code) else ""
        member = Membership(*broker, table, code, box, game, finder=finder)
        self.close()
        self._remember(member)
        self._start(member)

    def _start(self, member: Membership) -> None:
        self._screen.joined(self.leave)
        self.end = TableEnd(self._loop, self._screen, member, self._amend)
        if finding.can_move(member.host, member.port):
            password = password_in(member.code)
            self.end.connection.follow(
                lambda: finding.find_host(member.table, (self._member or member).finder or password),
                lambda host: self._amend(host=host, code=code_of(host, password)),
            )

    def _amend(self, **changes: Any) -> None:
        if self._member:
            self._remember(replace(self._member, **changes))

    def leave(self) -> None:
        self.close()
        self._amend(joined=False)
        self._screen.left()

    def close(self, *, wait: bool = False) -> None:
        if self.end:
            self._host.keep(*self.end.take_changes())
            self.end.connection.close(wait=wait)
        self.end = None

    def _remember(self, member: Membership) -> None:
        if member != self._member:
            self._member = member
            self._host.note(BOX_NOTES, "link", asdict(member))
