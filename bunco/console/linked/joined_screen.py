"""What a box shows once it has joined a host: its table's round, or why it is waiting for one."""

from collections.abc import Callable

from bunco.console.app import App
from bunco.console.linked.linked_play import LinkedPlay, box_menu
from bunco.console.linked.linked_target import LinkedTarget
from bunco.console.scene import Home
from bunco.console.scenes.opening import switch_on
from bunco.face import views
from bunco.host.replica import Replica
from bunco.rules.errors import Illegal
from bunco.rules.game import Phase
from bunco.rules.house import HouseRules
from bunco.scorekeeper.events import Events
from bunco.scorekeeper.scorers import ScoredBy

_MOVED_TO = {
    ScoredBy.BOX: "its own keys",
    ScoredBy.PAPER: "paper",
    ScoredBy.COMPUTERS: "computers",
    ScoredBy.PHONE: "a phone",
}


class JoinedScreen:
    """The console's side of link.table_end.Screen."""

    def __init__(self, app: App) -> None:
        self._app, self._console = app, app.console
        self._play: LinkedPlay | None = None

    @property
    def silent(self) -> bool:
        return self._console.choices.sound == "Off"

    def joined(self, leave: Callable[[], None]) -> None:
        self._console.go_home()
        self._app.show_game = lambda _: leave()  # a box that is given a game of its own plays that

    def left(self) -> None:
        self._console.warnings.pop("link", None)
        switch_on(self._app)

    def tell(self, notice: str) -> None:
        self._console.tell(notice)

    def announce(self, events: Events, table: int, *, rung: bool) -> None:
        self._app.announcer.announce(events, table, rung=rung)

    def show(self, table: int, replica: Replica | None, trouble: str) -> None:
        console = self._console
        if trouble:
            console.warnings["link"] = "NO LINK"
        else:
            console.warnings.pop("link", None)
        if self._play and self._play.replica is not replica:
            console.go_home()
            self._play = None
        if replica and not self._play:
            self._play = (LinkedTarget if replica.news.rules.on_cards else LinkedPlay)(self._app, replica)
        if self._play and self._play.replica.scoring:
            console.home = self._play
        else:
            rules = replica.news.rules if replica else HouseRules()
            console.home = Waiting(self._app, table, trouble or _why_waiting(replica), rules)


class Waiting(Home):
    """A joined box with no table to score."""

    is_menu = False

    def __init__(self, app: App, table: int, why: str, rules: HouseRules) -> None:
        self._app, self._table, self._why, self._rules = app, table, why, rules

    def view(self) -> views.View:
        return views.Message(f"Table {self._table}'s box", self._why, "Hold Next: menu")

    def roll(self) -> None:
        raise Illegal("this box has no table just now")

    def next(self) -> None:
        self._app.console.tell("Hold Next for the menu")

    def skip(self) -> None:
        self.next()

    def key(self, key: str) -> None:
        self.roll()

    def menu(self) -> None:
        self._app.console.open(box_menu(self._app, list, self._rules))


def _why_waiting(replica: Replica | None) -> str:
    """For a box that the host is answering."""
    if replica is None or replica.news.room.phase is Phase.GAME_OVER:
        return "Linked. Waiting for the host to start a party."
    news = replica.news
    if not news.names:
        return f"Linked, but this party has only {news.room.tables} tables."
    where = _MOVED_TO.get(news.way, "another box")
    return f"The host has given this table to {where}. To score here, ask the host."
