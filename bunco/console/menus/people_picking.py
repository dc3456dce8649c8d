"""Picking one of the people whom the box knows, or spelling someone new."""

from collections.abc import Callable, Container, Sequence
from functools import partial

from bunco.club.people import check_real_name
from bunco.club.register import Kind, Person
from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.console import Console
from bunco.console.menus.picker import Picker
from bunco.console.menus.spelling import Spelling
from bunco.console.menus.widgets import Option
from bunco.console.scene import Scene
from bunco.rules.errors import Illegal
from bunco.rules.names import name_key, short_names

LONGEST_LIST = 40
_FEW_GUESTS = 8  # so many one-off guests are listed with the rest


def in_parts(console: Console, title: str, options: Sequence[Option]) -> Sequence[Option]:
    """The options, or if there are too many to walk through, the way to each run of them."""
    if len(options) <= LONGEST_LIST:
        return options
    size = int(len(options) ** 0.5) + 1

    def run(part: Sequence[Option]) -> Option:
        label = f"{part[0].label[:8].rstrip()} to {part[-1].label[:8].rstrip()}"
        return Option(label, lambda: console.open(Picker(console, title, lambda: part)))

    return [run(options[first : first + size]) for first in range(0, len(options), size)]


def labelled(people: Sequence[Person], action: Callable[[str], object]) -> list[Option]:
    short = short_names(person.name for person in people)
    return [Option(short[person.name], partial(action, person.name), id=str(person.id)) for person in people]


def pick_person(
    app: App,
    title: str,
    done: Callable[[str], object],
    *,
    taken: Container[str] = (),
    first: Sequence[Option] = (),
) -> None:
    """`taken` holds the keys of names that cannot be picked. `first` goes above the people."""
    from bunco.host.naming import check_spelling  # a box starts without it

    console, under = app.console, app.console.scene

    def picked(name: str) -> None:
        console.close_down_to(under)
        done(name)

    def spelt(name: str) -> None:
        check_real_name(name)
        act(app, check_spelling(name), lambda _: checked(name), no="Cancel")

    def checked(name: str) -> None:
        person = app.host.people.find(name)
        if name_key(name := person.name if person else name) in taken:
            raise Illegal(f"{name} is in this game already. Add an initial")
        picked(name)

    def closing(option: Option) -> Option:
        def press() -> None:
            console.close_down_to(under)
            option.action()

        return option._replace(action=press)

    def spelling() -> Scene:
        return Spelling(console, "Spell the name", spelt)

    everyone = app.host.people.everyone()
    free = [
        pair
        for pair in zip(everyone, labelled(everyone, picked), strict=True)
        if name_key(pair[0].name) not in taken
    ]
    members = in_parts(console, title, [option for person, option in free if person.kind is not Kind.GUEST])
    guests = in_parts(console, title, [option for person, option in free if person.kind is Kind.GUEST])
    folded = Option("One-off guests", lambda: console.open(Picker(console, title, lambda: guests)))
    few = sum(person.kind is Kind.GUEST for person, _ in free) <= _FEW_GUESTS
    new = Option("New name", lambda: console.open(spelling()))
    options = [*map(closing, first), new, *members, *(guests if few else [folded])]
    console.open(Picker(console, title, lambda: options) if len(options) > 1 else spelling())
