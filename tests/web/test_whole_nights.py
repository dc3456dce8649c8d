"""What becomes of whole nights: their dates, their seatings, their corrections and their limits."""

import json

import pytest
from playwright.sync_api import expect

from bunco.cli.main import main
from bunco.club.dates import trusted_day
from bunco.console.scenes.opening import switch_on
from bunco.host.action import perform
from bunco.host.host import Host
from bunco.host.past_nights import date_night
from bunco.host.rounds import begin_party
from bunco.host.starting import chosen_rules, start_game
from bunco.host.world import World
from bunco.rules.entries import Result
from bunco.rules.setup import Mode
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.service.clock import Clock
from tests.console.desk import FOUR, TWELVE, Desk
from tests.host.rows_nights import GUESTS, NIGHTS, NO_CARDS, OVER, RESULTS
from tests.ordering import put_note
from tests.service.test_clock import HOUR, Machine, at
from tests.web.browser import press, sees
from tests.web.served import Served


@pytest.fixture
def bunco(tmp_path, capfd):
    def run(*arguments, text=None):
        if text is not None:
            (tmp_path / "given.txt").write_text(text)
            arguments = (*arguments, tmp_path / "given.txt")
        status = main([*map(str, arguments), "--data", str(tmp_path)])
        said = capfd.readouterr()
        return said.err if status else said.out

    return run


def to_night(box, key, do, **fields):
    return box.ask(NIGHTS, {"do": do, "night": key, **box.moment(), **fields}, code=box.codes.host)


def seated_on_monday(machine, date=""):
    host = Host(None, 0, world=World(today=lambda: clock.today()))
    host.world.calendar = clock = Clock(machine, host.box_notes, host.note)
    clock.set_day("2026-09-14")
    perform(host, start_game(Mode.PARTY, tuple(GUESTS), date=date))
    host.take_changes()
    machine.wait(4 * 24 * HOUR)
    return host


def day_of(host):
    host.world.calendar.date_games()
    host.take_changes()
    return str(trusted_day(host.history))


@pytest.mark.parametrize(
    "bell", [lambda host: perform(host, begin_party()), lambda host: host.enter(Result(1, winner=1))]
)
def test_a_party_is_dated_by_its_first_bell_and_no_later(tmp_path, bell):
    host = seated_on_monday(machine := Machine(tmp_path, at("2026-09-14T12:00"), pi=False))
    bell(host)
    assert day_of(host) == "2026-09-18"
    machine.wait(24 * HOUR)
    host.enter(Result(2, winner=1))
    assert day_of(host) == "2026-09-18"


def test_with_no_clock_mondays_answer_does_not_date_fridays_party(tmp_path):
    host = seated_on_monday(Machine(tmp_path, at("2026-09-14T12:00")))
    perform(host, begin_party())
    assert day_of(host) == "None"
    host.world.calendar.set_day("2026-09-18")
    assert day_of(host) == "2026-09-18"


def test_a_box_with_no_clock_asks_the_date_when_it_is_switched_on_for_a_seated_party(tmp_path):
    desk = Desk(latest=seated_on_monday(machine := Machine(tmp_path, at("2026-09-18T12:00"))).history)
    host = desk.app.host
    machine.seconds = at("2026-09-18T12:00")
    host.world.calendar = clock = Clock(machine, host.box_notes, host.note)
    host.world.today = clock.today
    switch_on(desk.app)
    assert "Is today Friday, September 18, 2026?" in desk.words
    desk.choose("Yes").press("roll")
    assert day_of(host) == "2026-09-18" and host.history.under_way


@pytest.mark.parametrize("when", ["at seating", "afterwards"])
def test_the_hosts_own_date_outlasts_the_bell_and_a_second_seating(tmp_path, when):
    machine = Machine(tmp_path, at("2026-09-14T12:00"), pi=False)
    host = seated_on_monday(machine, "2026-09-19" if when == "at seating" else "")
    if when == "afterwards":
        perform(host, date_night(1, "2026-09-19"))
    again = start_game(Mode.PARTY, tuple(GUESTS))
    perform(host, again, perform(host, again).choices[0].sure)
    perform(host, begin_party())
    assert (host.history.id, day_of(host)) == (2, "2026-09-19")


