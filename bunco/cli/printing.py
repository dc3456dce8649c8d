"""sheets and results."""

import io
import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from bunco.cli.common import add_game, add_storage, file_bytes, reading, storage
from bunco.cli.files import check_suffix, warn, warn_of_missing_letters, write_file
from bunco.cli.meter import meter
from bunco.cli.party import add_house_rules, party_rules, rule_options
from bunco.club.door import CheckIn, heading_in, spare_sheets
from bunco.club.merges import with_usual_names
from bunco.club.outings import occasion
from bunco.printing.spreadsheet import results_csv
from bunco.rules import standings
from bunco.rules.errors import Malformed, quoted
from bunco.rules.game import Game
from bunco.rules.house import whole_number
from bunco.rules.names import numbered
from bunco.rules.setup import MOST_PLAYERS, SMALLEST_PARTY, Mode, Setup
from bunco.rules.words import counted
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.store.text import MEGABYTE, decoded

LONGEST_LINK = 300  # a longer one's squares are too small to scan
PARTS = ("guests", "cards", "tallies", "door")


def _add_output(parser: ArgumentParser, forms: str) -> None:
    add_game(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=f"to write: {forms}")
    parser.add_argument("--paper", type=str.lower, choices=("letter", "a4"), default="letter")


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
    add_storage(parser)
    add_house_rules(parser, "house rules, with --blank")


def sheets_command(args: Namespace) -> None:
    # ReportLab is slow to load on a Pi Zero, and a CSV does without it.
    from bunco.printing.door_list import AtDoor, a_to_z, draw_door_list, places_in
    from bunco.printing.pen import Pen
    from bunco.printing.score_sheets import draw_personal_sheets, draw_sheets_beforehand
    from bunco.printing.table_cards import draw_cards, draw_tallies, table_count

    check_suffix(args.output, ".pdf")
    seated = args.blank is None
    if seated and rule_options(args):
        raise Malformed("a stored game has its own house rules; give others only with --blank")
    door, game = _at_the_door(args) if args.check_in else (None, _stored(args) if seated else _blank(args))
    early = door is not None and not door.heading.seated
    # Once they are seated, the guests read the list themselves, so it has no clues.
    listed = [AtDoor(*each[:3], each.clue * early) for each in door.guests if each.name] if door else []
    links = _links(args.links, table_count(game)) if args.links else {}
    pdf = io.BytesIO()
    pen = Pen(pdf, args.paper, f"Bunco score sheets  {occasion(game.setup)}".strip())
    with meter("Drawing the sheets"):
        if args.only == "door" or (early and args.only is None):
            places = places_in(game) if seated and not early else {}
            draw_door_list(
                pen, listed or map(AtDoor, game.round.everyone.values()), places, occasion(game.setup)
            )
        if args.only in (None, "guests") and early:
            draw_sheets_beforehand(
                pen, game, [each.name for each in a_to_z(listed)] + [""] * spare_sheets(len(listed))
            )
        elif args.only in (None, "guests"):
            draw_personal_sheets(pen, game, seated=seated)
        if args.only in (None, "cards"):
            draw_cards(pen, game, links, seated=seated and not early, any_room=early)
        if args.only in (None, "tallies"):
            draw_tallies(pen, game, any_room=early)
        if not pen.pages:
            raise Malformed("only computers play in this game, and they need no sheets; leave out --only")
        pen.save()
    _warn_of_missing_letters(game, [each.name for each in listed])
    write_file(args.output, pdf.getvalue(), f"{counted(pen.pages, 'page')}, to print on one side")


def results_arguments(parser: ArgumentParser) -> None:
    _add_output(parser, "FILE.csv or FILE.pdf")
    parser.add_argument("--sheets", action="store_true", help="in a PDF, add each guest's sheet, filled in")
    add_storage(parser)


def results_command(args: Namespace) -> None:
    check_suffix(args.output, *((".pdf",) if args.sheets else (".csv", ".pdf")))
    game = _stored(args)
    if args.output.suffix.lower() == ".csv":
        if not (standings.has_points(game.rounds) or game.setup.rules.on_cards):
            warn("some results came without totals, so the points column cannot be compared")
        write_file(args.output, results_csv(game), counted(len(game.round.everyone), "player"))
        return
    from bunco.printing.pen import Pen
    from bunco.printing.results_pages import draw_results
    from bunco.printing.score_sheets import draw_personal_sheets

    pdf = io.BytesIO()
    pen = Pen(pdf, args.paper, f"Bunco results  {occasion(game.setup)}".strip())
    with meter("Drawing the results"):
        draw_results(pen, game)
        if args.sheets:
            draw_personal_sheets(pen, game, filled=True)
        pen.save()
    _warn_of_missing_letters(game)
    write_file(args.output, pdf.getvalue(), counted(pen.pages, "page"))


def _stored(args: Namespace) -> Game:
    with reading(args) as journal, meter("Reading the game") as journal.progress:
        return with_usual_names(journal.load(args.game), journal.notes(BOX_NOTES))


def _at_the_door(args: Namespace) -> tuple[CheckIn, Game]:
    """The list, and its party. Until that is seated, an empty room of the most tables stands for it."""
    if args.game is not None or args.blank is not None:
        raise Malformed("--check-in prints for the list at the door; leave out GAME and --blank")
    with reading(args) as journal:
        notes = journal.notes(BOX_NOTES)
        if (heading := heading_in(notes)) is None:
            raise Malformed("there is no list at the door; open one on the host's page, under New game")
        door = CheckIn(heading, notes)
        if heading.seated:
            return door, journal.load(journal.id_of(heading.key)).game
    seats = tuple(map(numbered, range(1, 4 * max(2, heading.most_tables) + 1)))
    return door, Game(Setup(Mode.PARTY, seats, door.rules, title=heading.title))


def _blank(args: Namespace) -> Game:
    if args.game is not None:
        raise Malformed("blank sheets belong to no game; give GAME or --blank, not both")
    if not 2 <= args.blank <= MOST_PLAYERS:
        raise Malformed(f"--blank cannot be {args.blank}; give a head count from 2 to {MOST_PLAYERS}")
    mode = Mode.PARTY if args.blank >= SMALLEST_PARTY else Mode.TEAMS if args.blank == 4 else Mode.SOLO
    rules = party_rules(args, storage(args)[1], party=mode is Mode.PARTY)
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


def _warn_of_missing_letters(game: Game, listed: Sequence[str] = ()) -> None:
    prize_words = dict(game.setup.rules.prize_words).values()
    warn_of_missing_letters((*(listed or game.round.everyone.values()), occasion(game.setup), *prize_words))
