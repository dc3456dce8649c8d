import io
import json
import os
import re
import shutil
import subprocess

import pytest
import segno
from PIL import Image
from pypdf import PdfReader

from bunco.printing.moves import moves
from bunco.rules.house import SETTINGS
from bunco.store.record import read_record
from tests.home import LONG_NAME, NIGHT, TWELVE


def test_twelve_guests_get_a_sheet_each_and_three_tables_a_card_and_a_tally(home):
    home.seat(TWELVE, title="Flo's", date="2026-03-19")
    pages = home.pages("sheets")
    assert len(pages) == 9
    assert "Flo 6 Start at the Middle table, seat 2" in pages[1]
    assert all("Flo's · March 19, 2026" in page for page in pages)
    assert "1Eve2Flo3Gus4Hal" in pages[4].replace(" ", "")
    assert "Play on past 21 until Head rings" in pages[4]
    assert "ring the bell" in pages[3]
    assert "LOSERS Go to the Bottom table" in pages[3]
    assert "Bottom table Table tally" in pages[8]


def test_a_ghost_has_a_chair_and_no_sheet(home):
    home.seat(TWELVE[:11])
    pages = home.pages("sheets")
    assert pages[2].count("Start at") == 3
    assert "3Kit4Ghost" in pages[5].replace(" ", "")


@pytest.mark.parametrize(
    ("sets", "targets", "count"),
    [(4, "1 2 3 4 5 6", 12), (8, "1 2 3 4 5 6", 21), (8, "1 2 3 4 5 6 " * 2, 39)],
)
def test_a_longer_night_gets_more_room(home, sets, targets, count):
    home.seat(TWELVE, sets=sets, targets=targets)
    pages = home.pages("sheets")
    assert len(pages) == count
    assert f"Set {sets}" in pages[0]
    assert f"Set {sets}" in pages[-1]


def test_the_card_follows_the_house_rules(home):
    home.seat(
        TWELVE,
        goal=23,
        bunco_points=25,
        mini_points=3,
        after_mini="pass",
        wipeout="on",
        at_bell="stop",
        bell="any",
    )
    card = home.pages("sheets", "--only", "cards")[2]
    for words in ("Reach 23", "25 points", "3 points, then pass", "Wipe-out", "stop rolling"):
        assert words in card


@pytest.mark.parametrize("rotation", [each.written for each in SETTINGS["rotation"].values])
@pytest.mark.parametrize("more", ["", "head_partners: split", "pod: 2"])
@pytest.mark.parametrize("side", [1, 2])
def test_guests_who_obey_the_cards_sit_where_the_box_seats_them(rotation, more, side):
    results = "".join(f"table {n}: winner {(side + n // 3) % 2 + 1}\n" for n in range(1, 6))
    names = ", ".join(f"G{n}" for n in range(20))
    game = read_record(f"mode: party\nplayers: {names}\nrotation: {rotation}\n{more}\n{results}")
    after = game.next_seating()
    for table, (seats, card) in enumerate(
        zip(game.round.seating, moves(game.setup.rules, 5), strict=True), 1
    ):
        for seat, name in enumerate(seats, 1):
            state = game.round.table(table)
            to, how = move = card[state.side_of(seat) != state.winner]
            assert {1: "Head", 5: "Bottom", table: "Stay here"}.get(to, f"Table {to}") in move.where(table, 5)
            taken = after[to - 1].index(name) + 1
            if how[0] == "Change partners.":
                assert re.search(rf"{seat}( or \d)?, take seat {taken}", " ".join(how))
            else:
                assert after[to - 1][(taken + 1) % 4] == seats[(seat + 1) % 4]
                assert taken == seat if how[1] == "Keep your chairs." else (taken > 2) == (seat > 2)


def test_a_number_on_a_sheet_is_the_one_that_the_box_calls(home):
    home.seat(["No. 5", "No. 2", "Zoe", "No. 7", "No. 1"])
    text = " ".join(home.pages("sheets", "--only", "guests"))
    assert re.findall(r"(\d) Start at the (\w+) table, seat (\d)", text) == [
        ("1", "Bottom", "1"),
        ("2", "Head", "2"),
        ("3", "Head", "3"),
        ("5", "Head", "1"),
        ("7", "Head", "4"),
    ]


@pytest.mark.parametrize(("guests", "count"), [(2, 3), (4, 3), (13, 16)])
def test_blank_sheets_need_no_game(home, guests, count):
    pages = home.pages("sheets", "--blank", guests, "--sets", 3 if guests > 4 else 1)
    assert len(pages) == count
    assert f"Name {guests} " in " ".join(pages)
    assert not (home.folder / "games").exists()


