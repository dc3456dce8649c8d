"""The party's part of the menu: the bell, results, guests, seats and how tables are scored."""

from functools import partial

from bunco.console.app import App
from bunco.console.menus.guests_menu import arrival_option, guest_options
from bunco.console.menus.picker import Picker
from bunco.console.menus.seat_picking import Seat, guests_at, pick, pick_seat
from bunco.console.menus.widgets import Option, Pages, Question, UndoQuestion, after, cycling, submenu
from bunco.console.scenes import scoreboard, tables_due, timing
from bunco.console.scenes.between_rounds import chairs
from bunco.console.scenes.paper_result import PaperResults, unreported
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.rules.entries import Bell, Shout, Swap
from bunco.rules.game import Phase
from bunco.rules.setup import table_name
from bunco.scorekeeper.drafts import drop_draft
from bunco.scorekeeper.scorers import ScoredBy
from bunco.scorekeeper.wording import entry_words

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
        found.append(Option("Ring the bell", lambda: _ring(app)))
    found += timing.options(app)
    if unreported(history) and not game.over:
        found.append(Option("Note a Bunco", lambda: _ask_shout(app)))
    if not game.over:
        found += [arrival_option(app), submenu(console, "Guests", lambda: guest_options(app))]

    def seats() -> list[views.View]:
        moving = game.phase in (Phase.ROUND_OVER, Phase.BREAK)
        return chairs(history, game.next_seating() if moving else game.round.seating, "Next: done")

    return [
        *found,
        Option("Last Bunco", lambda: console.open(Pages(console, lambda: [scoreboard.last_bunco(history)]))),
        Option("Who sits where", lambda: console.open(Pages(console, seats))),
        Option("Scoring", lambda: console.open(Picker(console, "Scoring", lambda: _scoring(app)))),
    ]


def card_options(app: App) -> list[Option]:
    """On a night on score cards, in place of the two others."""
    from bunco.console.menus import card_entry

    game, wanted = app.history.game, {"A guest arrives", "Guests", "Pause the clock", "Start the clock"}
    if game.round.number == 1 and game.phase is Phase.PLAYING:
        wanted.add("Who sits where")
    return [
        *(option for option in options(app) if option.label in wanted),
        Option("Undo", lambda: ask_undo(app)),
        Option("Enter cards", lambda: card_entry.open_list(app)),
    ]


def fixes(app: App) -> list[Option]:
    console = app.console
    return [
        Option(
            "Change a result", lambda: console.open(Picker(console, "Which round?", lambda: _rounds(app)))
        ),
        Option("Undo", lambda: ask_undo(app)),
        Option("Swap two seats", lambda: _ask_swap(app)),
    ]


def _ring(app: App) -> None:
    app.enter(Bell())
    app.console.go_home()


def _ask_shout(app: App) -> None:
    console, history = app.console, app.history

    def note(at: Seat, name: str) -> None:
        app.enter(Shout(*at))
        console.close_menus()
        console.tell(f"Last Bunco: {history.short_name(name)}", Sound.FANFARE)

    def guest(at: Seat, name: str) -> Option:
        return Option(history.short_name(name), partial(note, at, name))

    pick(app, "Whose Bunco?", guests_at(app, history.game.round.seating, unreported(history), guest))


def ask_undo(app: App) -> None:
    """Of the latest entry anywhere in the room."""
    target, reopens = app.history.undo_target(None)

    def undo() -> None:
        # Whatever a phone has entered since the question was put must not go in its place.
        if app.history.undo_target(None).logged.number != target.number:
            ask_undo(app)
            return
        app.announce(app.host.take_back(None))
        app.console.go_home()

    text = f"Undo {entry_words(app.history, target)}?" + " That reopens the round." * reopens
    # Straight from the table it follows *, and a second * agrees. In a menu * goes back.
    asking = Question if app.console.scene.is_menu else UndoQuestion
    app.console.open(asking(app.console, text, "Undo", undo))


def _rounds(app: App) -> list[Option]:
    game = app.history.game

    def ask_table(number: int) -> None:
        count = len(game.rounds[number - 1].tables)

        def ask(table: int) -> None:
            drop_draft(app.history, table)  # a change that was given up
            PaperResults(app, number, [table]).begin()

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
    console, history, game = app.console, app.history, app.history.game

    def swap(one: Seat, other: Seat, *, later: bool) -> None:
        seating = game.next_seating() if later else game.round.seating
        first, second = (history.short_name(seating[table - 1][seat - 1]) for table, seat in (one, other))
        app.enter(Swap(one, other, later))
        console.close_menus()
        console.tell(f"Swapped {first} and {second}" + " for the next round" * later)

    def check(one: Seat, other: Seat, *, later: bool) -> None:
        if not later and any(game.round.table(table).winner for table, _ in (one, other)):
            text = f"Did they sit the other way in round {game.round.in_set}? It can change who won."
            console.open(Question(console, text, "Swap", partial(swap, one, other, later=False)))
        else:
            swap(one, other, later=later)

    def ask(*, later: bool) -> None:
        seating = game.next_seating() if later else game.round.seating
        pick_seat(
            app,
            "Swap who?",
            seating,
            lambda one: pick_seat(app, "With whom?", seating, partial(check, one, later=later)),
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
    history = app.history

    def option(table: int) -> Option:
        by = history.scored_by(table)
        following = ScoredBy(str(after(by, app.world.scorers)))
        return Option(history.table_name(table), lambda: history.assign(table, following), _SCORER_WORDS[by])

    tables = range(1, len(history.game.round.tables) + 1)
    return [*map(option, tables), cycling(app.console, "Paper gives", "paper")]
