"""Joins the phones' and TV's pages to the loop, on a thread of their own."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bunco.console.menus.widgets import Option
from bunco.scorekeeper.scorers import ScoredBy
from bunco.service.loop import Loop
from bunco.service.settings import Settings

_HEAD_START_S = 0.3  # for the first picture to reach the panel

Hotspots = list[tuple[str, str]]  # the name and password of the one that is running, if any is known

_log = logging.getLogger(__name__)


@contextmanager
def serving(loop: Loop, settings: Settings, folder: Path, hotspots: Hotspots) -> Iterator[None]:
    stopping = threading.Event()

    def serve() -> None:
        while loop.frame is None and not stopping.wait(0.05):
            pass
        if stopping.wait(_HEAD_START_S):
            return
        try:
            _serve_until(stopping, loop, settings, folder, hotspots)
        except Exception:  # a fault in the pages never stops the game
            _log.exception("the pages have stopped; the game goes on without them")

    loop.app.host.world.scorers.append(ScoredBy.PHONE)
    thread = threading.Thread(target=serve, name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(1.0)


def _serve_until(
    stopping: threading.Event, loop: Loop, settings: Settings, folder: Path, hotspots: Hotspots
) -> None:
    # These are slow to load, so they wait until the box has its first picture.
    from bunco.console.menus.phones_menu import PhonesMenu
    from bunco.network.address import Address
    from bunco.network.duties import LoopBox
    from bunco.network.radio import Radio
    from bunco.web.codes import Codes
    from bunco.web.desk import Desk
    from bunco.web.server import serve_until

    assert settings.web
    address, codes = Address(*settings.web), loop.call(lambda: Codes.of_box(loop)).result()
    menu = PhonesMenu(loop.app, codes, address)
    menu.radio = radio = Radio(LoopBox(loop, menu, codes.wifi, hotspots)) if settings.hotspot else None
    loop.call(lambda: loop.app.first_options.append(Option("Phones & TV", menu.open, id="phones")))
    serve_until(stopping, Desk(loop, codes, address, folder), radio, menu)
