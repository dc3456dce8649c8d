"""The action that a written entry stands for."""

from bunco.host.action import Action
from bunco.host.awarding import AwardPrize
from bunco.host.ending import EndGame
from bunco.host.entering_cards import EnterCards
from bunco.host.giving_results import GiveResults
from bunco.host.naming import RenamePlayer
from bunco.host.rounds import GoOn, MakeEntry, RingBell
from bunco.host.seats import ChangeGuests, SwapSeats
from bunco.rules import entries as e
from bunco.rules.errors import Malformed


def action_for(entry: e.Entry) -> Action:
    match entry:
        case e.Undo():
            raise Malformed("to take an entry back, send the action 'undo'")
        case e.Next(anyway):
            return GoOn(anyway)
        case e.Bell():
            return RingBell()
        case e.End():
            return EndGame(entry.before)
        case e.Result():
            return GiveResults((entry,))
        case e.Amend(number, result):
            return GiveResults((result,), number)
        case e.Swap():
            return SwapSeats(entry)
        case e.Replace() | e.Arrive():
            return ChangeGuests(entry)
        case e.Award(prize, name):
            return AwardPrize(prize, name)
        case e.Rename(old, new):
            return RenamePlayer(old, new)
        case e.Card():
            return EnterCards((entry,))
    return MakeEntry(entry)
