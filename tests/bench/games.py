"""Seeded games with fair dice, and journals that hold them."""

import random
from contextlib import closing
from itertools import cycle

from bunco.rules.entries import Next, Result, Roll
from bunco.rules.game import Game
from bunco.scorekeeper.changes import BOX_NOTES, Begun, Noted
from bunco.scorekeeper.history import History
from bunco.store.journal import Journal
from bunco.store.record import read_setup

FOUR = "mode: teams\nplayers: Ann, Bea, Cy, Di\n"


def party_of(guests):
    return f"mode: party\nsets: 4\nplayers: {', '.join(f'Guest {n}' for n in range(1, guests + 1))}\n"


def played(header, seed=1, *, until_round=None):
    """Every roll at every table, to the game's end or to the opening of that round."""
    game, luck = Game(read_setup(header)), random.Random(seed)
    while not game.over and game.round.number != until_round:
        if not game.round.playing:
            game.enter(Next())
            continue
        for table in range(1, len(game.round.tables) + 1):
            if game.round.table(table).winner is None:
                game.enter(Roll(tuple(luck.choices(range(1, 7), k=3)), table))
    return game


def reported(header, seed=1):
    """A whole party in which every table gives only its totals."""
    game, luck = Game(read_setup(header)), random.Random(seed)
    while not game.over:
        if not game.round.playing:
            game.enter(Next())
        game.enter(Result(1, (21, luck.randrange(21))))
        for table in range(2, len(game.round.tables) + 1):
            game.enter(Result(table, tuple(luck.sample(range(30), 2))))
    return game


def keys_of(game):
    """What is typed for each entry of a table game."""
    return ["".join(map(str, each.dice)) if isinstance(each, Roll) else "#" for each in game.entries]


def store(folder, game, *, earlier=0, **choices):
    """`game` becomes the latest. One in ten of the earlier ones is a whole party for twelve."""
    kinds = cycle([played(FOUR if seed else party_of(12), seed) for seed in range(min(earlier, 10))])
    folder.mkdir(parents=True, exist_ok=True)
    with closing(Journal(folder)) as journal:
        for number, each in enumerate([*(next(kinds) for _ in range(earlier)), game], 1):
            begun = Begun(number, f"{number:016x}", number, each.setup)
            history = History(begun)
            for entry in each.entries:
                history.enter(entry)
            journal.write([begun, *history.notes.take_changes()])
        journal.write([Noted(BOX_NOTES, "choices", choices)])
