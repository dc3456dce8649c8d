"""The codes that let a phone score or host."""

import hmac
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from bunco.host.host import Host
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.loop import Loop

_NOTE = "web"


def _fresh_code() -> str:
    return f"{secrets.randbelow(10**6):06}"


@dataclass(slots=True)
class Codes:
    secret: str = field(default_factory=lambda: secrets.token_hex(16))
    host: str = field(default_factory=_fresh_code)

    @classmethod
    def of_box(cls, loop: Loop) -> "Codes":
        """On the loop. They are made the first time, and kept with the box's notes."""
        if not (codes := cls.kept_in(loop.saver.journal.notes(BOX_NOTES))):
            codes = cls()
            codes._keep(loop.host)
        return codes

    @classmethod
    def kept_in(cls, notes: Mapping[str, object]) -> "Codes | None":
        match notes.get(_NOTE):
            case {"secret": str(secret), "host": str(host)}:
                return cls(secret, host)
        return None

    def change_host(self, host: Host) -> None:
        self.host = _fresh_code()
        self._keep(host)

    def table(self, game: str, table: int) -> str:
        return self._digits(f"{game} {table}", 6)

    @property
    def wifi(self) -> tuple[str, str]:
        """The hotspot's name and password."""
        return f"Bunco-{self._digits('name', 3)}", self._digits("password", 10)

    def _digits(self, purpose: str, count: int) -> str:
        digest = hmac.digest(self.secret.encode(), purpose.encode(errors="replace"), "sha256")
        return f"{int.from_bytes(digest) % 10**count:0{count}}"

    def _keep(self, host: Host) -> None:
        host.note(BOX_NOTES, _NOTE, asdict(self))