def test_a_party_that_is_seated_again_is_one_night_in_every_list(bunco, box):
    bunco("party", "--title", "May", text="\n".join(GUESTS))
    bunco("party", "--replace", text="\n".join([*GUESTS, "Wen"]))
    box.restart()
    assert [line.split()[3:6] for line in bunco("history").splitlines()[1:]] == [["May:", "9", "guests;"]]
    assert [each["id"] for each in box.ask(NIGHTS, code=box.codes.host).body["games"]] == [2]
    assert [each["game"] for each in json.loads(bunco("season", "--json"))["left_out"]] == [2]


def test_another_groups_party_puts_a_seated_one_aside(bunco):
    bunco("party", "--title", "Ours", text="\n".join(GUESTS))
    assert "Put it aside?" in bunco("import", text=TWELVE + "title: Theirs")
    bunco("import", "--replace", text=TWELVE + "title: Theirs")
    assert "Ours" in bunco("history")


def test_a_round_that_is_left_out_is_not_in_the_season_and_takes_no_correction(bunco, box):
    box.load(TWELVE + RESULTS + "next\nnow arrive Zoe\ntable 1: winner 1 buncos 1\nend before")
    key = box.room["game"]["key"]
    box.load(FOUR)
    assert to_night(box, key, "correct", entry="amend 2 table 2: winner 1").status == 409
    players = json.loads(bunco("season", "--json"))["players"]
    assert len(players) == 12
    assert {(each["wins"] + each["losses"], each["buncos"]) for each in players} == {(1, 0)}


def test_a_night_with_no_cards_is_out_of_the_season_until_it_is_resumed_and_has_some(bunco, box):
    box.load(NO_CARDS)
    key = box.room["game"]["key"]
    box.load(FOUR)
    assert json.loads(bunco("season", "--json"))["left_out"][0]["why"] == "unfinished"
    assert "no cards yet" in to_night(box, key, "end").body["message"]
    assert to_night(box, key, "resume").status == 200
    box.enter("card Ann, 1, 0, 0")
    assert json.loads(bunco("season", "--json"))["nights"] == 1


@pytest.mark.parametrize(
    ("record", "entry"),
    [
        (OVER, "amend 1 table 1: winner 2"),
        (TWELVE + RESULTS + "end\nrename Ann, Anne", "amend 1 table 1: winner 2"),
        (TWELVE + RESULTS + "next\nend", "amend 1 table 1: winner 2"),
        (NO_CARDS + "card Ann, 1, 0, 0", "card Bea, 1, 0, 0"),
    ],
)
def test_the_season_follows_a_correction_made_during_the_next_game(bunco, box, record, entry):
    def wins():
        players = json.loads(bunco("season", "--json"))["players"]
        return sum(each["wins"] for each in players if each["name"] == "Bea")

    box.load(record)
    key = box.room["game"]["key"]
    box.load(FOUR + "114")
    tonight, heard = box.state, len(box.sounds)
    assert wins() == 0
    assert to_night(box, key, "correct", entry=entry).status == 200
    assert (wins(), box.state, len(box.sounds)) == (1, tonight, heard)
    assert ("Anne" in bunco("season")) == ("Anne" in record)
    assert to_night(box, key, "correct", entry="next").status == 400


def test_a_stored_night_is_known_again_but_not_in_another_folder_or_on_another_date(bunco, tmp_path):
    bunco("import", text="date: 2026-03-19\n" + OVER)
    exported = bunco("export")
    for same in (exported, OVER, "date: March 19, 2026\n" + OVER + "table 1: winner 2"):
        assert "already stored, as game 1" in bunco("import", "--replace", text=same)
    assert "game 2" in bunco("import", text="date: 2026-04-16\n" + OVER)
    (tmp_path / "night.txt").write_text(exported)
    assert main(["import", str(tmp_path / "night.txt"), "--data", str(tmp_path / "other")]) == 0


