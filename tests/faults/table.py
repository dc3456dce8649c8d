"""What the fault tests share: a box with four people at it, and ways to see what it shows and has stored."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bunco.service.orders import place_order
from bunco.store.database import COPY_NAME, FILE_NAME
from tests.ordering import import_order
from tests.rig import Box

HEADER = "mode: teams\nplayers: Ann, Bea, Cy, Di\n\n"


def store(folder, entries="", header=HEADER):
    place_order(folder, import_order(header + entries))


def stored(folder, name=FILE_NAME):
    """The latest game's entries, by way of SQLite alone."""
    with closing(sqlite3.connect(f"{(folder / name).as_uri()}?mode=ro", uri=True)) as database:
        query = "SELECT entry FROM entries WHERE game = (SELECT max(id) FROM games) ORDER BY id"
        return [entry for (entry,) in database.execute(query)]


def files(folder):
    """The databases and their logs, byte for byte."""
    paths = (folder / name for name in (FILE_NAME, f"{FILE_NAME}-wal", COPY_NAME))
    return {path.name: path.read_bytes() for path in paths if path.exists()}


def copy_folder(source, target):
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("*.socket"))


class Table(Box):
    """A box whose frames can be read. With `entries`, it starts on a game that has them."""

    def __init__(self, folder, entries=None, **options):
        super().__init__(folder, **{"preload": Path(__file__).with_name("reader.py"), **options})
        if entries is not None:
            store(self.data, entries)

    def start(self, *, wait=True):
        (self.folder / "frames").write_text("")
        super().start(wait=wait)
        if wait:
            self.wait_for(lambda: self.frames)
        return self

    @property
    def frames(self):
        """Each frame of this life, in words."""
        return [json.loads(line) for line in (self.folder / "frames").read_text().split("\n")[:-1]]

    def says(self, *words, without="\0"):
        """Waits for the frame on show to hold all these words."""

        def said():
            now = json.loads((self.folder / "frames").read_text().rsplit("\n", 2)[-2])
            return all(each in now for each in words) and without not in now

        self.wait_for(said)

    def has_stored(self, *entries, name=FILE_NAME):
        def agrees():
            try:
                return stored(self.data, name) == list(entries)
            except sqlite3.DatabaseError:  # not made or mended yet
                return False

        self.wait_for(agrees)
