"""Starting a game: the quick game, a rematch, choosing who plays, or a party."""

from collections.abc import Callable, Sequence

from bunco.club.turnout import is_stand_in
from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.menus.backup_reminder import backup_reminder
from bunco.console.menus.date_menu import ask_date_once
from bunco.console.menus.number import Number
from bunco.console.menus.people_menu import names_options
from bunco.console.menus.rules_menu import night_options, rules_option
from bunco.console.menus.who_is_here import pick_players, tick_guests
from bunco.console.menus.widgets import Menu, Option, Pages
from bunco.console.scenes import scoreboard
from bunco.host.action import Action, Done
from bunco.host.starting import COMPUTERS, start_game, start_rematch
from bunco.rules.names import numbered
from bunco.rules.setup import MOST_PLAYERS, SMALLEST_PARTY, Mode
from bunco.rules.words import counted

_MOST_SEATS = len(COMPUTERS)


def _starting(app: App, action: Action, then: Callable[[], None] = lambda: None) -> Callable[[], None]:
    def started(done: Done) -> None:
        then()
        ask_date_once(app)

    return lambda: act(app, action, started)


def options(app: App) -> list[Option]:
    return [
        Option("Quick game", _starting(app, start_game(Mode.TEAMS, ("You",)))),
        Option("Choose players", lambda: _ask_how_many(app)),
        Option("Party", lambda: _ask_head_count(app)),
        *_rematch(app),
    ]


def _rematch(app: App) -> list[Option]:
    if not app.latest or app.history.party:
        return []
    return [Option("Rematch", _starting(app, start_rematch()))]


def new_game_option(app: App) -> Option:
    return Option("New game", lambda: app.console.open(Menu(app.console, "New game", lambda: options(app))))


def figures_option(app: App) -> Option:
    console, history = app.console, app.history
    label, pages = ("Standings", scoreboard.ranking) if history.party else ("Scoreboard", scoreboard.rounds)

    def show() -> None:
        made = pages(history)
        console.open(Pages(console, lambda: made))

    return Option(label, show)


def after_game(app: App) -> Menu:
    backup = backup_reminder(app)
    return Menu(
        app.console,
        "What now?",
        lambda: [*_rematch(app), figures_option(app), new_game_option(app), *names_options(app), *backup],
    )


def _ask_how_many(app: App) -> None:
    console = app.console

    def label(count: int) -> str:
        return {0: "Watch computers play", 1: "You and the computers"}.get(
            count, "Teams or solo" if count <= 4 else "Solo"
        )

    def counted_heads(count: int) -> None:
        console.close()
        offer_games(app, ["You"] if count == 1 else [f"Player {number}" for number in range(1, count + 1)])

    last = max(2, len(console.choices.people))  # one person has the quick game
    console.open(Number(console, "How many people?", label, last, (0, _MOST_SEATS), counted_heads))


def offer_games(app: App, people: Sequence[str]) -> None:
    """Asks what these people will play, and starts it. They sit in the order given."""
    console, count = app.console, len(people)
    allowed = range(max(0, 2 - count), _MOST_SEATS - count + 1)  # how many computers a solo game can have
    computers = allowed[0]
    if (console.choices.mode, len(console.choices.people)) == ("Solo", count):
        computers = min(max(console.choices.solo_players - count, allowed[0]), allowed[-1])

    def game(label: str, mode: Mode, seats: list[str | None]) -> Option:
        def remember() -> None:
            taken = [seat for seat, name in enumerate(seats, 1) if name]
            console.choose(mode=mode.capitalize(), people=taken, solo_players=len(seats))

        return Option(label, _starting(app, start_game(mode, tuple(seats)), remember))

    def add_computer() -> None:
        nonlocal computers
        computers = computers + 1 if computers + 1 in allowed else allowed[0]

    def offered() -> list[Option]:
        games = [game("Play solo", Mode.SOLO, [*people, *[None] * computers])]
        if count <= 4:
            teams = game("Play in teams", Mode.TEAMS, [*people, *[None] * (4 - count)])
            games.insert(0 if count == 4 else 1, teams)
        if count == 2:
            games.append(game("Us against the box", Mode.TEAMS, [people[0], None, people[1], None]))
        if len(allowed) > 1:
            games.append(Option("Computers in solo", add_computer, str(computers)))
        if any(map(is_stand_in, people)):
            games.append(Option("Pick names", lambda: pick_players(app, count, named)))
        return [*games, rules_option(app, party=False)]

    def named(names: list[str]) -> None:
        console.close()
        offer_games(app, names)

    console.open(Menu(console, counted(count, "person", "people"), offered))


def _ask_head_count(app: App) -> None:
    console = app.console

    def room(guests: int) -> str:
        ghosts = f", {counted(-guests % 4, 'ghost')}" if guests % 4 else ""
        return counted(-(-guests // 4), "table") + ghosts

    def counted_heads(guests: int) -> None:
        console.choose(guests=guests)
        console.close()
        tick = Option("Tick who is here", lambda: tick_guests(app, lambda names: _offer_party(app, names)))
        _offer_party(app, [numbered(number) for number in range(1, guests + 1)], tick)

    limits = SMALLEST_PARTY, MOST_PLAYERS
    console.open(Number(console, "How many guests?", room, console.choices.guests, limits, counted_heads))


def _offer_party(app: App, guests: list[str], *more: Option) -> None:
    start, title = (
        Option("Start", _starting(app, start_game(Mode.PARTY, tuple(guests)))),
        f"Party of {len(guests)}",
    )
    app.console.open(
        Menu(app.console, title, lambda: [start, *more, rules_option(app, party=True), *night_options(app)])
    )
