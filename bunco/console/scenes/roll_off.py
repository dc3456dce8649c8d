"""Settling a tied prize with the dice."""

from bunco.console.acting import act
from bunco.console.app import App
from bunco.console.scene import Scene
from bunco.console.scenes.table_views import being_typed
from bunco.face import views
from bunco.face.sounds import Sound
from bunco.host.awarding import award_prize
from bunco.rules.errors import Illegal
from bunco.rules.luck import Dice, throw
from bunco.rules.scoring import Call
from bunco.rules.standings import Outcome
from bunco.rules.words import listed


class RollOff(Scene):
    """One throw each, highest sum, and again among any who tie."""

    types_dice = True

    def __init__(self, app: App, prize: Outcome) -> None:
        self.app, self.console, self.history, self._prize = app, app.console, app.history, prize
        self._entries = len(self.history.game.entries)
        self._players = prize.tied
        self._throws: list[Dice] = []
        self._count = 0

    def stale(self) -> bool:
        return len(self.history.game.entries) != self._entries

    def lamp(self) -> bool:
        return len(self._throws) < len(self._players) and not self.history.real_dice

    def _leaders(self) -> list[str]:
        best = max(map(sum, self._throws), default=0)
        return [name for name, dice in zip(self._players, self._throws, strict=False) if sum(dice) == best]

    def view(self) -> views.View:
        short_name, thrown, leaders = self.history.short_name, len(self._throws), self._leaders()
        title = f"Roll-off: {self._prize.title}"
        best = (
            f"Best: {max(map(sum, self._throws))} ({listed([*map(short_name, leaders)], 2)})"
            if thrown
            else ""
        )
        if thrown == len(self._players):
            hint = "Next: the winner" if len(leaders) == 1 else "A tie! Next: again"
        else:
            hint = f"{short_name(self._players[thrown])}: {'press Roll' if self.lamp() else 'type the dice'}"
        if thrown < len(self._players) and (self.console.dice.faces or not thrown):
            name = short_name(self._players[thrown])
            return views.Throw(title, name, being_typed(self.console.dice.faces, name, 0), best, hint)
        name, dice = short_name(self._players[thrown - 1]), self._throws[-1]
        return views.Throw(title, name, views.Shown(dice, (False,) * 3, "", str(sum(dice)), name), best, hint)

    def roll(self) -> None:
        if self.history.real_dice and len(self._throws) < len(self._players):
            raise Illegal("just type the dice")
        # Round 0 is no round, so these throws are apart from the game's.
        prize = self.history.game.setup.rules.prizes.index(self._prize.prize)
        self.typed(throw(self.history.seed, 0, prize, self._count))

    def typed(self, dice: Dice | Call) -> None:
        if len(self._throws) == len(self._players):
            raise Illegal("press Next")
        if isinstance(dice, Call):
            raise Illegal("type all three dice")
        self._throws.append(dice)
        self._count += 1
        self.console.sound(Sound.SCORE)

    def next(self) -> None:
        leaders = self._leaders()
        if len(self._throws) < len(self._players):
            raise Illegal("press Roll, or type the dice")
        if len(leaders) > 1:
            self._players, self._throws = leaders, []
        else:
            act(self.app, award_prize(self._prize.prize, leaders[0]))
            self.console.celebrate(Sound.PRIZE)

    def skip(self) -> None:
        if self._throws:
            self._throws.pop()
            self._count -= 1
        else:
            self.console.close()