def test_names_print_in_three_alphabets_and_another_script_is_warned_of(home):
    names = [LONG_NAME, "Ελένη Παππά", "Наталья", "Zoë Nguyễn", "<b>Di</b> (x) \\", "李娜"]
    home.seat(names)
    text = " ".join(home.pages("sheets"))
    assert all(text.count(name) == 2 for name in names[:-1])
    warnings = home.attempt("sheets", "-o", home.folder / "out.pdf").err.splitlines()
    assert len(warnings) == 1
    assert "李娜" in warnings[0]


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595, 842))])
def test_the_paper_is_the_size_asked_for(home, paper, size):
    home.pages("sheets", "--blank", 5, "--paper", paper)
    box = PdfReader(home.folder / "out.pdf").pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm, from poppler-utils")
def test_a_link_is_printed_as_a_code_on_its_own_table_card(home):
    link = "http://bunco.local/table/2"
    home.seat(TWELVE)
    pages = home.pages("sheets", "--only", "cards", "--links", home.file("links.json", json.dumps({2: link})))
    assert ["Scan" in page for page in pages] == [False, True, False]
    corner = ["-r", "288", "-x", "1900", "-y", "380", "-W", "420", "-H", "400"]
    command = ["pdftoppm", "-gray", "-f", "2", "-l", "2", *corner, home.folder / "out.pdf"]
    picture = Image.open(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    dark = picture.point(lambda grey: grey < 128)
    rows = segno.make_qr(link, error="m").matrix
    squares = dark.crop(dark.getbbox()).resize((len(rows), len(rows)), Image.Resampling.NEAREST)
    assert squares.tobytes() == b"".join(rows)


def placed(home):
    """Each piece of text on the first page: its words, its height above the page's foot, and its size."""
    found = []
    PdfReader(home.folder / "out.pdf").pages[0].extract_text(
        visitor_text=lambda text, _cm, tm, _font, size: found.append((text.strip(), tm[5], size))
    )
    return [each for each in found if each[0]]


def test_a_tables_code_is_clear_of_a_long_name_in_seat_2(home):
    home.seat(["Ann", "Maria Magdalena Theresa Wolfe von Hausen", *TWELVE[2:]])
    links = home.file("links.json", json.dumps({1: "http://192.168.1.20:8080/table/1#123456"}))
    home.pages("sheets", "--only", "cards", "--links", links)
    code = next(height for text, height, _ in placed(home) if text == "Code 123456")
    name = next(height + size for text, height, size in placed(home) if text.startswith("Maria"))
    assert code - name > 8


def test_a_long_title_stays_readable_on_a_guests_sheet(home):
    home.seat(TWELVE, title="Maple Street Ladies' Annual Spring Charity Bunco Night at the Community Hall")
    home.pages("sheets", "--only", "guests")
    assert next(size for text, _, size in placed(home) if text.startswith("Maple")) >= 7


def test_a_wide_letter_that_the_font_lacks_leaves_room_to_write_it(home):
    home.seat(["李娜", *TWELVE[1:]])
    assert "_" * 8 in home.pages("sheets", "--only", "guests")[0]


@pytest.mark.parametrize(
    ("links", "cause"),
    [("[", "not a list of links"), ('{"4": "x"}', "1 to 3"), ('{"1": 5}', "must be a URL")],
)
def test_bad_links_leave_the_old_file_alone(home, links, cause):
    home.seat(TWELVE)
    old = home.file("out.pdf", "last week's")
    assert cause in home.refusal("sheets", "-o", old, "--links", home.file("links.json", links))
    assert old.read_text() == "last week's"


@pytest.mark.parametrize("command", ["sheets", "results"])
def test_a_full_disk_leaves_the_old_file_and_nothing_else(home, monkeypatch, command):
    def full(_):
        raise OSError(28, "No space left on device")

    home.store(NIGHT)
    old = home.file("out.pdf", "last week's")
    before = set(home.folder.iterdir())
    monkeypatch.setattr(os, "fsync", full)
    assert "out.pdf: No space left" in home.refusal(command, "-o", old)
    assert (old.read_text(), set(home.folder.iterdir())) == ("last week's", before)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("guests.csv", (), "end its name in .pdf"),
        ("out.pdf", (), "no game is stored"),
        ("out.pdf", ("--sets", 3), "only with --blank"),
        ("out.pdf", ("--blank", 1), "from 2 to 2000"),
        ("nowhere/out.pdf", ("--blank", 8), "check the path"),
    ],
)
def test_a_refusal_writes_nothing(home, name, options, cause):
    assert cause in home.refusal("sheets", "-o", home.folder / name, *options)
    assert not list(home.folder.iterdir())
