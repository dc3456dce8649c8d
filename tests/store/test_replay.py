"""Opening a stored game, and storing a long one."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import bunco
from bunco.rules.entries import Roll
from bunco.rules.game import Game
from bunco.service.saver import Saver
from bunco.store import summaries
from bunco.store.database import COPY_NAME, FILE_NAME, Damaged
from bunco.store.journal import Journal
from tests.bench.games import party_of, played, store

NIGHT = played(party_of(8), until_round=3)


@pytest.mark.parametrize("changed", ["rules/table.py", "host/host.py", "console/menus/widgets.py"])
def test_a_change_to_any_of_the_code_outdates_the_cache(tmp_path, monkeypatch, changed):
    shutil.copytree(Path(bunco.__file__).parent, tmp_path / "bunco")
    monkeypatch.setattr(summaries, "__file__", str(tmp_path / "bunco/store/summaries.py"))
    before = summaries.code_stamp()
    assert summaries.code_stamp() == before
    with (tmp_path / "bunco" / changed).open("a") as source:
        source.write("\n")
    assert summaries.code_stamp() != before


def test_the_round_cache_of_version_0_2_is_cleared_away(tmp_path):
    store(tmp_path, NIGHT)
    (tmp_path / "cache-rounds").mkdir()
    (tmp_path / "cache-rounds/0badf00d-1").write_bytes(b"old")
    with closing(Saver(Journal(tmp_path))) as saver:
        saver.resume()
    assert not (tmp_path / "cache-rounds").exists()


def test_damage_in_a_finished_round_is_found(tmp_path):
    store(tmp_path, NIGHT)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as file:
        file.executescript("UPDATE entries SET entry = 'tab;e' WHERE id = 2")
    with closing(Journal(tmp_path)) as journal, pytest.raises(Damaged):
        journal.load()


def test_a_resumed_night_is_written_again_from_memory_when_the_journal_vanishes(tmp_path):
    store(tmp_path, NIGHT)
    with closing(Saver(Journal(tmp_path))) as saver:
        history = saver.resume()
        saver.save([], 0)
        for path in tmp_path.glob("*.sqlite3*"):
            path.unlink()
        history.enter(Roll((2, 3, 5), 2))
        saver.save(history.notes.take_changes(), 0)
        assert saver.saved and saver.news
    with closing(Journal(tmp_path)) as journal:
        assert journal.load().game.entries == [*NIGHT.entries, Roll((2, 3, 5), 2)]


@pytest.mark.parametrize("damaged", [False, True])
def test_want_of_memory_is_not_damage(tmp_path, monkeypatch, damaged):
    def no_room(*_):
        raise MemoryError

    store(tmp_path, NIGHT)
    if damaged:  # nor may a recovery take it for the end of what replays
        shutil.copy(tmp_path / FILE_NAME, tmp_path / COPY_NAME)
        (tmp_path / FILE_NAME).write_bytes(b"garbage")
    before = (tmp_path / FILE_NAME).read_bytes()
    monkeypatch.setattr(Game, "enter", no_room)
    with closing(journal := Journal(tmp_path)), pytest.raises(MemoryError):
        Saver(journal).resume()
    assert (tmp_path / FILE_NAME).read_bytes() == before and not list(tmp_path.glob("damaged-*"))
