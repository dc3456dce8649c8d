"""A tap counts exactly once, or the host hears why not."""

import sqlite3

import pytest

from bunco.scorekeeper.scorers import ScoredBy
from bunco.store.journal import Journal
from tests.console.desk import WITH_COMPUTERS
from tests.rig import wait_for
from tests.web.served import Phone


def scores(box, table=2):
    return box.state["tables"][table - 1]["scores"]


def way(box, table=2):
    return box.on_loop(lambda host: host.history.scored_by(table))


def test_taps_sent_again_count_once_even_after_a_restart(party):
    phone = Phone(party, 2)
    taps = phone.make("two", "mini")
    assert phone.send(taps).body == phone.send(taps).body == {"seen": 2, "taken": 2, "held": []}
    party.restart()
    assert phone.send(taps + phone.make("one")).body["taken"] == 3
    assert scores(party) == [8, 0]


def test_a_tap_waits_for_the_one_before_it(party):
    phone = Phone(party, 2)
    first, second = phone.make("miss", "two")
    assert phone.send([second]).body["error"] == "out_of_order"
    phone.send([first, second])
    assert scores(party) == [0, 2]


def test_a_tap_is_not_acknowledged_until_it_is_saved(party, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    phone = Phone(party, 2)
    taps = phone.make("two")
    with monkeypatch.context() as disk:
        disk.setattr(Journal, "write", full)
        assert phone.send(taps).body["error"] == "not_saved"
        assert party.room["game"]["saved"] is False
    wait_for(lambda: phone.send(taps).status == 200, every=0.1)
    party.restart()
    assert scores(party) == [2, 0]


def test_rolls_from_before_the_bell_arrive_late_and_win_the_table(party):
    phone = Phone(party, 2)
    phone.tap("one", "miss", "miss", "miss", "miss")
    offline = phone.make("miss", "two", "miss")
    party.enter("table 1: bunco")
    assert party.state["tables"][1]["winner"] == 1
    phone.send(offline)
    assert (scores(party), party.state["tables"][1]["winner"]) == ([1, 2], 2)


def test_next_asks_first_until_the_phone_has_heard_the_bell(party):
    phone = Phone(party, 2)
    phone.tap("one", "miss", "miss", "miss", "miss")
    party.enter("table 1: bunco", "table 3: winner 1")
    assert "No word from Middle" in party.host("enter", entry="next").body["message"]
    bell = phone.look().room["game"]["bell"]
    Phone(party, 2, "onlooker").send([], heard=bell)
    assert party.room["unheard"] == [2]
    phone.send([], heard=bell)
    party.enter("next")


def test_a_tap_for_a_round_that_has_moved_on_is_shown_to_the_host(party):
    phone = Phone(party, 2)
    party.enter("table 1: bunco", "table 2: winner 1", "table 3: winner 1", "next")
    assert phone.tap("bunco").body["held"] == [{"sequence": 1, "why": "Its round had moved on."}]
    assert scores(party) == [0, 0]
    assert party.room["held"]["lines"] == ["Middle: Bunco did not count: its round had moved on."]
    assert party.host("dismiss", held=0).body["error"] == "stale"
    party.host("dismiss", held=1)
    assert party.room["held"]["count"] == 0


def test_two_phones_cannot_both_enter_the_same_roll(party):
    first, second = Phone(party, 2), Phone(party, 2, "bbbbbbbb")
    assert first.sit_down().body["scoring"] and not second.sit_down().body["scoring"]
    first.tap("mini")
    assert second.tap("mini").body["held"]
    assert scores(party) == [5, 0]
    assert second.sit_down(take_over=True).body["scoring"]
    assert party.room["table 2"]["phone"] == "bbbbbbbb"


def test_a_phone_takes_a_paper_table_for_one_round(party):
    Phone(party, 2).tap("winner 2 buncos 4")
    assert way(party) is ScoredBy.PHONE
    party.enter("table 1: bunco", "table 3: winner 1", "next")
    assert way(party) is ScoredBy.PAPER


def test_a_phone_asks_only_once_before_taking_head_from_the_box(party):
    phone = Phone(party, 1)
    assert not phone.sit_down().body["scoring"] and way(party, 1) is ScoredBy.BOX
    phone.sit_down(take_over=True)
    party.enter("table 1: bunco", "table 2: winner 1", "table 3: winner 1", "next")
    assert Phone(party, 1, "newcomer").sit_down().body["scoring"]


def test_a_table_taken_by_mistake_is_given_back_until_it_has_an_entry(party):
    phone = Phone(party, 2)
    phone.sit_down()
    Phone(party, 2, "onlooker").sit_down(give_up=True)
    assert way(party) is ScoredBy.PHONE
    assert not phone.sit_down(give_up=True).body["scoring"] and way(party) is ScoredBy.PAPER
    phone.tap("one")
    assert phone.sit_down(give_up=True).body["scoring"] and way(party) is ScoredBy.PHONE


def test_a_phone_does_not_answer_the_bell_for_a_linked_box(party):
    party.on_loop(lambda host: host.history.assign(2, ScoredBy.LINK))
    party.enter("table 1: bunco")
    Phone(party, 2).send([], heard=1)
    assert party.room["unheard"] == [2]


def test_a_table_of_computers_takes_no_taps(party):
    party.on_loop(lambda host: host.console.choose(speed="Relaxed"))
    party.host("way", table=3, way="computers", sure=party.host("way", table=3, way="computers").body["sure"])
    phone = Phone(party, 3)
    assert phone.sit_down(take_over=True).body["message"] == "Computers play this table."
    assert phone.tap("bunco").body["held"][0]["why"] == "Computers play this table."


def test_undo_at_a_table_game_goes_back_to_the_persons_move(box):
    box.load(WITH_COMPUTERS + "two miss one miss")
    Phone(box, 1).tap("undo")
    assert box.state["tables"][0] | {"seats": 0} == {"seats": 0, "scores": [2, 0], "turn": 1, "winner": None}


def test_a_tap_for_a_game_that_was_put_aside_says_so(party):
    phone = Phone(party, 1)
    party.load(WITH_COMPUTERS)
    assert phone.tap("bunco").body["error"] == "other_game"
    assert scores(party, 1) == [0, 0]


def test_a_tables_phone_can_make_none_of_the_hosts_entries(party):
    phone = Phone(party, 2)
    for entry in ("next", "bell", "end", "table 1: bunco", "one two", "swap 1.1 2.1", "", 7):
        assert phone.tap(entry, sequence=1).status == 400, entry
    assert party.room["seen"] == 0


@pytest.mark.parametrize("field", ["sequence", "round", "seen", "heard_bell"])
def test_a_garbled_tap_names_its_fault(party, field):
    assert f"'{field}' must be" in Phone(party, 2).tap("one", **{field: "x"}).body["message"]
