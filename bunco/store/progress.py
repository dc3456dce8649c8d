"""How a long piece of work tells whoever is waiting for it."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[float], None]  # is given the share that is done, from 0 to 1


def with_progress(items: Iterable[T], total: int, progress: Progress | None) -> Iterable[T]:
    def told(tell: Progress) -> Iterator[T]:
        step = max(total // 200, 1)
        for done, item in enumerate(items):
            if done % step == 0:
                tell(min(done / max(total, 1), 1))
            yield item

    return told(progress) if progress else items


def part_of(progress: Progress | None, done: int, parts: int) -> Progress | None:
    """For the next of these equal parts."""
    return progress and (lambda share: progress((done + share) / parts))