def test_a_record_with_no_date_counts_and_is_marked_to_be_checked(bunco):
    bunco("import", text=OVER)
    assert json.loads(bunco("season", "--json"))["check_dates"] == [1]


@pytest.mark.parametrize(
    ("names", "title", "refusal"),
    [
        ([*GUESTS, "\u200b"], "", "nothing in it that can be seen"),
        ([*GUESTS, "\u3164\u2060"], "", "nothing in it that can be seen"),
        (GUESTS, "x" * 201, "has 201 characters"),
        ([f"Guest {number}" for number in range(2001)], "", "2001 "),
    ],
    ids=["zero width", "filler", "title", "guests"],
)
def test_what_cannot_be_a_party_is_refused_by_every_way_in(bunco, box, names, title, refusal):
    assert refusal in box.host("start", mode="party", players=names, title=title).body["message"]
    assert refusal in bunco("import", text=f"mode: party\ntitle: {title}\nplayers: {', '.join(names)}")
    if len(names) != len(GUESTS) + 1:  # to a guest list, a line with nothing to see is a blank one
        assert refusal in bunco("party", "--title", title, text="\n".join(names))
    assert box.room["game"] is None


@pytest.mark.parametrize("entry", ["arrive \u200b", "replace Ann, \u200b", "rename Ann, \u200b"])
def test_nobody_joins_a_game_under_a_name_that_cannot_be_seen(box, entry):
    box.load(TWELVE)
    assert "nothing in it that can be seen" in box.host("enter", entry=entry).body["message"]


def test_a_stored_game_with_such_a_name_still_opens(bunco):
    bunco("import", text=OVER.replace("Ann", "\u200b"))
    assert "\u200b" in bunco("export")


def test_rules_that_were_chosen_before_the_upgrade_outlast_a_change_of_speed(bunco, tmp_path):
    bunco("import", text=FOUR)
    put_note(tmp_path, BOX_NOTES, "choices", {"party_rules": {"sets": "3"}})
    with Served(tmp_path) as box:
        box.on_loop(lambda app: app.console.choose(speed="Fast"))
        box.restart()
        assert box.on_loop(lambda app: chosen_rules(app.host, party=True).sets) == 3


@pytest.mark.soak
def test_the_host_corrects_last_months_result_and_card_from_her_phone(box, browser):
    box.load("title: March\n" + OVER)
    box.load("title: April\n" + NO_CARDS + "card Ann, 1, 0, 0")
    box.load(FOUR + "114")
    page = browser.hosting(box)
    press(page, "Past nights")
    page.locator("summary", has_text="March").click()
    press(page, "Correct a result")
    press(page, "Go on")
    page.get_by_role("radio", name="Head").check()
    press(page, "Go on")
    page.get_by_role("radio", name="Bea").check()
    press(page, "Save the result")
    sees(page, "Most wins: Bea")
    page.locator("summary", has_text="April").click()
    press(page, "Correct a result")
    page.get_by_label("Whose?").select_option(label="Lou")
    press(page, "Go on")
    page.get_by_role("spinbutton", name="Wins").fill("1")
    press(page, "Save the card")
    sees(page, "Most wins: Ann & Lou")


@pytest.mark.soak
def test_new_game_starts_from_a_seated_party_until_it_begins(box, browser):
    box.load("title: May\n" + TWELVE)
    page = browser.hosting(box)
    press(page, "New game")
    sees(page, "12 guests at 3 tables")
    page.get_by_label("Lou").uncheck()
    press(page, "Seat everyone")
    press(page, "^Seat$")
    sees(page, "Start round 1")
    assert (box.room["game"]["title"], len(box.state["players"])) == ("May", 11)
    press(page, "New game")
    expect(page.locator("[name=title]")).to_have_value("May")
    press(page, "^Tonight$")
    press(page, "Start round 1")
    sees(page, "Ring the bell")
    press(page, "New game")
    expect(page.locator("[name=title]")).to_have_value("")
