"""Entries from phones and tables' boxes that did not count: reading, counting and discarding them."""

from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.menus.widgets import Option, Pages, messages
from bunco.console.scenes.asking import ask
from bunco.host.scoring_tables import dismiss_held
from bunco.rules.entries import table_of
from bunco.rules.round import Logged
from bunco.scorekeeper.wording import entry_words


def held_options(app: App) -> list[Option]:
    questions, held = app.host.questions, app.history.held
    if questions:
        label = "Held entries" if questions[0].hold else "A question"
        return [Option(label, lambda: ask(app, questions[0]), str(len(held) or ""), id="held")]
    return [Option("Held entries", lambda: _show(app), str(len(held)), id="held")] if held else []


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
    act(app, dismiss_held(len(held)), no="Keep")  # its question waits beneath the pages
    console.open(Pages(console, lambda: pages))
