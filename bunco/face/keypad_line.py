"""Tells keys from noise on the keypad's serial line."""

from collections.abc import Iterator, Mapping
from math import inf

from bunco.face.inputs import KEYS, Received

QUIET_S = 0.3
AFTER_OPENING_S = 0.2
NOISE = "noise"

_IGNORED = b"\r\n "
_STANDARD_KEYS = {ord(each): key for key in KEYS for each in (key, key.lower())}


def is_plain(data: bytes) -> bool:
    """It holds nothing but the standard keypad's keys and what is ignored between them."""
    return all(byte in _STANDARD_KEYS or byte in _IGNORED for byte in data)


class KeypadLine:
    def __init__(self, more_keys: Mapping[int, str]) -> None:
        self._keys = _STANDARD_KEYS | dict(more_keys)
        self._stale_until = -inf
        self._noisy_until = -inf

    def opened(self, at: float) -> None:
        self._stale_until = at + AFTER_OPENING_S

    def keys(self, received: Received) -> Iterator[str]:
        """The keys in these bytes, ending in NOISE if any other byte came."""
        data, at = received.data, received.at
        noise = next(
            (n for n, byte in enumerate(data) if byte not in self._keys and byte not in _IGNORED), None
        )
        if noise is not None or at < self._noisy_until:
            was_noisy, self._noisy_until = at < self._noisy_until, at + QUIET_S
            if was_noisy:
                return
            # The A and d of "Adafruit" are part of the banner, not a One and a Bunco.
            data = data[:noise].rstrip(b"ABCDabcd") if data[noise:][:1].isalpha() else data[:noise]
        if at >= self._stale_until:
            yield from (self._keys[byte] for byte in data if byte in self._keys)
            if noise is not None:
                yield NOISE
