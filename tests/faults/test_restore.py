"""A restore on the real process, and one that the power or the card cuts short."""

import os
import subprocess
import sys
import time
from itertools import count

import pytest

from bunco.cli.main import main
from tests.faults.table import Table, copy_folder, store, stored
from tests.link.broker import PROJECT
from tests.ordering import put_note
from tests.release.first import Playing
from tests.rig import wait_for

pytestmark = pytest.mark.soak


@pytest.fixture
def earlier(tmp_path):
    """A backup of a box that has played on since, so that its second copy holds more."""
    store(tmp_path / "box", "114")
    assert main(["backup", "-o", str(tmp_path / "bunco.zip"), "--data", str(tmp_path / "box")]) == 0
    store(tmp_path / "box", "223 115")
    return tmp_path / "bunco.zip"


def restore(file, folder, shim):
    """Its exit status, and the entries that the box then has when it starts."""
    copy_folder(file.with_name("box"), folder)
    command = [sys.executable, "-m", "bunco", "restore", file, "--replace", "--data", folder]
    status = subprocess.run(command, env={**os.environ, **shim.env}, capture_output=True).returncode
    put_note(folder, 1, "started again", True)
    assert not list(folder.glob("damaged-*/journal*"))
    if (entries := stored(folder)) == ["114"]:
        assert stored(folder / "replaced-1") == ["223", "115"]
    return status, entries


def test_a_power_cut_at_any_step_leaves_the_old_games_or_the_new(tmp_path, earlier, shim):
    outcomes = []
    for step in count(1):
        shim.set("cut", step)
        status, entries = restore(earlier, tmp_path / f"cut {step}", shim)
        outcomes.append(entries)
        if status == 0:
            break
    old = outcomes.count(["223", "115"])
    assert old > 1 and outcomes[old:] == [["114"]] * (len(outcomes) - old) != []


@pytest.mark.parametrize("fault", ["fail", "refuse"])
def test_on_a_failing_card_the_exit_status_says_which_games_the_box_has(tmp_path, earlier, shim, fault):
    shim.set(fault)
    status, entries = restore(earlier, tmp_path / "failing", shim)
    assert entries == (["223", "115"] if status else ["114"])


def test_a_box_in_play_goes_on_with_the_backups_game(tmp_path, earlier):
    with Table(tmp_path / "other", "234") as box:
        box.type("A")
        box.has_stored("234", "one")
        box.bunco("restore", earlier, "--replace")
        box.says("Continue")
        box.wait_for(lambda: box.stderr.count("keypad is connected") == 2)
        time.sleep(0.35)  # the box drops what a keypad sends at first
        box.type("116")
        box.says("Ann & Cy 4,")
        box.restart().says("Continue")
        assert stored(box.data) == ["114", "116"] and stored(box.data / "replaced-1") == ["234", "one"]
        assert "damaged" not in box.stderr


def test_a_box_in_a_terminal_goes_on_too(tmp_path, earlier):
    with Playing(PROJECT, tmp_path / "other", "", web=True) as box:
        box.wait_until_up()
        answer = box.ask("/api/host/restore?replace=true", earlier.read_bytes(), code=box.codes.host)
        assert box.ask("/api/host/nights", code=answer.body["code"]).status == 200
        box.type("116")
        wait_for(lambda: stored(box.data) == ["114", "116"])
