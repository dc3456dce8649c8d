"""Joins the radio to the loop: what the game needs of the network, and what the screen says of it."""

import asyncio
from typing import Protocol

from bunco.network.plan import Duties
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.scorekeeper.scorers import ScoredBy
from bunco.service.loop import Loop


class Screen(Protocol):
    def tell(self, notice: str) -> None: ...
    def show_address(self, *, asked: bool) -> None: ...


class LoopBox:
    def __init__(
        self, loop: Loop, screen: Screen, hotspot: tuple[str, str], started: list[tuple[str, str]]
    ) -> None:
        """`started` outlasts a restore. It is in memory, so that no password is stored with the games."""
        self._loop, self._screen, self._hotspot, self._started = loop, screen, hotspot, started

    def hotspot(self, *, starting: bool) -> tuple[str, str]:
        """Its name and password: to start with, or as last started. A restore can make them differ."""
        if starting or not self._started:
            self._started[:] = [self._hotspot]
        return self._started[0]

    async def duties(self) -> Duties:
        return await asyncio.wrap_future(self._loop.call(self._duties))

    def _duties(self) -> Duties:
        host = self._loop.host
        # Between rounds no phone has a table, so those that have scored earlier count too.
        scoring = host.unfinished and bool(
            host.history.from_elsewhere or host.history.tables(ScoredBy.PHONE, ScoredBy.LINK)
        )
        return Duties(scoring, self._has_joined("link"), self._has_joined("wifi"))

    def _has_joined(self, note: str) -> bool:
        return bool((self._loop.host.box_notes.get(note) or {}).get("joined"))

    def _remember(self, *, joined: bool) -> None:
        if joined != self._has_joined("wifi"):
            self._loop.host.note(BOX_NOTES, "wifi", {"joined": joined})

    def tell(self, notice: str) -> None:
        self._loop.call(lambda: self._screen.tell(notice))

    def joined(self, *, asked: bool) -> None:
        """The box is on a network, perhaps at a new address."""
        self._loop.call(lambda: self._remember(joined=True))
        self._loop.call(lambda: self._screen.show_address(asked=asked))

    def hosted(self) -> None:
        self._loop.call(lambda: self._remember(joined=False))
