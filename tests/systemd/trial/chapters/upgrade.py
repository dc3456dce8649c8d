"""The last release is upgraded in mid-game, becomes the host for linked boxes, and plays the game out."""

import json

from tests.systemd.trial import images
from tests.systemd.trial.box import CONFIG, GAME, Box, Keypad
from tests.systemd.trial.machine import step

MINUTES = 13


def run():
    with Box(images.released()) as box:
        step("the release begins a game")
        box.wait_until_ready()
        keypad = Keypad(box)
        keypad.plug_in()
        box.ann("import", "-", input=GAME)
        keypad.enter("114")
        upgrade(box)
        play_out(box, keypad)
        restore(box, keypad)

        step("uninstall takes the broker's files too")
        box.install("--uninstall")
        box.check_uninstalled()


def upgrade(box):
    step("upgrade in mid-game")
    old, config, game = box.run("readlink /opt/bunco/current").strip(), box.read(CONFIG), box.state()
    assert box.journal_version() == 2
    box.put_checkout()
    box.install("--host-boxes", "--wifi-country", "gb")
    assert not box.succeeds(["test", "-e", old])
    link = b'\n[link]\nbroker = "127.0.0.1:1883"\npassword_file = "/etc/bunco/link-password"\n'
    assert box.read(CONFIG) == config + link
    assert box.read("/etc/wifi-country") == b"GB\n"
    resumed = box.state()
    assert within(game, resumed), (game, resumed)
    assert box.journal_version() == 3
    box.run("systemctl is-active bunco-gate")

    step("upgrade again: nothing changes")
    before = box.files()
    assert "Nothing was changed" in box.install()
    assert not box.changed_since(before)


def restore(box, keypad):
    step("Ann restores a backup: the service starts again within its process, and plays on")
    box.ann("import", "-", "--replace", input=GAME)
    keypad.enter("114")
    box.ann("backup", "-o", "/home/ann/bunco.zip")
    backed_up, service = box.state(), box.service("MainPID")
    keypad.enter("115")
    box.ann("restore", "/home/ann/bunco.zip", "--replace")
    box.run("sleep 30")  # longer than the watchdog
    assert box.state() == backed_up and box.service("MainPID") == service
    keypad.wait_until_open()
    keypad.enter("116")
    assert "116" in box.ann("export")


def within(old, new):
    """Whether the new state says all that the old one did. It may have more fields."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def play_out(box, keypad):
    step("what was installed plays the game to its end")
    keypad.wait_until_open()
    keypad.enter("D")
    for _ in range(5):
        keypad.enter("#")
        keypad.enter("D")
    record = box.ann("export")
    state = json.loads(box.ann("replay", "-", "--json", input=record))
    assert "114" in record and state["phase"] == "game_over" and state["winners"], record
    assert box.state()["winners"] == state["winners"]
    assert json.loads(box.page("/api/state", port=80))["winners"] == state["winners"]
    box.ann("results", "-o", "/home/ann/results.pdf")
    assert box.read("/home/ann/results.pdf").startswith(b"%PDF")

    report = box.ann("doctor", status=None)
    step(f"the doctor says:\n{report}")
    for part in ("Config", "Keypad", "Storage", "Network", "Service"):
        assert f"ok     {part}" in report and f"FAULT  {part}" not in report, part
    assert "could not be drawn" not in box.log()
