"""Joins the link between boxes to the loop. A box that neither hosts nor has joined loads none of it."""

import logging
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from bunco.console.menus.widgets import Option
from bunco.host.action import NeedsConfirmation
from bunco.rules.errors import Illegal, Malformed, quoted
from bunco.service.loop import Loop
from bunco.service.settings import Settings, address

if TYPE_CHECKING:
    from bunco.console.linked.link_menus import JoiningMenu
    from bunco.link.table_end import TableEnd

_log = logging.getLogger(__name__)


def add_joining(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("scoring one table for a hosting box, which is then remembered")
    group.add_argument("--join", metavar="HOST[:PORT]", help="the hosting box")
    group.add_argument("--table", type=int, metavar="N", help="this box's table; Head is 1")
    group.add_argument("--code", help="from the host's menu, under Linked boxes; else the box asks for it")
    group.add_argument("--replace", action="store_true", help="put an unfinished game aside, in the history")


@contextmanager
def linking(loop: Loop, settings: Settings, args: Namespace) -> Iterator[None]:
    remembered, app = loop.host.box_notes.get("link"), loop.app
    joined = bool(remembered and remembered["joined"])
    hosting: list[Callable[[], Option]] = []

    @cache
    def member() -> "TableEnd":
        from bunco.console.linked.joined_screen import JoinedScreen
        from bunco.link.table_end import TableEnd

        made = TableEnd(loop, JoinedScreen(app))
        stack.callback(made.close, wait=True)
        return made

    def menu() -> "JoiningMenu":
        from bunco.console.linked.link_menus import JoiningMenu

        return JoiningMenu(app, member())

    def options() -> list[Option]:
        if member.cache_info().currsize and member().connection:
            return menu().options()
        return [*(option() for option in hosting), Option("Join a party", lambda: menu().join())]

    with ExitStack() as stack:
        if args.join is not None or args.table is not None or args.code is not None:
            _join(loop, member(), *_order(args), may_replace=args.replace or joined)
        elif joined:
            member().connect()
        if settings.broker:
            hosting.append(_host(loop, settings.broker, settings.broker_password_file, stack))
        app.more_options.append(options)
        yield


def _join(
    loop: Loop, member: "TableEnd", broker: tuple[str, int], table: int, code: str, *, may_replace: bool
) -> None:
    """With no code given or remembered, the box asks for it."""
    from bunco.console.linked.link_menus import CodeEntry
    from bunco.host.starting import make_way_for_party

    if not may_replace and isinstance(asked := loop.act(make_way_for_party()), NeedsConfirmation):
        raise Illegal(f"{asked.text} If so, add --replace")
    last_table, last_code = member.last_joined
    if code := code or (last_code if last_table == table else ""):
        member.join(table, code, broker)
    else:
        loop.console.open(CodeEntry(loop.console, "", lambda typed: member.join(table, typed, broker)))


def _order(args: Namespace) -> tuple[tuple[str, int], int, str]:
    from bunco.link.finding import PORT
    from bunco.sync.box_codes import MOST_TABLES, read_code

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
    from bunco.console.linked.link_menus import BoxesMenu
    from bunco.link import finding
    from bunco.link.host_end import HostEnd
    from bunco.link.logins import read_secret, table_login
    from bunco.sync.box_codes import code_of

    if not password_file or not broker[1]:
        raise Malformed("to host linked boxes, [link] needs a broker with its port, and a password_file")
    menu = BoxesMenu(
        loop.app, lambda table: code_of(finding.own_address(), table_login(secret, table).password)
    )
    try:
        secret = read_secret(password_file)
    except (OSError, Malformed) as error:
        _log.error("No box can link to this one: %s. Run the installer again.", error)
        menu.boxes.trouble = "The link's password file cannot be read. Run the installer again."
        return menu.option
    end = HostEnd(loop, broker, secret, menu.boxes)
    stack.callback(end.connection.close, wait=True)
    if broker in (("127.0.0.1", finding.PORT), ("localhost", finding.PORT)):
        stack.enter_context(finding.answering(secret, ("0.0.0.0", finding.PORT)))
    return menu.option
