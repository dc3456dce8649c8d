"""The host's routes and page, and the box's screens."""

import os
from pathlib import Path

import pytest

from bunco.console.menus import phones_menu
from bunco.face import views
from bunco.network import nmcli, plan, radio
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.children import Failed
from tests.console.desk import FOUR, TWELVE
from tests.rig import wait_for
from tests.web.browser import PHONE, press, sees
from tests.web.layout import layout_faults
from tests.web.served import Phone, Served
from tests.web.wifi.air import HOME

HOUSE, PASSWORD = "-<b>Zoë's; $(id)\\ ", ' p\\101ss "wörd" #1 '
LONG = "Vandenberghe-Family-Network-5GHz"


class Host(Served):
    def wifi(self, query=""):
        return self.ask(f"/api/host/wifi{query}", code=self.codes.host).body

    def do(self, do, **fields):
        answer = self.ask("/api/host/wifi", {"do": do, **fields}, code=self.codes.host)
        wait_for(lambda: not self.wifi()["busy"])
        return answer


@pytest.fixture
def host(air, tmp_path, monkeypatch):
    """On its own hotspot, in a house that it does not know."""
    monkeypatch.setattr(radio, "LOOK_EVERY_S", 0.02)
    monkeypatch.setattr(plan, "FIRST_S", 0)
    air.visitors = 1
    air.routers = {
        HOUSE: ("WPA1 WPA2", PASSWORD),
        "Caf\udce9": ("", ""),  # in Latin-1
        "Office": ("WPA2 802.1X", "?"),
        LONG: ("WPA3", "short"),
        "\0\0\0": ("WPA2", "hidden"),
    }
    with Host(tmp_path / "data", hotspot=True) as served:
        wait_for(lambda: served.wifi()["state"] == "hotspot")
        yield served


def test_the_hotspot_lists_what_was_heard_before_it_started_and_can_look_again(host, air):
    listed = [(each["name"], each["locked"]) for each in host.wifi("?scan")["in_range"]]
    assert listed == [(HOUSE, True), ("Café", False), ("Office", False), (LONG, True)]
    air.routers = {"Later": ("WPA2", PASSWORD)}
    host.do("scan")
    assert [each["name"] for each in host.wifi()["in_range"]] == ["Later"] and air.on == "hotspot"


def test_a_wrong_password_brings_the_hotspot_back_and_the_right_one_joins(host, air, caplog):
    host.load(TWELVE)
    assert host.do("join", name=HOUSE, password="not the password").status == 202
    refused = host.wifi("?scan")
    assert (refused["state"], refused["known"]) == ("hotspot", [])
    assert refused["problem"] == f"{HOUSE} refused the password. Check it and try again."
    wait_for(lambda: host.lines[-1] == "Wrong Wi-Fi password")

    host.do("join", name=HOUSE, password=PASSWORD)
    joined = host.wifi()
    assert (air.on, joined["network"], joined["known"], joined["problem"]) == (HOUSE, HOUSE, [HOUSE], "")
    assert air.profiles[air.active]["save"] == "yes"
    assert Phone(host, 2).tap("two").status == 200 and host.wifi()["scoring"]
    everything = str([air.commands, caplog.text, host.lines, refused, joined])
    assert "not the password" not in everything and 'rd" #1' not in everything


@pytest.mark.parametrize(("name", "password"), [("Café", ""), (LONG, "short")])
def test_open_and_wpa3_networks_are_joined(host, air, name, password):
    host.do("join", name=name, password=password)
    assert host.wifi()["network"] == name
    assert air.profiles[air.active].get("wifi-sec.key-mgmt") == ("sae" if password else None)


def test_a_failure_goes_back_to_the_network_that_it_left_and_keeps_the_old_password(host, air):
    host.do("join", name=HOUSE, password=PASSWORD)
    host.do("join", name="Mistyped", password=PASSWORD)
    assert air.on == HOUSE and "could not find Mistyped" in host.wifi()["problem"]
    host.do("join", name=HOUSE, password="not the password")
    assert air.on == HOUSE
    host.do("join", name=HOUSE, password=PASSWORD)
    assert [each["ssid"] for each in air.profiles.values()].count(HOUSE) == 1


def test_an_old_profile_that_cannot_be_deleted_does_not_undo_a_join(host, air, monkeypatch):
    async def refuse(uuid):
        raise Failed("Connection deletion failed")

    monkeypatch.setattr(nmcli, "forget", refuse)
    air.add({"con-name": "preconfigured", "ssid": HOUSE, "psk": "last year's"})
    host.do("join", name=HOUSE, password=PASSWORD)
    assert (air.on, host.wifi()["problem"]) == (HOUSE, "")


def test_the_box_notes_whose_network_it_was_last_on(host):
    def noted():
        return host.on_loop(lambda app: app.host.box_notes.get("wifi"))

    host.do("join", name=HOUSE, password=PASSWORD)
    assert noted() == {"joined": True}
    host.do("forget", name=HOUSE)
    assert noted() == {"joined": False}


