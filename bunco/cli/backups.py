"""backup and restore."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bunco.cli.common import data_folder, report_done, shown, warn, writing
from bunco.cli.meter import meter
from bunco.rules.errors import Malformed
from bunco.rules.words import counted
from bunco.service import whole_box
from bunco.store import backup
from bunco.store.database import COPY_NAME, FILE_NAME


def backup_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="such as bunco.zip")


def backup_command(args: Namespace) -> None:
    folder = data_folder(args)
    target = args.output.resolve()
    if target.parent == folder.resolve() and target.name.startswith((FILE_NAME, COPY_NAME)):
        raise Malformed(f"{shown(args.output)} is where the box keeps its games; choose another name")
    with writing(args.output, secret=True) as file, meter("Backing up"):
        packed = whole_box.pack(folder, file)
    report_done(
        f"Wrote {shown(args.output)}: {counted(packed.games, 'game')}, with the box's people and choices.\n"
    )
    report_done(f"{backup.SECRET}\n")
    if not packed.last_id:
        warn(f"no games are stored in {shown(folder)}; if there should be, check --data")
    whole_box.stop_reminding(folder, packed)


def restore_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup, or a copy of a data folder")
    parser.add_argument("--replace", action="store_true", help="set all that this box has aside, whole")


def restore_command(args: Namespace) -> None:
    with meter("Restoring") as progress:
        restored = whole_box.restore(data_folder(args), args.file, replace=args.replace, progress=progress)
    report_done(f"{restored.message}\n")
    if args.replace:
        report_done(f"What was here is in {shown(restored.kept)}; restore that to go back.\n")
