"""A party resumed from its rounds' outcomes is the party that its entries make."""

import pickle
import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random
from unittest.mock import Mock

import pytest

from bunco.host.host import Host
from bunco.rules import closed_log
from bunco.rules import entries as e
from bunco.rules.errors import Refused
from bunco.rules.game import Game
from bunco.rules.round import Round
from bunco.rules.scoring import Call
from bunco.rules.state import state
from bunco.scorekeeper import outcomes
from bunco.scorekeeper.changes import HERE, Row
from bunco.scorekeeper.scorers import ScoredBy
from bunco.service.saver import Saver
from bunco.store import cache, replay, round_cache, saved_game
from bunco.store.journal import FILE_NAME, Damaged, Journal
from bunco.store.record import read_setup
from bunco.sync.questions import Questions
from bunco.sync.taps import Submission
from tests.names import guests
from tests.rules.nights import any_entry

RULES = ["", "bell: any\n", "results: cards\n", "at_bell: stop\nwipeout: on\n"]
PLAIN = "mode: party\nplayers: A, B, C, D, E, F, G, H\n"


@pytest.fixture(autouse=True)
def cached_however_short(monkeypatch):
    monkeypatch.setattr(replay, "FEWEST_CACHED", 0)
    monkeypatch.setattr(saved_game, "MOST_LOOSE", 50)
    monkeypatch.setattr("bunco.rules.round.CHECKPOINT_EVERY", 3)


def meddle(keeper, random, phones):
    """One deed of the host's or a phone's. A phone sends as it last saw the game, which may be rounds ago."""
    history, game = keeper.history, keeper.history.game
    now, luck, table = game.round, random.random(), random.randint(1, len(game.round.tables))
    name, when = random.choice(list(now.everyone.values())), random.choice(list(e.When))
    if luck < 0.015 and now.number > 1:
        back_to = max(now.number - random.choice([1, 1, 2]), 1)
        while game.round.number > back_to:
            keeper.enter(e.Undo())
    elif luck < 0.04:
        keeper.enter(e.Rename(name, f"Renamed {random.randint(1, 9)}"))
    elif luck < 0.06:
        keeper.enter(
            random.choice([e.Arrive(f"Late {random.randint(1, 9)}", when), e.Replace(name, None, when)])
        )
    elif luck < 0.08:
        keeper.enter(e.Shout(table, random.randint(1, 4)))
    elif luck < 0.09:
        history.assign(table, random.choice([ScoredBy.COMPUTERS, ScoredBy.PAPER]))
    elif luck < 0.13 and keeper.questions:
        keeper.answer(keeper.questions[0].id, random.randint(0, 1))
    elif luck < 0.14:
        keeper.enter(e.Next(anyway=True))
    elif luck < 0.3:
        origin = f"phone {table}"
        if origin not in phones or random.random() < 0.6:
            phones[origin] = now.id, len(game.entries)
        entry = random.choice([e.Roll(tuple(random.choices(range(1, 7), k=3)), table)] * 5 + [e.Undo(table)])
        round_id, seen = phones[origin]
        keeper.submit(
            [Submission("k", origin, history.taken(origin) + 1, round_id, entry, seen, luck < 0.15)]
        )
    elif not now.playing and luck < 0.6:
        keeper.go_on()
    elif not isinstance(entry := any_entry(game, random), e.End):
        keeper.enter(entry)


def everything(history):
    """Every attribute, so that one which is added and left out of the outcome shows up here."""
    game, tables = history.game, range(1, 9)
    one_by_one = [[each.entries_at(table) for table in tables] for each in game.rounds]
    logs = [dict(each.log) for each in game.rounds]
    not_facts = ("log", "_by_table", "_entries", "_read", "_checkpoints", "closed")
    rounds = [
        {key: value for key, value in vars(each).items() if key not in not_facts} for each in game.rounds
    ]
    others = (
        "game",
        "notes",
        "scorers",
        "holds",
        "outcomes",
        "recent_rows",
        "from_elsewhere",
        "_tables",
        "_short",
        "clock",
        "sent_cards",
    )
    return {
        **{key: value for key, value in vars(history).items() if key not in others},
        "game": {**vars(game), "entries": list(game.entries), "rounds": rounds},
        "order of arrival": [list(each.everyone) for each in game.rounds],
        "logs": (one_by_one, logs),
        "state": state(game),
        "faces": history.faces(),
        "origins": {
            each: (history.taken(each), history.latest_from(each)) for each in history.from_elsewhere
        },
        "this round's": {
            origin: [row for row in rows.values() if (row.number or 0) > game.round.id]
            for origin, rows in history.from_elsewhere.items()
        },
        "questions": [each._replace(hold=each.hold and each.hold.key) for each in Host(history, 1).questions],
    }


