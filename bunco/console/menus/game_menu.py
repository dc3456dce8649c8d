"""The menu that holding Next opens: what is likely at this moment, and the rest under More."""

from bunco.console.app import App
from bunco.console.menus.box_menu import box_options
from bunco.console.menus.held import held_options
from bunco.console.menus.how_to_play import how_to_play_option
from bunco.console.menus.new_game import figures_option, new_game_option
from bunco.console.menus.people_menu import names_options
from bunco.console.menus.table_menu import table_options, throw_options
from bunco.console.menus.widgets import Menu, Option, Pages, Question, cycling, submenu
from bunco.console.scenes import scoreboard
from bunco.rules.entries import End
from bunco.rules.game import Phase
from bunco.scorekeeper.scorers import ScoredBy

# What comes first at each moment, by label, if it is on offer. The rest keep the order of _options().
_HELD = "Held entries", "A question"
_FIXES = "Undo", "Fix whose turn", "Fix the scores"
_ROOM = "A guest arrives", "Note a Bunco", "Fix a mistake", "Standings", "Speed", "Guests"
_AT_A_TABLE = *_HELD, "Speed", "Scoreboard", *_FIXES, "Let Roll throw", "New game"
_AFTER_A_GAME = *_HELD, "New game", "Scoreboard", "Undo", "Are dice fair?"
_SEATING = "Phones & TV", "A guest arrives", "Guests", "Scoring", "Who sits where", "New game"
_CLOCK = "Pause the clock", "Start the clock"
_ON_CARDS = *_CLOCK, "Undo", "A guest arrives", "Guests", "Who sits where", "Phones & TV"
_AFTER_CARDS = "Enter cards", "Standings", "Undo", "New game", "Phones & TV", "Names"
_PLAYING = "Ring the bell", "Results", *_CLOCK, *_HELD, *_ROOM
_CLOSING = (
    *_HELD,
    "Fix a mistake",
    "Results",
    "A guest arrives",
    "Note a Bunco",
    "Standings",
    "Speed",
    "Guests",
)
_MOVING = *_HELD, "Who sits where", "A guest arrives", "Fix a mistake", "Standings", "Last Bunco", "Guests"
_AFTER_A_PARTY = *_HELD, "Standings", "Fix a mistake", "New game", "Phones & TV", "Names"


def game_menu(app: App) -> Menu:
    def likely() -> list[Option]:
        offered = {option.label: option for option in _options(app)}
        return [offered[label] for label in _likely(app) if label in offered]

    def rest() -> list[Option]:
        return [option for option in _options(app) if option.label not in _likely(app)]

    return Menu(app.console, "Menu", likely, more=rest)


def _likely(app: App) -> tuple[str, ...]:
    history, game = app.history, app.history.game
    if not history.party:
        return _AFTER_A_GAME if game.over else _AT_A_TABLE
    if game.setup.rules.on_cards:
        return _AFTER_CARDS if game.over else _ON_CARDS
    if game.over:
        return _AFTER_A_PARTY
    if not history.under_way:
        return _SEATING
    if game.phase is not Phase.PLAYING:
        return _MOVING
    return _PLAYING if game.round.bell is None else _CLOSING


def _options(app: App) -> list[Option]:
    console, history, game = app.console, app.history, app.history.game
    options = held_options(app)
    if on_cards := game.setup.rules.on_cards:
        from bunco.console.menus.party_menu import card_options

        options += card_options(app)
    elif history.party:
        from bunco.console.menus import party_menu

        options.append(
            submenu(console, "Fix a mistake", lambda: [*_table_fixes(app), *party_menu.fixes(app)])
        )
        options += party_menu.options(app)
    else:
        options += [Option("Undo", console.home.undo), *_table_fixes(app)]
    if not (game.over or on_cards) and (game.computers or history.tables(ScoredBy.COMPUTERS)):
        options.append(cycling(console, "Speed", "speed"))
    options += [*[figures_option(app)] * (game.over or not on_cards), *app.first_options]
    if (scorer := app.scorer) and not game.over:
        options += throw_options(console, scorer)
    if not game.over:
        text = (
            "End the night now, with prizes as they stand?" if history.party else "End the game as it stands?"
        )
        ending = Question(console, text, "End it", lambda: _ending(app))
        options.append(Option("End early", lambda: console.open(ending)))
    faces = Option("Are dice fair?", lambda: console.open(Pages(console, lambda: scoreboard.faces(history))))
    return [
        *options,
        new_game_option(app),
        *box_options(app),
        *names_options(app),
        how_to_play_option(console, game.setup.rules, party=history.party),
        *[faces] * (not on_cards),
    ]


def _table_fixes(app: App) -> list[Option]:
    scorer = None if app.history.game.round.ended else app.scorer
    return table_options(app.console, scorer, app.announce) if scorer else []


def _ending(app: App) -> None:
    app.enter(End())
    app.console.go_home()
