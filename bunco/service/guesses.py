"""The brake on guessing a short code, whether on the web or at the broker."""

import hmac
from collections import deque

WINDOW_S = 60.0
WRONG_FROM_ONE = 5  # in a window, from one address
MEMORY_S = 3600.0
MISTAKES_FROM_ONE = 3  # different wrong codes in that time; an address that sends more is guessing
MISTAKES_FROM_ALL = 1000  # two stale cards at each table of the largest party
GUESSES_FROM_ALL = 10  # in a window
_MOST_REMEMBERED = 5000


class WrongCode(Exception):
    pass


class TooManyGuesses(Exception):
    pass


class Guesses:
    """Anyone may make a few mistakes, such as scanning last month's card. Only those who go on have to wait.

    An address that waits is heard only with a code that it has already got right, so it learns nothing.
    However many addresses there are, at most 1,600 codes in a million are tried in an hour.
    """

    def __init__(self) -> None:
        # Each holds when, from which address, and what was tried.
        self._wrong: deque[tuple[float, str, int]] = deque()
        self._mistakes: deque[tuple[float, str, int]] = deque()
        self._guesses: deque[tuple[float, str, int]] = deque()
        self._proven: dict[tuple[str, str], None] = {}

    def has_proved(self, address: str, right: str) -> bool:
        return (address, right) in self._proven

    def check(self, address: str, given: str, right: str, now: float) -> None:
        matches = hmac.compare_digest(given.encode(errors="replace"), right.encode())
        if matches and (address, right) in self._proven:
            return
        for tries, kept_s in ((self._wrong, WINDOW_S), (self._guesses, WINDOW_S), (self._mistakes, MEMORY_S)):
            while tries and tries[0][0] <= now - kept_s:
                tries.popleft()
        mistakes = [tried for _, sender, tried in self._mistakes if sender == address]
        guessing = len(mistakes) >= MISTAKES_FROM_ONE or len(self._mistakes) >= MISTAKES_FROM_ALL
        own = sum(sender == address for _, sender, _ in self._wrong)
        if own >= WRONG_FROM_ONE or (guessing and len(self._guesses) >= GUESSES_FROM_ALL):
            raise TooManyGuesses
        if not matches:
            self._wrong.append(wrong := (now, address, hash((given, right))))
            if wrong[2] not in mistakes:  # the same card again is no new try
                (self._guesses if guessing else self._mistakes).append(wrong)
            raise WrongCode
        self._proven[address, right] = None
        if len(self._proven) > _MOST_REMEMBERED:
            del self._proven[next(iter(self._proven))]
