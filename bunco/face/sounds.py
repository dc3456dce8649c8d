"""What the box can be heard to do."""

from enum import Enum, auto

from bunco.rules.scoring import Call


class Sound(Enum):
    KEY = auto()  # a die typed, a step in a menu
    SCORE = auto()
    MISS = auto()
    MINI = auto()
    WIPEOUT = auto()
    REFUSAL = auto()
    REMINDER = auto()  # a part-typed roll is waiting
    LAPSE = auto()  # a part-typed roll was dropped
    UNDO = auto()
    RUN = auto()  # one more in a long run of scoring rolls
    FANFARE = auto()  # a Bunco
    ROUND_WON = auto()
    ROUND_LOST = auto()  # to computers
    GAME_WON = auto()
    GAME_LOST = auto()
    PRIZE = auto()
    BELL_TUNE = auto()  # the buzzer's bell, for boxes without a solenoid
    BELL = auto()  # one strike of the solenoid


SOUND_OF = {
    Call.MISS: Sound.MISS,
    Call.ONE: Sound.SCORE,
    Call.TWO: Sound.SCORE,
    Call.MINI: Sound.MINI,
    Call.BUNCO: Sound.FANFARE,
    Call.WIPEOUT: Sound.WIPEOUT,
}
# The sounds that come with an animation, and its seconds.
CHEER_S = {Sound.MINI: 1.0, Sound.FANFARE: 1.5, Sound.GAME_WON: 4.5, Sound.GAME_LOST: 3.0, Sound.PRIZE: 3.5}
RINGING = (Sound.BELL, Sound.BELL_TUNE)
