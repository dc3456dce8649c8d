"""Guests coming and going. It waits for the next round unless the host says otherwise."""

from collections.abc import Callable, Sequence
from functools import partial

from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.console import Console
from bunco.console.menus.people_picking import pick_person
from bunco.console.menus.seat_picking import LONGEST_LIST, pick, pick_seat
from bunco.console.menus.widgets import OnPress, Option, Pages, Question
from bunco.face import views
from bunco.host.action import Done
from bunco.host.seats import change_guests
from bunco.rules.entries import Arrive, GuestChange, Replace
from bunco.rules.names import name_key, numbered


def arrival_option(app: App) -> Option:
    return Option("A guest arrives", lambda: who_arrives(app, None), id="arrival")


def guest_options(app: App) -> list[Option]:
    return [
        Option("A guest leaves", lambda: _who_leaves(app, lambda name: change(app, Replace(name, None)))),
        Option("One replaces another", lambda: _who_leaves(app, partial(who_arrives, app))),
        arrival_option(app),
    ]


def change(app: App, entry: GuestChange) -> None:
    console = app.console

    def changed(done: Done) -> None:
        console.close_menus()
        console.open(Pages(console, lambda: [views.Message("Guests", done.said, "Next: done")]))

    act(app, change_guests(entry), changed, asking=_WhichRound)


class _WhichRound(Question):
    """The next round stands in place of No, so that a doubled Roll loses no guest."""

    def __init__(
        self, console: Console, text: str, yes: str, action: OnPress, *, no: str, others: Sequence[Option]
    ) -> None:
        super().__init__(console, text, others[0].label, others[0].action, no=yes, otherwise=action)


def who_arrives(app: App, leaving: str | None) -> None:
    history, now = app.history, app.history.game.round

    def arrives(name: str) -> None:
        change(app, Replace(leaving, name) if leaving else Arrive(name))

    def option(name: str, label: str) -> Option:
        return Option(history.short_name(name), partial(arrives, name), label)

    seated = now.guests.expected()
    known = now.guests.known()
    number = len(known) + 1
    while name_key(numbered(number)) in known:
        number += 1
    away = [option(name, "Back") for key, name in now.everyone.items() if key not in seated]
    pick_person(
        app,
        "Who arrives?",
        arrives,
        taken=known,
        first=[option(numbered(number), "New")._replace(key="#"), *away],
    )


def _who_leaves(app: App, then: Callable[[str], None]) -> None:
    history, now = app.history, app.history.game.round
    names, seating = list(now.guests.expected().values()), list(now.seating)
    seats_unknown = history.game.setup.rules.on_cards or now.guests.unsettled
    if len(names) <= LONGEST_LIST or seats_unknown:
        pick(app, "Who leaves?", [Option(history.short_name(name), partial(then, name)) for name in names])
    else:
        pick_seat(app, "Who leaves?", seating, lambda at: then(seating[at[0] - 1][at[1] - 1] or "Ghost"))
