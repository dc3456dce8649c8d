"""Entries from phones and tables' boxes that did not count: reading, counting and discarding them."""

from bunco.console.app import App
from bunco.console.menus.widgets import Option, Pages, Question, messages
from bunco.console.scenes.asking import ask
from bunco.rules.entries import table_of
from bunco.rules.round import Logged
from bunco.scorekeeper.wording import entry_words


def held_options(app: App) -> list[Option]:
    questions, held = app.host.questions, app.history.held
    if questions:
        return [
            Option(
                "Held entries" if questions[0].hold else "A question",
                lambda: ask(app, questions[0]),
                str(len(held) or ""),
            )
        ]
    return [Option("Held entries", lambda: _show(app), str(len(held)))] if held else []


def _show(app: App) -> None:
    """These would change no result, or no result can be made of them."""
    console, history = app.console, app.history
    held = history.held
    pages = messages(
        *(
            (
                f"Held: {history.table_name(table_of(row.entry) or 1)}",
                f"Not counted: {entry_words(history, Logged(0, row.entry))}, as {row.held}.",
            )
            for row in held
        )
    )

    def discard() -> None:
        if history.held == held:  # any that came meanwhile have not been read
            app.announce(app.host.discard_held())

    console.open(
        Question(
            console, "Discard these? If one matters, use Change a result.", "Discard", discard, no="Keep"
        )
    )
    console.open(Pages(console, lambda: pages))
