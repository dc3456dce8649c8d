"""Who may watch, score and host."""

import json
import socket

import pytest

from bunco.network.address import Address
from bunco.service.guesses import WINDOW_S, WRONG_FROM_ONE, Guesses, TooManyGuesses, WrongCode
from bunco.web.desk import LARGEST_JSON
from tests.console.desk import TWELVE
from tests.web.served import Phone

HOSTS_OWN = ("rules", "nights", "season", "tables/1", "rounds/1", "games/1/record.txt")


@pytest.mark.parametrize("paths", [HOSTS_OWN[:3], HOSTS_OWN[3:]])
def test_a_tables_code_opens_nothing_of_the_hosts(party, paths):
    code = party.table_code(1)
    answers = [party.ask(f"/api/host/{path}", code=code) for path in paths]
    answers += [party.ask(path, {"do": "undo"}, code=code) for path in ("/api/host", "/api/host/guests")]
    assert {answer.body["error"] for answer in answers} == {"wrong_code"}


def test_a_tables_code_reaches_no_other_table_and_no_later_game(party):
    middle, bottom = Phone(party, 2), Phone(party, 3)
    bottom.code = middle.code
    assert bottom.tap("bunco").status == bottom.sit_down().status == 403
    party.load(TWELVE)
    later = Phone(party, 2)
    later.code = middle.code
    assert later.tap("bunco").status == 403
    assert party.room["seen"] == 0


@pytest.mark.soak
def test_codes_outlast_a_restart_and_show_nowhere_public(party):
    codes = [party.codes.host, *map(party.table_code, (1, 2, 3))]
    Phone(party, 2).tap("one")
    party.restart()
    assert party.ask("/api/host/tables/2", code=codes[0]).body["code"] == codes[2]
    record = party.ask("/api/host/games/1/record.txt", code=codes[0]).body.decode()
    public = json.dumps([party.state, party.room, record])
    assert "table 2: one" in record and not any(code in public for code in [*codes, party.codes.secret])


def test_guessing_is_stopped_but_a_phone_in_play_is_not(party):
    phone = Phone(party, 2)
    phone.tap("one")
    statuses = [party.ask("/api/host/rules", code="wrong").status for _ in range(WRONG_FROM_ONE + 1)]
    assert statuses == [403] * WRONG_FROM_ONE + [429]
    assert party.ask("/api/host/rules", code=party.codes.host).status == 429
    assert phone.tap("one").status == 200


def heard(guesses, address, given, right, now):
    """Whether the code was looked at."""
    try:
        guesses.check(address, given, right, now)
    except TooManyGuesses:
        return False
    except WrongCode:
        pass
    return True


@pytest.mark.parametrize("tables", [30, 500])
def test_a_room_that_scans_last_months_cards_is_let_in_with_this_months(tables):
    guesses = Guesses()
    guesses.check("playing", "new 1", "new 1", now=0)
    for table in [*range(tables)] * 3:
        with pytest.raises(WrongCode):
            guesses.check(f"phone {table}", f"old {table}", f"new {table}", now=1)
    for table in range(tables):
        guesses.check(f"phone {table}", f"new {table}", f"new {table}", now=2)
    guesses.check("playing", "new 2", "new 2", now=2)


def test_a_whole_network_of_guessers_waits_and_nobody_else_does():
    guesses = Guesses()
    for code in range(2500):
        heard(guesses, f"guesser {code % 250}", str(code), "right", now=0)
    assert not heard(guesses, "guesser 7", "right", "right", now=1)
    with pytest.raises(WrongCode):
        guesses.check("host", "rihgt", "right", now=1)
    guesses.check("host", "right", "right", now=2)
    guesses.check("guesser 7", "right", "right", now=WINDOW_S)


@pytest.mark.parametrize("addresses", [1, 250, 10**6])
def test_guessing_is_hopeless_from_any_number_of_addresses(addresses):
    guesses = Guesses()
    tried = sum(heard(guesses, str(n % addresses), str(n), "right", now=n * 0.9) for n in range(4000))
    assert 250 < tried <= 1600


def test_another_sites_page_cannot_act_or_read(party):
    ring = {"do": "enter", "entry": "bell", **party.moment()}
    for headers in ({"Origin": "http://games.example"}, {"Origin": "null"}, {"Host": "games.example"}):
        assert party.ask("/api/host", ring, code=party.codes.host, headers=headers).status == 403
        assert party.ask("/api/state", headers=headers).status == 403
    assert party.ask("/api/host", ring, code=party.codes.host, headers={"Origin": party.url}).status == 200


def test_the_box_answers_to_the_names_that_phones_use(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Bunco")
    box = Address("0.0.0.0", 8080)
    for name in (
        "10.42.0.1:8080",
        "[fe80::1]:8080",
        "localhost",
        "bunco:8080",
        "BUNCO.local.:8080",
        "bunco.lan",
    ):
        assert box.answers_to(name), name
    for name in ("", "bunco.example", "10.42.0.1.example", "bunco.local.example:8080"):
        assert not box.answers_to(name), name
    assert box.table_link(2, "123456", by_name=True) == "http://bunco.local:8080/table/2#123456"


def test_requests_that_are_too_large_or_garbled_get_a_sentence(party):
    code = party.codes.host
    large = party.ask("/api/host", b" " * (LARGEST_JSON + 1), code=code)
    assert (large.status, large.body["message"]) == (413, "That is over 512 kB, which is the limit.")
    for garbled in (
        b"[]",
        b"{",
        b"\xff",
        b"[" * 100_000,
        b'{"do": "\\ud800"}',
        b'{"do": 3}',
        b'{"do": "fly"}',
    ):
        assert party.ask("/api/host", garbled, code=code).status == 400, garbled[:20]
    assert party.ask("/api/host/games/1/journal.sqlite3", code=code).status == 404
    assert party.ask("/tabel").headers["Location"] == "/"
