"""Giving this game's players their names, and looking after the list of people."""

from functools import partial

from bunco.club.people import Kind, check_real_name
from bunco.club.turnout import is_stand_in, names_in
from bunco.console.app import App
from bunco.console.menus.date_menu import ask_date_once
from bunco.console.menus.people_picking import in_parts, labelled, pick_person
from bunco.console.menus.picker import Picker
from bunco.console.menus.spelling import Spelling
from bunco.console.menus.widgets import Menu, Option, Question
from bunco.host.renaming import rename_everywhere
from bunco.rules.entries import Rename
from bunco.rules.errors import Illegal
from bunco.rules.names import name_key

_KINDS = {Kind.REGULAR: "Regular", Kind.SUB: "Sub", Kind.GUEST: "One-off guest"}


def names_options(app: App) -> list[Option]:
    game = app.history.game
    has_people = len(game.round.everyone) > len(game.computers)
    return [Option("Names", lambda: _list_players(app))] * has_people


def _list_players(app: App) -> None:
    """Those with no name come first, so naming a whole room is the same presses over and over."""
    console, history = app.console, app.history
    options = [Option(history.short_name(name), partial(_ask_who, app, name)) for name in names_in(history)]
    listed = in_parts(console, "Whose name?", options)
    console.open(Picker(console, "Whose name?", lambda: listed))


def _ask_who(app: App, old: str) -> None:
    console, history = app.console, app.history
    taken = history.game.round.guests.known().keys() - {name_key(old)}

    def rename(new: str, *, everywhere: bool = False) -> None:
        if everywhere:
            app.announce(rename_everywhere(app.host, old, new))
        else:
            app.enter(Rename(old, new))
        console.close_menus()
        if any(map(is_stand_in, history.game.round.guests.known().values())):
            _list_players(app)
        console.tell(f"{old} is now {history.short_name(new)}")
        ask_date_once(app)

    def respelt(new: str) -> None:
        check_real_name(new)
        if name_key(new) in taken:
            raise Illegal(f"{new} is in this game already. Add an initial")
        someone_else = app.people.find(new) not in (None, app.people.find(old))
        if new != old and app.people.known_before([old]) and not someone_else:
            text, everywhere = (
                "Change it in the list of people and the season too?",
                partial(rename, new, everywhere=True),
            )
            console.open(Question(console, text, "Yes", everywhere, otherwise=partial(rename, new)))
        else:
            rename(new)

    fix = Option("Fix the spelling", lambda: console.open(Spelling(console, "Spell the name", respelt, old)))
    title = "Who are you?" if old == "You" else f"Who is {history.short_name(old)}?"
    pick_person(app, title, rename, taken={*taken, name_key(old)}, first=[] if is_stand_in(old) else [fix])


def people_option(app: App) -> Option:
    return Option("People", lambda: _list_people(app))


def _list_people(app: App, at: str = "") -> None:
    console, people, under = app.console, app.people, app.console.scene

    def again(name: str) -> None:
        console.close_down_to(under)
        _list_people(app, name)

    def place(name: str, kind: Kind) -> None:
        people.set_kind(name, kind)
        again(name)

    def remove(name: str) -> None:
        people.remove(name)
        again("")
        console.tell(f"Removed {name}")

    def add(name: str) -> None:
        people.add(name, Kind.REGULAR)
        again(name)

    def change(name: str) -> None:
        sure = Question(console, f"Take {name} off the list?", "Remove", partial(remove, name))
        options = [Option(words, partial(place, name, kind)) for kind, words in _KINDS.items()]
        options.append(Option("Remove", partial(console.open, sure)))
        kind = next(person.kind for person in everyone if person.name == name)
        console.open(Menu(console, name, lambda: options, cursor=list(_KINDS).index(kind)))

    everyone = people.everyone()
    kinds = zip(everyone, labelled(everyone, change), strict=True)
    rows = [option._replace(value=person.kind.capitalize()) for person, option in kinds]
    members = sum(person.kind is not Kind.GUEST for person in everyone)
    new = Option("New regular", lambda: console.open(Spelling(console, "Spell the name", add)))
    options = [
        new,
        *in_parts(console, "People", rows[:members]),
        *in_parts(console, "People", rows[members:]),
    ]
    row = next((row for person, row in zip(everyone, rows, strict=True) if person.name == at), new)
    console.open(
        Picker(console, "People", lambda: options, cursor=options.index(row) if row in options else 0)
    )
