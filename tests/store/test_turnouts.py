"""The people of a journal that has no list yet."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bunco.club.turnout import turnout_of
from bunco.host.past_nights import MarkPractice
from bunco.service.orders import Order
from bunco.service.placing import place_order
from bunco.service.running import running
from bunco.service.settings import Settings
from bunco.store.journal import FILE_NAME, Journal
from bunco.store.turnouts import stored_turnouts
from tests.ordering import import_order

RELEASED = Path(__file__).parent / "fixtures" / "version-1.sqlite3"
EIGHT = "mode: party\nplayers: Ann, Bea, Cy, Di, Eve, Flo, No. 7, Chip (computer)\n"
ROUND = "table 1: winner 1\ntable 2: winner 1\n"


def kinds(folder):
    with running(folder, Settings()) as loop:
        return {person.name: person.kind for person in loop.app.people.everyone()}


def test_a_released_journal_opens_with_its_people_known_and_is_read_only_once(tmp_path, monkeypatch):
    shutil.copy(RELEASED, tmp_path / FILE_NAME)
    first = kinds(tmp_path)
    assert {"Ann", "Gus", "Zoë", "Dot, Jr"} <= first.keys()
    assert ("Chip" in first, first["Gus"]) == (False, "regular")
    monkeypatch.delattr(Journal, "outline")
    assert kinds(tmp_path) == first


@pytest.mark.parametrize(
    "record",
    [
        EIGHT,
        EIGHT + "end",
        EIGHT + ROUND + "end\nrename No. 7, Gus\nrename Chip, Rex\nrename Ann, Anne\nundo",
        EIGHT + ROUND + "next\nreplace Ann, Zoe\n" + ROUND + "next\narrive Pat\nundo",
        EIGHT + ROUND + "next\n" + ROUND + "next\nundo",
        "mode: solo\nplayers: Mo, You\ntargets: 1 2\nbunco\nnext\nbunco",
    ],
)
def test_a_games_outline_tells_what_its_replay_does(tmp_path, record):
    place_order(tmp_path, import_order(record))
    with closing(Journal.for_reading(tmp_path)) as journal:
        [quick], whole = stored_turnouts(journal), turnout_of(journal.load())
    assert (set(quick.names), quick.party, quick.played) == (set(whole.names), whole.party, whole.played)


def test_marking_the_only_night_as_practice_leaves_no_regulars(tmp_path):
    for record in (EIGHT + ROUND + "end", "mode: solo\nplayers: Mo, Jo"):
        place_order(tmp_path, import_order(record))
    assert kinds(tmp_path)["Ann"] == "regular"
    place_order(tmp_path, Order(MarkPractice(1)))
    assert set(kinds(tmp_path).values()) == {"guest"}
