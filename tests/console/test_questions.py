"""The box asks what it cannot know, and its buttons answer."""

import pytest

from bunco.console.menus.widgets import Menu, Option
from bunco.host.action import Done
from bunco.screens.draw import lay_out
from tests.console.desk import FOUR, Desk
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


class ThreeOutcomes:
    text = (
        "Mary-Catherine Fitzwilliam-Jones is on the list already, and has played 3 nights. "
        "Is Małgorzata van der Berg the same person, or someone else?"
    )
    labels = "Same person", "Someone else", "Only tonight"
    chosen = None

    def do(self, host, ask):
        self.chosen = ask("who", self.text, *self.labels)
        return Done()


def asked(record, **choices):
    """From a menu that the keypad has worked."""
    desk, action = Desk(record, **choices).plug_in_keypad(), ThreeOutcomes()
    desk.console.open(
        Menu(desk.console, "Menu", lambda: [Option("Ask", lambda: desk.app.act(action), key="7")])
    )
    return desk.type("7"), action


@pytest.mark.parametrize(
    ("record", "keys", "chosen"),
    [
        (FOUR + "bunco", "1", None),
        (FOUR + "bunco", "2", 0),
        (FOUR + "bunco", "4", 2),
        (FOUR, "*", None),
        (FOUR, "9", 2),
    ],
)
def test_the_keypad_reaches_each_outcome_of_a_hosts_question(record, keys, chosen):
    desk, action = asked(record)
    assert (desk.type(keys).view.title, action.chosen) == ("Menu", chosen)


def test_dice_typed_at_a_question_are_scored_and_answer_nothing():
    desk, action = asked(FOUR)
    assert (desk.type("211").scores, action.chosen) == ((2, 0), None)


@pytest.mark.parametrize("size", ["Normal", "Large"])
def test_all_of_a_long_question_comes_into_sight_and_the_buttons_answer_it(size):
    (desk, action), seen = asked(FOUR, print=size), set()
    for _ in range(4):
        for _ in range(14):
            seen.update(word for mark in lay_out(desk.wait(1.5).frame).marks for word in mark.text.split())
        desk.press("next")
    assert set(" ".join([action.text, *action.labels]).split()) <= seen
    desk.press("skip", "roll")
    assert action.chosen == 2
