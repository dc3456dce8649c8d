"""Power off, from the menu: says so, gives time to read it, then asks systemd."""

import logging
import threading
import time

from bunco.console.menus.widgets import Pages, Question, cards
from bunco.console.scene import Scene
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.service.loop import Loop

READING_S = 3.0  # the panel goes dark the moment that systemd agrees
_PATIENCE_S = 30.0

GOODBYE = views.Card("Switching off", "Wait for the screen to go dark, count to 15, then unplug.")
REFUSED = cards(("Still on", "The system would not switch off. To learn why, run: bunco doctor"))

_log = logging.getLogger(__name__)


class PowerSwitch:
    def __init__(self, loop: Loop) -> None:
        self._loop, self._console = loop, loop.console
        self._pressed = False

    def press(self) -> None:
        """On the loop's thread."""
        if self._loop.saver.saved:
            self._go()
        else:
            warning = "The latest rolls are not saved. Switch off and lose them?"
            self._console.open(Question(self._console, warning, "Off", self._go))

    def _go(self) -> None:
        self._console.open(_Goodbye())
        if not self._pressed:
            self._pressed = True
            threading.Thread(target=self._ask, name="power", daemon=True).start()

    def _ask(self) -> None:
        time.sleep(READING_S)
        if refusal := _power_off():
            _log.error("The box could not be switched off: %s", refusal)
            self._loop.call(self._refused)

    def _refused(self) -> None:
        console, self._pressed = self._console, False
        console.close_menus()
        console.open(Pages(console, lambda: REFUSED))
        console.sound(Sound.REFUSAL)
        console.wake()


class _Goodbye(Scene):
    """A doubled press must not put it away."""

    def view(self) -> views.View:
        return GOODBYE

    def roll(self) -> None:
        pass

    next = skip = roll


def _power_off() -> str:
    """Why not, or nothing if the system is going down."""
    import subprocess

    command = ["systemctl", "--no-ask-password", "poweroff"]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE_S)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    if done.returncode <= 0:  # the shutdown's own SIGTERM may reach systemctl before its answer does
        return ""
    return done.stderr.decode(errors="replace").strip() or f"systemctl ended with status {done.returncode}"
