"""What the first release stored in mid-round opens whole, and plays on. make_fixtures.py sets the scene."""

import json
import shutil

import pytest

from bunco.cli.main import main
from bunco.rules.state import state
from bunco.service.settings import read_settings
from bunco.store.record import read_record
from tests.link.broker import LOOPBACK, MISSING
from tests.link.simulated import Simulated
from tests.release.first import FIXTURES, known_broker
from tests.release.program import documented, lines_of, within
from tests.rig.waiting import wait_for
from tests.web.served import Phone, Served

THEN = json.loads((FIXTURES / "stored.json").read_text("utf-8"))
CONFIG = FIXTURES / "config.toml"


@pytest.fixture
def host(tmp_path):
    return shutil.copytree(FIXTURES / "host", tmp_path / "host")


@pytest.fixture
def table(tmp_path):
    return shutil.copytree(FIXTURES / "table", tmp_path / "table")


def test_commands_print_what_they_did(host, capsys):
    for command, then in THEN["printed"].items():
        assert not main([*command.split(), "--data", str(host), "--config", str(CONFIG)])
        now = capsys.readouterr().out
        if "--json" in command:
            assert within(json.loads(now), json.loads(then)) == json.loads(then)
        else:
            assert lines_of(now) == lines_of(then)


def test_a_tables_box_still_lists_its_entries(table, capsys):
    assert not main(["export", "--data", str(table)])
    now, then = capsys.readouterr().out, THEN["table_export"]
    assert now[now.index("# held") :] == then[then.index("# held") :]
    assert not main(["season", "--json", "--data", str(table)])
    season = json.loads(capsys.readouterr().out)
    assert season["games"] == season["left_out"] == []  # the night counts only on the head box


def test_its_records_give_the_same_results():
    for record, then in (("export 1", "replayed"), ("export 2", "state")):
        assert within(state(read_record(THEN["printed"][record])), THEN[then]) == THEN[then]


def test_its_config_means_the_same():
    settings = read_settings(CONFIG.read_text())
    assert (settings.pins.lamp, settings.bell_pulse_ms, settings.panel.driver) == (None, 40, "sh1106")
    assert settings.house_rules == {"rules": "wba", "targets": "2 3 4 5 6", "wipeout": "on"}


def test_the_host_has_its_codes_its_phone_its_held_entry_and_its_half_typed_result(host):
    with Served(host) as box:
        assert within(box.state, THEN["state"]) == THEN["state"]
        # The pages' figures may lag in mid-round, and only a box that hosts others knows which are away.
        room = {
            part: each
            for part, each in THEN["room"].items()
            if part not in ("standings", "last_bunco", "unlinked")
        }
        assert within(documented(box.room), room) == room
        assert box.ask("/api/host/rules", code=THEN["host_code"]).status == 200
        assert [box.table_code(table) for table in range(1, 5)] == THEN["tables"]

        box.choose("Continue")
        box.on_loop(lambda app: app.console.scene.key("#"))
        assert box.state["tables"][3]["winner"] == 2
        assert box.state["players"]["Christina Rodriguez"]["buncos"] == 1

        phone = Phone(box, 3)
        phone.made = list(THEN["taps"])
        assert not Phone(box, 3, "onlooker").sit_down().body["scoring"]
        answer = phone.send(phone.made + phone.make("mini", "miss", "miss", "miss")).body
        assert (answer["taken"], [each["sequence"] for each in answer["held"]]) == (8, [2])
        box.enter("table 2: winner 1")
        box.restart()
        assert [each["winner"] for each in box.state["tables"]] == [2, 1, 1, 2]
        assert box.state["tables"][2]["scores"] == [5, 2]


@pytest.mark.skipif(bool(MISSING), reason=MISSING)
def test_a_tables_box_sends_what_it_had_not_and_plays_on(host, table, tmp_path):
    with (
        known_broker(tmp_path / "broker") as broker,
        Simulated(host, config=CONFIG.read_text() + broker.host_config) as hosting,
        Simulated(table, args=["--join", f"{LOOPBACK}:{broker.port}", "--table", "2"]) as box,
    ):

        def at_the_host():
            return hosting.ask(lambda app: app.history.game.round.shown(2))

        assert broker.code(2) == THEN["joining_code"]
        box.says("Last turns")
        box.type("B0 0")
        wait_for(lambda: at_the_host().winner, explain=lambda: hosting.entries)
        assert (at_the_host().scores, at_the_host().winner) == ((5, 3), 1)
        assert hosting.held == [(2, "its round had moved on")]
