"""Keeps Python's garbage collector from pausing the game, without keeping a large game for ever."""

import gc

from bunco.service.loop import Loop

LARGE = 10_000  # entries


def collect_rarely(loop: Loop) -> None:
    """Call it once the box is up. All that exists by then is passed over, until a large game is left."""
    large: int | None = None  # its id()

    def look() -> None:
        nonlocal large
        latest = loop.app.latest
        if large and large != id(latest):
            gc.unfreeze()
            gc.collect()
        large = id(latest) if latest and len(latest.game.entries) >= LARGE else None

    gc.freeze()
    gc.set_threshold(2000)  # as from Python 3.13; collecting more often slows a large round's undo
    gc.enable()
    loop.watchers.append(look)
