"""A host that moves. Loopback stands for the network, so nothing is broadcast."""

import socket

import pytest

from bunco.link import finding
from bunco.link.logins import finder_key, table_login
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.guesses import WRONG_FROM_ONE
from tests.link.broker import LOOPBACK


@pytest.fixture
def port(monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as free:
        free.bind((LOOPBACK, 0))
        port = free.getsockname()[1]
    monkeypatch.setattr(finding, "PORT", port)
    monkeypatch.setattr(finding, "broadcast_addresses", lambda: [LOOPBACK])
    return port


def test_only_a_tables_own_host_answers_it(port, monkeypatch):
    with finding.answering("ours", (LOOPBACK, port)), socket.socket(type=socket.SOCK_DGRAM) as noise:
        for garbage in (b"", b"\xff" * 500, b"bunco/v1/where x"):
            noise.sendto(garbage, (LOOPBACK, port))
        monkeypatch.setattr(finding, "ANSWER_S", 30)
        assert finding.find_host(2, table_login("ours", 2).password) == LOOPBACK
        monkeypatch.setattr(finding, "ANSWER_S", 0.1)
        assert finding.find_host(2, table_login("another group's", 2).password) is None


def test_asking_where_the_host_is_is_no_way_to_try_codes(port, monkeypatch):
    with finding.answering("ours", (LOOPBACK, port)):
        monkeypatch.setattr(finding, "ANSWER_S", 0.1)
        for guess in (*map(str, range(WRONG_FROM_ONE)), table_login("ours", 2).password):
            assert finding.find_host(2, guess) is None
        monkeypatch.setattr(finding, "ANSWER_S", 30)
        assert finding.find_host(2, finder_key("ours", 2)) == LOOPBACK


def test_only_a_host_that_was_joined_by_number_is_looked_for():
    hosts = [("192.168.1.9", 1883), ("bunco.local", 1883), (LOOPBACK, 1883), ("192.168.1.9", 1884)]
    assert [finding.can_move(*host) for host in hosts] == [True, False, False, False]


@pytest.mark.soak
def test_a_box_follows_its_host_and_remembers_where_it_went(club, port, monkeypatch):
    monkeypatch.setattr(finding, "can_move", lambda *_: True)
    args = club.broker.joining(2)
    args[1], args[-1] = f"127.0.0.2:{club.broker.port}", "00002" + args[-1][5:]  # where it was last month
    box = club.unjoined("middle", args=args)
    box.says("No host at 127.0.0.2")
    with finding.answering(club.broker.secret, (LOOPBACK, port)):
        box.says("Middle: Eve")
    box.type("114")
    club.host.has("table 2: 114")
    box.restart().wait_linked()
    remembered = box.ask(lambda app: box.loop.saver.journal.notes(BOX_NOTES)["link"])
    assert (remembered["host"], remembered["code"]) == (LOOPBACK, club.broker.code(2))
    assert remembered["finder"] == finder_key(club.broker.secret, 2)
