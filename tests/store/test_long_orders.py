"""A long import or a restore is copied while the loop goes on."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from bunco.cli import records
from bunco.cli.main import main
from bunco.rules.entries import Roll
from bunco.rules.state import state
from bunco.service.staging import staging
from bunco.store.journal import FILE_NAME, Journal
from bunco.store.record import read_record, read_setup, written_record
from tests.bench.games import party_of, played
from tests.faults.table import HEADER, stored
from tests.rig.waiting import PATIENCE_S, wait_for
from tests.starting import start
from tests.web.served import Served

NIGHT = written_record(played(party_of(8), until_round=3))


@pytest.fixture
def box(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "LONGEST_ON_LOOP", 0)
    (tmp_path / "night.txt").write_text(NIGHT)
    with Served(tmp_path, HEADER + "114") as served:
        served.bunco = lambda *words: main([*map(str, words), "--data", str(served.data)])
        yield served


@contextmanager
def half_way(box, monkeypatch, step, *words, fails=False):
    """The body runs while the command's copying is held up."""
    reached, free, real = threading.Event(), threading.Event(), getattr(Journal, step)

    def held(*arguments):
        reached.set()
        assert free.wait(PATIENCE_S)
        if fails:
            raise sqlite3.OperationalError("database or disk is full")
        real(*arguments)

    monkeypatch.setattr(Journal, step, held)
    with ThreadPoolExecutor() as pool:
        status = pool.submit(box.bunco, *words, "--replace")
        try:
            assert reached.wait(PATIENCE_S)
            yield
        finally:
            free.set()
        assert status.result(PATIENCE_S) == fails
    box.on_loop(bool)
    assert box.loop.saver.saved and not list(box.data.glob("restoring-*"))


def roll(box):
    box.on_loop(lambda app: app.enter(Roll((2, 3, 5))))
    assert box.on_loop(lambda app: app.console.warnings.get("journal")) == "NOT SAVED"


def games(folder):
    with closing(Journal.for_reading(folder)) as journal:
        return {game: len(journal.load(game).game.entries) for game in journal.game_ids()}, journal.in_play()


def test_a_long_record_is_stored_as_a_short_one_is(box, tmp_path, capsys):
    assert box.bunco("import", tmp_path / "night.txt") == 1
    assert "add --replace" in capsys.readouterr().err
    (tmp_path / "bad.txt").write_text(NIGHT + "table 9: 114\n")
    assert box.bunco("import", tmp_path / "bad.txt", "--replace") == 1
    assert f"line {NIGHT.count(chr(10)) + 1}: there is no table 9" in capsys.readouterr().err
    assert box.bunco("import", tmp_path / "night.txt", "--replace") == 0
    assert capsys.readouterr().out == "Stored as game 2: unfinished, in set 1, round 3.\n"
    assert box.on_loop(lambda app: state(app.history.game)) == state(read_record(NIGHT))
    box.on_loop(lambda app: app.enter(Roll((2, 3, 5))))
    assert box.bunco("export") == 0
    date, rest = capsys.readouterr().out.split("\n", 1)
    assert date.startswith("date: ") and rest == NIGHT + "table 1: 235\n"


def test_play_during_an_import_is_kept_and_so_is_a_game_begun_meanwhile(box, tmp_path, monkeypatch):
    with half_way(box, monkeypatch, "adopt", "import", tmp_path / "night.txt"):
        roll(box)
        box.on_loop(lambda app: start(app, read_setup(HEADER)))
    assert games(box.data) == ({1: 2, 2: len(read_record(NIGHT).entries), 3: 0}, 2)


def test_the_imported_game_is_the_one_kept_in_memory_against_damage(box, tmp_path, monkeypatch):
    with half_way(box, monkeypatch, "adopt", "import", tmp_path / "night.txt"):
        box.on_loop(lambda app: start(app, read_setup(HEADER)))
    for _ in range(3):  # the last is not in the second copy
        box.on_loop(lambda app: app.enter(Roll((2, 3, 5))))
        box.on_loop(lambda app: box.loop.saver._copier.wait())
    for path in box.data.glob(f"{FILE_NAME}*"):
        path.unlink()
    box.on_loop(lambda app: app.enter(Roll((2, 3, 5))))
    assert games(box.data)[0][2] == len(read_record(NIGHT).entries) + 4


def test_an_import_that_fails_changes_nothing_and_frees_its_id(box, tmp_path, monkeypatch, capsys):
    with half_way(box, monkeypatch, "adopt", "import", tmp_path / "night.txt", fails=True):
        roll(box)
    assert "nothing was changed" in capsys.readouterr().err
    assert games(box.data) == ({1: 2}, 1)
    assert box.on_loop(lambda app: start(app, read_setup(HEADER)).id) == 2


@pytest.mark.parametrize("fails", [False, True])
def test_play_during_a_restore_stays_with_the_old_games(box, tmp_path, monkeypatch, fails):
    assert box.bunco("backup", "-o", tmp_path / "bunco.zip") == 0
    box.on_loop(lambda app: app.enter(Roll((1, 1, 5))))
    with half_way(box, monkeypatch, "replace_all", "restore", tmp_path / "bunco.zip", fails=fails):
        roll(box)
    assert stored(box.data if fails else box.data / "replaced-1") == ["114", "115", "235"]
    assert fails or stored(box.data) == ["114"]


def test_a_box_that_is_stopped_during_an_import_finishes_it_and_saves_its_own_play(
    box, tmp_path, monkeypatch
):
    with ThreadPoolExecutor() as pool:
        real = Journal.adopt

        def stopping(*arguments):
            roll(box)
            box.loop.stop()
            real(*arguments)

        monkeypatch.setattr(Journal, "adopt", stopping)
        assert pool.submit(box.bunco, "import", tmp_path / "night.txt", "--replace").result(PATIENCE_S) == 0
    wait_for(lambda: games(box.data) == ({1: 2, 2: len(read_record(NIGHT).entries)}, 2))


def test_a_second_command_clears_away_a_killed_ones_folder_but_not_one_in_use(tmp_path):
    (killed := tmp_path / "restoring-killed").mkdir()
    with staging(tmp_path) as first, staging(tmp_path) as second:
        assert first.exists() and second.exists() and not killed.exists()
