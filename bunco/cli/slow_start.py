"""Says on the OLED how a slow start is getting on, so that nobody pulls the plug on a dark box."""

import time
from collections.abc import Callable
from contextlib import suppress
from math import inf

from bunco.face.views import Frame, Message
from bunco.store.progress import Progress

QUIET_S = 2.0  # a start that is done by then shows nothing
_EVERY_S = 0.5


def slow_start(show: Callable[[Frame], None]) -> Progress:
    due = time.monotonic() + QUIET_S

    def tell(share: float) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = inf
            # The replay would take any error for damage. A fault in the pins comes again once it is done.
            with suppress(Exception):
                show(Frame(Message("Please wait", f"Opening the last game\n{share:.0%}")))
                due = now + _EVERY_S

    return tell
