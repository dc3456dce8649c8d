import shutil
import subprocess
from random import Random
from statistics import median

import pytest
from PIL import Image, ImageOps

from bunco.face.views import Frame, Light
from bunco.screens.draw import draw, lay_out
from bunco.screens.in_words import describe
from tests.gallery.evening import MENU, NAMES, PLAY, WATCH, items, qr, roll
from tests.gallery.samples import FRAMES
from tests.screens.random_frames import Dealer


def panel_bytes(view):
    """As the panel stores them: a byte is eight rows of one column."""
    return draw(Frame(view)).transpose(Image.Transpose.TRANSPOSE).tobytes()


def test_a_picture_is_the_callers_own_and_ignores_the_light_and_the_lamp():
    picture = draw(Frame(PLAY))
    before = picture.tobytes()
    picture.paste(255, (0, 0, 128, 64))
    assert (picture.mode, picture.size) == ("1", (128, 64))
    assert draw(Frame(PLAY, light=Light.ASLEEP, lamp=True)).tobytes() == before


def test_the_third_die_changes_under_a_fifth_of_the_panel():
    random, changed, seat, scores = Random(3), [], 0, [0, 0]

    def table(shown):
        sides = tuple(side._replace(score=score) for side, score in zip(PLAY.sides, scores, strict=True))
        return panel_bytes(PLAY._replace(sides=sides, turn=NAMES[seat], turn_side=seat % 2, shown=shown))

    for _ in range(200):
        digits, roller = "".join(random.choices("123456", k=3)), NAMES[seat]
        before, points = table(roll(digits[:2], 3)), digits.count("3")
        scores[seat % 2] = (scores[seat % 2] + points) % 21
        seat = (seat + (not points)) % 4
        after = table(roll(digits, 3, f"+{points}" if points else "miss", roller))
        changed.append(sum(a != b for a, b in zip(before, after, strict=True)))
    assert min(changed) > 0
    assert median(changed) < 200


@pytest.mark.parametrize("notice", ["", "Speed is now Fast", "That cannot be done until the bell has rung"])
def test_the_chosen_item_of_a_long_menu_is_always_in_sight(notice):
    menu = MENU._replace(items=items(*(f"Guest {number}" for number in range(30))))
    for cursor in range(30):
        marks = lay_out(Frame(menu._replace(cursor=cursor), notice)).marks
        assert [m.text for m in marks if m.text.startswith("Guest") and not m.lit] == [f"Guest {cursor}"]


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="needs zbarimg, from zbar-tools")
@pytest.mark.parametrize("warning", ["", "NOT SAVED"])
@pytest.mark.parametrize(
    ("text", "size"),
    [("http://10.0.0.2/", 21), ("http://192.168.100.123/", 25), ("http://192.168.100.123:8080/#482913", 29)],
)
def test_a_decoder_reads_the_code_off_a_dark_panel(text, size, warning, tmp_path):
    assert len(qr(text)) == size
    picture = ImageOps.expand(draw(Frame(WATCH._replace(modules=qr(text)), warning=warning)), 20)
    picture.resize((picture.width * 3, picture.height * 3)).save(tmp_path / "panel.png")
    read = subprocess.run(["zbarimg", "-q", "--raw", "--nodbus", tmp_path / "panel.png"], capture_output=True)
    assert read.stdout.decode().strip() == text


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("miss", "Round 3 of 6, target 3 | Ann rolled 1 2 6: miss | Ann & Cy 14, Bea & Dot 9 | Bea to roll"),
        ("not-saved-menu", "[NOT SAVED] Menu | > Speed: Normal"),
        ("bunco", "BUNCO! Ann rolled three 3s"),
        ("who-won", "Who won at Middle? | > Eleanor & Gus / Flo & Hal / Other pairs"),
    ],
)
def test_a_screen_in_words(name, line):
    assert describe(FRAMES[name]) == line


def test_any_frame_is_told_in_one_line_with_its_notice_and_warning():
    for frame in (*FRAMES.values(), *Dealer(Random(5)).frames()):
        line = describe(frame)
        assert len(line.splitlines()) == 1
        assert frame.notice in line
        assert frame.warning in line
