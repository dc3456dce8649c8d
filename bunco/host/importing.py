"""Storing a record as the latest game."""

from dataclasses import dataclass

from bunco.club.dates import read_date
from bunco.club.season_dates import trusted_day
from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.host.starting import ask_to_put_aside, start_setup
from bunco.rules.game import Game
from bunco.rules.names import check_new_name
from bunco.scorekeeper.finishing import finished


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
        """Either copy may have corrections that the other lacks. Two known days are two nights."""
        ours, day = self.game.entries, read_date(self.game.setup.date)
        for stored in host.world.nights.with_players(self.game.setup) if finished(self.game) else ():
            theirs, its_day = stored.game.entries, trusted_day(stored)
            same_day = not (day and its_day) or day in (its_day, read_date(stored.game.setup.date))
            if same_day and finished(stored.game) and ours[: len(theirs)] == theirs[: len(ours)]:
                return stored.id
        return None
