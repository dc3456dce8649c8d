"""Backups and resumed nights, with a table's box linked."""

from bunco.cli.main import main
from bunco.host.past_nights import resume_night
from tests.console.desk import TWELVE
from tests.rig import wait_for


def test_a_tables_box_plays_on_in_a_resumed_night_and_leaves_it_when_restored(club, tmp_path):
    host, middle = club.host, club.box(2)
    middle.type("114")
    host.has("table 2: 114")
    host.begin(TWELVE.replace("Eve", "Zoe"))
    middle.says("Zoe")
    host.ask(lambda app: host.loop.act(resume_night(1), host.loop.act(resume_night(1)).choices[-1].sure))
    middle.says("Eve")
    middle.pause()
    middle.type("115")
    host.has("table 2: 114 115")

    file = str(tmp_path / "bunco.zip")
    assert main(["backup", "-o", file, "--data", str(host.folder)]) == 0
    assert main(["restore", file, "--data", str(middle.folder)]) == 1
    before = middle.loop
    assert main(["restore", file, "--replace", "--data", str(middle.folder)]) == 0
    wait_for(lambda: middle.loop is not before)
    for _ in range(2):
        assert middle.entries == host.entries and not middle.ask(lambda app: app.host.world.in_party())
        middle.restart()
