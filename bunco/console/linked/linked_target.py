"""A table's box on a night on score cards: it scores nothing, and shows the target and the clock."""

from bunco.console.linked.linked_play import LinkedPlay, box_menu
from bunco.console.scenes.cards_night import round_title
from bunco.face import views
from bunco.rules.errors import Illegal
from bunco.rules.game import Phase
from bunco.rules.setup import table_name


class LinkedTarget(LinkedPlay):
    types_dice = False

    def roll_is_due(self) -> bool:
        return False

    def lamp(self) -> bool:
        return False

    def roll(self) -> None:
        raise Illegal("guests mark their own cards tonight")

    def key(self, key: str) -> None:
        self.roll()

    def undo(self) -> None:
        self.roll()

    def next(self) -> None:
        self.console.tell("Hold Next for the menu")

    def skip(self) -> None:
        self.next()

    def menu(self) -> None:
        self.console.open(box_menu(self.app, list, self.replica.news.rules))

    def clock(self) -> str:
        return ""

    def view(self) -> views.View:
        news, room, table = self.replica.news, self.replica.news.room, self.replica.table
        if room.phase is Phase.GAME_OVER:
            return views.Message("Hand in your cards", "The prizes follow at the host's box.")
        if not room.started:
            return self._seats("Wait for the bell")
        if room.phase is Phase.PLAYING:
            title = round_title(news.rules, room.number)
            return views.Target(title, room.target, super().clock(), table_name(table, room.tables))
        title = "After the break" if room.phase is Phase.BREAK else "Who moves"
        return views.Message(title, self.who_moves(("Winners", "Losers")))
