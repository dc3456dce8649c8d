"""An undo that starts from a checkpoint leaves the round that scoring it all again would."""

from contextlib import suppress
from random import Random

from bunco.rules import entries as e
from bunco.rules import round as rounds
from bunco.rules.errors import Refused
from bunco.rules.game import Game
from bunco.store.record import read_setup
from tests.names import guests
from tests.rules.nights import any_entry

RULES = ["", "bell: any\n", "results: cards\n", "at_bell: stop\nwipeout: on\n"]


def party(count, rules=""):
    return Game(read_setup(f"mode: party\nsets: 2\n{rules}players: {', '.join(guests(count))}"))


def facts(game):
    return [
        {name: each for name, each in vars(at).items() if name not in ("_checkpoints", "_entries", "_read")}
        | {"_by_table": [at.entries_at(table) for table in range(1, 9)]}
        for at in game.rounds[-2:]
    ]


def odd_entry(game, random):
    now, table = game.round, random.randint(1, len(game.round.tables))
    name = random.choice(list(now.everyone.values()))
    odd = e.Rename(name, f"Renamed {random.randint(1, 9)}"), e.Shout(table, 1), e.Undo(), e.Next(anyway=True)
    return random.choice([*odd, e.Undo(table), e.Arrive(f"Late {table}"), *[any_entry(game, random)] * 9])


def test_whatever_is_entered_and_undone(monkeypatch):
    for seed in range(12):
        random, (plain, quick) = Random(seed), (party(14, RULES[seed % 4]) for _ in range(2))
        for _ in range(250):
            entry = odd_entry(plain, random)
            for game, every in ((plain, 10**9), (quick, 1 + seed % 5)):
                monkeypatch.setattr(rounds, "CHECKPOINT_EVERY", every)
                with suppress(Refused):
                    game.enter(entry)
            assert facts(quick) == facts(plain), (seed, entry)


def test_undoing_the_bell_of_a_long_round_scores_only_its_end_again(monkeypatch):
    game, scored, apply = party(120), [], rounds.Round.apply
    for number in range(2 * rounds.CHECKPOINT_EVERY + 7):
        game.enter(e.Roll((2, 3, 5), 1 + number % 30))
    game.enter(e.Bell())
    monkeypatch.setattr(rounds.Round, "apply", lambda *given: (scored.append(given), apply(*given)))
    game.enter(e.Undo())
    assert (game.round.bell, len(scored)) == (None, 7)
