"""Entries from phones and tables' boxes: each counts once, or is held and asked about."""

from dataclasses import replace

import pytest

from bunco.host.host import Host, Stale
from bunco.host.rounds import start_next_round, undo_latest
from bunco.rules.errors import Illegal
from bunco.rules.notation import read_entry
from bunco.rules.state import state
from bunco.scorekeeper import events as ev
from bunco.scorekeeper.computers import computers_due
from bunco.scorekeeper.scorers import ScoredBy
from bunco.store.record import read_record
from bunco.sync.taps import OutOfOrder, Tap
from tests.names import guests
from tests.ordering import replayed

ALL_ROLLED = "table 2: one miss miss miss miss"
LEVEL = "table 2: two miss two miss miss miss"
PAPER = "table 1: winner 1\ntable 2: winner 1\ntable 3: winner 1"


class Room:
    def __init__(self, entries=""):
        game = read_record(f"mode: party\nplayers: {', '.join(guests(12))}\n{entries}")
        self.keeper, self.stored = Host(None, 0), []
        self.keeper.start(game.setup, game.entries, key="5f")

    history = property(lambda self: self.keeper.history)
    game = property(lambda self: self.history.game)

    def enter(self, *lines):
        return [self.keeper.enter(read_entry(line, party=True)) for line in lines][-1]

    def phone(self, table=2, origin="phone"):
        """It sends as the first release did, and hears nothing more from now on."""
        seen, round_id = len(self.game.entries), self.game.round.id

        def send(*words, **more):
            entries = [read_entry(f"table {table}: {each}", party=True) for each in words]
            made = enumerate(entries, self.history.taken(origin) + 1)
            sent = [Tap(sequence, round_id, entry, seen, False) for sequence, entry in made]
            return self.keeper.take_taps(origin, [replace(each, **more) for each in sent])

        return send

    def table(self, table=2):
        shown = state(self.game)["tables"][table - 1]
        return shown["scores"], shown["winner"]

    @property
    def outcomes(self):
        return [answer.outcome for question in self.keeper.questions for answer in question.answers]

    def answer(self, choice):
        self.keeper.answer(self.keeper.questions[0].id, choice)

    def undo(self):
        self.agree_to(undo_latest())

    def agree_to(self, action):
        action.do(self.keeper, lambda *question, **about: 0)

    def restart(self):
        self.stored += self.keeper.take_changes()
        self.keeper = Host(replayed(self.stored), 1)


def test_an_entry_sent_twice_counts_once_and_a_gap_is_refused():
    room = Room()
    send = room.phone()
    assert send("one") and not send("one", sequence=1)
    with pytest.raises(OutOfOrder):
        send("one", sequence=3)
    assert room.table() == ([1, 0], None)


@pytest.mark.parametrize("fix", [("turn 2", "mini", "miss"), ("score 1 4", "miss", "one", "miss")])
def test_a_correction_from_before_the_bell_counts_with_the_rolls_after_it(fix):
    room = Room(ALL_ROLLED)
    send = room.phone()
    room.enter("table 1: bunco")
    send(*fix)
    assert (room.table(), room.history.held) == (([1, 5], 2), [])


def test_rolls_that_may_have_been_a_roll_off_are_asked_about_even_after_a_restart():
    room = Room(LEVEL)
    send = room.phone()
    room.enter("table 1: bunco", "table 3: winner 1")
    assert ev.Asked("Middle") in send("one", "miss")
    room.restart()
    assert room.outcomes == ["Mary-Catherine & Elizabeth won 3-2", "Roll-off at 3-2, 3 turns left"]
    assert (room.table(), room.game.phase) == (([3, 2], None), "playing")
    with pytest.raises(Illegal, match="question about Middle"):
        room.enter("next")
    room.answer(1)
    assert (room.game.round.table(2).turns_left, room.keeper.questions) == (3, [])


def test_a_table_that_says_it_heard_the_bell_is_not_asked():
    room = Room(LEVEL)
    send = room.phone()
    room.enter("table 1: bunco")
    send("one", "miss", heard_bell=True)
    assert (room.game.round.table(2).turns_left, room.keeper.questions) == (3, [])


def test_head_that_reached_the_goal_offline_has_won_though_the_host_rang_by_hand():
    room = Room()
    send = room.phone(1)
    room.enter("bell")
    send("bunco")
    assert room.table(1) == ([21, 0], 1)


def test_two_people_who_undo_one_mistake_undo_it_once_and_play_goes_on():
    room = Room("table 2: bunco two")
    send = room.phone()
    room.keeper.take_back(None)
    send("undo")
    assert room.table() == ([21, 0], None)
    send("one", "miss", "two")
    assert (room.table(), room.keeper.questions) == (([22, 2], None), [])


