from typing import get_args

import pytest
from PIL import Image

from bunco.face.views import View
from tests.gallery.album import DOCS, NAMES, page, picture
from tests.gallery.samples import FRAMES, TOPICS

MEND = "If that is meant, run `python -m tests.gallery` and look at the pictures."


@pytest.mark.parametrize("name", NAMES)
def test_the_box_draws_what_the_gallery_shows(name):
    with Image.open(DOCS / "gallery" / f"{name}.png") as kept:
        same = kept.convert("RGBA").tobytes() == picture(name).convert("RGBA").tobytes()
    assert same, f"The {name} screen has changed. {MEND}"


def test_every_kind_of_view_has_a_sample():
    assert {type(frame.view) for frame in FRAMES.values()} == set(get_args(View))


def test_the_page_is_current_and_no_picture_is_left_over():
    assert (DOCS / "gallery.md").read_text(encoding="utf-8") == page(), MEND
    assert {path.stem for path in (DOCS / "gallery").glob("*.png")} == set(NAMES), MEND
    assert len(FRAMES) == sum(map(len, TOPICS.values())), "Two samples have one name."
