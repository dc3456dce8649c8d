"""Names for a new game: ticking a party's guests, and picking a table's players."""

from collections.abc import Callable, Sequence

from bunco.club.register import Kind
from bunco.console.app import App
from bunco.console.menus.people_picking import pick_person
from bunco.console.menus.picker import Picker
from bunco.console.menus.widgets import Option
from bunco.rules.errors import Illegal
from bunco.rules.names import name_key, short_names
from bunco.rules.setup import SMALLEST_PARTY

Chosen = Callable[[list[str]], None]


def tick_guests(app: App, done: Chosen) -> None:
    """The regulars start ticked. Anyone who is spelt here is kept at once, so that leaving loses no work."""
    console = app.console
    listed = [person for person in app.host.people.everyone() if person.kind is not Kind.GUEST]
    here = {person.name: person.kind is Kind.REGULAR for person in listed}

    def finish() -> None:
        if sum(here.values()) < SMALLEST_PARTY:
            raise Illegal(f"a party takes {SMALLEST_PARTY} or more")
        done([name for name, ticked in here.items() if ticked])

    def add(name: str) -> None:
        app.host.people.expect(name)
        here[name] = True
        console.tell(f"{name} is here")

    def someone_else() -> None:
        pick_person(app, "Who else is here?", add, taken=set(map(name_key, here)))

    def options() -> list[Option]:
        short = short_names(here)

        def tick(name: str) -> Option:
            return Option(
                short[name],
                lambda: here.update({name: not here[name]}),
                "Here" if here[name] else "-",
                id=name,
            )

        ready = Option("Done", finish, f"{sum(here.values())} here")
        return [ready, Option("Add someone", someone_else), *map(tick, here)]

    console.open(Picker(console, "Who is here?", options, cursor=0 if here else 1))


def pick_players(app: App, count: int, done: Chosen, picked: Sequence[str] = ()) -> None:
    """In the order in which they sit."""
    if len(picked) == count:
        done(list(picked))
        return

    def then(name: str) -> None:
        app.host.people.expect(name)
        pick_players(app, count, done, (*picked, name))

    title = "Who is playing?" if count == 1 else f"Who is player {len(picked) + 1}?"
    pick_person(app, title, then, taken=set(map(name_key, picked)))
