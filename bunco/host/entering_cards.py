"""The host's entering and accepting of score cards."""

from bunco.host.host import Host
from bunco.rules import cards
from bunco.rules.entries import Card
from bunco.scorekeeper.events import Event, Events


def enter_cards(host: Host, given: list[Card], *, accepting: bool = False) -> Events:
    """Enters all of them or none. The host's own card for a guest stands in place of one that was sent.

    When `accepting`, a card that has been sent again since the host saw it is left to wait.
    """
    sent, now = host.history.sent_cards, host.history.game.round
    given = [cards.checked(card, now) for card in given]
    happened: list[Event] = []
    for card in given:
        if not accepting or sent.waiting.get(card.name) == card:
            happened += host.enter(card)
            sent.entered(card.name)
    return tuple(happened)
