"""A night on score cards: the box shows the target, Roll is the bell, and the cards come in at the end."""

from math import inf

from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.console import READING_S
from bunco.console.menus import card_entry, game_menu
from bunco.console.menus.party_menu import ask_undo
from bunco.console.menus.widgets import Pages
from bunco.console.scene import Home
from bunco.console.scenes import timing
from bunco.console.scenes.between_rounds import FirstSeating, chairs, is_large
from bunco.console.scenes.finale import Finale
from bunco.face import views
from bunco.host.awarding import card_worry
from bunco.host.rounds import begin_party, ring_bell, start_next_round
from bunco.rules import cards
from bunco.rules.errors import Illegal
from bunco.rules.game import Phase
from bunco.rules.house import HouseRules
from bunco.rules.luck import Dice
from bunco.rules.scoring import Call

_AWAKE_S = 1800.0  # a sleeping screen would swallow the press that is meant to ring
_NO_DICE = "guests mark their own cards tonight"


def round_title(rules: HouseRules, number: int) -> str:
    in_night, in_set = divmod(number - 1, len(rules.targets))
    if rules.sets > 1:
        return f"Set {in_night + 1}, round {in_set + 1}"
    return f"Round {number} of {rules.rounds}"


class CardsNight(Home):
    is_menu = False

    def __init__(self, app: App) -> None:
        self.app, self.console = app, app.console
        self.history, self.game, self.rules = app.history, app.history.game, app.history.game.setup.rules
        self._shown_at = self.console.now
        self._progress: tuple[object, str] = None, ""

    def greet(self, *, ready: bool) -> None:
        if not self.history.under_way and not is_large(self.history):
            self.console.open(FirstSeating(self.app, ready=ready))

    def roll(self) -> None:
        """Every bell of the night. A second press, or one just behind the timer's bell, does nothing."""
        if self.console.now < self.console.reading_until + READING_S:
            return
        if self.game.over:
            card_entry.open_list(self.app)
        elif self.in_play():
            act(self.app, ring_bell())
        else:
            self._open_round()
            self.console.reading_until = self.console.now + READING_S

    def next(self) -> None:
        if self.console.now < self.console.reading_until:
            return
        if self.game.over:
            Finale(self.app).open_at_prizes()
        elif self.in_play():
            self.console.tell("Roll rings the bell")
        elif self.history.under_way:
            self._open_round()
        else:
            seats = chairs(self.history, self.game.round.seating, "Next: done")
            self.console.open(Pages(self.console, lambda: seats))

    def _open_round(self) -> None:
        act(self.app, start_next_round() if self.history.under_way else begin_party())

    def skip(self) -> None:
        if timing.skip_hint(self.app):
            timing.pause_or_go_on(self.app)
        else:
            self.console.tell("Hold Skip to undo")

    def key(self, key: str) -> None:
        if key == "#":
            self.next()
        elif key == "*":
            self.undo()
        elif self.game.over:
            card_entry.open_list(self.app).key(key)
        else:
            raise Illegal(_NO_DICE)

    def typed(self, dice: Dice | Call) -> None:
        raise Illegal(_NO_DICE)

    def undo(self) -> None:
        ask_undo(self.app)

    def menu(self) -> None:
        self.console.open(game_menu.game_menu(self.app))

    def in_play(self) -> bool:
        return self.history.under_way and self.game.phase is Phase.PLAYING

    def lamp(self) -> bool:
        return not self.game.over

    def tick(self) -> None:
        timing.tick(self.app)
        if (
            not self.game.over
            and self.console.now < max(self._shown_at, self.app.announcer.entered_at) + _AWAKE_S
        ):
            self.console.wake()

    def deadline(self) -> float:
        return timing.deadline(self.app) if self.rules.round_seconds else inf

    def view(self) -> views.View:
        now = self.game.round
        if self.game.over:
            return views.Message("Hand in your cards", self._how_far(), "Roll: cards  Next: prizes")
        if not self.history.under_way:
            return views.Message("Take your seats", "Next shows who sits where.", "Roll: start round 1")
        if self.in_play():
            hint = f"Roll: bell  {timing.skip_hint(self.app)}".strip()
            return views.Target(
                round_title(self.rules, now.number), now.target, timing.clock_words(self.app), hint
            )
        text = cards.table_news(now) or "Mark your card, then move."
        if self.game.phase is Phase.BREAK:
            return views.Message("Take a break", text, f"Roll: start set {now.set + 1}")
        return views.Message(f"Round {now.in_set} is over", text, f"Roll: start round {now.in_set + 1}")

    def _how_far(self) -> str:
        made_from = len(self.game.entries), self.history.sent_cards.changes
        if self._progress[0] != made_from:
            count, guests = len(cards.handed_in(self.game.rounds)), len(self.game.round.everyone)
            rest = "They add up." if count == guests else "Only contenders' cards are needed."
            why = card_worry(self.history) if count or self.history.sent_cards.waiting else ""
            self._progress = made_from, f"{count} of {guests} are in.\n{why or rest}"
        return self._progress[1]
