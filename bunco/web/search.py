"""Finding a name however it is typed, where a phone cannot be sent them all. A test holds it to search.js."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bunco.rules.names import alphabetical, plain_words
from bunco.web.fields import Json

MOST_NAMES = 200
_MOST_WORDS = 8

_own_words = lru_cache(maxsize=4096)(plain_words)
_in_order = lru_cache(maxsize=4096)(alphabetical)


class Names:
    def __init__(self, names: Iterable[str]) -> None:
        self._all = sorted(names, key=_in_order)

    def found(self, typed: str) -> Json:
        """The names that hold every word typed. Failing that, those that hold most of them."""
        wanted = [
            (word, len(word) > 2 or not re.fullmatch(r"\w+", word, re.ASCII)) for word in plain_words(typed)
        ]
        wanted = wanted[:_MOST_WORDS]

        def score(name: str) -> int:
            own = _own_words(name)
            return sum(
                word in "".join(own) if anywhere else any(each.startswith(word) for each in own)
                for word, anywhere in wanted
            )

        scores = [*map(score, self._all)]
        best = max([bool(wanted), *scores])
        names = [name for name, each in zip(self._all, scores, strict=True) if each == best]
        return {"count": len(names), "first": names[:MOST_NAMES]}
