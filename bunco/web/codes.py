"""The codes that let a phone score or host, and the brake on guessing them."""

import hmac
import secrets
from collections import deque
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from bunco.host.host import Host
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.loop import Loop

WINDOW_S = 60.0
WRONG_FROM_ONE = 5  # in a window, from one address
MEMORY_S = 3600.0
SLIPS_FROM_ONE = 3  # different wrong codes in that time; an address that sends more is guessing
SLIPS_FROM_ALL = 1000  # two stale cards at each table of the largest party
GUESSES_FROM_ALL = 10  # in a window
_MOST_REMEMBERED = 5000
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


class WrongCode(Exception):
    pass


class TooManyGuesses(Exception):
    pass


class Guesses:
    """Anyone may make a few slips, such as scanning last month's card. Only those who go on have to wait.

    An address that waits is heard only with a code that it has already got right, so it learns nothing.
    However many addresses there are, at most 1,600 codes in a million are tried in an hour.
    """

    def __init__(self) -> None:
        # Each holds when, from which address, and what was tried.
        self._wrong: deque[tuple[float, str, int]] = deque()
        self._slips: deque[tuple[float, str, int]] = deque()
        self._guesses: deque[tuple[float, str, int]] = deque()
        self._proven: dict[tuple[str, str], None] = {}

    def has_proved(self, address: str, right: str) -> bool:
        return (address, right) in self._proven

    def check(self, address: str, given: str, right: str, now: float) -> None:
        matches = hmac.compare_digest(given.encode(errors="replace"), right.encode())
        if matches and (address, right) in self._proven:
            return
        for tries, kept_s in ((self._wrong, WINDOW_S), (self._guesses, WINDOW_S), (self._slips, MEMORY_S)):
            while tries and tries[0][0] <= now - kept_s:
                tries.popleft()
        slips = [tried for _, sender, tried in self._slips if sender == address]
        guessing = len(slips) >= SLIPS_FROM_ONE or len(self._slips) >= SLIPS_FROM_ALL
        own = sum(sender == address for _, sender, _ in self._wrong)
        if own >= WRONG_FROM_ONE or (guessing and len(self._guesses) >= GUESSES_FROM_ALL):
            raise TooManyGuesses
        if not matches:
            self._wrong.append(wrong := (now, address, hash((given, right))))
            if wrong[2] not in slips:  # the same card again is no new try
                (self._guesses if guessing else self._slips).append(wrong)
            raise WrongCode
        self._proven[address, right] = None
        if len(self._proven) > _MOST_REMEMBERED:
            del self._proven[next(iter(self._proven))]
