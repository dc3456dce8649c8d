"""`history` and `season` say the same from the cache as from the entries."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from random import Random

import pytest

from bunco.club.register import MEMBER, Person, Register, with_usual_names
from bunco.rules.entries import Rename, Result, Undo
from bunco.rules.state import state
from bunco.rules.words import listed
from bunco.scorekeeper.changes import BOX_NOTES, Noted
from bunco.store import summaries
from bunco.store.journal import FILE_NAME, Journal
from tests.names import REAL_NAMES
from tests.paper_nights import night

NAMES = REAL_NAMES[:10]


@pytest.fixture(autouse=True)
def cached_however_little(monkeypatch):
    monkeypatch.setattr(summaries, "WORTH_KEEPING", 1)


def said(home):
    return home.run("history"), home.run("season", "--json")


def said_afresh(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(summaries, "_read_cache", lambda *_: [])
        patch.setattr(summaries, "_write_cache", lambda *_: None)
        return said(home)


def replayed_by(home, monkeypatch, command="history"):
    games, real = [], Journal.replayed
    with monkeypatch.context() as patch:
        patch.setattr(
            Journal, "replayed", lambda journal, game, *_: games.append(game) or real(journal, game)
        )
        home.run(command)
    return games


def renamed(person, name, **fields):
    return Noted(BOX_NOTES, f"{MEMBER}{person}", asdict(Person(person, name, **fields)))


def change(home, luck):
    """One of the ways in which a stored game, or what its people are called, can change."""
    with closing(Journal(home.folder / "games")) as journal:
        game, (one, other) = luck.choice(journal.game_ids()), luck.sample(range(1, 9), 2)
        history = journal.load(game)
        history.enter(
            luck.choice(
                [Undo(), Rename(next(iter(history.game.round.everyone.values())), f"N{luck.random()}")]
            )
        )
        if history.party:
            history.enter(Result(1, winner=luck.randint(1, 2)))
        changes = [
            history.notes.take_changes(),
            [renamed(one, f"Merged {one}", merged_into=other)],
            [renamed(one, f"Renamed {one}")],
            [Noted(game, "practice", luck.random() < 0.5)],
            [Noted(game, "date", f"2026-02-0{luck.randint(1, 9)}")],
        ]
        journal.write(luck.choices(changes, [3, 2, 1, 1, 1])[0])


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 6))])
def test_after_any_change_the_cache_says_what_a_replay_does(home, monkeypatch, seed):
    luck = Random(seed)
    for number in range(2):
        home.store(night(f"2026-01-0{number + 1}", seed + number, names=NAMES, guests=8))
        home.store(
            f"mode: teams\nplayers: {', '.join(luck.sample(NAMES, 4))}\n" + "bunco\nnext\n" * 5 + "bunco"
        )
    for _ in range(12):
        change(home, luck)
        history, _ = now = said(home)
        assert now == said_afresh(home, monkeypatch)
        with closing(Journal(home.folder / "games")) as journal:
            for game in (2, 4):
                facts = state(
                    with_usual_names(journal.load(game), Register.in_notes(journal.notes(BOX_NOTES)))
                )
                line = history.splitlines()[game]
                assert f"{listed(list(facts['players']), 8)};" in line
                assert (
                    line.endswith(listed(facts["winners"], 8)) if facts["winners"] else "won by" not in line
                )


def test_only_what_has_changed_is_replayed_and_a_merge_changes_no_game(home, monkeypatch):
    for seed in range(3):
        home.store(night("2026-01-01", seed, names=NAMES, guests=8))
    assert replayed_by(home, monkeypatch) == [1, 2, 3]
    with closing(Journal(home.folder / "games")) as journal:
        journal.write([renamed(1, "Zoe", merged_into=2), Noted(2, "practice", True)])
    assert replayed_by(home, monkeypatch, "season") == [2]
    assert replayed_by(home, monkeypatch) == []


def test_a_cache_that_is_damaged_or_of_other_games_or_other_code_is_not_used(home, monkeypatch):
    home.store(night("2026-01-01"))
    right, path = said(home), home.folder / "games" / summaries.CACHE_NAME
    path.write_bytes(path.read_bytes().replace(b"finished", b"unfished"))
    assert said(home) == right
    for old, new in (("winner 1", "winner 2"), ("winner", "w;nner")):
        with closing(sqlite3.connect(path.with_name(FILE_NAME))) as file, file:
            file.execute("UPDATE entries SET entry = replace(entry, ?, ?) WHERE number > 20", (old, new))
        assert said(home) == said_afresh(home, monkeypatch)
        assert (said(home) == right) == (new == "w;nner")  # which is then read from the second copy
    shutil.copy(path.with_name("second-copy.sqlite3"), path.with_name(FILE_NAME))
    assert (said(home), replayed_by(home, monkeypatch)) == (right, [])
    monkeypatch.setattr(summaries, "code_stamp", lambda: 1)
    assert replayed_by(home, monkeypatch) == [1]
