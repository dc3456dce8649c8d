"""Frames for the device tests, which care that a picture arrives and not what it says."""

from bunco.face.views import Frame, Message, Play, Shown, Side


def card(number, **more):
    return Frame(Message("Card", f"Number {number}"), **more)


def turns(dice, count):
    """A table's screens as `count` rolls are typed, a die at a time."""
    names, scores, seat = ("Ann", "Bea", "Cy", "Di"), [0, 0], 0
    play = Play(target=1, round=1, rounds=6, sides=(), turn="Ann", turn_side=0, shown=Shown())
    for _ in range(count):
        faces = tuple(dice.randint(1, 6) for _ in range(3))
        for typed in (1, 2, 3):
            shown = Shown(faces[:typed], tuple(face == 1 for face in faces[:typed]), roller=names[seat])
            if typed == 3:
                points = faces.count(1)
                shown = shown._replace(outcome=f"+{points}" if points else "miss")
                scores[seat % 2] = (scores[seat % 2] + points) % 21
                seat = seat if points else (seat + 1) % 4
            sides = (Side(names[::2], scores[0]), Side(names[1::2], scores[1]))
            yield Frame(play._replace(sides=sides, turn=names[seat], turn_side=seat % 2, shown=shown))
