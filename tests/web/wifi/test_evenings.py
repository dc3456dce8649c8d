"""What the box does with its radio by itself, on a simulated clock."""

import pytest

from bunco.network.nmcli import Network, Security
from tests.web.wifi.air import HOME

MINUTE, HOUR = 60, 3600


def away_from_home(air, evening):
    router = air.at_home().routers.pop(HOME)
    evening.wait(50)
    assert air.on == "hotspot"
    return {HOME: router}


def test_with_no_network_it_waits_and_then_starts_a_hotspot_that_a_pi_can_run(air, evening):
    air.add({"con-name": "bunco-hotspot", "ssid": "the release's", "autoconnect": "no"})
    evening.wait(40)
    assert not air.on
    evening.wait(HOUR)
    assert (air.on, air.hotspots) == ("hotspot", 1)
    (profile,) = air.profiles.values()
    wanted = {"wifi-sec.pmf": "disable", "wifi-sec.proto": "rsn", "wifi-sec.pairwise": "ccmp"}
    assert profile.items() >= {**wanted, "wifi.channel": "6", "psk": "0123456789"}.items()
    assert "0123456789" not in str(air.commands)
    assert evening.notices == ["Own Wi-Fi is on. See Phones & TV in the menu"]


def test_a_box_on_a_cable_is_left_alone(air, evening):
    air.more_devices = "eth0:ethernet:connected:x:Wired connection 1\n"
    evening.wait(10 * MINUTE)
    assert air.hotspots == 0


@pytest.mark.parametrize("gap", [40, 2 * MINUTE, 170])
def test_a_routers_restart_is_waited_out(air, evening, gap):
    air.at_home()
    evening.wait(MINUTE)
    routers, air.routers = air.routers, {}
    evening.wait(gap)
    air.routers = routers
    evening.wait(40)
    assert (air.on, air.hotspots) == (HOME, 0)


def test_a_slow_join_is_waited_for_but_not_for_ever(air, evening):
    air.joining = True
    evening.wait(150)
    assert not air.on
    evening.wait(20)
    assert air.on == "hotspot"


def test_a_network_that_has_gone_for_good_is_replaced_and_gone_back_to(air, evening):
    air.at_home()
    evening.wait(MINUTE)
    routers, air.routers = air.routers, {}
    evening.wait(190)
    assert air.on == "hotspot"
    evening.wait(HOUR)
    assert air.on == "hotspot" and air.hotspots <= 15 and len(evening.notices) == 1
    air.routers = routers
    evening.wait(310)
    assert air.on == HOME


def test_it_stays_while_anyone_is_on_its_hotspot(air, evening):
    air.routers, air.visitors = away_from_home(air, evening), 1
    evening.wait(2 * HOUR)
    assert (air.on, air.hotspots) == ("hotspot", 1)
    air.visitors = 0
    evening.wait(70)
    assert air.on == HOME


def test_phones_that_score_on_the_hotspot_may_sleep_through_a_break(air, evening):
    air.routers, air.visitors, evening.scoring = away_from_home(air, evening), 2, True
    evening.wait(MINUTE)
    air.visitors = 0
    evening.wait(50 * MINUTE)
    assert (air.on, air.hotspots) == ("hotspot", 1)
    evening.wait(11 * MINUTE)  # by now the game was abandoned
    assert air.on == HOME


def test_after_a_power_cut_it_goes_back_to_the_router_that_the_phones_are_on(air, evening):
    evening.scoring = True
    air.routers = away_from_home(air, evening)
    evening.wait(80)
    assert air.on == HOME


@pytest.mark.parametrize("scoring", [True, False])
def test_after_the_whole_house_loses_power_scoring_phones_are_not_lured_from_its_router(
    air, evening, scoring
):
    air.at_home()
    evening.scoring = scoring
    evening.wait(MINUTE)
    routers, air.routers, air.visitors = air.routers, {}, 1  # the host's phone knows the hotspot
    evening.power_on()
    evening.wait(150)
    air.routers = routers
    evening.wait(40)
    assert air.on == (HOME if scoring else "hotspot")


