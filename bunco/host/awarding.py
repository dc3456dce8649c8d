"""The end of a party: taking score cards, settling the prizes, and showing them to the guests."""

from collections.abc import Sequence

from bunco.host.action import Ask, Done, action
from bunco.host.host import Host
from bunco.host.rounds import ask_about_unheard
from bunco.rules import cards, standings
from bunco.rules.entries import Award, Card
from bunco.rules.errors import Illegal, Malformed
from bunco.rules.words import counted
from bunco.scorekeeper.events import Event, PrizeAnnounced
from bunco.scorekeeper.history import History


@action
def award_prize(host: Host, ask: Ask, prize: str, name: str) -> Done:
    game = host.history.game
    award = game.checked_award(Award(prize, name))
    # The rules let this pass, since a stored draw may have gone to someone who had left.
    if award.name not in standings.placings(game.rounds)[award.prize].candidates:
        raise Illegal(f"{award.name} has left, so is not in the draw")
    return Done(host.enter(award))


@action
def draw_prize(host: Host, ask: Ask) -> Done:
    """Draws the winner of the lucky draw, or another in her place."""
    history, game = host.history, host.history.game
    award = game.checked_award(Award("draw", standings.drawn(game.rounds, history.seed)))
    if holders := standings.prizes(game.rounds)["draw"]:
        ask("draw", f"Draw another name instead of {history.short_name(holders[0])}?", "Draw")
    return Done(host.enter(award))


@action
def announce_prizes(host: Host, ask: Ask, count: int, heard: bool = True) -> Done:
    """Lets the TV and the guests' phones show the first `count` prizes. The box plays a tune if `heard`."""
    history, rules = host.history, host.history.game.setup.rules
    if not history.party or not history.game.over:
        raise Illegal("prizes are announced when a party is over")
    if question := next((each for each in host.questions if each.urgent), None):
        raise Illegal(f"answer the question about {question.title} first")
    if not 1 <= count <= len(rules.prizes):
        raise Malformed(f"'prizes' must be from 1 to {len(rules.prizes)}")
    if count == 1 or not history.announced:  # a roll or a card still to come could change a prize
        ask_about_unheard(history, ask)
        if rules.on_cards and (why := card_worry(history)):
            ask("cards", why, "Prizes")
    if count <= history.announced:
        return Done()
    history.announce_prizes(count)
    return Done((PrizeAnnounced(),) if heard else ())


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


@action
def enter_cards(
    host: Host,
    ask: Ask,
    given: Sequence[Card] = (),
    accepted: Sequence[Card] = (),
    discarded: Sequence[Card] = (),
) -> Done:
    """Does all or nothing. `given` are the host's own, and stand in place of any that were sent.

    A card that has been sent again since the host saw it is left to wait.
    """
    sent, now = host.history.sent_cards, host.history.game.round
    happened: list[Event] = []
    for place, card in enumerate([cards.checked(card, now) for card in (*given, *accepted)]):
        if place < len(given) or sent.waiting.get(card.name) == card:
            happened += host.enter(card)
            sent.entered(card.name)
    for card in discarded:
        if sent.waiting.get(card.name) == card:
            sent.drop(card.name)
    return Done(tuple(happened))
