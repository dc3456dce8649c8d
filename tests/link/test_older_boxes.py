"""A table's box that knows only the first release's house rules."""

from bunco.link import messages
from bunco.link.linked_tables import Roster
from bunco.link.news import Room, TableNews
from bunco.rules.house import house_rules
from bunco.scorekeeper.scorers import ScoredBy
from tests.console.desk import TWELVE, Desk

KNOWS = frozenset(messages.MORE_RULES)


def sent(**settings):
    news = TableNews(Room(), house_rules(settings, party=True), (), 1, (), 0, ScoredBy.PAPER, "", {})
    return messages.decoded(messages.encoded(messages.written_news(news)))


def test_it_is_sent_only_the_rules_and_prizes_that_it_knows():
    news = sent(
        goal="30", pair_points="5", one_prize_each="on", draw_title="Hat", prizes="draw most_wins most_wins_2"
    )
    assert (news["rules"], news["more_rules"]) == (
        {"goal": "30", "prizes": "most_wins"},
        {"pair_points": "5"},
    )
    assert sent(prizes="draw pick_1")["rules"] == {}


def test_a_box_reads_an_older_hosts_news_and_a_newer_ones():
    news = sent(pair_points="5")
    news["more_rules"]["not_invented_yet"] = "on"
    assert messages.read_news(news).rules.pair_points == 5
    del news["more_rules"]
    assert messages.read_news(news).rules.pair_points == 2


def hosting(rules):
    desk = Desk(TWELVE + rules)
    return desk, Roster(desk.app, str)


def test_it_gets_its_table_unless_a_pair_scores_differently():
    desk, roster = hosting("prizes: draw\none_prize_each: on")
    roster.arrive(2, "a", "1")
    assert roster.has_table(2, "a")

    desk, roster = hosting("pair_points: 5")
    roster.arrive(2, "a", "1")
    assert desk.app.history.scored_by(2) is ScoredBy.PAPER
    assert desk.frame.notice == "Middle's box is too old for these rules"
    roster.option().action()
    assert "Update it" in desk.choose("Middle").view.text
    roster.arrive(2, "a", "2", KNOWS)
    assert roster.has_table(2, "a")
    roster.arrive(2, "a", "3")
    assert not roster.has_table(2, "a")


def test_a_box_of_this_version_scores_pair_points(empty_club):
    empty_club.host.begin(TWELVE + "pair_points: 5")
    box = empty_club.box(2)
    box.says("Eve")
    box.type("114")
    empty_club.host.has("table 2: 114")
    assert box.view.sides[0].score == 5


def test_in_timed_rounds_it_scores_any_table_but_head_and_on_cards_none():
    assert sent(round_seconds="60", bell="any")["rules"] == {}
    for rules, tables in (("round_seconds: 60\nbell: any", [2]), ("results: cards", [])):
        desk, roster = hosting(rules)
        roster.arrive(2, "a", "1")
        roster.arrive(1, "b", "1")
        assert desk.app.history.tables(ScoredBy.LINK) == tables
        assert desk.frame.notice == "Head's box is too old for these rules"
