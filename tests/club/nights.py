"""A host with no journal, who keeps each night's history as a journal would."""

from bunco.club.dates import Span
from bunco.club.season import add_up
from bunco.club.summary import summary_of
from bunco.club.turnout import WHO
from bunco.host.action import Done, perform
from bunco.host.host import Host
from bunco.host.world import Nights, World
from bunco.rules.house import house_rules
from bunco.rules.notation import read_entry
from bunco.rules.setup import Mode, Setup, first_seating


class Club(Nights):
    def __init__(self):
        super().__init__()
        self.host, self.histories = Host(None, 0, world=World(nights=self)), []

    def links(self):
        return {each.id: each.notes.get(WHO, {}) for each in self.histories}

    def seat(self, names, **rules):
        self.host.start(Setup(Mode.PARTY, first_seating(names, 1), house_rules(rules, party=True)), key="key")
        self.histories.append(self.host.history)
        return self

    def enter(self, *lines):
        for line in lines:
            self.host.enter(read_entry(line, party=True))
        return self

    def finish(self):
        tables = len(self.host.history.game.round.tables)
        return self.enter(*(f"table {table}: winner 1" for table in range(1, tables + 1)), "end")

    def play(self, names):
        return self.seat(names).finish()

    def do(self, action, *answers):
        """Returns the questions that it asked, each of which must have its answer here."""
        result, asked = perform(self.host, action), []
        for label in answers:
            asked.append(result.text)
            result = perform(self.host, action, dict(result.choices)[label])
        assert isinstance(result, Done), result
        return asked

    def of(self, *kinds):
        return [person.name for person in self.host.people.everyone() if person.kind in kinds or not kinds]

    @property
    def season(self):
        return add_up(map(summary_of, self.histories), self.host.box_notes, Span())

    @property
    def nights(self):
        return {each.name: each.nights for each in self.season.players}