def test_a_night_on_the_hotspot_soon_has_it_again_after_a_power_cut(air, evening):
    air.at_home()
    evening.scoring = True
    evening.wait(MINUTE)
    air.routers = {}
    evening.power_on()  # in another house, with the game unfinished
    evening.wait(190)
    assert air.on == "hotspot"
    air.active = None
    evening.power_on()
    evening.wait(50)
    assert air.on == "hotspot"


def test_a_known_network_whose_name_is_not_utf_8_is_gone_back_to(air, evening):
    air.add({"con-name": "preconfigured", "ssid": (name := "Caf\udce9")})
    evening.wait(50)
    air.routers[name] = "", ""
    evening.wait(80)
    assert air.on == name


def test_an_empty_hotspot_gives_way_to_a_cable(air, evening):
    evening.wait(50)
    air.more_devices, air.visitors = "eth0:ethernet:connected:x:Wired connection 1\n", 1
    evening.wait(10 * MINUTE)
    assert air.on == "hotspot"
    air.visitors = 0
    evening.wait(70)
    assert not air.on and evening.was_joined


def test_under_scoring_phones_a_lost_network_is_only_reported(air, evening):
    air.at_home()
    evening.scoring = True
    evening.wait(MINUTE)
    routers, air.routers = air.routers, {}
    evening.wait(30 * MINUTE)
    assert evening.notices == ["No Wi-Fi. To start the box's own, see Phones & TV"]
    air.routers = routers
    evening.wait(40)
    assert (air.on, air.hotspots) == (HOME, 0)


def test_a_tables_box_starts_no_hotspot_until_it_leaves_the_party(air, evening):
    evening.member = True
    evening.wait(2 * HOUR)
    assert air.hotspots == 0
    evening.member = False
    evening.wait(10)
    assert air.on == "hotspot"
    evening.member = True
    evening.wait(80)
    assert not air.on


def test_a_tables_box_starts_no_hotspot_after_a_wrong_password_either(air, evening):
    evening.member, air.routers["Bea"] = True, ("WPA2", "the right one")
    evening.ask(evening.radio.join, Network(b"Bea", Security.PSK, 80), "the wrong one")
    assert air.hotspots == 0 and "refused the password" in evening.radio.problem


def test_a_hotspot_that_was_started_by_hand_stays_although_the_house_is_in_range(air, evening):
    air.at_home()
    evening.wait(10)
    evening.ask(evening.radio.switch, True)
    evening.wait(50 * MINUTE)
    assert (air.on, air.hotspots) == ("hotspot", 1)


def test_a_known_network_with_a_new_password_does_not_strand_the_box(air, evening):
    air.at_home().active = None
    air.routers[HOME] = "WPA2", "changed since"
    evening.wait(50)
    assert air.on == "hotspot"
    evening.wait(10 * MINUTE)
    assert air.on == "hotspot"


def test_after_a_wrong_password_the_hotspot_waits_for_the_host_to_come_back_and_read_why(air, evening):
    away_from_home(air, evening)
    air.routers["Bea"] = "WPA2", "the right one"
    evening.ask(evening.radio.join, Network(b"Bea", Security.PSK, 80), "the wrong one")
    evening.wait(4 * MINUTE)
    assert air.hotspots == 2 and "refused the password" in evening.radio.problem
    evening.wait(7 * MINUTE)
    assert not evening.radio.problem


def test_networkmanager_may_be_slow_to_start(air, evening, caplog):
    air.running = False
    evening.wait(MINUTE)
    air.running = True
    evening.wait(40)
    assert not (evening.notices or caplog.text or air.on)
    evening.wait(10)
    assert air.on == "hotspot"


@pytest.mark.parametrize(("fault", "cause"), [("running", "not running"), ("blocked", "not available")])
def test_a_lasting_fault_is_said_once(air, evening, caplog, fault, cause):
    setattr(air, fault, not getattr(air, fault))
    evening.wait(10 * MINUTE)
    assert evening.notices == ["Cannot run the box's own Wi-Fi"]
    assert caplog.text.count("no hotspot") == 1 and cause in caplog.text
