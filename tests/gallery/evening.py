"""The people, scores and views that the samples and tests start from."""

import segno

from bunco.face import views as v
from bunco.face.views import Item, Row, Shown, Side

NAMES = ("Ann", "Bea", "Cy", "Dot", "Eleanor", "Flo", "Gus", "Hal")
TEAMS = (Side(("Ann", "Cy"), 14, 2), Side(("Bea", "Dot"), 9, 0, 1))
QUICK = (Side(("You", "Dot"), 0), Side(("Chip", "Bit"), 0))
LONG = (
    Side(("Margaret Baker", "Wilhelmina Featherstonehaugh"), 108),
    Side(("Margaret Brown", "Anne-Marie O'Sullivan"), 96),
)
NEARLY = (TEAMS[0]._replace(score=20), TEAMS[1])
REAL = tuple(
    Side((name,), score, wins)
    for name, score, wins in (
        ("Margaret S", 14, 1),
        ("Margaret J", 9, 0),
        ("Oluwafunmilayo", 18, 0),
        ("Mrs Patel", 3, 1),
    )
)
PLAYERS = (Side(("Player 1",), 22, 3), Side(("Player 2",), 9, 1), Side(("Player 3",), 17, 2))
ACCENTS = (Side(("Zoë", "E\u0301lodie"), 20, 3, 2), Side(("Δήμητρα", "Людмила"), 17, 2))
WORLD = (Side(("王芳", "김민지"), 5), Side(("שרה", "Nguyễn"), 7))


def roll(digits, target, outcome="", roller=""):
    faces = tuple(map(int, digits))
    mini = len(faces) == 3 and len(set(faces)) == 1
    return Shown(faces, tuple(face == target or mini for face in faces), outcome=outcome, roller=roller)


def solo(count):
    scores, wins = (14, 9, 18, 0, 3, 11, 20, 6), (1, 0, 2, 0, 0, 1, 0, 0)
    return tuple(Side((NAMES[seat],), scores[seat], wins[seat]) for seat in range(count))


def qr(text):
    return tuple(tuple(map(bool, row)) for row in segno.make_qr(text, error="l").matrix)


def items(*labels):
    return tuple(Item(*label.split("=")) for label in labels)


PLAY = v.Play(3, 3, 6, TEAMS, "Ann", 0, roll("353", 3, "+2", "Ann"))
MISS = PLAY._replace(turn="Bea", turn_side=1, shown=roll("126", 3, "miss", "Ann"))
OPENING = v.Play(1, 1, 6, QUICK, "You", 0, Shown(), hint="Press Roll")
WON = (Side(("Ann", "Cy"), 22, 3), Side(("Bea", "Dot"), 9, 0, 1))
ROUND = v.RoundResult("Round 3", WON, 0, roll("353", 3, "+2", "Cy"), "Next: round 4")
FINAL = (Side(("Ann", "Cy"), 117, 4, 1), Side(("Bea", "Dot"), 94, 2, 2))
MENU = v.Listing(
    "Menu", items("Speed=Normal", "Sound=On", "Scoreboard", "Undo", "Fix whose turn", "End early"), 0
)
WELCOME = v.Listing(
    "Bunco", items("Quick game", "Choose players", "Party", "How to play", "More"), 0, logo=True
)
CHAIRS = v.Chairs("Head", ("Ann", "Bea", "Cy", "Dot"), (False, True, False, True), (1, 3), "Next: Middle")
WATCH = v.Code(qr("HTTP://192.168.100.123/"), "Watch", ("192.168.100.123",))
SCOREBOARD = v.Grid(
    "Rounds",
    tuple("123456"),
    (
        Row("Ann & Cy", ("21", "8", "22", "35", "10", "21"), (True, False, True, True, False, True)),
        Row("Bea & Dot", ("14", "23", "9", "6", "25", "17"), (False, True, False, False, True, False)),
    ),
    (1, 1),
)
STANDINGS = v.Grid(
    "Standings",
    ("W", "L", "B", "Pts"),
    (
        Row("Margaret Baker", ("10", "2", "3", "248")),
        Row("Margaret Brown", ("9", "3", "0", "201")),
        Row("Zoë", ("7", "5", "1", "187")),
        Row("No. 7", ("7", "5", "2", "164")),
    ),
    (1, 3),
)


def among(count, **changes):
    return PLAY._replace(sides=solo(count), **changes)
