"""backup and restore."""

import sqlite3
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bunco.cli.common import add_storage, reading, report_done, send, storage
from bunco.cli.files import shown, warn, writing
from bunco.cli.meter import meter
from bunco.host.past_nights import NoteBackup
from bunco.rules.errors import Malformed, Refused
from bunco.rules.words import counted
from bunco.service.orders import Restore
from bunco.service.restoring import aside_folder
from bunco.service.staging import staging
from bunco.store import backup
from bunco.store.database import COPY_NAME, FILE_NAME
from bunco.store.journal import Journal, JournalError


def backup_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="such as bunco.zip")
    add_storage(parser)


def backup_command(args: Namespace) -> None:
    folder = storage(args)[0]
    target = args.output.resolve()
    if target.parent == folder.resolve() and target.name.startswith((FILE_NAME, COPY_NAME)):
        raise Malformed(f"{shown(args.output)} is where the box keeps its games; choose another name")
    with reading(args) as journal, TemporaryDirectory(prefix="bunco-") as scratch:
        games, last = len(journal.game_ids()), journal.last_id()
        with writing(args.output, secret=True) as file, meter("Backing up"):
            backup.pack(journal, Path(scratch), file)
    report_done(f"Wrote {shown(args.output)}: {counted(games, 'game')}, with the box's people and choices.\n")
    report_done(f"{backup.SECRET}\n")
    if not last:
        warn(f"no games are stored in {shown(folder)}; if there should be, check --data")
        return
    try:
        send(args, NoteBackup(last))
    except (Refused, JournalError, OSError, sqlite3.Error) as error:  # a failing card needs a backup most
        warn(f"the backup is whole, but the box will go on asking for one: {error}")


def restore_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup, or a copy of a data folder")
    parser.add_argument("--replace", action="store_true", help="set this box's own games aside, whole")
    add_storage(parser)


def restore_command(args: Namespace) -> None:
    folder = storage(args)[0]
    with staging(folder) as staged:
        with meter("Checking the backup") as progress:
            backup.unpack(args.file, staged, progress)
        with closing(Journal(staged)) as journal:
            games = len(journal.game_ids())
        with meter("Restoring"):
            aside = send(args, Restore(staged.name)).number
    report_done(f"Restored {counted(games, 'game')}, with the backup's people, choices and codes.\n")
    if args.replace:
        report_done(f"What was here is in {shown(aside_folder(folder, aside))}; restore that to go back.\n")
