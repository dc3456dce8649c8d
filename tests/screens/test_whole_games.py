"""Every picture of a family's game and a party's night, with real names, from the real console."""

from random import Random

import pytest

from bunco.face import views
from bunco.screens.draw import lay_out
from tests.console.desk import Desk
from tests.names import REAL_NAMES
from tests.screens.test_large_print import too_small
from tests.screens.test_layout import faults, texts

FAMILY = "Margaret Smith, Margaret Jones, Oluwafunmilayo Adeyemi, Chip (computer)"
RECORDS = {
    "teams": f"mode: teams\ngoal: 7\nplayers: {FAMILY}\n",
    "solo": f"mode: solo\ngoal: 7\nplayers: {FAMILY}\n",
    "twelve": f"mode: party\ngoal: 7\nsets: 1\nplayers: {', '.join(REAL_NAMES[:12])}\n",
    "twenty": f"mode: party\ngoal: 7\nsets: 1\nplayers: {', '.join(REAL_NAMES)}\n",
}


def frames_of(record, size):
    """Types rolls and takes every first answer, until the box offers another game."""
    desk, luck = Desk(record, print=size), Random(4)
    while not (desk.game.over and isinstance(desk.view, views.Listing)):
        if isinstance(desk.view, views.Play):
            desk.type("".join(luck.choices("123456", k=3)))
        else:
            desk.press("roll" if hasattr(desk.view, "cursor") else "next")
        for _ in range(3):
            yield desk.frame
            desk.wait(1.6 if size == "Large" or desk.frame.cheer else 0.4)


@pytest.mark.soak
@pytest.mark.parametrize("size", ["Normal", "Large"])
@pytest.mark.parametrize("kind", RECORDS)
def test_every_picture_is_clean_and_nothing_is_cut_off(kind, size):
    frames = dict.fromkeys(frames_of(RECORDS[kind], size))
    assert {
        views.Play,
        views.RoundResult,
        views.GameResult if kind in ("teams", "solo") else views.Prize,
    } <= {type(frame.view) for frame in frames}
    for frame in frames:
        assert faults(lay_out(frame)) == [], frame
        assert not [text for text in texts(frame) if "…" in text and not text.startswith("The winner")], frame
        assert size == "Normal" or too_small(frame) == [], frame
