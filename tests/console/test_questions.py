"""The box asks what it cannot know, and its buttons answer."""

from tests.console.desk import Desk
from tests.console.doubts import two_versions, unsure_of_the_bell
from tests.names import guests

PARTY = f"mode: party\nplayers: {', '.join(guests(12))}\n"


def middle(desk):
    table = desk.state["tables"][1]
    return table["scores"], table["winner"]


def test_next_leads_to_the_question_and_three_buttons_answer_it():
    desk = unsure_of_the_bell(PARTY)
    assert "Next: a question" in desk.words and middle(desk) == ([3, 2], None)
    assert "1: Mary-Catherine & Elizabeth won 3-2" in desk.press("next").words
    desk.press("roll")
    assert middle(desk) == ([3, 2], None), "a doubled press decides nothing"
    assert "Roll-off at 3-2, 3 turns left" in desk.press("next").words
    desk.press("roll")
    assert (desk.game.round.table(2).turns_left, desk.app.host.questions) == (3, [])


def test_a_question_left_with_skip_is_asked_again_and_after_a_restart():
    desk = unsure_of_the_bell(PARTY).press("next", "skip")
    assert "which?" in desk.press("next").words
    desk = Desk(latest=desk.app.history).choose("Continue").wait(2).press("next").type("1#")
    assert middle(desk) == ([3, 2], 1)
    assert "Who moves" in desk.wait(7).press("next").words


def test_held_entries_are_counted_from_the_menu_while_head_plays():
    desk = two_versions(PARTY).menu("Held entries")
    assert "Oluwafunmilayo's Bunco" in desk.words
    desk.press("next", "roll")
    assert (middle(desk), desk.app.history.held) == (([0, 21], None), [])


def test_a_question_that_the_table_answers_first_leaves_the_screen():
    desk = two_versions(PARTY).press("next", "next")
    keeper = desk.app.host
    desk.app.announce(keeper.answer(keeper.questions[0].id, 1))
    assert "Is this right?" not in desk.words and middle(desk) == ([3, 0], None)
