"""What "played" and "finished" mean, for the box, the host's page, the commands and the season."""

from bunco.rules.game import Game
from bunco.scorekeeper.history import History


def played(game: Game) -> bool:
    """Some round or table has been played to its end, so it was more than a seating."""
    return game.rounds_played > 0


def finished(game: Game) -> bool:
    """Play is over and there are results. A night on score cards has none until a card is in."""
    return game.over and not lacks_cards(game)


def lacks_cards(game: Game) -> bool:
    return game.setup.rules.on_cards and not any(each.cards for each in game.rounds)


def taking_cards(history: History) -> bool:
    """More cards may come until the first prize is announced."""
    return history.game.setup.rules.on_cards and not history.announced
