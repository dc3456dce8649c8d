"""What every kind of party does with a timed round's clock."""

from math import inf

from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.menus.widgets import Option
from bunco.host.rounds import make_entry, pause_clock
from bunco.rules.entries import Bell
from bunco.scorekeeper.round_clock import Countdown


def countdown(app: App) -> Countdown | None:
    return app.history.clock.countdown(app.console.now)


def clock_words(app: App) -> str:
    return left.words(app.console.now) if (left := countdown(app)) else ""


def deadline(app: App) -> float:
    if (left := countdown(app)) is None or left.since is None:
        return inf
    return min(left.changes_at(app.console.now), left.since + left.left)


def tick(app: App) -> None:
    if app.history.clock.runs_out(app.console.now):
        act(app, make_entry(Bell()))
    elif (left := countdown(app)) and left.since is not None:
        app.console.wake()


def pause_or_go_on(app: App) -> None:
    left = countdown(app)
    act(app, pause_clock(left is not None and left.since is not None, app.console.now))


def skip_hint(app: App) -> str:
    if (left := countdown(app)) is None or not left.left:
        return ""
    return "Skip: go on" if left.since is None else "Skip: pause"


def options(app: App) -> list[Option]:
    def pause() -> None:
        pause_or_go_on(app)
        app.console.close_menus()

    left = countdown(app)
    return (
        [Option("Start the clock" if left.since is None else "Pause the clock", pause, id="clock")]
        if left and left.left
        else []
    )