def test_forgetting_the_network_in_use_starts_the_hotspot(host, air):
    air.add({"con-name": "preconfigured", "ssid": HOME})
    host.do("join", name=HOUSE, password=PASSWORD)
    host.do("forget", name=HOME)
    assert (air.on, host.wifi()["known"]) == (HOUSE, [HOUSE])
    host.do("forget", name=HOUSE)
    assert (air.on, host.wifi()["known"]) == ("hotspot", [])


def test_what_is_sure_to_fail_is_refused_with_the_hotspot_still_on(host, air):
    for sent, words in [
        ({"name": HOUSE}, "8 to 63"),
        ({"name": HOUSE, "password": "x" * 64}, "8 to 63"),
        ({"name": HOUSE, "password": "with a \0 in it"}, "8 to 63"),
        ({"name": HOUSE, "password": 12345678}, "must be text"),
        ({"name": "é" * 17}, "1 to 32"),
        ({"name": "Office", "password": PASSWORD}, "user name"),
    ]:
        assert words in host.do("join", **sent).body["message"]
    assert host.do("dance").status == 400
    assert [host.ask("/api/host/wifi", sent).status for sent in (None, {"do": "scan"})] == [403, 403]
    assert air.hotspots == 1


def test_the_new_address_fills_the_screen_but_never_takes_a_roll(host):
    host.do("join", name=HOUSE, password=PASSWORD)
    assert (host.view.title, host.view.lines[0]) == ("Joined", "127.0.0.1")
    host.load(FOUR)
    host.do("join", name=HOUSE)
    host.press("roll")
    assert host.on_loop(lambda app: len(app.history.game.entries)) == 1
    assert f"The box is at 127.0.0.1:{host.port}" in host.lines


def test_on_its_own_wifi_the_box_says_who_it_is_for_and_how_to_join(host, air):
    host.choose("Phones & TV", "Guests and TV")
    pages = [(host.view, host.press("next"))[0] for _ in range(4)]
    assert pages[::2] == [phones_menu.OWN_WIFI, phones_menu.STAY_CONNECTED]
    assert isinstance(pages[1], views.Code) and pages[1].lines[:2] == host.codes.wifi
    assert pages[3].title == "Watch"
    host.on_loop(lambda app: app.host.note(BOX_NOTES, "link", {"joined": True}))
    host.choose("Own Wi-Fi", "Yes")
    wait_for(lambda: "Own Wi-Fi is off" in host.lines)
    looks = len(air.commands)
    wait_for(lambda: len(air.commands) > looks + 3)
    assert not air.on  # since it is now a table's box


def test_after_a_restore_the_box_shows_the_hotspot_that_is_running(host, air):
    profile = air.profiles[air.active]
    host.on_loop(lambda app: app.host.note(BOX_NOTES, "web", {"secret": "older", "host": "123456"}))
    host.restart()
    wait_for(lambda: host.wifi()["network"])
    assert host.codes.wifi[1] != profile["psk"]
    host.choose("Phones & TV", "Guests and TV")
    host.press("next")
    assert host.view.lines[:2] == (profile["ssid"], profile["psk"])
    assert host.wifi()["network"] == profile["ssid"]
    assert not any(profile["psk"].encode() in each.read_bytes() for each in host.data.glob("*.sqlite3*"))


def test_without_the_setting_the_network_is_never_touched(air, tmp_path):
    with Host(tmp_path) as box:
        box.choose("Phones & TV")
        assert "Own Wi-Fi" not in [item.label for item in box.view.items]
        assert box.wifi("?scan") == {"state": "off"}
        assert (
            "hotspot = true" in box.ask("/api/host/wifi", {"do": "scan"}, code=box.codes.host).body["message"]
        )
    assert not air.commands


@pytest.mark.soak
def test_the_host_joins_and_forgets_from_her_page(host, air, browser):
    def look(name):
        assert layout_faults(page) == []
        if folder := os.environ.get("BUNCO_PICTURES"):
            page.screenshot(path=Path(folder, f"wifi-{name}.png"))

    host.load(TWELVE)
    Phone(host, 2).tap("two")
    page = browser.hosting(host, size={**PHONE, "viewport": {"width": 320, "height": 568}})
    sees(page, "choose to stay connected")
    look("own")
    press(page, "Join the house's")
    for password, outcome in (("not the password", "refused the password"), (PASSWORD, "is joining")):
        sees(page, "Choose a network")
        look("list")
        press(page, "Zoë")
        page.get_by_label("Password").fill(password)
        look("join")
        press(page, "^Join$")
        sees(page, outcome)
        look(outcome[:2])
        assert password not in page.content()
        if password != PASSWORD:
            press(page, "Try again")
    page.get_by_text("is joining").wait_for(state="detached")
    assert air.on == HOUSE
    page.get_by_role("link", name="Wi-Fi").click()
    press(page, "Forget .*Zoë")
    press(page, "^Forget$")
    sees(page, "on its own Wi-Fi")
    assert host.wifi()["known"] == []
