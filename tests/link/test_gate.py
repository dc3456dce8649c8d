"""The gate in front of the broker: who gets in, and who has to wait."""

import socket

import pytest
from paho.mqtt.client import Client, MQTTv5, MQTTv31, MQTTv311
from paho.mqtt.enums import CallbackAPIVersion

from bunco.link.logins import Login
from bunco.service.guesses import WRONG_FROM_ONE
from tests.link.broker import LOOPBACK
from tests.rig import wait_for


def gets_in(broker, login, *, source=LOOPBACK, protocol=MQTTv311):
    client, answers = Client(CallbackAPIVersion.VERSION2, "box", protocol=protocol), []
    client.username_pw_set(*login)
    client.will_set("bunco/v1/table/2/hello", b"\xff" * 200)
    client.on_connect = lambda _client, _data, _flags, reason, _properties: answers.append(reason)
    client.connect(LOOPBACK, broker.port, bind_address=source)
    wait_for(lambda: client.loop(0.1) is not None and answers)
    client.disconnect()
    return not answers[0].is_failure


def wrong(number):
    return Login("table-2", f"{number:08}")


def test_a_guesser_is_soon_refused_even_the_right_code_and_holds_up_nobody_else(broker):
    guesser = "127.0.0.9"
    assert gets_in(broker, broker.login(3), source=guesser)
    assert not any(gets_in(broker, wrong(each), source=guesser) for each in range(WRONG_FROM_ONE))
    assert not gets_in(broker, broker.login(2), source=guesser)
    assert gets_in(broker, broker.login(2))
    assert gets_in(broker, broker.login(3), source=guesser)


def test_a_mistyped_code_that_a_box_keeps_trying_is_one_guess(broker):
    assert not any(gets_in(broker, wrong(1)) for _ in range(2 * WRONG_FROM_ONE))
    assert gets_in(broker, broker.login(2))


@pytest.mark.parametrize("protocol", [MQTTv31, MQTTv5])
def test_other_versions_of_mqtt_get_in_or_are_told_no(broker, protocol):
    assert gets_in(broker, broker.home, protocol=protocol)
    assert not gets_in(broker, wrong(1), protocol=protocol)


def test_what_is_no_login_is_dropped_and_the_gate_stays_up(broker):
    for noise in (b"GET / HTTP/1.1\r\n", b"\x10\xff\xff\xff\xff", b"\x10\x02\xff\xff"):
        with socket.create_connection((LOOPBACK, broker.port), timeout=5) as line:
            line.sendall(noise)
            assert line.recv(16) in (b"", bytes.fromhex("20020005"))
    assert gets_in(broker, broker.host)


def test_the_broker_itself_listens_only_on_loopback(broker):
    config = (broker.root / "etc/mosquitto/conf.d/bunco.conf").read_text()
    assert [line.split()[2:] for line in config.splitlines() if line.startswith("listener")] == [[LOOPBACK]]
