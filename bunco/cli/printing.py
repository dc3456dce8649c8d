"""sheets and results."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bunco.cli.common import (
    add_game,
    add_paper,
    check_suffix,
    data_folder,
    file_bytes,
    warn,
    write_file,
    write_pdf,
)
from bunco.cli.meter import meter
from bunco.cli.party import add_house_rules, party_rules, rule_options
from bunco.printing.spreadsheet import results_csv
from bunco.rules import standings
from bunco.rules.errors import Malformed, quoted
from bunco.rules.game import Game
from bunco.rules.house import whole_number
from bunco.rules.names import numbered
from bunco.rules.setup import MOST_PLAYERS, SMALLEST_PARTY, Mode, Setup
from bunco.rules.words import counted
from bunco.service.documents import PARTS, Sheets, results_pdf, sheets_pdf, stored_door, stored_game
from bunco.store.text import MEGABYTE, decoded

LONGEST_LINK = 300  # a longer one's squares are too small to scan


def _add_output(parser: ArgumentParser, forms: str) -> None:
    add_game(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=f"to write: {forms}")
    add_paper(parser)


def sheets_arguments(parser: ArgumentParser) -> None:
    _add_output(parser, "FILE.pdf")
    parser.add_argument(
        "--only",
        choices=PARTS,
        help="just the guests' sheets, the table cards, the tallies or an A to Z list",
    )
    parser.add_argument(
        "--links", metavar="FILE", help="JSON, from table number to a URL for its card's QR code"
    )
    parser.add_argument("--blank", type=int, metavar="GUESTS", help="numbered sheets, with no stored game")
    parser.add_argument("--check-in", action="store_true", help="for the list at the door, whoever comes")
    add_house_rules(parser, "house rules, with --blank")


def sheets_command(args: Namespace) -> None:
    check_suffix(args.output, ".pdf")
    seated = args.blank is None
    if seated and rule_options(args):
        raise Malformed("a stored game has its own house rules; give others only with --blank")
    if args.check_in and (args.game is not None or not seated):
        raise Malformed("--check-in prints for the list at the door; leave out GAME and --blank")
    if args.check_in:
        game, door = stored_door(data_folder(args))
    else:
        game, door = _stored(args) if seated else _blank(args), None
    links = _links(args.links, len(game.round.tables)) if args.links else {}
    with meter("Drawing the sheets"):
        made = sheets_pdf(Sheets(args.paper, args.only, links), game, door, seated=seated)
    write_pdf(args.output, made, ", to print on one side")


def results_arguments(parser: ArgumentParser) -> None:
    _add_output(parser, "FILE.csv or FILE.pdf")
    parser.add_argument("--sheets", action="store_true", help="in a PDF, add each guest's sheet, filled in")


def results_command(args: Namespace) -> None:
    check_suffix(args.output, *((".pdf",) if args.sheets else (".csv", ".pdf")))
    game = _stored(args)
    if args.output.suffix.lower() == ".csv":
        if not (standings.has_points(game.rounds) or game.setup.rules.on_cards):
            warn("some results came without totals, so the points column cannot be compared")
        write_file(args.output, results_csv(game), counted(len(game.round.everyone), "player"))
        return
    with meter("Drawing the results"):
        made = results_pdf(game, args.paper, with_sheets=args.sheets)
    write_pdf(args.output, made)


def _stored(args: Namespace) -> Game:
    with meter("Reading the game") as progress:
        return stored_game(data_folder(args), args.game, progress)


def _blank(args: Namespace) -> Game:
    if args.game is not None:
        raise Malformed("blank sheets belong to no game; give GAME or --blank, not both")
    if not 2 <= args.blank <= MOST_PLAYERS:
        raise Malformed(f"--blank cannot be {args.blank}; give a head count from 2 to {MOST_PLAYERS}")
    mode = Mode.PARTY if args.blank >= SMALLEST_PARTY else Mode.TEAMS if args.blank == 4 else Mode.SOLO
    rules = party_rules(args, party=mode is Mode.PARTY)
    return Game(Setup(mode, tuple(map(numbered, range(1, args.blank + 1))), rules))


def _links(name: str, tables: int) -> dict[int, str]:
    try:
        given = json.loads(decoded(file_bytes(name, MEGABYTE)))
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise Malformed(
            f'{name} is not a list of links; write JSON of up to 1 MB, like {{"1": "http://..."}}'
        )
    for table, link in given.items():
        if not 1 <= (whole_number(table) or 0) <= tables:
            raise Malformed(f"{name} has a link for table {quoted(table)}; the tables are 1 to {tables}")
        if not (isinstance(link, str) and link.isprintable() and 0 < len(link.encode()) <= LONGEST_LINK):
            raise Malformed(f"in {name}, table {table}'s link must be a URL of up to {LONGEST_LINK} bytes")
    return {int(table): link for table, link in given.items()}
