"""The day, from the host's answer at the box, her phone, or the system's clock when that can be trusted.

A Pi has no battery for its clock. Without the network's time it starts from when it was last on, which
looks right and is a month out.
"""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from pathlib import Path
from typing import Any

from bunco.scorekeeper.changes import BOX_NOTES
from bunco.scorekeeper.dating import DATE, DATE_GUESSED

EARLIEST = date(2025, 1, 1)  # a clock that says less has never been set
ANSWER_HOLDS_S = 12 * 3600  # an answer gives no hour, so midnight could come at any time
_AGREES_S = 600
_ZONE, _LAST_DAY = "time_zone", "last_day"  # notes of the box's
_FACTORY_ZONES = (("UTC", "UTC"), ("GMT", "BST"))  # what a Pi has until someone chooses


class SystemClock:
    def __init__(self, root: Path = Path("/")) -> None:
        self._synchronized = root / "run/systemd/timesync/synchronized"
        self._is_pi = False
        with suppress(OSError):
            self._is_pi = b"Raspberry Pi" in (root / "proc/device-tree/model").read_bytes()

    def now(self) -> float:
        return time.time()

    def uptime(self) -> float:
        return time.monotonic()

    def knows_time(self) -> bool:
        return _day(self.now(), UTC) >= EARLIEST and (not self._is_pi or self._synchronized.exists())

    def knows_zone(self) -> bool:
        return not self._is_pi or tuple(time.tzname) not in _FACTORY_ZONES


class Heard:
    """What the box has been told of the time. It outlasts a restore, which starts the rest again."""

    phone: float | None = None  # its time less the uptime, if the system's is not as good
    answer: tuple[date, float] | None = None  # and the uptime when it was given


class Clock:
    def __init__(
        self,
        system: SystemClock,
        box_notes: Mapping[str, Any],
        note: Callable[[int, str, Any], None],
        heard: Heard | None = None,
    ) -> None:
        self.may_ask = True
        self._system, self._notes, self._note = system, box_notes, note
        self._heard = heard or Heard()
        # Games that no clock has dated: the uptime when each began, and the day that an answer gave it.
        self._undated: dict[int, tuple[float, date | None]] = {}

    def sure(self) -> bool:
        return self._day_at(self._system.uptime()) is not None

    def today(self) -> str:
        """A new game's date. It is empty if even a guess would be absurd."""
        day = self._day_at(self._system.uptime()) or _day(self._system.now(), self._zone())
        return day.isoformat() if day >= EARLIEST else ""

    def guess(self) -> str:
        if self.sure():
            return self.today()
        last = EARLIEST
        with suppress(TypeError, ValueError):
            last = date.fromisoformat(self._notes.get(_LAST_DAY, ""))
        return max(self.today(), last.isoformat())

    def set_day(self, day: str) -> None:
        self._heard.answer = date.fromisoformat(day), self._system.uptime()
        self._date_anew()

    def set_time(self, seconds: float, zone: str, offset: int) -> None:
        system = self._system
        self._note(BOX_NOTES, _ZONE, {"name": zone, "offset": offset})
        if _day(seconds, UTC) >= EARLIEST:
            agrees = system.knows_time() and abs(seconds - system.now()) < _AGREES_S
            self._heard.phone, self._heard.answer = None if agrees else seconds - system.uptime(), None
            self._date_anew()

    def game_begun(self, game: int) -> None:
        now = self._system.uptime()
        self._undated.pop(game, None)
        if not self.sure():
            self._note(game, DATE_GUESSED, True)
        if not self.sure() or self._answered(now):
            self._undated[game] = now, self._answered(now)

    def date_game(self, game: int, day: str) -> None:
        self._undated.pop(game, None)
        self._note(game, DATE, day)
        self._note(game, DATE_GUESSED, False)

    def will_date(self, game: int) -> bool:
        return game in self._undated

    def date_games(self) -> None:
        """Called at every pass of the loop too, since the network's time may come at any moment.

        An answer may be a slip of the thumb, so the next one, or a phone, dates its games again.
        """
        for game, (began, given) in list(self._undated.items()):
            if (day := self._answered(began)) is not None:
                if day != given:
                    self.date_game(game, day.isoformat())
                    self._undated[game] = began, day
            elif day := self._day_at(began):
                self.date_game(game, day.isoformat())
            elif self._system.uptime() - began > ANSWER_HOLDS_S and self._heard.answer:
                del self._undated[game]  # today's date says nothing of it

    def _date_anew(self) -> None:
        self._note(BOX_NOTES, _LAST_DAY, self.today())
        self.date_games()

    def _answered(self, uptime: float) -> date | None:
        answer = self._heard.answer
        return answer[0] if answer and abs(uptime - answer[1]) < ANSWER_HOLDS_S else None

    def _day_at(self, uptime: float) -> date | None:
        system, zone = self._system, self._zone()
        if day := self._answered(uptime):
            return day
        if self._heard.phone is not None:
            return _day(self._heard.phone + uptime, zone)
        if system.knows_time() and (zone or system.knows_zone()):
            return _day(system.now() - (system.uptime() - uptime), zone)
        return None

    def _zone(self) -> tzinfo | None:
        """The phone's: by name if this system has that zone, since then it follows summer time."""
        if not isinstance(stored := self._notes.get(_ZONE), dict):
            return None
        from zoneinfo import ZoneInfo

        with suppress(KeyError, OSError, TypeError, ValueError):
            return ZoneInfo(stored["name"])
        with suppress(KeyError, TypeError, ValueError):
            return timezone(timedelta(minutes=stored["offset"]))
        return None


def _day(seconds: float, zone: tzinfo | None) -> date:
    return datetime.fromtimestamp(seconds, zone).date()