def in_full(folder, monkeypatch):
    """Replayed with no outcome or checkpoint made or used, and no log forgotten."""
    with monkeypatch.context() as patch, closing(Journal(folder)) as journal:
        patch.setattr(replay, "FEWEST_CACHED", 10**9)
        patch.setattr(outcomes, "keep_outcome", lambda history: None)
        patch.setattr(outcomes, "drop_outcome", lambda history: None)
        patch.setattr("bunco.rules.round.CHECKPOINT_EVERY", 10**9)
        patch.setattr(Round, "forget_log", lambda self, entries: None)
        history = journal.load()
        return everything(history), history.recent_rows


def resumed(folder, monkeypatch):
    """The game, what would store it again, and how many of its entries were replayed."""
    made, enter = [], Game.enter
    with monkeypatch.context() as patch, closing(Journal(folder)) as journal:
        patch.setattr(Game, "enter", lambda game, entry: (made.append(entry), enter(game, entry))[1])
        return *journal.replayed(journal.last_id()), len(made)


def night(folder, monkeypatch, seed):
    random, phones, skipped = Random(seed), {}, 0
    players = ", ".join([*guests(random.randint(7, 11)), "Chip (computer)"])
    setup = read_setup(f"mode: party\nsets: 1\ngoal: 6\n{RULES[seed % len(RULES)]}players: {players}")
    keeper = Host(None, 0)
    keeper.start(setup, key="k")
    for _ in range(4):
        for _ in range(90):
            with suppress(Refused):
                meddle(keeper, random, phones)
        with closing(Journal(folder)) as journal:
            journal.write(keeper.take_changes())
        if random.random() < 0.8:  # or else the cache is behind, or of rounds that have been undone
            round_cache.save(folder, "k", keeper.history.outcomes)
        (true, rows), (history, saved, replayed) = in_full(folder, monkeypatch), resumed(folder, monkeypatch)
        skipped += len(history.game.entries) - replayed
        assert everything(history) == true
        assert everything(keeper.history) == true
        assert [each for each in saved if isinstance(each, Row)] == rows
        keeper = Host(resumed(folder, monkeypatch)[0], 1)
    return skipped


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 50), marks=pytest.mark.soak)])
def test_a_night_resumed_from_outcomes_equals_a_full_replay(tmp_path, monkeypatch, seeds):
    skipped = []
    for seed in seeds:
        (folder := tmp_path / str(seed)).mkdir()
        skipped.append(night(folder, monkeypatch, seed))
    assert sum(map(bool, skipped)) > 0.7 * len(seeds)


def store(folder, winners, header=PLAIN, cached=True):
    """A round on paper for each of these winners at Head."""
    keeper = Host(None, 0)
    results = (
        each for side in winners for each in (e.Result(1, winner=side), e.Result(2, winner=1), e.Next())
    )
    keeper.start(read_setup(header), results, key="k")
    folder.mkdir(exist_ok=True)
    with closing(Journal(folder)) as journal:
        journal.write(keeper.take_changes())
    if cached:
        round_cache.save(folder, "k", keeper.history.outcomes)
    return sorted((folder / round_cache.FOLDER).glob("*"))


def replayed_rightly(folder, monkeypatch):
    history, _, replayed = resumed(folder, monkeypatch)
    assert everything(history) == in_full(folder, monkeypatch)[0]
    return replayed


def test_a_damaged_outcome_is_passed_over_with_all_after_it_and_then_made_again(tmp_path, monkeypatch):
    second = store(tmp_path, (1, 2, 1))[1]
    whole = second.read_bytes()
    assert replayed_rightly(tmp_path, monkeypatch) == 0
    for spoilt in (b"", whole[:-1], *(whole[:at] + b"\xfe" + whole[at + 1 :] for at in (0, 5, 9, 300))):
        second.write_bytes(spoilt)
        assert replayed_rightly(tmp_path, monkeypatch) == (6 if spoilt != whole else 0)
    round_cache.save(tmp_path, "k", resumed(tmp_path, monkeypatch)[0].outcomes)
    assert replayed_rightly(tmp_path, monkeypatch) == 0


def test_outcomes_of_other_entries_or_rules_or_code_are_not_used(tmp_path, monkeypatch):
    files = store(tmp_path / "first", (1, 2, 1))
    for name, winners, header, replayed in [
        ("one result", (1, 1, 1), PLAIN, 6),
        ("shorter", (1,), PLAIN, 0),
        ("seats", (1, 2, 1), PLAIN.replace("A, B", "B, A"), 9),
        ("rules", (1, 2, 1), PLAIN + "rotation: ladder\n", 9),
    ]:
        store(tmp_path / name, winners, header, cached=False)
        shutil.copytree(files[0].parent, tmp_path / name / round_cache.FOLDER)
        assert replayed_rightly(tmp_path / name, monkeypatch) == replayed, name
    # Round 3 has the same entries in both, but follows another round 2.
    shutil.copy(store(tmp_path / "mixed", (1, 1, 1))[2], files[2])
    assert replayed_rightly(tmp_path / "first", monkeypatch) == 3
    monkeypatch.setattr(cache, "code_stamp", lambda: b"next")
    assert replayed_rightly(tmp_path / "first", monkeypatch) == 9


