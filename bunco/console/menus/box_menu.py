"""Menu items about the box itself, the same with or without a game."""

from bunco import __version__
from bunco.console.app import App
from bunco.console.menus.date_menu import date_options
from bunco.console.menus.people_menu import people_option
from bunco.console.menus.widgets import Option, Question, cycling, submenu
from bunco.console.scenes.self_test import SelfTest


def _settings(app: App) -> list[Option]:
    console = app.console
    return [
        cycling(console, "Sound", "sound"),
        cycling(console, "Print", "print"),
        cycling(console, "Keypad", "keys"),
        people_option(app),
        *date_options(app),
        Option("Self-test", lambda: console.open(SelfTest(console))),
        Option("Version", lambda: console.tell(f"Bunco box {__version__}"), __version__),
    ]


def box_options(app: App) -> list[Option]:
    console, power_off = app.console, app.power_off
    options = [submenu(console, "Settings", lambda: _settings(app), id="settings")]
    options += [option for more in app.more_options for option in more()]
    if power_off:
        question = Question(console, "Switch the box off? The game will be here next time.", "Off", power_off)
        options.append(Option("Power off", lambda: console.open(question), id="power"))
    return options
