"""The end of a party: gather the sheets, then the prizes one at a time."""

from collections.abc import Iterator, Sequence
from functools import partial

from bunco.console.app import App
from bunco.console.menus import new_game
from bunco.console.menus.picker import Picker
from bunco.console.menus.seat_picking import guest_numbers
from bunco.console.menus.widgets import Option, Question
from bunco.console.scenes.between_rounds import Following, Unheard, leaders
from bunco.console.scenes.roll_off import RollOff
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.rules import standings
from bunco.rules.entries import Award
from bunco.rules.errors import Illegal
from bunco.rules.names import is_numbered
from bunco.rules.prizes import SettledBy
from bunco.rules.standings import Outcome
from bunco.rules.words import listed

_NAMES_A_PAGE = 4
_LONGEST_LINE = 24
_HINTS = {
    SettledBy.ROLL_OFF: "Roll off  Next: share",
    SettledBy.HOLDER: "Roll: say who  Next: share",
    SettledBy.DRAW: "Roll: draw  Next: not now",
    SettledBy.PICK: "Roll: say who  Next: not now",
}


class Finale(Following):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._prize_on: list[str] = []  # for each page up to the last prize's; "" for the first
        self._outcomes: dict[str, Outcome] = {}

    def stale(self) -> bool:
        return not self.game.over

    def pages(self) -> Sequence[views.View]:
        pages: list[views.View] = [views.Message("That's the night!", self._gathering(), "Next: the prizes")]
        self._outcomes, prize_on = standings.outcomes(self.game.rounds), [""]
        for place, outcome in enumerate(self._outcomes.values(), 1):
            pages += self._pages_of(outcome, place)
            prize_on += [outcome.prize] * (len(pages) - len(prize_on))
        self._keep_place(prize_on)
        return [*pages, *leaders(self.history)]

    def _keep_place(self, prize_on: list[str]) -> None:
        """An award changes how many pages the prizes take, and may come from a phone at any moment."""
        before, self._prize_on = self._prize_on, prize_on
        if self.page < len(before):
            prize = before[self.page]
            within = min(self.page - before.index(prize), prize_on.count(prize) - 1)
            self.page = prize_on.index(prize) + within
        elif before:
            self.page += len(prize_on) - len(before)

    def _gathering(self) -> str:
        won = [each for each in standings.played(self.game.rounds) if each.table == 1 and each.state.winner]
        pair = won[-1].seats[(won[-1].state.winner or 1) - 1 :: 2] if won else ()
        names = listed([self.history.short_name(name) for name in pair if name])
        return f"{names or 'Head table'}, please gather the score sheets."

    def _pages_of(self, outcome: Outcome, place: int) -> Iterator[views.View]:
        """The winners' pages have little room, so a page before them has the host's words."""
        names, detail, hint = outcome.names, outcome.detail, _HINTS[outcome.settled_by]
        words, among = [outcome.title, outcome.reward], (place, len(self._outcomes))
        if outcome.pending:
            ask = (
                "Press Roll to draw." if outcome.settled_by is SettledBy.DRAW else "Who gets it? Press Roll."
            )
            yield views.Message("Prize", "\n".join(filter(None, (*words, ask))), hint, among)
            return
        if outcome.reward or len(outcome.title) > _LONGEST_LINE:
            yield views.Message("Prize", "\n".join(filter(None, words)), "Next: the winner", among)
        if len(names) < 2:
            hint = "Roll: change  Next: go on" if names and outcome.candidates else "Next"
            detail = detail or outcome.reward * (len(outcome.reward) <= _LONGEST_LINE)
        elif outcome.settled_by is SettledBy.HOLDER:
            detail = f"{detail}: who holds it?"
        else:
            detail = f"{len(names)} tied on {detail}"
        for first in range(0, len(names) or 1, _NAMES_A_PAGE):
            some = tuple(map(self.history.short_name, names[first : first + _NAMES_A_PAGE]))
            yield views.Prize(outcome.title, some, detail, hint)

    def next(self) -> None:
        if self.page == 0 and self.history.unheard():  # a roll still to come could change a prize
            self.console.open(Unheard(self.app, self._turn_page))
        else:
            self._turn_page()

    def _turn_page(self) -> None:
        self.view()
        super().next()
        if isinstance(page := self.view(), views.Prize) and page.names and self.console.scene is self:
            self.console.celebrate(Sound.PRIZE)
        self._announce(page)

    def _announce(self, page: views.View) -> None:
        """The TV and phones show a prize once the box has, but not while it only leads up to the winner."""
        if 0 < self.page < len(self._prize_on):
            prize = self._prize_on[self.page]
            if isinstance(page, views.Prize) or self._outcomes[prize].pending:
                self.history.announce_prizes(list(self._outcomes).index(prize) + 1)

    def roll(self) -> None:
        introducing = isinstance(self.view(), views.Message)
        outcome = self._outcomes.get(self._prize_on[self.page]) if self.page < len(self._prize_on) else None
        if outcome is None or not outcome.candidates or (introducing and not outcome.pending):
            raise Illegal("press Next")
        if outcome.settled_by is SettledBy.DRAW and outcome.pending:
            self._draw()
        elif outcome.settled_by is SettledBy.DRAW:
            self.console.open(Question(self.console, "Draw another name instead?", "Draw", self._draw))
        elif outcome.settled_by is SettledBy.ROLL_OFF and len(outcome.names) > 1:
            self.console.open(RollOff(self.app, outcome))
        else:
            self._ask_who(outcome)

    def _draw(self) -> None:
        self._award("draw", standings.drawn(self.game.rounds, self.history.seed))

    def _ask_who(self, outcome: Outcome) -> None:
        def chosen(name: str) -> None:
            self.console.close()
            self._award(outcome.prize, name)

        names = sorted(outcome.candidates, key=_list_order)
        options = [Option(name, partial(chosen, name)) for name in names]
        title = "Who holds it?" if outcome.settled_by is SettledBy.HOLDER else "Who gets it?"
        self.console.open(Picker(self.console, title, lambda: options, taken=guest_numbers(self.history)))

    def _award(self, prize: str, name: str) -> None:
        self.app.enter(Award(prize, name))
        self.view()
        self.page = self._prize_on.index(prize) + self._prize_on.count(prize) - 1
        self.console.celebrate(Sound.PRIZE)

    def finish(self) -> None:
        self.console.open(new_game.after_game(self.app))


def _list_order(name: str) -> tuple[int, str]:
    """No. 2 comes before No. 10."""
    return len(name) * is_numbered(name), name.casefold()