def test_the_stamp_changes_with_the_rules_source(tmp_path, monkeypatch):
    shutil.copytree(
        cache.Path(cache.__file__).parents[1], tmp_path / "bunco", ignore=lambda *_: ["web", "screens"]
    )
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "bunco/store/cache.py"))
    before = cache.code_stamp.__wrapped__()
    assert cache.code_stamp.__wrapped__() == before
    with (tmp_path / "bunco/rules/table.py").open("a") as source:
        source.write("\n")
    assert cache.code_stamp.__wrapped__() != before


@pytest.mark.parametrize("hosts", [(), (e.Shout(2, 1), e.Swap((2, 1), (2, 2)))])
def test_questions_about_an_old_round_are_not_worked_out_again_as_the_night_goes_on(monkeypatch, hosts):
    a_round = [e.Roll(Call.ONE, 2), e.Roll(Call.ONE, 3), *hosts, e.Result(1, winner=1), e.Next()]
    setup = read_setup(f"mode: party\nat_bell: stop\nplayers: {', '.join(guests(12))}")
    (keeper := Host(None, 0)).start(setup, a_round * 2, key="k")
    replays, asked = (Mock(wraps=each) for each in (closed_log.replayed, Questions._ask))
    monkeypatch.setattr(closed_log, "replayed", replays)
    monkeypatch.setattr(Questions, "_ask", lambda *given: asked(*given))
    for table in (2, 3):
        keeper.submit([Submission("k", f"phone {table}", 1, 0, e.Roll(Call.BUNCO, table), 0, False)])
    assert (len(keeper.questions), replays.call_count) == (2, 1 if hosts else 2)
    before = replays.call_count, asked.call_count
    for entry in (*a_round * 2, e.Amend(1, e.Result(1, winner=2))):
        keeper.enter(entry)
    assert (len(keeper.questions), replays.call_count, asked.call_count) == (2, *before)


def test_a_cache_file_cannot_run_code(tmp_path, monkeypatch):
    class Remover:
        def __reduce__(self):
            return shutil.rmtree, (str(tmp_path / "keep"),)

    (tmp_path / "keep").mkdir()
    cache.write(store(tmp_path, (1,))[0], bytes(4) + pickle.dumps(Remover()))
    assert replayed_rightly(tmp_path, monkeypatch) == 3 and (tmp_path / "keep").exists()


def test_damage_in_a_cached_round_is_still_found(tmp_path):
    store(tmp_path, (1, 2))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as file:
        file.executescript("UPDATE entries SET entry = 'tab;e' WHERE id = 2")
    with closing(Journal(tmp_path)) as journal, pytest.raises(Damaged):
        journal.load()


def test_cached_rounds_are_written_again_from_memory_when_the_journal_vanishes(tmp_path, monkeypatch):
    store(tmp_path, (1, 2, 1))
    with closing(Saver(Journal(tmp_path))) as saver:
        history = saver.resume()
        for _ in range(60):
            history.enter(e.Roll((2, 3, 5), 2))
        saver.save(history.notes.take_changes(), 0)
        for path in tmp_path.glob("*.sqlite3*"):
            path.unlink()
        history.enter(e.Bell())
        saver.save(history.notes.take_changes(), 0)
        assert saver.saved and saver.news
    true, rows = in_full(tmp_path, monkeypatch)
    assert true == everything(history) and {row.origin for row in rows} == {HERE}


@pytest.mark.parametrize("damaged", [False, True])
def test_want_of_memory_is_not_damage(tmp_path, monkeypatch, damaged):
    def no_room(*_):
        raise MemoryError

    store(tmp_path, (1, 2), cached=False)
    if damaged:  # nor may a recovery take it for the end of what replays
        shutil.copy(tmp_path / FILE_NAME, tmp_path / "second-copy.sqlite3")
        (tmp_path / FILE_NAME).write_bytes(b"garbage")
    before = (tmp_path / FILE_NAME).read_bytes()
    monkeypatch.setattr(Game, "enter", no_room)
    with closing(journal := Journal(tmp_path)), pytest.raises(MemoryError):
        Saver(journal).resume()
    assert (tmp_path / FILE_NAME).read_bytes() == before and not list(tmp_path.glob("damaged-*"))
