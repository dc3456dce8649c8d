"""What entries from elsewhere must leave alone, and what an answer must bring about."""

import pytest

from bunco.rules.entries import End, Rename, Roll, Undo
from bunco.rules.scoring import Call
from bunco.rules.state import state
from bunco.scorekeeper import events as ev
from bunco.scorekeeper.scorers import ScoredBy
from bunco.scorekeeper.steps import Step
from bunco.sync.taps import Tap
from bunco.web.table_phone import MOST_STEPS
from tests.console.desk import FOUR, TWELVE, Desk
from tests.scorekeeper.test_taps import LEVEL, Room


def send(desk, entry, seen):
    history = desk.app.history
    sent = Tap(history.taken("phone") + 1, 0, entry, seen, False)
    desk.app.host.take_taps("phone", [sent])


def test_a_night_that_ends_with_an_answer_keeps_its_prizes_to_be_announced():
    room = Room("targets: 1\nsets: 1\n" + LEVEL)
    late = room.phone()
    room.enter("table 1: bunco")
    late("one", "miss")
    room.enter("table 3: winner 1")
    assert not room.game.over
    events = room.keeper.answer(room.keeper.questions[0].id, 0)
    assert room.game.over and room.history.announced == 0
    assert sum(isinstance(event, ev.GameEnded) for event in events) == 1


def test_a_phones_undo_at_a_table_game_takes_back_its_roll_and_not_a_rename():
    desk = Desk(FOUR + "one two")
    desk.app.host.enter(Rename("Ann", "Anne Baker"))
    send(desk, Undo(1), seen=2)
    assert (desk.scores, desk.turn) == ((1, 0), "Anne Baker")


def test_counting_a_phones_version_of_a_table_game_keeps_a_rename():
    desk = Desk(FOUR + "one")
    desk.app.host.enter(Rename("Ann", "Anne Baker"))
    send(desk, Roll(Call.MINI), seen=0)
    keeper = desk.app.host
    keeper.answer(keeper.questions[0].id, 0)
    assert (desk.scores, desk.turn) == ((5, 0), "Anne Baker")


@pytest.mark.parametrize("record", [FOUR + "one two", TWELVE + "table 1: one two"])
def test_a_phones_undo_changes_nothing_once_the_game_was_ended(record):
    desk = Desk(record)
    desk.app.host.enter(End())
    send(desk, Undo(1), seen=2)
    assert (desk.game.over, desk.scores, len(desk.app.history.held)) == (True, (3, 0), 1)


def test_the_longest_round_that_a_sender_may_give_is_held_and_replays():
    room = Room()
    room.phone()("one", basis=(Step(Roll(Call.MISS, 2)),) * MOST_STEPS)
    room.restart()
    room.answer(0)
    assert room.table() == ([1, 0], None)


def test_a_missed_roll_added_after_closing_turns_comes_to_what_the_question_said():
    room = Room("table 1: bunco")
    closing = (Step(Roll(Call.MISS, 2), after_bell=True),)
    room.phone()("late two", basis=closing)
    promised = room.keeper.questions[0].answers[0].table
    room.answer(0)
    assert room.game.round.table(2).scores == promised.scores == (0, 2)


def test_a_table_with_its_own_box_rolls_for_every_seat():
    desk = Desk(TWELVE.replace("Eve", "Eve (computer)"))
    desk.app.history.assign(2, ScoredBy.LINK, "a")
    desk.from_a_phone("table 2: two").from_a_phone("table 2: one").from_a_phone("table 2: undo")
    assert (desk.game.round.table(2).scores, desk.app.history.held) == ((2, 0), [])


@pytest.mark.parametrize("side", [1, 2])
def test_the_lead_in_an_unfinished_round_does_not_settle_a_table_that_the_host_went_on_without(side):
    room = Room()
    late = room.phone()
    room.enter("table 1: bunco", "table 3: winner 1", "next anyway")
    late("bunco", "miss")
    room.restart()
    assert len(room.outcomes) == 3 and room.outcomes[2] == "0-0, Mary-Catherine to roll, with no Bunco"
    room.answer(side - 1)
    on_time = Room(f"table 1: bunco\ntable 3: winner 1\ntable 2: winner {side} buncos 1\nnext")
    assert (state(room.game), room.keeper.questions) == (state(on_time.game), [])


def test_a_whole_round_that_comes_late_settles_its_table():
    room = Room()
    late = room.phone()
    room.enter("table 1: bunco", "table 3: winner 1", "next anyway")
    late("miss", "bunco", "miss", "miss", "miss")
    room.answer(0)
    on_time = Room("table 2: miss bunco miss miss miss\ntable 1: bunco\ntable 3: winner 1\nnext")
    assert state(room.game) == state(on_time.game)


@pytest.mark.parametrize("choice", [0, 1, 2])
@pytest.mark.parametrize("tables", [(2, 3), (2, 2)])
def test_each_undo_takes_back_one_answer_and_its_question_is_asked_as_it_was(tables, choice):
    room, stood = Room(), []
    first, second = room.phone(tables[0], "a"), room.phone(tables[1], "b")
    room.enter("table 2: two", "table 3: two")
    first("mini", "miss")
    second("one", "bunco")
    for _ in tables:
        stood.append((room.table(2), room.table(3), room.outcomes))
        room.answer(choice)
    room.enter("table 1: bunco", "table 2: winner 1", "table 3: winner 1", "next")
    room.restart()
    for _ in range(4):
        room.undo()
    while stood:
        room.undo()
        assert (room.table(2), room.table(3), room.outcomes) == stood.pop()
