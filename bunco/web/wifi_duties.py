"""Joins the radio to the loop: what the game needs of the network, and what the screen says of it."""

import asyncio

from bunco.network.radio import Duties
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.scorekeeper.scorers import ScoredBy
from bunco.service.loop import Loop
from bunco.web.codes import Codes
from bunco.web.joining import Joining


class LoopBox:
    def __init__(self, loop: Loop, codes: Codes, joining: Joining) -> None:
        self._loop, self._codes, self._joining = loop, codes, joining

    def hotspot(self) -> tuple[str, str]:
        return self._codes.wifi

    async def duties(self) -> Duties:
        return await asyncio.wrap_future(self._loop.call(self._duties))

    def _duties(self) -> Duties:
        app = self._loop.app
        # Between rounds no phone has a table, so those that have scored earlier count too.
        scoring = app.unfinished and bool(
            app.history.from_elsewhere or app.history.tables(ScoredBy.PHONE, ScoredBy.LINK)
        )
        return Duties(scoring, self._has_joined("link"), self._has_joined("wifi"))

    def _has_joined(self, note: str) -> bool:
        return bool((self._loop.app.host.box_notes.get(note) or {}).get("joined"))

    def _remember(self, *, joined: bool) -> None:
        if joined != self._has_joined("wifi"):
            self._loop.app.host.note(BOX_NOTES, "wifi", {"joined": joined})

    def tell(self, notice: str) -> None:
        self._loop.call(lambda: self._loop.console.tell(notice))

    def joined(self, *, asked: bool) -> None:
        self._loop.call(lambda: self._remember(joined=True))
        self._loop.call(lambda: self._joining.show_address(asked=asked))

    def hosted(self) -> None:
        self._loop.call(lambda: self._remember(joined=False))
