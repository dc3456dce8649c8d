"""Real names, and figures that decide a game, are shown whole where there is room for them."""

from itertools import combinations

import pytest

from bunco.face import views as v
from bunco.face.views import Frame
from bunco.rules.names import short_names
from bunco.screens.draw import lay_out
from tests.console.desk import Desk
from tests.names import REAL_NAMES
from tests.screens.test_layout import faults, texts

CALLED = [*short_names(REAL_NAMES).values()]


@pytest.mark.parametrize("large", [False, True])
def test_who_won_gives_every_name_whole(large):
    for pair in combinations(CALLED, 2):
        view = v.WhoWon("Middle", (pair, ("Ann", "Cy")), 0)
        frames = [Frame(view, large=large, beat=beat) for beat in range(1 + large)]
        shown = " ".join(text for frame in frames for text in texts(frame))
        assert all(name in shown for name in pair), shown
        assert faults(lay_out(frames[0])) == []


def test_the_chairs_and_the_scores_have_room_for_these():
    chairs = v.Chairs("Head", ("Ann", "Stephanie", "Cy", "Mary-Catherine"), (False,) * 4, (1, 3), "")
    assert {"Stephanie", "Mary-", "Catherine"} <= set(texts(Frame(chairs)))
    desk = Desk("mode: teams\nplayers: Ann, Mary Beth, Cy, Екатерина\n")
    assert {"Mary Beth", "Екатерина"} <= set(texts(desk.frame))


def test_a_solo_game_won_on_points_shows_them():
    sides = tuple(v.Side((name,), 50, 2, 0) for name in ("Ann", "Bea", "Cy"))
    frame = Frame(v.GameResult(sides, (0,), "On points, 187 to 158", "Next: play again"))
    assert {"187", "158"} <= set(" ".join(texts(frame)).split())
