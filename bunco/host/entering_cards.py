"""The host's entering, accepting and discarding of score cards."""

from dataclasses import dataclass

from bunco.host.action import Ask, Done
from bunco.host.host import Host
from bunco.rules import cards
from bunco.rules.entries import Card
from bunco.scorekeeper.events import Event


@dataclass(frozen=True)
class EnterCards:
    """Does all or nothing. A card that has been sent again since the host saw it is left to wait."""

    given: tuple[Card, ...] = ()  # the host's own, each of which stands in place of one that was sent
    accepted: tuple[Card, ...] = ()
    discarded: tuple[Card, ...] = ()

    def do(self, host: Host, ask: Ask) -> Done:
        sent, now = host.history.sent_cards, host.history.game.round
        happened: list[Event] = []
        for place, card in enumerate([cards.checked(card, now) for card in (*self.given, *self.accepted)]):
            if place < len(self.given) or sent.waiting.get(card.name) == card:
                happened += host.enter(card)
                sent.entered(card.name)
        for card in self.discarded:
            if sent.waiting.get(card.name) == card:
                sent.drop(card.name)
        return Done(tuple(happened))
