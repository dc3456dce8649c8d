"""Backups and resumed nights, with a table's box linked."""

from contextlib import closing

from bunco.cli.main import main
from bunco.store.journal import Journal
from tests.console.desk import TWELVE


def test_a_tables_box_plays_on_in_a_resumed_night_and_leaves_it_when_restored(club, tmp_path):
    host, middle = club.host, club.box(2)
    middle.type("114")
    host.has("table 2: 114")
    host.begin(TWELVE.replace("Eve", "Zoe"))
    middle.says("Zoe")
    with closing(Journal(host.folder)) as journal:
        first = journal.load(1)
    host.ask(lambda app: app.announce(app.host.resume(first)))
    middle.says("Eve")
    middle.pause()
    middle.type("115")
    host.has("table 2: 114 115")

    file = str(tmp_path / "bunco.zip")
    assert main(["backup", "-o", file, "--data", str(host.folder)]) == 0
    assert main(["restore", file, "--data", str(middle.folder)]) == 1
    assert main(["restore", file, "--replace", "--data", str(middle.folder)]) == 0
    for _ in range(2):
        assert middle.entries == host.entries and not middle.ask(lambda app: app.world.in_party())
        middle.restart()
