"""Rings the closing bell from the network's thread, where no commit or picture in progress can hold it up."""

from typing import NamedTuple

from bunco.face.sounds import RINGING
from bunco.host.replica import Replica
from bunco.link.messages import Stamp
from bunco.service.loop import Loop
from bunco.sync.table_news import Room


class _Awaited(NamedTuple):
    stamp: Stamp
    game: str
    round: int


class QuickBell:
    """The loop says which round's bell it awaits. Any doubtful case is left for the loop to ring."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._awaited: _Awaited | None = None  # only the loop writes this
        self._passed: tuple[str, int | None] = ("", None)  # and only the network's thread this

    def await_bell(self, replica: Replica | None, stamp: Stamp | None) -> None:
        if replica and stamp and replica.awaits_bell:
            self._awaited = _Awaited(stamp, replica.news.room.game, replica.news.room.round)
        else:
            self._awaited = None

    def leave_to_loop(self, room: Room) -> None:
        self._passed = room.game, room.bell

    def ring_for(self, stamp: Stamp, room: Room) -> bool:
        """Whether it rang."""
        awaited, outputs = self._awaited, self._loop.outputs
        if not (awaited and outputs and room.bell and stamp.follows(awaited.stamp)):
            return False
        if (room.game, room.round) != (awaited.game, awaited.round) or (room.game, room.bell) == self._passed:
            return False
        self._passed = room.game, room.bell
        outputs.play(RINGING)
        return True
