"""This game's rules and this box's keys, a few lines to a screen."""

from collections.abc import Iterator

from bunco.console.console import Console
from bunco.console.menus.widgets import Option, Pages, messages
from bunco.rules.house import HouseRules
from bunco.rules.words import duration

_CARD_KEYS = (
    ("Your card", "Mark a win or a loss, and any Buncos. Move as your table's card says."),
    ("Buttons", "Roll rings the bell, to start a round and to end it. At the end it takes the cards."),
    ("Hold them", "Hold Next for the menu. Hold Skip to undo."),
)


def how_to_play_option(console: Console, rules: HouseRules, *, party: bool) -> Option:
    def show() -> None:
        keys = _CARD_KEYS if rules.on_cards else _keys(rules, console)
        pages = messages(*_rules(rules, party=party), *keys)
        console.open(Pages(console, lambda: pages))

    return Option("How to play", show, id="help")


def _rules(rules: HouseRules, *, party: bool) -> Iterator[tuple[str, str]]:
    score = "Each one that shows the target scores 1"
    if rules.pair_points != 2:
        score = f"One on the target scores 1, two score {rules.pair_points}"
    yield "How to play", f"Roll three dice. {score}, and you roll again."
    mini = f"Three of another number is a mini: {rules.mini_points}{rules.on_card('after_mini')}."
    yield "Bunco!", f"Three of the target is a Bunco: {rules.bunco_points}. {mini}"
    if rules.wipeout == "on":
        yield "Wipe-out", "Three 1s, unless 1 is the target, send your side back to 0 and pass the dice."
    if not party:
        yield "Winning", f"A miss passes the dice. First to {rules.goal} takes the round. Most rounds wins."
        return
    who = "Head table" if rules.bell == "head" else "any table"
    bell = f"The first pair to {rules.goal} at {who} rings the bell."
    if rules.round_seconds:
        bell = f"Play on until the box rings, after {duration(rules.round_seconds)}."
    yield "The bell", f"A miss passes the dice. {bell}"
    yield "At the bell", rules.on_card("at_bell").capitalize()
    where = "every table" if rules.round_seconds else "each other table"
    yield "Winning", f"At {where} the higher score wins. If it is level, all take another turn."


def _keys(rules: HouseRules, console: Console) -> Iterator[tuple[str, str]]:
    yield "Buttons", "Roll throws. Next starts a round. Skip hurries the computers."
    yield "Hold them", "Hold Next for the menu. Hold Skip to undo."
    typing = "Type three dice, like 114, or 0 for a miss."
    if console.choices.keys == "Tally":
        wipeout = ", 4 a wipe-out" if rules.wipeout == "on" else ""
        typing = f"Type how many show the target, 0 to 3. 5 is a mini{wipeout}."
    one, two, mini, bunco, enter = map(console.key_name, "ABCD#")
    yield "Real dice", f"{typing} * undoes and {enter} is Next."
    calls = f"{one}: one on the target\n{two}: two on the target\n{mini}: a mini\n{bunco}: a Bunco"
    yield "One key a roll", calls if one.isalpha() else calls.replace(":", "  is")
