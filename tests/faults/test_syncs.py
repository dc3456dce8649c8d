"""Nothing is shown or reported while only the kernel has it, where a power cut would lose it."""

import os
from contextlib import closing

import pytest

from bunco.cli.main import main
from bunco.service.saver import Saver
from bunco.store.database import COPY_NAME
from bunco.store.journal import Journal
from tests.faults.shim import LOG
from tests.faults.table import HEADER, copy_folder, store
from tests.rig import Box
from tests.store.test_journal import changes_of


@pytest.fixture
def syncs(monkeypatch):
    """Python's own, which leaves out SQLite's: each one's inode, and a folder's names at the time."""
    seen, fsync = {}, os.fsync

    def watched(file):
        seen[os.fstat(file).st_ino] = os.listdir(file) if os.path.isdir(file) else None
        fsync(file)

    monkeypatch.setattr(os, "fsync", watched)
    return seen


def test_a_backups_name_is_on_the_disk_before_it_is_reported(tmp_path, syncs):
    store(tmp_path / "data", "114")
    (stick := tmp_path / "stick").mkdir()
    assert main(["backup", "-o", str(stick / "bunco.zip"), "--data", str(tmp_path / "data")]) == 0
    assert syncs[stick.stat().st_ino] == ["bunco.zip"]


def test_what_a_killed_box_left_in_the_log_is_synced_by_the_save_before_the_first_picture(tmp_path, syncs):
    (live := tmp_path / "live").mkdir()
    with closing(Journal(live)) as journal:
        journal.write(changes_of(HEADER + "114"))
        copy_folder(live, killed := tmp_path / "killed")
    syncs.clear()
    with closing(Saver(Journal(killed))) as saver:
        assert len(saver.resume().game.entries) == 1
        saver.save([], now=0)
        assert saver.saved and (killed / LOG).stat().st_ino in syncs


@pytest.mark.soak
def test_the_second_copys_commit_ends_with_a_sync_of_its_folder(tmp_path, shim):
    """Or its rollback journal comes back after a power cut, and undoes the commit."""
    box = Box(tmp_path, env=shim.env)
    box.bunco("import", "-", input=HEADER + "114")
    assert max(shim.times("synced", COPY_NAME)) < max(shim.times("synced", box.data.name))
