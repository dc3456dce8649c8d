"""Joins the link between boxes to the loop. A box that neither hosts nor has joined loads none of it."""

import logging
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from bunco.console.menus.widgets import Option
from bunco.rules.errors import Malformed, quoted
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.loop import Loop
from bunco.service.settings import Settings, address

if TYPE_CHECKING:
    from bunco.link.membership import Member

_log = logging.getLogger(__name__)


def add_joining(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("scoring one table for a hosting box, which is then remembered")
    group.add_argument("--join", metavar="HOST[:PORT]", help="the hosting box")
    group.add_argument("--table", type=int, metavar="N", help="this box's table; Head is 1")
    group.add_argument("--code", help="from the host's menu, under Linked boxes; else the box asks for it")
    group.add_argument("--replace", action="store_true", help="put an unfinished game aside, in the history")


@contextmanager
def linking(loop: Loop, settings: Settings, folder: Path, args: Namespace) -> Iterator[None]:
    remembered = loop.saver.journal.notes(BOX_NOTES).get("link")
    hosting: list[Callable[[], Option]] = []

    @cache
    def member() -> "Member":
        from bunco.link.membership import Member

        made = Member(loop, loop.saver.journal.notes(BOX_NOTES).get("link"))
        stack.callback(made.close, wait=True)
        return made

    def options() -> list[Option]:
        if member.cache_info().currsize and member().end:
            return member().options()
        return [*(option() for option in hosting), Option("Join a party", lambda: member().ask_to_join())]

    with ExitStack() as stack:
        if args.join is not None or args.table is not None or args.code is not None:
            member().join_as_ordered(*_order(args), put_aside=args.replace)
        elif remembered and remembered["joined"]:
            member().resume()
        if settings.broker:
            hosting.append(_host(loop, settings.broker, settings.broker_password_file, stack))
        loop.app.more_options.append(options)
        yield


def _order(args: Namespace) -> tuple[tuple[str, int], int, str]:
    from bunco.link.codes import MOST_TABLES, read_code
    from bunco.link.network import PORT

    if args.join is None or args.table is None:
        raise Malformed("joining takes both --join HOST and --table N")
    if not 1 <= args.table <= MOST_TABLES:
        raise Malformed(f"--table cannot be {args.table}; use 1 to {MOST_TABLES}")
    host, port = address(args.join, "--join") if ":" in args.join else (args.join, PORT)
    if not port or not re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F:]+", host, re.ASCII):
        raise Malformed(f"--join cannot be {quoted(args.join)}; give the host's name or address")
    return (host, port), args.table, "" if args.code is None else read_code(args.code)


def _host(loop: Loop, broker: tuple[str, int], password_file: str, stack: ExitStack) -> Callable[[], Option]:
    """Returns its item for the menu. A link that cannot start never stops the game."""
    from bunco.link import finding, network
    from bunco.link.host_end import HostEnd
    from bunco.link.linked_tables import Roster
    from bunco.link.logins import read_secret

    if not password_file or not broker[1]:
        raise Malformed("to host linked boxes, [link] needs a broker with its port, and a password_file")
    try:
        end = HostEnd(loop, broker, secret := read_secret(password_file))
    except (OSError, Malformed) as error:
        _log.error("No box can link to this one: %s. Run the installer again.", error)
        roster = Roster(loop.app, str)
        roster.trouble = "The link's password file cannot be read. Run the installer again."
        return roster.option
    stack.callback(end.connection.close, wait=True)
    if broker in (("127.0.0.1", network.PORT), ("localhost", network.PORT)):
        stack.enter_context(finding.answering(secret, (network.EVERYWHERE, network.PORT)))
    return end.roster.option
