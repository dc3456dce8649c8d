"""Giving this game's players their names, and looking after the list of people."""

from functools import partial

from bunco.club.people import check_real_name
from bunco.club.register import Kind, Person
from bunco.club.turnout import is_stand_in, names_in
from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.menus.date_menu import ask_date_once
from bunco.console.menus.people_picking import in_parts, labelled, pick_person
from bunco.console.menus.picker import Picker
from bunco.console.menus.spelling import Spelling
from bunco.console.menus.widgets import Menu, Option
from bunco.host.action import Action, Done
from bunco.rules.names import name_key

_KINDS = {Kind.REGULAR: "Regular", Kind.SUB: "Sub", Kind.GUEST: "One-off guest"}


def names_options(app: App) -> list[Option]:
    game = app.history.game
    has_people = len(game.round.everyone) > len(game.computers)
    return [Option("Names", lambda: _list_players(app))] if has_people else []


def _list_players(app: App) -> None:
    """Those with no name come first, so naming a whole room is the same presses over and over."""
    console, history = app.console, app.history
    options = [Option(history.short_name(name), partial(_ask_who, app, name)) for name in names_in(history)]
    listed = in_parts(console, "Whose name?", options)
    console.open(Picker(console, "Whose name?", lambda: listed))


def _ask_who(app: App, old: str) -> None:
    from bunco.host import naming  # a box starts without it

    console, history = app.console, app.history

    def renamed(done: Done) -> None:
        console.close_menus()
        if any(map(is_stand_in, history.game.round.guests.known().values())):
            _list_players(app)
        console.tell(done.said)
        ask_date_once(app)

    def rename(new: str) -> None:
        check_real_name(new)
        act(app, naming.rename_player(old, new), renamed, no="Cancel")

    fix = Option("Fix the spelling", lambda: console.open(Spelling(console, "Spell the name", rename, old)))
    title = "Who are you?" if old == "You" else f"Who is {history.short_name(old)}?"
    taken = history.game.round.guests.known()
    pick_person(app, title, rename, taken=taken, first=[] if is_stand_in(old) else [fix])


def people_option(app: App) -> Option:
    return Option("People", lambda: _list_people(app))


def _list_people(app: App, at: Person | None = None) -> None:
    from bunco.host import naming  # a box starts without it

    console, people, under = app.console, app.host.people, app.console.scene

    def do(action: Action, name: str) -> None:
        """Then shows the list afresh, at that name."""

        def again(done: Done) -> None:
            console.close_down_to(under)
            _list_people(app, app.host.people.find(name))
            if done.said:
                console.tell(done.said)

        act(app, action, again, no="Cancel")

    def change(name: str) -> None:
        person = people.listed(name)
        options = [
            Option(words, partial(do, naming.set_kind(name, kind), name)) for kind, words in _KINDS.items()
        ]
        options += [Option("Remove", partial(do, naming.remove_person(name), name))]
        options += [Option("Rename", partial(respell, name)), Option("Listed twice", partial(merge, name))]
        for other in people.other_names().get(person.id, ()):
            options.append(Option(f"Separate {other}", partial(do, naming.separate_person(other), other)))
        console.open(Menu(console, name, lambda: options, cursor=person.kind.rank))

    def respell(name: str) -> None:
        console.open(Spelling(console, "Spell the name", partial(rename, name), name))

    def merge(name: str) -> None:
        pick_person(
            app, "Who is she?", lambda to: do(naming.merge_people(name, to), to), taken={name_key(name)}
        )

    def rename(name: str, to: str) -> None:
        do(naming.rename_person(name, to), to)

    def add(name: str) -> None:
        do(naming.add_person(name, Kind.REGULAR), name)

    everyone = people.everyone()
    kinds = zip(everyone, labelled(everyone, change), strict=True)
    rows = [option._replace(value=person.kind.capitalize()) for person, option in kinds]
    members = sum(person.kind is not Kind.GUEST for person in everyone)
    new = Option("New regular", lambda: console.open(Spelling(console, "Spell the name", add)))
    doubts = [
        Option(person.name, partial(do, naming.check_spelling(person.name), person.name), "Twice?")
        for person, _ in people.lookalikes()
    ]
    options = [
        *doubts,
        new,
        *in_parts(console, "People", rows[:members]),
        *in_parts(console, "People", rows[members:]),
    ]
    row = next((row for person, row in zip(everyone, rows, strict=True) if person == at), None)
    console.open(
        Picker(console, "People", lambda: options, cursor=options.index(row) if row in options else 0)
    )
