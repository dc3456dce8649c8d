"""Random games under random house rules."""

from contextlib import suppress

from hypothesis import strategies as st

from bunco.rules import entries as e
from bunco.rules.errors import Refused
from bunco.rules.house import SETTINGS, house_rules
from bunco.rules.prizes import PRIZES
from bunco.rules.scoring import Call
from bunco.rules.setup import Mode, Setup, first_seating

CALLS = [Call.MISS] * 4 + [Call.ONE, Call.TWO, Call.MINI, Call.BUNCO, (1, 1, 1)]

# Each lower place comes after its higher ones.
prize_lists = st.lists(st.sampled_from(list(PRIZES)), min_size=1).map(
    lambda words: " ".join(each for word in words for each in (*PRIZES[word].above, word))
)


@st.composite
def setups(draw, *, party, most=200, results=("tables", "tables", "cards")):
    other = "table" if party else "party"
    words = {name: [v.written for v in rule.values if v.only != other] for name, rule in SETTINGS.items()}
    options = {name: st.sampled_from(values) for name, values in words.items() if values} | {
        "goal": st.integers(1, 99).map(str),
        "bunco_points": st.integers(1, 99).map(str),
        "mini_points": st.integers(0, 99).map(str),
        "sets": st.integers(1, 8).map(str),
        "pod": st.sampled_from("02345"),
        "targets": st.lists(st.sampled_from("123456"), min_size=1, max_size=12).map(" ".join),
        "pair_points": st.integers(1, 99).map(str),
        "prizes": prize_lists,
        "results": st.sampled_from(results),
    }
    rules = house_rules(draw(st.fixed_dictionaries({}, optional=options)), party=party)
    if party:
        count = draw(st.one_of(st.integers(5, min(most, 16)), st.integers(5, most)))
        return Setup(Mode.PARTY, first_seating([f"G{n}" for n in range(count)], count), rules)
    mode = draw(st.sampled_from([Mode.TEAMS, Mode.SOLO]))
    names = tuple(f"G{n}" for n in range(4 if mode is Mode.TEAMS else draw(st.integers(2, 8))))
    return Setup(mode, names, rules, frozenset(draw(st.sets(st.sampled_from(names)))))


def any_entry(game, random):
    now = game.round
    table, seat = random.randint(1, len(now.tables)), random.randint(1, 4)
    if not now.playing and random.random() < 0.5:
        return e.Next()
    dice = random.choice([random.choice(CALLS), tuple(random.choices(range(1, 7), k=3))])
    scores = tuple(random.randint(0, 24) for _ in range(game.setup.sides))
    usual = [e.Roll(dice, table)] * 8 + [e.Turn(seat, table), e.Score(scores, table), e.Undo()]
    if random.random() < 0.01:
        return e.End(before=game.setup.party and random.random() < 0.5)
    if now.ended:
        usual = [e.Undo()]
    if not game.setup.party:
        return random.choice(usual)
    guests = [None, None, f"New, {random.randint(1, 5)}", *random.sample(list(now.everyone.values()), 3)]
    result = random.choice(
        [e.Result(table, scores, buncos=(seat,)), e.Result(table, winner=1, minis=(seat,))]
    )
    if game.setup.rules.on_cards:
        card = e.Card(random.choice(guests[3:]), *random.choices(range(now.number + 1), k=3))
        usual = [card, card, card, e.Bell(), e.Undo()] * 2
    return random.choice(
        [
            *usual,
            *[result] * 4,
            e.Roll(dice, table, late=True),
            e.Undo(table),
            e.Undo(1),
            e.Bell(),
            e.Swap((table, seat), (random.randint(1, len(now.tables)), random.randint(1, 4))),
            e.Replace(random.choice(guests), random.choice(guests)),
            e.Amend(random.randint(1, now.number), result),
            e.Award(random.choice(list(PRIZES)), random.choice(guests[3:])),
        ]
    )


def meddle(game, random, steps):
    """Tries that many entries of every kind, yielding after each."""
    for _ in range(steps):
        with suppress(Refused):
            game.enter(any_entry(game, random))
        yield
