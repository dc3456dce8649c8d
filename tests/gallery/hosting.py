"""The host's screens, reached by working the real console."""

from bunco.scorekeeper.scorers import ScoredBy
from tests.console.desk import FOUR, TWELVE, Desk

ROUND_ONE = "table 1: bunco\ntable 2: winner 1\ntable 3: winner 1\n"


def at_the_bell(record=TWELVE, **choices):
    return Desk(record, **choices).plug_in_keypad().type("111").wait(2).type("#")


def numbered(guests):
    return "mode: party\nplayers: " + ", ".join(f"No. {number}" for number in range(1, guests + 1)) + "\n"


def scored(lines, *ways):
    desk = Desk(TWELVE + lines)
    for table, way in enumerate(ways, 1):
        desk.app.history.assign(table, way)
    return desk


def at_middle(lines):
    return scored(f"table 2: {lines}\ntable 1: winner 1", ScoredBy.PAPER, ScoredBy.BOX)


def with_a_held_roll():
    return Desk(TWELVE + ROUND_ONE + "next").from_a_phone("table 2: two")


def with_a_silent_phone():
    return scored(
        "table 2: one miss miss miss miss\ntable 1: bunco\ntable 3: winner 1", ScoredBy.BOX, ScoredBy.PHONE
    )


def playing():
    return Desk(TWELVE + ROUND_ONE + "next\ntable 1: 225")


HOSTING = [
    (name, caption, desk.wait(6).frame)
    for name, caption, desk in [
        ("how-many-people", "Choose players asks one question.", Desk().choose("Choose players")),
        ("which-game", "Then the game.", Desk().plug_in_keypad().type("22#")),
        ("reminder", "A part-typed roll waits.", playing().type("14")),
        ("one-key-calls", "The box teaches the one-key calls.", Desk(FOUR).type("234" * 8)),
        ("party-start", "After the head count.", Desk().choose("Party").press("roll")),
        ("house-rules", "House rules.", Desk().choose("Party").press("roll").choose("House rules")),
        ("other-pairs", "They sat with other partners.", at_the_bell().type("3")),
        ("totals", "Points, for groups that keep them.", at_the_bell(paper="Totals").type("26")),
        ("doubt", "A result that cannot be right.", at_the_bell(paper="Totals").type("30#6#9#4#2#")),
        ("any-buncos", "One question for the room. Flo had two.", at_the_bell().type("1122")),
        ("who-won-numbered", "Letters, where guests go by number.", at_the_bell(numbered(12))),
        ("buncos-numbered", "Their own numbers mark their Buncos.", at_the_bell(numbered(12)).type("AB7#11")),
        ("round-over", "Every table is in.", at_the_bell().type("11#")),
        ("big-room-moves", "A big room is told the rule.", at_the_bell(numbered(24)).type("AAAAA#")),
        (
            "party-menu",
            "In a round, 7, 8 and 9 pick: they are no dice.",
            playing().plug_in_keypad().type("#"),
        ),
        ("shout", "Noting a Bunco as it is shouted.", playing().plug_in_keypad().type("#9")),
        ("undo-next", "Next was pressed too soon.", Desk(TWELVE + ROUND_ONE + "next").type("*")),
        ("level", "A level table rolls off.", at_middle("miss miss miss miss")),
        ("mending", "A typo, undone after the bell.", at_middle("miss miss miss miss one").type("*")),
        ("reopen", "Undoing the roll that rang.", Desk(TWELVE + ROUND_ONE).type("*")),
        ("all-paper", "Every table on paper.", scored(ROUND_ONE + "next", ScoredBy.PAPER)),
        (
            "waiting",
            "Phones are still playing.",
            scored("bell", ScoredBy.PHONE, ScoredBy.PHONE, ScoredBy.PHONE),
        ),
        ("unheard", "A phone has not answered the bell.", with_a_silent_phone().type("##")),
        ("scoring", "How each table is scored.", playing().menu("Scoring")),
        ("coming-and-going", "Guests come and go.", playing().menu("Guests")),
        ("swap", "Swapping seats.", playing().menu("Swap two seats")),
        ("last-bunco", "Who holds the last Bunco.", playing().menu("Last Bunco")),
        ("held", "An entry that came too late.", with_a_held_roll().menu("Held entries")),
        ("gather", "The night is over.", Desk(TWELVE + ROUND_ONE + "end").press("next")),
    ]
]
