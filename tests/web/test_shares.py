"""What each kind of page is sent."""

import json
from contextlib import closing
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from bunco.rules.notation import read_entry
from bunco.web import feed
from bunco.web.audiences import Snapshot
from bunco.web.room import Room
from tests.console.desk import FOUR, TWELVE
from tests.names import crowd, guests
from tests.rig import wait_for
from tests.web.browser import press, sees, tap
from tests.web.test_guest import TYPED
from tests.web.walk import night, results


def first(box, query):
    with closing(box.events(query)) as events:
        return next(events)


def size(event):
    return len(json.dumps(event, separators=(",", ":")))


def party_of(count):
    return f"mode: party\nplayers: {', '.join(crowd(count))}\n"


def test_a_phones_share_is_small_in_the_largest_room(box):
    box.load(party_of(2000) + "\n".join(f"table {n}: winner 1 buncos 2" for n in range(1, 500)))
    name, when = crowd(2000)[-1], box.moment()
    with closing(box.events(f"?guest={quote(name)}")) as guest, closing(box.events("?tables=500")) as table:
        joining = next(guest), next(table), first(box, "?guest=")
        assert max(map(size, joining)) < 10_000
        assert joining[0]["my_table"] == joining[1]["table 500"] and "table 499" not in joining[1]
        assert joining[2]["names"]["count"] == 2000
        pushed = []
        for entry in ("table 500: winner 2", "next"):
            when["seen"] = box.host("enter", when, entry=entry).body["seen"]
            pushed += [next(filter(None, guest)), next(filter(None, table))]
    assert max(map(size, pushed)) < 5000
    assert pushed[0]["me"]["next"]["number"] == pushed[2]["my_table"]["number"] == 499
    assert [each["number"] for each in pushed[1]["next"]] == [500, 499]
    assert name in box.ask(f"/api/names?find={quote(name.upper())}").body["first"]


def test_a_guest_who_ties_with_many_is_told_though_her_name_is_not_listed(box):
    box.load(party_of(240) + "\n".join(f"table {n}: winner 1" for n in range(1, 61)) + "\nend")
    share = first(box, f"?guest={quote(name := crowd(240)[-2])}")
    most_wins = share["prizes"][0]
    assert name not in most_wins["names"] and len(most_wins["names"]) + most_wins["others"] == 120
    assert share["me"]["won"] == ["most_wins"]


def test_no_names_outlast_their_game_or_their_table(box):
    box.load(night(60, 1))
    with closing(box.events()) as watching:
        next(watching)
        box.load(FOUR)
        assert [part for part in box.room if part.startswith("table")] == ["table 1"]
        assert guests(60)[0] not in json.dumps(box.room, ensure_ascii=False)
        box.load(TWELVE + "replace ghost, Zoe")
        assert "table 4" in box.room
        box.on_loop(lambda app: app.host.take_back(None))
        assert "table 4" not in box.room
        box.enter("replace ghost, Zoe")
        assert box.room["table 4"]["seats"][0] == "Zoe"


def test_a_phone_is_told_to_forget_the_tables_that_it_is_no_longer_sent(box):
    box.load(party_of(16))
    with closing(box.events("?tables=2")) as phone:
        assert next(phone)["table 4"]
        box.enter("arrive Zoe")
        news = next(filter(None, phone))
    assert news["game"]["tables"] == 5
    assert [news[f"table {n}"] for n in (1, 3, 4)] == [None] * 3


@pytest.mark.soak
def test_a_tables_phone_keeps_up_when_a_latecomer_opens_a_fifth_table(browser, box):
    box.load(party_of(16))
    phone = browser.open(box, "/table")
    press(phone, "^Table 2")
    phone.get_by_label("Six-digit code").fill(box.table_code(2))
    press(phone, "^Go$")
    tap(phone, "two")
    wait_for(lambda: box.state["tables"][1]["scores"] == [2, 0])
    box.enter("arrive Zoe", "table 1: winner 1", "table 2: winner 1", *results(16, 1)[2:4], "next")
    press(phone, "^Table 2")
    box.enter("table 2: mini")
    expect(phone.locator(".side-2 .score")).to_have_text("5")


def test_at_the_limit_only_the_hosts_page_is_let_in(party, monkeypatch):
    monkeypatch.setattr(feed, "MOST_WATCHERS", 0)
    assert party.ask("/api/events?host=").status == 503
    party.ask("/api/host/rules", code=party.codes.host)
    assert first(party, "?host=")["game"]["tables"] == 3
    assert party.ask("/api/events?guest=Ann").status == 503


def test_tables_that_are_not_numbers_are_refused(party):
    assert "such as 2,7" in party.ask("/api/events?tables=2,x").body["message"]


def test_the_box_finds_the_names_that_the_page_finds():
    room = Snapshot({"seated": guests(60)})
    assert {typed: room.names(typed)["first"] for typed in TYPED} == {k: [v] for k, v in TYPED.items()}
    assert Snapshot({"seated": ["No. 10", "No. 9"]}).names("no")["first"] == ["No. 9", "No. 10"]


@pytest.mark.soak
def test_phones_in_a_large_room(browser, box):
    box.load(party_of(240))
    name = max(crowd(240))
    guest = browser.open(box, "/")
    sees(guest, "There are 40 more")
    guest.get_by_label("Find your name").fill(name)
    expect(guest.locator("#names button")).to_have_count(1)
    press(guest, name)
    sees(guest, "You are at")

    phone = browser.open(box, "/table")
    press(phone, "^Table 7")
    phone.get_by_label("Six-digit code").fill(box.table_code(7))
    press(phone, "^Go$")
    tap(phone, "two")
    expect(phone.locator(".side-1 .score")).to_have_text("2")
    box.on_loop(lambda app: [app.host.enter(read_entry(line, party=True)) for line in results(240, 1)])
    sees(phone, "Where everyone goes")
    sees(guest, "Next round you")
    box.enter("next")
    press(phone, "^Table 7")
    phone.reload()
    tap(phone, "one")
    wait_for(lambda: box.state["tables"][6]["scores"] == [0, 1])


def test_a_rename_changes_a_namesakes_short_name_at_another_table(box):
    box.load(TWELVE.replace("Ann", "Ann Lee"))
    assert box.room["table 1"]["names"][0] == "Ann"
    box.enter("rename Eve, Ann Baker")
    assert box.room["table 1"]["names"][0] == "Ann L"


def test_the_standings_follow_an_amendment_that_is_undone_and_made_differently(box):
    results = "".join(f"table {table}: winner 1\n" for table in range(1, 51))
    box.load(f"mode: party\nplayers: {', '.join(crowd(200))}\n{results}next\namend 1 table 2: winner 2")
    room = Room(box.loop)

    def buncos():
        return sum(row[4] for row in box.on_loop(lambda _: room.parts(0))["standings"])

    assert buncos() == 0
    box.on_loop(lambda app: app.host.take_back(None))
    box.enter("amend 1 table 2: winner 2 buncos 2")
    assert buncos() == 1
