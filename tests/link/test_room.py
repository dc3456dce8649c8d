"""What the rest of the house and the command line see of a linked party."""

import json

import pytest

from bunco.cli.main import main
from bunco.link.messages import ROOM
from tests.console.desk import FOUR
from tests.rig import wait_for


def test_a_party_that_begins_with_typed_dice_has_started(club):
    home = club.broker.listener(club.broker.home, ROOM)

    def started():
        return [json.loads(message)["started"] for message in home.on(ROOM)][-1:]

    wait_for(lambda: started() == [False])
    club.host.type("114")
    wait_for(lambda: started() == [True])


@pytest.mark.parametrize("running", [True, False])
def test_an_import_does_not_take_a_tables_box_out_of_its_party(club, tmp_path, capsys, running):
    middle, record = club.box(2), tmp_path / "record.txt"
    record.write_text(FOUR)
    middle.says("Eve")
    club.cut_off(middle)
    middle.type("B0")
    if not running:
        middle.stop()
    importing = ["import", str(record), "--data", str(middle.folder)]
    assert main(importing)
    assert "Leave it? If so, add --replace" in capsys.readouterr().err
    if not running:
        middle.restart()
    club.reconnect(middle)
    club.host.has("table 2: two miss")

    if not running:
        middle.stop()
    assert not main([*importing, "--replace"])
    if not running:
        middle.restart()
    middle.says("Ann & Cy")
