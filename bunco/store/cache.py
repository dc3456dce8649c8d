"""Files that only save time. One that is missing, damaged or made by other code reads as nothing."""

import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from bunco.store.database import create_private


@cache
def code_stamp() -> bytes:
    """Of the whole package, since a summary depends on much of it. Only short-lived programs ask."""
    stamp = zlib.crc32(sys.version.encode())
    try:
        for folder, folders, names in os.walk(Path(__file__).parent.parent):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            for name in sorted(names):
                if name.endswith((".py", ".pyc")):
                    with open(os.path.join(folder, name), "rb") as source:
                        stamp = zlib.crc32(source.read(), stamp)
    except OSError:
        return os.urandom(4)
    return stamp.to_bytes(4)


def _seal(content: bytes) -> bytes:
    return code_stamp() + zlib.crc32(content).to_bytes(4)


def read(path: Path) -> bytes | None:
    try:
        whole = path.read_bytes()
    except OSError:
        return None
    return whole[8:] if whole[:8] == _seal(whole[8:]) else None


def write(path: Path, content: bytes) -> None:
    """It needs no sync and reports no failure, since the seal shows up whatever goes wrong."""
    draft = path.with_name(f"{path.name}.new")
    try:
        draft.unlink(missing_ok=True)
        create_private(draft)
        draft.write_bytes(_seal(content) + content)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
