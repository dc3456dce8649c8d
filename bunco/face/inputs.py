"""What the inputs send. Each is stamped, in monotonic seconds, where it happens."""

from enum import Enum
from typing import NamedTuple

from bunco.rules.luck import Dice
from bunco.rules.scoring import Call


class Button(Enum):
    ROLL = "Roll"
    NEXT = "Next"
    SKIP = "Skip"


class Gesture(Enum):
    """What a person meant by a button: a press of one, or a hold of Next or Skip."""

    ROLL = "Roll"
    NEXT = "Next"
    SKIP = "Skip"
    MENU = "Menu"
    UNDO = "Undo"


KEYS = "0123456789ABCD*#"
PAD_KEYS = {
    ".": "A",
    "+": "B",
    "-": "C",
    "/": "D",
    "*": "*",
    "Enter": "#",
}  # a number pad's, beside its digits


class Edge(NamedTuple):
    """A button's contact closed or opened, chatter and all."""

    button: Button
    down: bool
    at: float


class Received(NamedTuple):
    """Bytes from the keypad's serial line, noise and all."""

    data: bytes
    at: float


class Pressed(NamedTuple):
    """From a USB number pad or keyboard: one of KEYS, a letter for a name, or a key that can be either."""

    key: str
    letter: str
    at: float


class Plugged(NamedTuple):
    """The keypad's port was opened or lost, or the first USB pad came or the last went."""

    present: bool
    at: float
    usb: bool = False


class Typed(NamedTuple):
    """From a terminal, where there is no chatter or noise: a gesture or one of KEYS."""

    key: Gesture | str
    at: float


class WholeRoll(NamedTuple):
    """Three real dice, or what they came to. The keypad's keys end in one, and any device may send one."""

    dice: Dice | Call
    at: float


class Paused(NamedTuple):
    """A script's line ended, which stands for a person stopping to read the screen."""

    at: float


Input = Edge | Received | Pressed | Plugged | Typed | WholeRoll | Paused
