"""After a night, the reminder to make a backup. It costs no press."""

from bunco.console.app import App
from bunco.console.menus.widgets import Option, Pages, messages

_ADVICE = messages(
    ("Time for a backup", "Three or more nights are only on this box's card, and cards wear out."),
    ("To make one", "On the host's page, open Past nights. Or run: bunco backup"),
)


def backup_reminder(app: App) -> list[Option]:
    """If one is due, says so and returns an item that explains."""
    console = app.console
    if not app.world.backup_is_due():
        return []
    console.tell("Time for a backup")
    return [Option("How to back up", lambda: console.open(Pages(console, lambda: _ADVICE)))]
