"""Users' text files, in the encodings that Windows and spreadsheets save."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import BinaryIO

from bunco.rules.errors import Malformed

MEGABYTE = 1024 * 1024

# Only one code page, since a name or two is too little to tell one from another.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_ODDS: dict[str | None, int] = {"Windows-1252": 2}  # it is by far the commonest


def read_limited(file: BinaryIO, limit: int) -> bytes:
    data = file.read(limit + 1)
    if len(data) > limit:
        size = f"{limit // MEGABYTE} MB" if limit >= MEGABYTE else f"{limit // 1024} kB"
        raise Malformed(f"the file is over {size}, which is the limit")
    return data


def decoded(data: bytes, also: Sequence[str] = ()) -> str:
    """UTF-8, UTF-16, Windows-1252, or one of `also` if it is far likelier than that."""
    import chardet  # with its models it takes 30 MB

    # Plain words and capitals say nothing of the code page, and would drown a name or two that do.
    accented = b"".join(word + b" " for word in re.split(rb"[\s,;]", data.lower()) if not word.isascii())
    sample = data if b"\0" in data else accented
    ranked = chardet.detect_all(
        sample, ignore_threshold=True, max_bytes=len(sample) + 1, include_encodings=[*_ENCODINGS, *also]
    )
    best = max(ranked, key=lambda each: each["confidence"] * _ODDS.get(each["encoding"], 1))
    with suppress(UnicodeDecodeError):
        if best["encoding"] and "\0" not in (text := data.decode(best["encoding"])):
            return text
    raise Malformed("this is not a text file; save it as plain text in UTF-8")
