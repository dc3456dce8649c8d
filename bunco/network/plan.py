"""When the box changes network by itself. There is no clock or radio here: both come in as values."""

from enum import Enum, StrEnum, auto
from math import inf
from typing import NamedTuple

SILENCE_S = 120.0  # NetworkManager has taken 35 s to start on a Zero
FIRST_S = 40.0  # for a known network to turn up after power-on
ROUTER_S = 180.0  # for a network that was there to come back
JOINING_S = 120.0  # more, while NetworkManager is in the middle of joining
SEEK_EVERY_S = 30.0
EMPTY_S = 60.0  # of an empty hotspot before a look for known networks; it doubles after each
LONGEST_EMPTY_S = 300.0
HOLD_S = 3600.0  # phones sleep through a break, but a game that was abandoned must not hold the box for ever


class State(StrEnum):
    UNKNOWN = auto()  # NetworkManager does not answer
    NO_RADIO = auto()
    ALONE = auto()
    JOINING = auto()
    JOINED = auto()  # by Wi-Fi or cable
    HOTSPOT = auto()


class Duties(NamedTuple):
    """What the game needs of the network."""

    scoring: bool = False  # phones or tables' boxes have tables in a game that is unfinished
    member: bool = False  # this is a table's box, which has joined another's parties
    was_joined: bool = False  # its last network, even before a power cut, was not its own


class Step(Enum):
    WAIT = auto()
    SEEK = auto()  # join a known network, if one is in range
    SEEK_OR_HOST = auto()  # and failing that, run the hotspot
    ADVISE = auto()  # say that the hotspot can be started by hand
    COMPLAIN = auto()


class Plan:
    def __init__(self) -> None:
        self._state = State.UNKNOWN
        self._silent_since = inf
        self._since = self._seek_at = self._wanted_until = -inf
        self._lost = self._advised = self._by_hand = False
        self._visited = True  # a hotspot that outlived a restart may have had phones on it
        self._empty_s = EMPTY_S

    def switched_by_hand(self, *, on: bool) -> None:
        self._state, self._by_hand = State.UNKNOWN, on

    def expect_visitor(self, now: float) -> None:
        """Somebody is about to join the hotspot, so it must not blink."""
        self._wanted_until = now + LONGEST_EMPTY_S

    def step(self, now: float, seen: State, duties: Duties, *, visitors: bool) -> Step:
        """`visitors` is whether some device is on the hotspot."""
        if seen is State.UNKNOWN:
            self._silent_since = min(self._silent_since, now)
            return Step.COMPLAIN if now - self._silent_since >= SILENCE_S else Step.WAIT
        self._silent_since = inf
        state = State.ALONE if seen is State.JOINING else seen
        if state is not self._state:
            self._lost, self._advised = self._state is State.JOINED, False
            self._state, self._since, self._seek_at = state, now, now + SEEK_EVERY_S
        if state is State.HOTSPOT:
            return self._on_hotspot(now, duties, visitors=visitors)
        self._by_hand = self._visited = False
        self._empty_s = EMPTY_S
        return self._alone(now, seen, duties) if state is State.ALONE else Step.WAIT

    def _alone(self, now: float, seen: State, duties: Duties) -> Step:
        # When the whole house has lost power in mid-game, the box is up well before the router.
        router_is_due = self._lost or (duties.scoring and duties.was_joined)
        waited, patience = now - self._since, ROUTER_S if router_is_due else FIRST_S
        if seen is State.JOINING and waited < patience + JOINING_S:
            return Step.WAIT
        if waited >= patience and not duties.member:
            # Phones keep unsent taps under the old address, and a hotspot that they know would lure them off.
            if not (self._lost and duties.scoring and waited < HOLD_S):
                self._since, self._lost = now, False
                return Step.SEEK_OR_HOST
            if not self._advised:
                self._advised = True
                return Step.ADVISE
        # NetworkManager scans ever more rarely, and gives up on a network that has failed it a few times.
        if seen is State.ALONE and now >= self._seek_at:
            self._seek_at = now + SEEK_EVERY_S
            return Step.SEEK
        return Step.WAIT

    def _on_hotspot(self, now: float, duties: Duties, *, visitors: bool) -> Step:
        """The radio cannot scan while it is a hotspot, so each look takes that away for some seconds."""
        if visitors:
            self._since, self._visited = now, True
        held = self._by_hand or (self._visited and duties.scoring)
        if now < max(self._since + (HOLD_S if held else self._empty_s), self._wanted_until):
            return Step.WAIT
        self._since, self._by_hand, self._visited = now, False, False
        self._empty_s = min(2 * self._empty_s, LONGEST_EMPTY_S)
        return Step.SEEK if duties.member else Step.SEEK_OR_HOST
