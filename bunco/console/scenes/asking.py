"""The scorekeeper's questions, and the entries from phones and tables' boxes that did not count."""

from collections.abc import Callable, Sequence

from bunco.console.app import App
from bunco.console.console import Console
from bunco.console.menus.widgets import Option, Pages, messages
from bunco.face import views
from bunco.host.scoring_tables import answer_question, dismiss_held
from bunco.rules.entries import table_of
from bunco.rules.errors import Illegal
from bunco.rules.round import Logged
from bunco.scorekeeper.wording import entry_words
from bunco.sync.questions import Question


class Asking(Pages):
    """All outcomes, then a page for each. Roll answers only there, so a doubled press decides nothing."""

    types_dice = False

    def __init__(
        self,
        console: Console,
        title: str,
        answers: Sequence[tuple[str, str]],
        choose: Callable[[int], None],
        is_open: Callable[[], bool],
    ) -> None:
        """`answers` are labels with their outcomes."""
        self._answers, self._choose, self._is_open = answers, choose, is_open
        text = "\n".join(f"{key}: {outcome}" for key, (_, outcome) in enumerate(answers, 1))
        pages = [views.Message(f"{title}: which?", text, "Next: choose")]
        for page, (label, outcome) in enumerate(answers, 1):
            text, place = f"{outcome}.\n{label}.", (page, len(answers))
            pages.append(views.Message("Is this right?", text, "Roll: yes  Next: no", place))
        super().__init__(console, pages)

    def stale(self) -> bool:
        return not self._is_open()

    def roll(self) -> None:
        if not self.page:
            self.next()
            return
        self.console.close()
        self._choose(self.page - 1)
        self.console.tell(self._answers[self.page - 1][1])

    def next(self) -> None:
        self.page = (self.page + 1) % (len(self._answers) + 1)

    def skip(self) -> None:
        self.console.close()

    def key(self, key: str) -> None:
        # A digit only turns to its page, since it may have been meant for a die.
        if key.isdigit() and 1 <= int(key) <= len(self._answers):
            self.page = int(key)
        elif key == "#":
            self.roll()
        elif key == "*":
            self.skip()
        else:
            raise Illegal(f"press 1 to {len(self._answers)}, then {self.console.key_name('#')}")


def ask(app: App, question: Question) -> None:
    def choose(choice: int) -> None:
        app.act(answer_question(question.id, choice))

    def is_open() -> bool:
        return any(each.id == question.id for each in app.host.questions)

    answers = [(answer.label, answer.outcome) for answer in question.answers]
    app.console.open(Asking(app.console, question.title, answers, choose, is_open))


def ask_first(app: App) -> bool:
    """Opens a question that leaves a table without a winner, if there is one."""
    question = next((each for each in app.host.questions if each.urgent), None)
    if question:
        ask(app, question)
    return question is not None


def held_options(app: App) -> list[Option]:
    questions, held = app.host.questions, app.history.held
    if questions:
        label = "Held entries" if questions[0].hold else "A question"
        return [Option(label, lambda: ask(app, questions[0]), str(len(held) or ""), id="held")]
    return [Option("Held entries", lambda: _show_held(app), str(len(held)), id="held")] if held else []


def _show_held(app: App) -> None:
    """These would change no result, or no result can be made of them."""
    console, history = app.console, app.history
    held = history.held
    texts = []
    for row in held:
        where, what = history.table_name(table_of(row.entry) or 1), entry_words(history, Logged(0, row.entry))
        texts.append((f"Held: {where}", f"Not counted: {what}, as {row.held}."))
    app.act(dismiss_held(len(held)), no="Keep")  # its question waits beneath the pages
    console.open(Pages(console, messages(*texts)))
