"""One table as the OLED shows it, from plain values, so that a linked box can use it too."""

from collections.abc import Sequence

from bunco.face.views import Shown, Side
from bunco.rules.entries import Roll
from bunco.rules.house import HouseRules
from bunco.rules.scoring import MARKS, Call, call_of, points_of
from bunco.rules.table import Stage, Table, Terms, owed
from bunco.rules.words import listed
from bunco.scorekeeper.events import LiveTable
from bunco.scorekeeper.wording import seat_that_rolled

TUMBLE_S = 0.15
TUMBLE_FRAME_S = 0.05
WITHIN_REACH = 3  # points short of the goal
LONG_RUN = 4  # scoring rolls; about one turn in thirty has so many

STAGE_WORDS = {Stage.CLOSING: "Last turns", Stage.ROLL_OFF: "Roll-off"}


def shown_roll(table: LiveTable) -> Shown:
    """A table's latest entry, if it is a roll that counted."""
    logged, target, rules = table.latest, table.terms.target, table.terms.rules
    if logged is None or not isinstance(logged.entry, Roll) or not (seat := seat_that_rolled(logged)):
        return Shown()
    dice, roller = logged.entry.dice, table.names[seat - 1]
    call = call_of(dice, target, rules)
    outcome = call.value if call in (Call.MISS, Call.WIPEOUT) else f"+{points_of(call, rules)}"
    if isinstance(dice, Call):
        return Shown(call=dice.capitalize(), outcome=outcome, roller=roller)
    scoring = tuple(face == target or (call in MARKS and call is not Call.WIPEOUT) for face in dice)
    return Shown(dice, scoring, outcome=outcome, roller=roller)


def being_typed(faces: tuple[int, ...], roller: str, target: int) -> Shown:
    return Shown(faces, tuple(face == target for face in faces), roller=roller)


def tumbling(frame: int, roller: str) -> Shown:
    return Shown(
        tuple((frame * 2 + die * 3) % 6 + 1 for die in range(3)), (False,) * 3, "", "", roller, frame
    )


def sides_of(table: Table, names: Sequence[str], earlier: Sequence[Table] = ()) -> tuple[Side, ...]:
    """With the wins and Buncos of this round and any `earlier` ones at the same seats."""
    count, rounds = len(table.scores), [*earlier, table]
    winners = [each.winner for each in rounds] if earlier or table.winner else []
    buncos = [table.side_of(mark.seat) for each in rounds for mark in each.marks if mark.call is Call.BUNCO]
    return tuple(
        Side(tuple(names[side - 1 :: count]), score, winners.count(side), buncos.count(side))
        for side, score in enumerate(table.scores, 1)
    )


def news(state: Table, terms: Terms, run: int) -> str:
    """For the roller: how near her side is to winning, or how long her run is."""
    short = terms.rules.goal - state.scores[state.side_of(state.turn) - 1]
    if terms.rings and state.stage is Stage.OPEN and 0 < short <= WITHIN_REACH and short < terms.rules.goal:
        return f"{short} to win"
    return f"{run} in a row!" if run >= LONG_RUN and state.on_a_roll else ""


def still_owed(table: Table, names: Sequence[str], rules: HouseRules) -> str:
    """After the bell: who else must roll once the roller has finished."""
    seats = owed(table, rules)
    if not seats:
        return ""
    others = [names[seat - 1] for seat in seats[1:]]
    if len(others) == 3 and len(listed(others)) > 14:  # more than the line holds
        return "Then the other three"
    return f"Then {listed(others)}" if others else "The last turn"
