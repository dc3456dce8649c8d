"""Spelling a name on the box, for every stand-in for a person at it."""

from bunco.face import views
from tests.console.choosing import offered

GROUPS = ("-'", "ABC", "DEF", "GHI", "JKL", "MNO", "PQRS", "TUV", "WXYZ")


def keys_for(name):
    """What to type for a name in plain letters, with the # that ends it."""
    places = {
        letter: f"{key}{place}"
        for key, group in enumerate(GROUPS, 1)
        for place, letter in enumerate(group, 1)
    }
    return "".join({**places, " ": "0"}[letter] for letter in name.upper()) + "#"


def spell(box, name):
    """With the three buttons, the shorter way round. `box` has a `view` and a `press`."""

    def pick(label):
        labels = offered(box.view)
        ahead = (labels.index(label) - box.view.cursor) % len(labels)
        box.press(*["next"] * ahead if 2 * ahead <= len(labels) else ["skip"] * (len(labels) - ahead), "roll")

    if not isinstance(box.view, views.Spelling):
        box.choose("New name")
    for letter in name:
        if letter == " ":
            pick("Space")
        else:
            pick(offered(box.view)[next(at for at, group in enumerate(GROUPS) if letter.upper() in group)])
            pick(letter)
    pick("Done")
    return box
