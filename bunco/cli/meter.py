"""Shows how slow work is getting on, at a terminal or on the OLED."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf

from bunco.face.views import Frame, Message
from bunco.store.progress import Progress

QUIET_S = 0.5  # a command that is done by then shows nothing
QUIET_START_S = 2.0  # and likewise a start
_EVERY_S = 0.2
_OLED_EVERY_S = 0.5


@contextmanager
def meter(doing: str) -> Iterator[Progress | None]:
    """Gives the share that is done if it is told it, and otherwise the time so far. A script sees nothing."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    began, done, share = time.monotonic(), threading.Event(), None

    def tell(now: float) -> None:
        nonlocal share
        share = now

    def show() -> None:
        with suppress(OSError):
            if not done.wait(QUIET_S):
                while not done.is_set():
                    how_far = f"{time.monotonic() - began:.0f} s" if share is None else f"{share:.0%}"
                    print(f"{doing}: {how_far}\x1b[K", end="\r", file=sys.stderr, flush=True)
                    done.wait(_EVERY_S)
                print("\x1b[K", end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=show, name="meter", daemon=True)
    thread.start()
    try:
        yield tell
    finally:
        done.set()
        thread.join()


def slow_start(show: Callable[[Frame], None]) -> Progress:
    """So that nobody pulls the plug on a dark box."""
    due = time.monotonic() + QUIET_START_S

    def tell(share: float) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = inf
            # The replay would take any error for damage. A fault in the pins comes again once it is done.
            with suppress(Exception):
                show(Frame(Message("Please wait", f"Opening the last game\n{share:.0%}")))
                due = now + _OLED_EVERY_S

    return tell
