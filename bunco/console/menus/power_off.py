"""What the box shows while it is being switched off."""

from collections.abc import Callable
from typing import Protocol

from bunco.console.console import Console
from bunco.console.menus.widgets import Pages, Question, messages
from bunco.console.scene import Scene
from bunco.face import views
from bunco.face.sounds import Sound

GOODBYE = views.Message("Switching off", "Wait for the screen to go dark, count to 15, then unplug.")
REFUSED = messages(("Still on", "The system would not switch off. To learn why, run: bunco doctor"))


class Switch(Protocol):
    def all_saved(self) -> bool: ...
    def switch_off(self, refused: Callable[[], None]) -> None: ...


def power_off(console: Console, switch: Switch) -> None:
    def go() -> None:
        console.open(_Goodbye())
        switch.switch_off(refused)

    def refused() -> None:
        console.close_menus()
        console.open(Pages(console, lambda: REFUSED))
        console.sound(Sound.REFUSAL)
        console.wake()

    if switch.all_saved():
        go()
    else:
        console.open(
            Question(console, "The latest rolls are not saved. Switch off and lose them?", "Off", go)
        )


class _Goodbye(Scene):
    """A doubled press must not put it away."""

    def view(self) -> views.View:
        return GOODBYE

    def roll(self) -> None:
        pass

    next = skip = roll
