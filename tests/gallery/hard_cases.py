"""Samples of notices, warnings and awkward names."""

from bunco.face import views as v
from bunco.face.views import Frame, Hold
from tests.gallery.evening import (
    ACCENTS,
    LONG,
    MENU,
    PLAY,
    WORLD,
    among,
    roll,
)

HARD_CASES = {
    "Notices and warnings": [
        ("undo", "Undo says what it took back.", Frame(PLAY, notice="Took back Ann's 1-2-6")),
        (
            "refused",
            "A wrong digit keeps its place.",
            Frame(PLAY._replace(shown=roll("174", 3)), notice="174? Dice are 1 to 6"),
        ),
        (
            "notice-long",
            "The longest notices.",
            Frame(PLAY, notice="Both sides cannot be on 21 or more. The scores stay as they were."),
        ),
        (
            "notice-solo",
            "A short notice leaves the solo scores in sight.",
            Frame(among(8), notice="Took back Ann's 1-2-6"),
        ),
        (
            "notice-choice",
            "Where there is a choice, a notice takes the hint's line.",
            Frame(
                v.WhoWon("Bottom", (("Mary Ann", "Bea"), ("Søren", "Aunt Sue")), 0),
                notice="Middle: Eleanor & Gus won",
            ),
        ),
        (
            "long-pairs",
            "Long names get a line each.",
            Frame(v.WhoWon("Middle", (("Mary-Catherine", "Christina Rob."), ("Oluwafunmilayo", "Bea")), 0)),
        ),
        ("hold", "Holding Next for the menu.", Frame(PLAY, hold=Hold("Menu", 60))),
        (
            "not-saved",
            "A warning stays on every screen.",
            Frame(PLAY._replace(hint="Press Roll"), warning="NOT SAVED"),
        ),
        ("not-saved-menu", "In a menu.", Frame(MENU, warning="NOT SAVED")),
        ("not-saved-solo", "With eight players.", Frame(among(8), warning="NOT SAVED")),
        ("no-link", "With a notice.", Frame(PLAY, notice="Took back Ann's 1-2-6", warning="NO LINK")),
    ],
    "Names": [
        (
            "long-names",
            "Long names are shortened, and namesakes kept apart.",
            v.Play(6, 6, 6, LONG, "Margaret Brown", 1, roll("245", 6, "miss", "Margaret Baker")),
        ),
        (
            "accents",
            "Accents, Greek and Cyrillic.",
            v.Play(6, 6, 6, ACCENTS, "Людмила", 1, roll("245", 6, "miss", "E\u0301lodie")),
        ),
        (
            "scripts",
            "Chinese, Korean, Hebrew and Vietnamese.",
            v.Play(2, 2, 6, WORLD, "王芳", 0, roll("246", 2, "+1", "王芳")),
        ),
        (
            "spelt",
            "Arabic, Hindi and Thai are spelt roughly in Latin letters.",
            v.Chairs(
                "Bottom", ("فاطمة", "प्रिया", "สมชาย", "Jo 🎲"), (False,) * 4, (3, 3), "Next: start round 4"
            ),
        ),
    ],
}
