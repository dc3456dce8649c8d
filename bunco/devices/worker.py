"""The thread behind a part, so that the loop never waits on hardware."""

import os
import selectors
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

_PATIENCE_S = 2.0  # a part that hangs in the kernel must not keep the process from ending
# select() fails on descriptors above 1,023, epoll on plain files, and macOS's poll() on terminals.
_Selector = selectors.PollSelector if sys.platform == "linux" else selectors.SelectSelector


class Part:
    """A device with a thread, which runs while it is entered."""

    def __init__(self, name: str) -> None:
        self.stopping = False
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._pipe: tuple[int, int] | None = None
        self._closing = threading.RLock()  # re-entrant, because signal handlers call wake

    def _work(self) -> None:
        """Loops until `stopping`, and sleeps in `wait` until there is something to do."""
        raise NotImplementedError

    def __enter__(self) -> Self:
        self._pipe = os.pipe()
        os.set_blocking(self._pipe[1], False)
        self._thread.start()
        return self

    def wake(self) -> None:
        with self._closing, suppress(BlockingIOError):  # a full pipe wakes it just as well
            if self._pipe:
                os.write(self._pipe[1], b".")

    def wait(self, seconds: float | None = None, *, source: int | None = None) -> bool:
        """Sleep until woken, until the time is up, or until `source` can be read: True for that."""
        return source in self.ready(seconds, () if source is None else (source,))

    def ready(self, seconds: float | None, sources: Sequence[int]) -> list[int]:
        """As `wait`, for several sources: returns those that can be read."""
        if self.stopping or not self._pipe:
            return []
        woken = self._pipe[0]
        with _Selector() as selector:
            for descriptor in (woken, *sources):
                selector.register(descriptor, selectors.EVENT_READ)
            ready = [key.fd for key, _ in selector.select(seconds)]
        if woken in ready:
            os.read(woken, 4096)
        return [source for source in sources if source in ready]

    def alive(self) -> bool:
        return self._thread.is_alive()

    def __exit__(self, *_: object) -> None:
        self.stopping = True
        self.wake()
        if self.alive():
            self._thread.join(_PATIENCE_S)
        with self._closing:
            if self._pipe and not self.alive():
                ends, self._pipe = self._pipe, None
                for end in ends:
                    os.close(end)
