"""Keeps Python's garbage collector from pausing the game, without keeping a large game for ever."""

import gc

from bunco.service.loop import Loop

LARGE = 10_000  # entries
_RARELY = 5000  # at the usual threshold, scoring a large round again takes a third longer


def collect_rarely(loop: Loop) -> None:
    """Call it once the box is up. All that exists by then is passed over, until a large game is left."""
    usual = gc.get_threshold()[0]
    large: int | None = None  # its id()

    def look() -> None:
        nonlocal large
        latest, was = loop.app.latest, large
        large = id(latest) if latest and len(latest.game.entries) >= LARGE else None
        if large != was:
            gc.set_threshold(_RARELY if large else usual)
            if was:
                gc.unfreeze()
                gc.collect()

    gc.freeze()
    gc.enable()
    loop.watchers.append(look)
