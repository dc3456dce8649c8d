from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunco.rules.entries import Bell, Next, Roll, Undo, table_of
from bunco.rules.errors import Refused
from bunco.rules.game import Game
from bunco.rules.moving import pods
from bunco.rules.standings import standings
from bunco.rules.state import state
from bunco.scorekeeper.changes import Begun
from bunco.scorekeeper.history import History
from bunco.store.journal import Journal
from bunco.store.record import read_record, written_record
from tests.rules.nights import CALLS, any_entry, meddle, setups

seeds = st.integers(0, 2**32).map(Random)
any_setup = st.one_of(setups(party=False), setups(party=True))
small_setup = st.one_of(setups(party=False), setups(party=True, most=14))


def whole(game):
    """More than the JSON shows: whatever could matter to a later entry."""
    tables = [(t.stage, t.on_a_roll, t.rolls, t.turns_left, t.before_bell is None) for t in game.round.tables]
    return state(game), tables, game.round.bell is None, list(game.round.guests.waiting)


@settings(max_examples=60)
@given(any_setup, seeds)
def test_an_entry_and_its_undo_change_nothing_and_nor_does_a_refusal(setup, random):
    game = Game(setup)
    for _ in meddle(game, random, 60):
        before, entry = whole(game), any_entry(game, random)
        if not isinstance(entry, Undo):
            with suppress(Refused):
                game.enter(entry)
                game.enter(Undo())
            assert whole(game) == before


@settings(max_examples=80)
@given(small_setup, seeds)
def test_after_undos_the_game_is_as_if_those_entries_had_never_been_made(setup, random):
    game = Game(setup)
    list(meddle(game, random, 150))
    standing = []
    for entry in game.entries:
        if isinstance(entry, Undo):
            mine = [n for n, each in enumerate(standing) if entry.table in (None, table_of(each))]
            del standing[mine[-1]]
        else:
            standing.append(entry)
    afresh = Game(setup)
    for entry in standing:
        with suppress(Refused):
            afresh.enter(entry)
    assert whole(afresh) == whole(game)


@settings(max_examples=60)
@given(any_setup, seeds)
def test_export_then_import_changes_nothing(setup, random):
    game = Game(setup)
    list(meddle(game, random, 300))
    again = read_record(written_record(game))
    assert (whole(again), again.entries, again.setup) == (whole(game), game.entries, game.setup)


@settings(max_examples=20)
@given(any_setup, seeds)
def test_a_restart_at_any_entry_resumes_the_same_game(setup, random):
    begun = Begun(1, "key", 7, setup)
    history = History(begun)
    with TemporaryDirectory() as folder, closing(Journal(Path(folder))) as journal:
        journal.write([begun])
        for _ in range(40):
            with suppress(Refused):
                history.enter(any_entry(history.game, random))
            journal.write(history.notes.take_changes())
            resumed = journal.load()
            assert whole(resumed.game) == whole(history.game)
            history = resumed


@settings(max_examples=60)
@given(setups(party=True), seeds)
def test_everybody_has_exactly_one_seat_whatever_happens(setup, random):
    game = Game(setup)
    for _ in meddle(game, random, 200):
        seated = [name for seats in game.round.seating for name in seats if name]
        assert len(seated) == len(set(seated))
        assert set(seated) <= set(game.round.everyone.values())
        assert all(len(seats) == 4 for seats in game.round.seating)
        assert len(game.round.tables) == len(game.round.seating) >= 2


@pytest.mark.parametrize("most", [20, 200])
@settings(max_examples=25)
@given(data=st.data(), random=seeds)
def test_every_round_ends_and_moves_everyone_by_the_rules(most, data, random):
    setup = data.draw(setups(party=True, most=most, results=["tables"]))
    game, rules = Game(setup), setup.rules
    for number in range(1, min(rules.rounds, 4) + 1):
        now = game.round
        for turn in range(5000):
            if rules.round_seconds and turn == 9:
                game.enter(Bell())
            for table in [n for n, each in enumerate(now.tables, 1) if each.winner is None]:
                if now.table(table).winner is None:
                    game.enter(Roll(random.choice(CALLS), table))
            if not now.playing:
                break
        assert not now.playing
        assert {each.wins + each.losses for each in standings(game.rounds).values()} == {number}
        assert all(each.scores[each.winner - 1] > each.scores[2 - each.winner] for each in now.tables)
        if game.over:
            break
        pairs = {frozenset(seats[side::2]) for seats in now.seating for side in (0, 1)}
        game.enter(Next())
        assert Counter(sum(game.round.seating, ())) == Counter(sum(setup.seating, ()))
        for pod in pods(len(now.tables), rules):
            before, after = ({n for t in pod for n in each.seating[t - 1]} for each in (now, game.round))
            assert before == after
            for table in pod:
                kept = table == pod[0] and rules.head_partners == "keep"
                partners = [game.round.seating[table - 1][side::2] for side in (0, 1)]
                assert all((frozenset(pair) in pairs) == kept for pair in partners if None not in pair)
