"""Does a host's action from the box, putting any question that it has on the screen."""

from collections.abc import Callable
from functools import partial

from bunco.console.app import App
from bunco.console.menus.widgets import Option, Question
from bunco.host.action import Action, Done, perform


def act(
    app: App,
    action: Action,
    then: Callable[[Done], object] = lambda done: None,
    sure: str = "",
    *,
    asking: type[Question] = Question,
    no: str = "No",
) -> None:
    """`then` runs once it is done, which may be several presses later, or never."""
    result = perform(app.host, action, sure)
    if isinstance(result, Done):
        app.announce(result.events)
        then(result)
        return
    answer = partial(act, app, action, then, asking=asking, no=no)
    *others, last = (Option(each.label, partial(answer, each.sure)) for each in result.choices)
    app.console.open(asking(app.console, result.text, last.label, last.action, no=no, others=others))
