"""Presses and keys at random, and games to start them in."""

from bunco.face.inputs import KEYS, Gesture
from tests.console.desk import FOUR, TWELVE

BUTTONS = [Gesture.ROLL] * 6 + [Gesture.NEXT] * 9 + [Gesture.SKIP] * 2
STARTS = [
    None,
    FOUR + "goal: 5\ntargets: 1 2\nsets: 2\nwipeout: on\nopener: winner\nmiss",
    "mode: solo\nplayers: A, B (computer), C, D, E, F, G, H (computer)\ngoal: 3",
    TWELVE + "goal: 4\ntargets: 1 2\ntable 1: miss",
    TWELVE + "sets: 1\ntargets: 1\ntable 1: bunco\ntable 2: winner 1\ntable 3: winner 1",
    "mode: party\nplayers: A, B (computer), C, D, E\ngoal: 3\ntargets: 1\nbell: any\nprizes: most_minis",
    "mode: party\nplayers: " + ", ".join("ABCDEFGHIJKLMNOPQRSTUVWXYZ") + "\ntargets: 1 2\ntable 1: bunco",
    TWELVE + "targets: 1 2\nsets: 1\ntable 1: winner 1\nnext anyway\nbell",
    TWELVE + "results: cards\ntargets: 1 2\nsets: 1",
    TWELVE + "round_seconds: 15\ntargets: 1 2\ntable 1: miss",
]


def random_keys(random):
    """A press or a key, or now and then a walk down the menu, whose far end is otherwise seldom reached."""
    key = random.choice([*BUTTONS, *BUTTONS, random.choice(KEYS), random.choice("1234#"), *"0A"])
    if random.random() < 0.04:
        key = random.choice([Gesture.MENU, Gesture.MENU, Gesture.UNDO])
    keys = [key]
    for _ in range(random.randint(1, 4) if key is Gesture.MENU else 0):
        keys += [*[Gesture.NEXT] * random.choice([*range(7), 6, 6]), Gesture.ROLL]
    return keys
