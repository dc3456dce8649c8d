"""What the buzzer plays for each sound: notes of (hertz, milliseconds), where 0 Hz is a rest."""

from bunco.face.sounds import Sound

Tune = tuple[tuple[int, int], ...]

# A small buzzer is faint below some 500 Hz, so even the low sounds stay near there.
_G4, _C5, _D5, _EB5, _E5, _F5, _G5, _A5, _B5 = 392, 523, 587, 622, 659, 698, 784, 880, 988
_C6, _D6, _E6, _F6, _G6, _A6, _B6, _C7, _E7 = 1047, 1175, 1319, 1397, 1568, 1760, 1976, 2093, 2637

# It lasts as long as the screen holds back the winner's name.
_DRUMROLL = ((_G5, 45), (0, 25)) * 14 + ((0, 145),)


def _tongued(*notes: tuple[int, int]) -> Tune:
    """With a breath after each note, so that repeated ones are heard apart."""
    return tuple(part for hertz, ms in notes for part in ((hertz, ms - 20), (0, 20)))


TUNES: dict[Sound, Tune] = {
    Sound.KEY: ((_C7, 15),),
    Sound.SCORE: ((_E6, 50), (_G6, 90)),
    Sound.MISS: ((_C5, 90),),
    Sound.MINI: ((_C6, 60), (_E6, 60), (_G6, 60), (_C7, 140)),
    Sound.WIPEOUT: ((_C6, 90), (_G5, 90), (_E5, 90), (_G4, 220)),
    Sound.REFUSAL: ((_G4, 90), (0, 50), (_G4, 90), (0, 50), (_G4, 90)),
    Sound.REMINDER: ((_C5, 60), (0, 60), (_G5, 60)),
    Sound.LAPSE: ((_G5, 70), (0, 40), (_C5, 160)),
    Sound.UNDO: ((_G6, 50), (_E6, 50), (_C6, 80)),
    Sound.FANFARE: ((_G5, 110), (_C6, 110), (_E6, 110), (_G6, 220), (0, 30), (_E6, 110), (_G6, 420)),
    Sound.RUN: ((_E6, 45), (_G6, 45), (_A6, 45), (_C7, 45), (_E7, 110)),
    Sound.ROUND_WON: ((0, 150), *_tongued((_C6, 120), (_E6, 120), (_G6, 120), (_C7, 360))),
    Sound.ROUND_LOST: ((0, 150), *_tongued((_G5, 200), (_EB5, 200), (_C5, 400))),
    Sound.GAME_WON: _DRUMROLL
    + _tongued((_C6, 130), (_C6, 130), (_E6, 130), (_G6, 390), (_F6, 130), (_F6, 130), (_A6, 130), (_C7, 390))
    + _tongued((_B6, 195), (_A6, 195), (_G6, 195), (_B6, 195), (_C7, 130), (_G6, 130), (_C7, 750)),
    Sound.GAME_LOST: _DRUMROLL + _tongued((_G5, 300), (_F5, 300), (_EB5, 300), (_D5, 300), (_C5, 600)),
    Sound.PRIZE: _DRUMROLL
    + _tongued((_G5, 130), (_C6, 130), (_E6, 130), (_G6, 390), (_A5, 130), (_D6, 130), (_F6, 130), (_A6, 390))
    + _tongued((_B5, 130), (_G6, 130), (_C7, 520)),
    Sound.BELL_TUNE: ((_E7, 45), (_C7, 45)) * 7 + ((_E7, 320),),
}
