"""Putting the scorekeeper's questions on the OLED: every outcome at a glance, then each to say yes to."""

from collections.abc import Callable, Sequence

from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.console import Console
from bunco.console.scene import Scene
from bunco.face import views
from bunco.host.scoring_tables import answer_question
from bunco.rules.errors import Illegal
from bunco.sync.questions import Question


class Asking(Scene):
    """Roll answers only on an outcome's own page, so that a doubled press decides nothing."""

    def __init__(
        self,
        console: Console,
        title: str,
        answers: Sequence[tuple[str, str]],
        choose: Callable[[int], None],
        is_open: Callable[[], bool],
    ) -> None:
        """`answers` are labels with their outcomes."""
        self._console, self._title, self._answers = console, title, answers
        self._choose, self._is_open, self._page = choose, is_open, 0

    def stale(self) -> bool:
        return not self._is_open()

    def view(self) -> views.View:
        if not self._page:
            text = "\n".join(f"{key}: {outcome}" for key, (_, outcome) in enumerate(self._answers, 1))
            return views.Message(f"{self._title}: which?", text, "Next: choose")
        label, outcome = self._answers[self._page - 1]
        page = self._page, len(self._answers)
        return views.Message("Is this right?", f"{outcome}.\n{label}.", "Roll: yes  Next: no", page)

    def roll(self) -> None:
        if self._page:
            self._answer(self._page)
        else:
            self.next()

    def next(self) -> None:
        self._page = (self._page + 1) % (len(self._answers) + 1)

    def skip(self) -> None:
        self._console.close()

    def key(self, key: str) -> None:
        # A digit only turns to its page, since it may have been meant for a die.
        if key.isdigit() and 1 <= int(key) <= len(self._answers):
            self._page = int(key)
        elif key == "#":
            self.roll()
        elif key == "*":
            self.skip()
        else:
            raise Illegal(f"press 1 to {len(self._answers)}, then {self._console.key_name('#')}")

    def _answer(self, page: int) -> None:
        self._console.close()
        self._choose(page - 1)
        self._console.tell(self._answers[page - 1][1])


def ask(app: App, question: Question) -> None:
    host = app.host
    app.console.open(
        Asking(
            app.console,
            question.title,
            [(answer.label, answer.outcome) for answer in question.answers],
            lambda choice: act(app, answer_question(question.id, choice)),
            lambda: any(each.id == question.id for each in host.questions),
        )
    )


def ask_first(app: App) -> bool:
    """Opens a question that leaves a table without a winner, if there is one."""
    question = next((each for each in app.host.questions if each.urgent), None)
    if question:
        ask(app, question)
    return question is not None
