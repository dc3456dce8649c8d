"""Puts the keypad's keys together into a whole roll."""

from math import inf

from bunco.face.inputs import WholeRoll
from bunco.rules.errors import Malformed
from bunco.rules.scoring import WIPEOUT_DICE, Call

REMINDER_S = 4.0
LAPSE_S = 20.0
RUN_ON_S = 1.5  # nobody throws again this soon
# Whatever has been typed since, following this enters the roll once.
RETYPE = "Press *, then retype"

CALL_KEYS = {"0": Call.MISS, "A": Call.ONE, "B": Call.TWO, "C": Call.MINI, "D": Call.BUNCO}
_TALLY = {**CALL_KEYS, "1": Call.ONE, "2": Call.TWO, "3": Call.BUNCO, "5": Call.MINI}


class DiceEntry:
    def __init__(self) -> None:
        self.faces: tuple[int, ...] = ()  # typed so far
        self.times: tuple[float, ...] = ()  # when each was
        self.just_dropped = False  # people press * after a refusal, meaning "clear", never "undo"
        self._reminded_at = -inf
        self._paused_roll_at = -inf  # when the last roll that had needed a reminder was finished

    @property
    def remind_at(self) -> float:
        return self.times[-1] + REMINDER_S if self.times and self._reminded_at <= self.times[-1] else inf

    @property
    def lapses_at(self) -> float:
        return self.times[-1] + LAPSE_S if self.times else inf

    def key(self, key: str, at: float, *, name: str) -> WholeRoll | None:
        """The roll that this key completes, if any. `name` is what is printed on the key."""
        self.just_dropped = False
        if key in CALL_KEYS and not self.faces:
            return WholeRoll(CALL_KEYS[key], at)
        if not key.isdigit():
            raise Malformed(f"{name} is a whole roll. {RETYPE}")
        if len(self.faces) < 2:
            self.faces, self.times = (*self.faces, int(key)), (*self.times, at)
            return None
        self._paused_roll_at = at if self._reminded_at > self.times[0] else -inf
        return WholeRoll((self.faces[0], self.faces[1], int(key)), at)

    def reminder(self, now: float) -> str:
        self._reminded_at = now
        if self.times[0] < self._paused_roll_at + RUN_ON_S:  # that roll was probably retyped from its start
            return "Extra keys? * clears them"
        return "Type the last die" if len(self.faces) == 2 else "Type two more dice"

    def clear(self) -> None:
        self.faces, self.times = (), ()

    def drop(self) -> None:
        self.clear()
        self.just_dropped = True


def tallied(key: str, at: float, *, wipeouts: bool) -> WholeRoll:
    """With tally keys, one key is a whole roll."""
    if key == "4" and wipeouts:
        return WholeRoll(WIPEOUT_DICE, at)
    if key == "4":
        raise Malformed("no wipe-outs in this round")
    if key not in _TALLY:
        raise Malformed(f"{key} is no tally: 0 to 3, or 5 for a mini")
    return WholeRoll(_TALLY[key], at)
