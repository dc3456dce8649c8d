"""The files that commands write for people."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from bunco.cli.common import report_done
from bunco.rules.errors import Malformed, quoted
from bunco.rules.words import counted
from bunco.service.documents import Document
from bunco.store.database import sync


def check_suffix(path: Path, *suffixes: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise Malformed(f"cannot write this as {quoted(path.name)}; end its name in {' or '.join(suffixes)}")


def warn(text: str) -> None:
    print(f"bunco: warning: {text}", file=sys.stderr)


@contextmanager
def writing(path: Path, *, secret: bool = False) -> Iterator[BinaryIO]:
    """All or nothing: a file that is already there stays until the new one is whole."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".bunco-{os.urandom(6).hex()}.part")
    try:
        with open(
            partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if secret else 0o666)
        ) as file:
            if target.is_file() and not secret:
                os.fchmod(file.fileno(), target.stat().st_mode & 0o777)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if os.path.lexists(partial):
            partial.unlink()


def _sync_folder(folder: Path) -> None:
    """Or pulling the plug, or the stick, could lose the new name."""
    try:
        sync(folder)
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EINVAL, errno.ENOTSUP):  # a drop box, or a network share
            raise


def shown(path: Path) -> str:
    return os.fsencode(path).decode(errors="replace")


def write_file(path: Path, content: bytes, what: str) -> None:
    with writing(path) as file:
        file.write(content)
    report_done(f"Wrote {shown(path)}: {what}.\n")


def write_pdf(path: Path, made: Document, advice: str = "") -> None:
    for text in made.unprintable:
        warn(f"the font lacks letters of {quoted(text)}; they print as a line, to write on by hand")
    write_file(path, made.data, counted(made.pages, "page") + advice)
