"""The party's part of the menu: the bell, results, guests, seats and how tables are scored."""

from collections.abc import Callable
from functools import partial

from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.menus import card_entry
from bunco.console.menus.guests_menu import arrival_option, guest_options
from bunco.console.menus.picker import Picker
from bunco.console.menus.seat_picking import Seat, guests_at, pick, pick_seat
from bunco.console.menus.widgets import (
    OnPress,
    Option,
    Pages,
    Question,
    UndoQuestion,
    cycling,
    submenu,
)
from bunco.console.scenes import scoreboard, tables_due, timing
from bunco.console.scenes.between_rounds import chairs
from bunco.console.scenes.paper_result import change_result
from bunco.console.scenes.tables_due import unreported
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.host.action import Done
from bunco.host.rounds import make_entry, ring_bell, undo_latest
from bunco.host.scoring_tables import score_table_by
from bunco.host.seats import swap_seats
from bunco.rules.entries import Shout, Swap
from bunco.rules.game import Phase
from bunco.rules.setup import table_name
from bunco.scorekeeper.scorers import ScoredBy

_SCORER_WORDS = {
    ScoredBy.BOX: "This box",
    ScoredBy.PAPER: "Paper",
    ScoredBy.COMPUTERS: "Computers",
    ScoredBy.PHONE: "Phone",
    ScoredBy.LINK: "Its box",
}


def options(app: App) -> list[Option]:
    console, history = app.console, app.history
    game, found = history.game, tables_due.menu_options(app)
    if game.round.bell is None and not game.over:
        found.append(
            Option("Ring the bell", lambda: act(app, ring_bell(), lambda _: console.go_home()), id="bell")
        )
    found += timing.options(app)
    if unreported(history) and not game.over:
        found.append(Option("Note a Bunco", lambda: _ask_shout(app), id="shout"))
    if not game.over:
        found += [arrival_option(app), submenu(console, "Guests", lambda: guest_options(app), id="guests")]

    def seats() -> list[views.View]:
        moving = game.phase in (Phase.ROUND_OVER, Phase.BREAK)
        return chairs(history, game.next_seating() if moving else game.round.seating, "Next: done")

    def show(pages: Callable[[], list[views.View]]) -> OnPress:
        return lambda: console.open(Pages(console, pages))

    return [
        *found,
        Option("Last Bunco", show(lambda: [scoreboard.last_bunco(history)]), id="last_bunco"),
        Option("Who sits where", show(seats), id="seats"),
        Option(
            "Scoring", lambda: console.open(Picker(console, "Scoring", lambda: _scoring(app))), id="scoring"
        ),
    ]


def card_options(app: App) -> list[Option]:
    """On a night on score cards, in place of the two others."""
    game, wanted = app.history.game, {"arrival", "guests", "clock"}
    if game.round.number == 1 and game.phase is Phase.PLAYING:
        wanted.add("seats")
    return [
        *(option for option in options(app) if option.id in wanted),
        Option("Undo", lambda: ask_undo(app), id="undo"),
        Option("Enter cards", lambda: card_entry.open_list(app), id="cards"),
    ]


def fixes(app: App) -> list[Option]:
    console = app.console
    return [
        Option(
            "Change a result",
            lambda: console.open(Picker(console, "Which round?", lambda: _rounds(app))),
            id="change",
        ),
        Option("Undo", lambda: ask_undo(app), id="undo"),
        Option("Swap two seats", lambda: _ask_swap(app), id="swap"),
    ]


def _ask_shout(app: App) -> None:
    console, history = app.console, app.history

    def note(at: Seat, name: str) -> None:
        act(app, make_entry(Shout(*at)))
        console.close_menus()
        console.tell(f"Last Bunco: {history.short_name(name)}", Sound.FANFARE)

    def guest(at: Seat, name: str) -> Option:
        return Option(history.short_name(name), partial(note, at, name))

    pick(app, "Whose Bunco?", guests_at(app, history.game.round.seating, unreported(history), guest))


def ask_undo(app: App) -> None:
    """Of the latest entry anywhere in the room."""
    # Straight from the table it follows *, and a second * agrees. In a menu * goes back.
    asking = Question if app.console.scene.is_menu else UndoQuestion
    act(app, undo_latest(), lambda _: app.console.go_home(), asking=asking)


def _rounds(app: App) -> list[Option]:
    game = app.history.game

    def ask_table(number: int) -> None:
        count = len(game.rounds[number - 1].tables)
        ask = partial(change_result, app, number)
        pick(
            app, "Which table?", [Option(table_name(n, count), partial(ask, n)) for n in range(1, count + 1)]
        )

    return [
        Option(
            "This round" if each is game.round else f"Set {each.set}, round {each.in_set}",
            partial(ask_table, each.number),
        )
        for each in reversed(game.rounds)
    ]


def _ask_swap(app: App) -> None:
    console, game = app.console, app.history.game

    def swapped(done: Done) -> None:
        console.close_menus()
        console.tell(done.said)

    def swap(one: Seat, other: Seat, *, later: bool) -> None:
        act(app, swap_seats(Swap(one, other, later)), swapped)

    def ask(*, later: bool) -> None:
        seating = game.next_seating() if later else game.round.seating
        pick_seat(
            app,
            "Swap who?",
            seating,
            lambda one: pick_seat(app, "With whom?", seating, partial(swap, one, later=later)),
        )

    if game.phase in (Phase.ROUND_OVER, Phase.BREAK):
        rounds = [
            Option("The next round's", partial(ask, later=True)),
            Option("The round just played", partial(ask, later=False)),
        ]
        pick(app, "Which seats?", rounds)
    else:
        ask(later=False)


def _scoring(app: App) -> list[Option]:
    console, history, ways = app.console, app.history, app.world.scorers

    def ask_way(table: int) -> None:
        options = [
            Option(
                _SCORER_WORDS[way], partial(act, app, score_table_by(table, way), lambda _: console.close())
            )
            for way in ways
        ]
        cursor = ways.index(ScoredBy.PAPER if history.scored_by(table) is ScoredBy.BOX else ScoredBy.BOX)
        console.open(
            Picker(console, f"{history.table_name(table)} is scored by", lambda: options, cursor=cursor)
        )

    def option(table: int) -> Option:
        return Option(
            history.table_name(table), partial(ask_way, table), _SCORER_WORDS[history.scored_by(table)]
        )

    tables = range(1, len(history.game.round.tables) + 1)
    return [*map(option, tables), cycling(app.console, "Paper gives", "paper")]
