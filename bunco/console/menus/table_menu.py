"""Ways to put the table under this box's keys right."""

from collections.abc import Callable
from functools import partial

from bunco.console.console import Console
from bunco.console.input.dice_entry import CALL_KEYS
from bunco.console.menus.number import Number
from bunco.console.menus.picker import Picker
from bunco.console.menus.widgets import Numbered, Option
from bunco.console.scenes.table_views import sides_of
from bunco.host.table_scorer import TableScorer
from bunco.rules.entries import Roll, Score, Turn
from bunco.rules.luck import Dice
from bunco.rules.scoring import WIPEOUT_DICE, Call, can_wipe_out
from bunco.rules.table import Stage
from bunco.rules.words import listed
from bunco.scorekeeper.events import Events


def table_options(console: Console, scorer: TableScorer, announce: Callable[[Events], None]) -> list[Option]:
    table, options = scorer.live(), []

    def enter(entry: Roll | Turn | Score) -> None:
        announce(scorer.enter(entry))
        console.go_home()

    def ask_turn() -> None:
        seats = [
            Option(name, partial(enter, Turn(seat, table.number))) for seat, name in enumerate(table.names, 1)
        ]
        # A forgotten miss is the usual mistake, so the next seat is offered first.
        console.open(
            Picker(console, "Whose turn is it?", lambda: seats, cursor=table.state.turn % len(seats))
        )

    def ask_scores(*given: int) -> None:
        sides = sides_of(scorer.live().state, table.names)
        if len(given) == len(sides):
            enter(Score(given, table.number))
            return
        side = sides[len(given)]
        console.open(
            Number(
                console,
                "The real score",
                lambda _: listed(side.names),
                side.score,
                (0, 999),
                partial(ask_scores, *given),
            )
        )

    if table.state.stage is Stage.OPEN:
        options += [
            Option("Fix whose turn", ask_turn, id="turn"),
            Option("Fix the scores", ask_scores, id="scores"),
        ]
    if table.state.before_bell:
        # By their places, 1 would be a miss and 2 a One.
        dice: list[tuple[str, Dice | Call, str]] = [
            (call.capitalize(), call, key) for key, call in CALL_KEYS.items()
        ]
        if can_wipe_out(table.terms.target, table.terms.rules):
            dice.append(("Wipe-out", WIPEOUT_DICE, "9"))
        rolls = [
            Option(label, partial(enter, Roll(each, table.number, before=True)), key=key)
            for label, each, key in dice
        ]
        missed = Numbered(console, "Rolled before the bell", lambda: rolls)
        options.append(Option("Add a missed roll", lambda: console.open(missed), id="missed"))
    return options


def throw_options(console: Console, scorer: TableScorer) -> list[Option]:
    def let_roll_throw() -> None:
        scorer.real_dice = False
        console.close_menus()
        console.tell("Roll throws again")

    return [Option("Let Roll throw", let_roll_throw, id="throw")] if scorer.real_dice else []
