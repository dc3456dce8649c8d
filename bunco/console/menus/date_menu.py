"""Asking for the date. Only a game with names counts in the season, so no other is held up for it."""

from calendar import day_name, month_name, monthrange, weekday
from collections.abc import Callable

from bunco.club.turnout import turnout_of
from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.menus.number import Number
from bunco.console.menus.widgets import Option, Question
from bunco.scorekeeper.dating import DATE, DATE_AT_BELL, DATE_GUESSED

_YEARS = 2025, 2099
Answered = Callable[[str], None]


def date_options(app: App) -> list[Option]:
    if (calendar := app.world.calendar) is None:
        return []
    _, month, day = _parts(calendar.guess())
    shown = f"{month_name[month][:3]} {day}" if calendar.sure() else "Not set"
    return [Option("Date", lambda: _pick_day(app, calendar.guess(), calendar.set_day), shown)]


def ask_date_once(app: App) -> None:
    """For a game with names. Skip leaves the guess, which the season then marks as one."""
    calendar, history, console = app.world.calendar, app.history, app.console
    if not (calendar and calendar.may_ask and _lacks_date(app) and turnout_of(history).attendees):
        return
    if app.date_asked == history.id:
        return
    from bunco.host.past_nights import date_night  # a box starts without it

    app.date_asked, guess = history.id, calendar.guess()
    today = calendar.will_date(history.id) or history.notes.get(DATE_AT_BELL)
    answered = calendar.set_day if today else lambda day: act(app, date_night(history.id, day))
    text = f"Is today {_spoken(guess)}?" if today else f"Was this game on {_spoken(guess)}?"
    console.open(_IsItRight(app, text, lambda: answered(guess), lambda: _pick_day(app, guess, answered)))


def _lacks_date(app: App) -> bool:
    notes, calendar = app.history.notes, app.world.calendar
    if notes.get(DATE_AT_BELL):
        return not (calendar and calendar.sure())
    return bool(notes.get(DATE_GUESSED) and not notes.get(DATE))


class _IsItRight(Question):
    """It closes by itself if the date comes from a phone or the network."""

    def __init__(self, app: App, text: str, yes: Callable[[], None], no: Callable[[], None]) -> None:
        def disagree() -> None:
            app.console.close()
            no()

        super().__init__(app.console, text, "Yes", yes, otherwise=disagree)
        self._app = app

    def stale(self) -> bool:
        return not (self._app.latest and _lacks_date(self._app))


class _Dial(Number):
    """Goes round, so that January is one press from December and the 30th two from the 1st."""

    def _step(self, by: int) -> None:
        low, high = self._limits
        self._value, self._typed = low + (self._value + by - low) % (high - low + 1), False


def _parts(day: str) -> tuple[int, int, int]:
    year, month, number = map(int, day.split("-"))
    return year, month, number


def _spoken(day: str) -> str:
    year, month, number = _parts(day)
    return f"{day_name[weekday(year, month, number)]}, {month_name[month]} {number}, {year}"


def _pick_day(app: App, start: str, answered: Answered) -> None:
    console, (first_year, first_month, first_day) = app.console, _parts(start)

    def ask_month(year: int) -> None:
        def label(month: int) -> str:
            return f"{month_name[month]} {year}" if month else ""

        console.close()
        console.open(_Dial(console, "Which month?", label, first_month, (1, 12), lambda m: ask_day(year, m)))

    def ask_day(year: int, month: int) -> None:
        days = monthrange(year, month)[1]

        def label(day: int) -> str:
            return f"{day_name[weekday(year, month, day)]}, {month_name[month]} {day}" if day else ""

        def done(day: int) -> None:
            console.close()
            answered(f"{year}-{month:02}-{day:02}")
            console.tell(f"Date set: {month_name[month]} {day}, {year}")

        console.close()
        console.open(_Dial(console, "Which day?", label, min(first_day, days), (1, days), done))

    console.open(Number(console, "Which year?", lambda _: "", first_year, _YEARS, ask_month))
