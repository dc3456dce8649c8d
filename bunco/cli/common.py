"""What the commands share: their arguments, the journal, and the files that they read and write."""

import errno
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from bunco.host.action import Action
from bunco.rules.errors import Malformed, quoted
from bunco.rules.words import counted
from bunco.service.documents import Document
from bunco.service.orders import Answer, Order, place_order
from bunco.service.settings import default_data, load_settings
from bunco.store.database import sync
from bunco.store.text import read_limited


def add_game(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", type=int, metavar="GAME", help="from 'bunco history'; else the latest"
    )


def add_paper(parser: ArgumentParser) -> None:
    parser.add_argument("--paper", type=str.lower, choices=("letter", "a4"), default="letter")


def add_replace(parser: ArgumentParser) -> None:
    parser.add_argument("--replace", action="store_true", help="put an unfinished game aside, in the history")


def data_folder(args: Namespace) -> Path:
    load_settings(args.config)  # a fault in the config is told, whatever the command
    return args.data or default_data()


def send(args: Namespace, action: Action) -> Answer:
    """Has the holder of the journal do it. Each flag that is set answers the question of the same name."""
    flags = [flag for flag, value in vars(args).items() if value is True]
    return place_order(data_folder(args), Order(action, flags))


def file_bytes(name: str, limit: int) -> bytes:
    """A file, or with `-` standard input."""
    if name == "-":
        return read_limited(sys.stdin.buffer, limit)
    with open(name, "rb") as file:
        return read_limited(file, limit)


def output(text: str) -> None:
    """UTF-8 whatever the locale, since names come in any script."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def report_done(text: str) -> None:
    """For a command that has made its change, and so must not fail for want of somewhere to say so."""
    try:
        output(text)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the next flush fails too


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
    mode = 0o600 if secret else 0o666
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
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
