"""A walk through every part of the box, for whoever has just built it."""

from bunco.console.console import Console
from bunco.console.scene import Scene
from bunco.face import views
from bunco.face.inputs import KEYS
from bunco.face.sounds import Sound

_STEPS = ("Screen", "Buttons", "Keypad", "Buzzer", "Bell", "Done")


class SelfTest(Scene):
    """Its sounds ignore the Sound setting: silence here must mean a fault."""

    def __init__(self, console: Console) -> None:
        self.console, self._place = console, 0
        self._buttons, self._keys = ["Roll", "Next", "Skip"], list(KEYS)

    @property
    def _step(self) -> str:
        return _STEPS[self._place]

    def view(self) -> views.View:
        if self._step == "Screen":
            return views.Pattern("Next: buttons")
        keys = self._as_printed(self._keys)
        begun = len(self._keys) < len(KEYS)
        keypad = f"Press each key:\n{keys}" if self.console.keypad_present or begun else ""
        text, hint = {
            "Buttons": (f"Press {', '.join(self._buttons)}.\nRoll's lamp should be lit.", "Hold Skip: leave"),
            "Keypad": (keypad or "No keypad found. Plug one in, or go on.", "Next: buzzer"),
            "Buzzer": ("You should hear a fanfare. Roll plays it again.", "Next: bell"),
            "Bell": ("The bell should strike once. Roll strikes it again.", "Next: done"),
            "Done": ("All 3 buttons work.\n" + self._keys_seen(), "Next: close"),
        }[self._step]
        return views.Message(self._step, text, hint, (self._place + 1, len(_STEPS)))

    def _as_printed(self, keys: list[str], between: str = " ") -> str:
        return between.join(map(self.console.key_name, keys))

    def _keys_seen(self) -> str:
        if len(self._keys) == len(KEYS):
            return "No key was pressed."
        unseen = self._as_printed(self._keys, "")
        return f"Keys not seen: {unseen}" if unseen else f"All {len(KEYS)} keys work."

    def lamp(self) -> bool:
        return self._step == "Buttons"

    def roll(self) -> None:
        if not self._tried("Roll"):
            self._make_sound()

    def next(self) -> None:
        if not self._tried("Next"):
            self._go_on()

    def skip(self) -> None:
        if not self._tried("Skip"):
            self.console.close()

    def key(self, key: str) -> None:
        if self._step != "Keypad":
            self.console.tell(f"Key {self.console.key_name(key)}")
        elif key in self._keys:
            self._keys.remove(key)
            if not self._keys:
                self._go_on()

    def _tried(self, button: str) -> bool:
        if self._step != "Buttons":
            return False
        if button in self._buttons:
            self._buttons.remove(button)
        if not self._buttons:
            self._go_on()
        return True

    def _go_on(self) -> None:
        if self._step == "Done":
            self.console.close()
        else:
            self._place += 1
            self._make_sound()

    def _make_sound(self) -> None:
        self.console.sounds += {"Buzzer": [Sound.FANFARE], "Bell": [Sound.BELL]}.get(self._step, [])
