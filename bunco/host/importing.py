"""Storing a record as the latest game."""

from dataclasses import dataclass

from bunco.club.dates import spoken_date
from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.host.starting import ask_to_put_aside, start_setup
from bunco.rules.game import Game
from bunco.rules.names import check_new_name
from bunco.scorekeeper.dating import DATE, DATE_GUESSED
from bunco.scorekeeper.finishing import finished
from bunco.scorekeeper.history import History


@dataclass(frozen=True, slots=True)
class ImportGame:
    game: Game

    def do(self, host: Host, ask: Ask) -> Done:
        setup, entries = self.game.setup, self.game.entries
        if not entries:  # only a seating, so its names are new ones
            for name in setup.people:
                check_new_name(name)
            return start_setup(host, ask, setup)
        if stored := self._stored_as(host):
            ask("again", f"This night is already stored, as game {stored}. Count it twice?", "Store it")
        ask_to_put_aside(host, ask, "Import")
        return Done(host.start(setup, entries))

    def _stored_as(self, host: Host) -> int | None:
        """Either copy may have corrections that the other lacks."""
        ours = self.game.entries
        for stored in host.world.nights.with_players(self.game.setup) if finished(self.game) else ():
            theirs = stored.game.entries
            alike = finished(stored.game) and ours[: len(theirs)] == theirs[: len(ours)]
            if alike and _may_be_dated(stored, self.game.setup.date):
                return stored.id
        return None


def _may_be_dated(stored: History, date: str) -> bool:
    """Two records that give different dates are of two nights."""
    if not date or stored.notes.get(DATE) or stored.notes.get(DATE_GUESSED):
        return True
    return spoken_date(date) == spoken_date(stored.game.setup.date)
