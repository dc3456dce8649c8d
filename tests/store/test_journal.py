"""The journal's format, and what it does with a commit given twice."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bunco.rules.entries import Roll
from bunco.scorekeeper.changes import BOX_NOTES, Begun, Noted
from bunco.scorekeeper.history import History
from bunco.service.saver import Saver
from bunco.store import database
from bunco.store.database import FILE_NAME, VERSION, Damaged
from bunco.store.journal import Journal
from bunco.store.record import read_record, written_record

FIXTURES = Path(__file__).with_name("fixtures")


def changes_of(record, game=1):
    played = read_record(record)
    history = History(begun := Begun(game, f"key {game}", 7, played.setup))
    for entry in played.entries:
        history.enter(entry)
    return [begun, *history.notes.take_changes()]


def contents(journal):
    games = [journal.load(game) for game in journal.game_ids()]
    return {
        "box": journal.notes(BOX_NOTES),
        "games": [
            {
                "record": written_record(history.game).splitlines(),
                "key": history.key,
                "seed": history.seed,
                "notes": dict(history.notes),
                "from_elsewhere": {origin: list(rows) for origin, rows in history.from_elsewhere.items()},
                "held": [row.held for row in history.held],
            }
            for history in games
        ],
    }


def opened_and_played_on(folder, version):
    shutil.copy(FIXTURES / f"version-{version}.sqlite3", folder / FILE_NAME)
    expected = json.loads((FIXTURES / f"version-{version}.json").read_text("utf-8"))
    with closing(Journal.for_reading(folder)) as journal:
        assert contents(journal) == expected
    assert (folder / FILE_NAME).read_bytes() == (FIXTURES / f"version-{version}.sqlite3").read_bytes()
    with closing(Saver(Journal(folder))) as saver:
        history = saver.resume()
        history.enter(Roll((2, 3, 4)))
        saver.save(history.notes.take_changes(), 0)
        assert saver.saved and not saver.news
    with closing(Journal.for_reading(folder)) as journal:
        assert journal.load().game.entries == history.game.entries
        assert contents(journal)["games"][:-1] == expected["games"][:-1]


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_journal_of_each_version_is_read_unchanged_and_then_played_on(tmp_path, version):
    opened_and_played_on(tmp_path, version)


def test_the_next_version_would_migrate_the_journal_and_its_copy(tmp_path, monkeypatch):
    shutil.copy(FIXTURES / "version-1.sqlite3", tmp_path / database.COPY_NAME)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, "CREATE TABLE later (x)"])
    opened_and_played_on(tmp_path, 1)
    for name in (FILE_NAME, database.COPY_NAME):
        with closing(sqlite3.connect(tmp_path / name)) as file:
            assert file.execute("PRAGMA user_version").fetchone() == (VERSION + 1,)
            assert file.execute("SELECT count(*) FROM later").fetchone() == (0,)


def test_a_commit_given_again_counts_once_and_a_different_one_in_its_place_is_refused_whole(tmp_path):
    begun, first, second = changes_of("mode: solo\nplayers: Ann, Bea\n114 234")
    with closing(Journal(tmp_path)) as journal:
        journal.write([begun, first])
        journal.write([begun, first, second])
        with pytest.raises(sqlite3.IntegrityError):
            journal.write([Noted(1, "half", True), second._replace(entry=Roll((1, 1, 1)))])
        assert journal.load().game.entries == [first.entry, second.entry]
        assert journal.notes(1) == {}


def test_one_bad_game_leaves_the_others_readable(tmp_path):
    with closing(Journal(tmp_path)) as journal:
        for game in (1, 2):
            journal.write(changes_of("mode: solo\nplayers: Ann, Bea\n114 234", game))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as file:
        file.executescript("UPDATE entries SET entry = CAST(x'ff' AS TEXT) WHERE id = 1")
    with closing(Journal.for_reading(tmp_path)) as journal:
        with pytest.raises(Damaged):
            journal.load(1)
        assert len(journal.load(2).game.entries) == 2
