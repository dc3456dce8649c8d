"""What the commands that use stored games share."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bunco.host.action import Action
from bunco.service.orders import Answer, Order, place_order
from bunco.service.settings import Settings, default_data, load_settings
from bunco.store.journal import Journal
from bunco.store.text import read_limited


def add_storage(parser: ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder of stored games")
    parser.add_argument("--config", type=Path, metavar="FILE", help="settings, as TOML; none is needed")


def add_game(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", type=int, metavar="GAME", help="from 'bunco history'; else the latest"
    )


def add_replace(parser: ArgumentParser) -> None:
    parser.add_argument("--replace", action="store_true", help="put an unfinished game aside, in the history")


def storage(args: Namespace) -> tuple[Path, Settings]:
    return args.data or default_data(), load_settings(args.config)


@contextmanager
def reading(args: Namespace) -> Iterator[Journal]:
    with closing(Journal.for_reading(storage(args)[0])) as journal:
        yield journal


def send(args: Namespace, action: Action) -> Answer:
    """Has the holder of the journal do it. Each flag that is set answers the question of the same name."""
    flags = [flag for flag, value in vars(args).items() if value is True]
    return place_order(storage(args)[0], Order(action, flags))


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
