"""Settling a finished party's prizes, and showing them to the guests."""

from dataclasses import dataclass

from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.host.rounds import ask_about_unheard
from bunco.rules import cards, standings
from bunco.rules.entries import Award
from bunco.rules.errors import Illegal, Malformed
from bunco.rules.words import counted
from bunco.scorekeeper.events import PrizeAnnounced
from bunco.scorekeeper.history import History


@dataclass(frozen=True)
class AwardPrize:
    prize: str
    name: str

    def do(self, host: Host, ask: Ask) -> Done:
        game = host.history.game
        award = game.checked_award(Award(self.prize, self.name))
        # The rules let this pass, since a stored draw may have gone to someone who had left.
        if award.name not in standings.outcomes(game.rounds)[award.prize].candidates:
            raise Illegal(f"{award.name} has left, so is not in the draw")
        return Done(host.enter(award))


@dataclass(frozen=True)
class DrawPrize:
    """Draws the winner of the lucky draw, or another in her place."""

    def do(self, host: Host, ask: Ask) -> Done:
        history, game = host.history, host.history.game
        award = game.checked_award(Award("draw", standings.drawn(game.rounds, history.seed)))
        if holders := standings.prizes(game.rounds)["draw"]:
            ask("draw", f"Draw another name instead of {history.short_name(holders[0])}?", "Draw")
        return Done(host.enter(award))


@dataclass(frozen=True)
class AnnouncePrizes:
    """Lets the TV and the guests' phones show the first `count` prizes."""

    count: int
    heard: bool = True  # the box plays a tune; not when its own pages do that

    def do(self, host: Host, ask: Ask) -> Done:
        history, rules = host.history, host.history.game.setup.rules
        if not history.party or not history.game.over:
            raise Illegal("prizes are announced when a party is over")
        if question := next((each for each in host.questions if each.urgent), None):
            raise Illegal(f"answer the question about {question.title} first")
        if not 1 <= self.count <= len(rules.prizes):
            raise Malformed(f"'prizes' must be from 1 to {len(rules.prizes)}")
        if self.count == 1 or not history.announced:  # a roll or a card still to come could change a prize
            ask_about_unheard(history, ask)
            if rules.on_cards and (why := card_worry(history)):
                ask("cards", why, "Prizes")
        if self.count <= history.announced:
            return Done()
        history.announce_prizes(self.count)
        return Done((PrizeAnnounced(),) if self.heard else ())


def card_worry(history: History) -> str:
    """The first reason to wait with the prizes, or an empty string."""
    game, sent = history.game, history.sent_cards
    if sent.waiting:
        return f"{counted(len(sent.waiting), 'card')} from phones to accept."
    given = cards.handed_in(game.rounds)
    for name, card in given.items():
        if doubt := cards.doubt(card, sent.rounds_sat[name], game.round):
            return f"{history.short_name(name)}'s card shows {doubt}."
    return cards.room_doubt(game.rounds) if given else "No card is in yet."
