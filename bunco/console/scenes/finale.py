"""The end of a party: gather the sheets, then the prizes one at a time."""

from collections.abc import Iterator, Sequence
from functools import partial

from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.menus import new_game
from bunco.console.menus.picker import Picker
from bunco.console.menus.seat_picking import guest_numbers
from bunco.console.menus.widgets import Option
from bunco.console.scenes.between_rounds import Following, leaders
from bunco.console.scenes.roll_off import RollOff
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.host.action import Action
from bunco.host.awarding import announce_prizes, award_prize, draw_prize
from bunco.rules import standings
from bunco.rules.errors import Illegal
from bunco.rules.names import alphabetical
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
        self._unopened = False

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
            detail = detail or (outcome.reward if len(outcome.reward) <= _LONGEST_LINE else "")
        elif outcome.settled_by is SettledBy.HOLDER:
            detail = f"{detail}: who holds it?"
        else:
            detail = f"{len(names)} tied on {detail}"
        for first in range(0, len(names) or 1, _NAMES_A_PAGE):
            some = tuple(map(self.history.short_name, names[first : first + _NAMES_A_PAGE]))
            yield views.Prize(outcome.title, some, detail, hint)

    def next(self) -> None:
        if (count := self._prizes_shown(self.page + 1)) > self._prizes_shown(self.page):
            act(self.app, announce_prizes(count, heard=False), lambda _: self._turn_page(), no="Wait")
        else:
            self._turn_page()

    def _prizes_shown(self, page: int) -> int:
        """By that page. One that only leads up to the winner does not show its prize."""
        pages = self._kept()
        shown = {
            prize
            for prize, view in zip(self._prize_on[1 : page + 1], pages[1:], strict=False)
            if isinstance(view, views.Prize) or self._outcomes[prize].pending
        }
        return len(shown)

    def open_at_prizes(self) -> None:
        """Leaves out the first page, which asks for the sheets. Any question comes before it opens."""
        self._unopened = True
        self.next()

    def _turn_page(self) -> None:
        if self._unopened:
            self._unopened = False
            self.console.open(self)
        self.view()
        super().next()
        if isinstance(page := self.view(), views.Prize) and page.names and self.console.scene is self:
            self.console.celebrate(Sound.PRIZE)

    def roll(self) -> None:
        introducing = isinstance(self.view(), views.Message)
        outcome = self._outcomes.get(self._prize_on[self.page]) if self.page < len(self._prize_on) else None
        if outcome is None or not outcome.candidates or (introducing and not outcome.pending):
            raise Illegal("press Next")
        if outcome.settled_by is SettledBy.DRAW:
            self._award(outcome.prize, draw_prize())
        elif outcome.settled_by is SettledBy.ROLL_OFF and len(outcome.names) > 1:
            self.console.open(RollOff(self.app, outcome))
        else:
            self._ask_who(outcome)

    def _ask_who(self, outcome: Outcome) -> None:
        def chosen(name: str) -> None:
            self.console.close()
            self._award(outcome.prize, award_prize(outcome.prize, name))

        names = sorted(outcome.candidates, key=alphabetical)
        options = [Option(name, partial(chosen, name)) for name in names]
        title = "Who holds it?" if outcome.settled_by is SettledBy.HOLDER else "Who gets it?"
        self.console.open(Picker(self.console, title, lambda: options, taken=guest_numbers(self.history)))

    def _award(self, prize: str, action: Action) -> None:
        def show_winner(_: object) -> None:
            self.view()
            self.page = self._prize_on.index(prize) + self._prize_on.count(prize) - 1
            self.console.celebrate(Sound.PRIZE)

        act(self.app, action, show_winner)

    def finish(self) -> None:
        self.console.open(new_game.after_game(self.app))