def test_two_phones_that_enter_the_same_roll_score_it_once():
    room = Room()
    first, second = room.phone(), room.phone(origin="other")
    first("mini")
    assert not second("mini")
    assert (room.table(), len(room.history.held), room.keeper.questions) == (([5, 0], None), 1, [])


@pytest.mark.parametrize(("choice", "scores"), [(0, [2, 1]), (1, [5, 0])])
def test_two_versions_of_a_table_are_counted_or_discarded_in_one_step(choice, scores):
    room = Room()
    send = room.phone()
    room.enter("table 2: mini")
    send("two", "miss", "one")
    asked = room.keeper.questions[0].id
    room.answer(choice)
    assert (room.table(), room.history.held) == ((scores, None), [])
    with pytest.raises(Stale):
        room.keeper.answer(asked, 0)


def test_entries_that_rest_on_one_that_cannot_count_do_not_count():
    room = Room()
    room.phone()("turn 9", "mini")
    assert (room.table(), len(room.history.held)) == (([0, 0], None), 2)


def test_a_round_that_arrives_after_next_takes_away_its_winner_until_the_host_answers():
    room = Room(ALL_ROLLED)
    send, loser = room.phone(), room.game.round.seating[1][1]
    room.enter("table 1: bunco", "table 3: winner 1", "next")
    send("miss", "two", "miss")
    assert (state(room.game)["players"][loser]["wins"], state(room.game)["players"][loser]["losses"]) == (
        0,
        0,
    )
    room.answer(0)
    assert state(room.game)["players"][loser]["wins"] == 1


def test_a_round_that_this_box_has_yet_to_open_counts_when_it_does():
    room = Room(PAPER)
    room.phone()("two", "miss", "one", round=9, seen=9)
    room.restart()
    assert room.table()[1] == 1
    room.enter("next")
    assert (room.table(), room.history.held) == (([1, 2], None), [])


def test_undoing_next_finds_the_phone_that_had_not_answered():
    room = Room(ALL_ROLLED)
    room.history.claim(2, "kitchen01")
    room.enter("table 1: bunco", "table 3: winner 1", "next")
    room.keeper.take_back(None)
    assert room.history.unheard() == [2]


def test_a_persons_rolls_stay_hers_when_computers_are_given_the_table():
    room = Room(f"{PAPER}\nnext\ntable 1: two miss")
    room.history.assign(1, ScoredBy.COMPUTERS)
    room.enter("table 1: 223")
    room.restart()
    room.keeper.take_back(None)
    assert (room.game.round.number, len(room.game.round.log)) == (2, 1)


def test_a_guest_who_leaves_a_paper_round_keeps_its_win_and_her_bunco():
    room = Room()
    leaver = room.game.round.seating[0][0]
    room.keeper.begin()
    room.enter(f"replace {leaver}, Zoe", "table 1: winner 1 buncos 1")
    players = state(room.game)["players"]
    assert (players[leaver]["wins"], players[leaver]["buncos"], "Zoe" in players) == (1, 1, False)


def test_a_computer_takes_its_turn_at_a_table_that_a_phone_scores():
    game = read_record("mode: party\nplayers: Bea, Aunt Sue, Mrs Patel, Mary Ann, Chip (computer), Søren")
    keeper = Host(None, 0)
    keeper.start(game.setup, key="5f")
    keeper.history.claim(2, "kitchen01")
    keeper.begin()
    assert computers_due(keeper.history) == [2]


def test_a_question_about_the_bell_outlasts_rolls_that_are_made_without_answering_it():
    room = Room(LEVEL)
    send = room.phone()
    room.enter("table 1: bunco")
    send("miss", "miss")
    room.phone()("one", "miss", "miss", heard_bell=True)
    assert room.table()[1] is None
    assert [outcome.endswith("won 3-2") for outcome in room.outcomes] == [False, False, True]


def test_going_on_without_an_answer_keeps_the_question():
    room = Room(ALL_ROLLED)
    send = room.phone()
    room.enter("table 2: one", "table 2: miss", "table 1: bunco", "table 3: winner 1")
    send("mini", "miss")
    room.agree_to(start_next_round())
    assert [(each.round, each.urgent) for each in room.keeper.questions] == [(1, True)]


@pytest.mark.parametrize(("first", "scores"), [("mini", [9, 1]), ("one", [5, 1])])
def test_when_one_phone_has_taken_over_from_another_an_answer_keeps_the_rolls_of_both(first, scores):
    room = Room("table 2: two")
    cut_off, taking_over = room.phone(origin="a"), room.phone(origin="b")
    taking_over("one", "one")
    cut_off(first, "miss", "one", "miss")
    room.restart()
    labels = [answer.label for answer in room.keeper.questions[0].answers]
    assert labels == ["Count them", "Discard them", "Keep both"]
    room.answer(2)
    assert (room.table(), room.keeper.questions) == ((scores, None), [])
