"""Whole games through the real `bunco run`, with only the hardware faked."""

import json
import time
from pathlib import Path

from bunco.face import views
from bunco.rules.game import Phase
from tests.console.desk import FOUR, Desk
from tests.evenings.mirror import read_the_result, stored, wait_for_entries, wait_for_table
from tests.rig import Box

EXAMPLE = Path(__file__).parent.parent / "examples" / "teams-three-all.txt"


def test_a_whole_game_of_real_dice_typed_on_the_keypad(tmp_path):
    header, rolls = EXAMPLE.read_text().split("\n\n")
    box = Box(tmp_path)
    box.bunco("import", "-", input=header)
    with box:
        entries = 0
        for number, round_ in enumerate(rolls.split("next"), 1):
            for roll in round_.split():
                box.type(roll, gap=0.002)
            entries += len(round_.split())
            wait_for_entries(box, entries)
            desk = read_the_result(box)
            assert isinstance(desk.view, views.RoundResult)
            assert len(box.strikes) == number
            box.type("#")
            entries += 1
        box.wait_for_frame(desk.press("next").frame)
        assert "Ann & Cy win | On points, 117 to 111" in desk.words
        exported = box.bunco("export").stdout
        assert len(box.strikes) == 6
    replayed = box.bunco("replay", "-", "--json", input=exported).stdout
    assert json.loads(replayed) == json.loads(EXAMPLE.with_suffix(".json").read_text())


def test_the_quick_game_by_the_buttons_alone(tmp_path):
    with Box(tmp_path) as box:
        box.wait_for_frame(Desk().plug_in_keypad().frame)
        box.press("roll")
        history = wait_for_entries(box, 0)
        while True:
            game = history.game
            if game.phase is not Phase.PLAYING:
                desk = read_the_result(box)
                assert (len(box.strikes), box.lamp) == (game.round.number, False)
                box.press("next")
                if game.over:
                    break
            elif game.round.tables[0].turn == 1:
                box.wait_for(lambda: box.lamp)
                box.press("roll")
            else:
                box.press("skip")
            history = wait_for_entries(box, len(game.entries) + 1)
        box.wait_for_frame(desk.press("next").frame)
        assert isinstance(desk.view, views.GameResult)
        assert len(box.strikes) == 6
        state = json.loads(box.bunco("replay", "-", "--json", input=box.bunco("export").stdout).stdout)
    assert (state["phase"], state["players"]["You"]["wins"] + state["players"]["You"]["losses"]) == (
        "game_over",
        6,
    )
    assert state["winners"] == [name for side in desk.view.winners for name in desk.view.sides[side].names]


def test_chatter_noise_and_a_banner_put_nothing_out_of_step(tmp_path):
    box = Box(tmp_path)
    box.bunco("import", "-", input=FOUR + "goal: 99\nbunco_points: 1")
    with box:
        box.chatter("roll")
        wait_for_entries(box, 1)
        for _ in range(5):
            box.press("roll", seconds=0.05)  # with the rig's pause, 300 ms apart
        wait_for_entries(box, 6)
        box.type("174")
        for noise in b"MicroPython v1.22.1 on 2024-01-05; 111 234\r\n>>> ", b"1\xff11":
            box.write(noise)
            time.sleep(1)
        box.type("235")
        wait_for_entries(box, 7)
        wait_for_table(box)
        entries = stored(box).game.entries
    assert (len(entries), entries[-1].dice) == (7, (2, 3, 5))


def test_commands_reach_a_running_box_and_a_second_box_is_refused(tmp_path):
    with Box(tmp_path / ("a-long-folder-name-" * 6)) as box:
        box.bunco("import", "-", input=FOUR)
        wait_for_table(box)
        box.type("114")
        wait_for_entries(box, 1)
        assert "--replace" in box.bunco("import", EXAMPLE, check=False).stderr
        box.bunco("import", EXAMPLE, "--replace")
        history = box.bunco("history").stdout.splitlines()
        assert ("unfinished" in history[1], "won by Ann & Cy" in history[2]) == (True, True)
        assert box.bunco("export", 1).stdout.endswith("114\n")
        second = box.bunco("play", check=False)
        assert (second.returncode, "already running" in second.stderr) == (1, True)
