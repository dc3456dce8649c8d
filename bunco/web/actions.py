"""POST /api/host: turns what the host's page sends into an action on the game in play.

Each says which game it is for and how many entries its page had seen. So one that is sent
twice, or from a page that has fallen behind, is refused and changes nothing.
"""

from bunco.host.action import Action
from bunco.host.awarding import AnnouncePrizes, DrawPrize
from bunco.host.entry_actions import action_for
from bunco.host.held_entries import AnswerQuestion, DismissHeld
from bunco.host.host import Host, Stale
from bunco.host.rounds import Begin
from bunco.host.undoing import UndoLatest
from bunco.host.ways import ScoreTableBy
from bunco.rules.entries import table_of
from bunco.rules.errors import Malformed, quoted
from bunco.rules.notation import read_entry
from bunco.service.loop import Loop
from bunco.web.desk import performed
from bunco.web.fields import Json, needed, optional
from bunco.web.house_rules import start_in

_ACTIONS = "start", "begin", "enter", "undo", "draw", "way", "dismiss", "answer", "announce"


def do_action(loop: Loop, sent: Json) -> Json:
    host, do = loop.host, needed(sent, "do", str)
    if do not in _ACTIONS:
        raise Malformed(f"{quoted(do)} is not an action; they are {', '.join(_ACTIONS)}")
    if optional(sent, "game", str) != (host.latest and host.latest.key):
        raise Stale
    said = performed(loop, _action_in(host, do, sent), sent).said
    done: Json = {"game": host.history.key, "seen": len(host.history.game.entries)}
    return done | {"said": said} if said else done


def _action_in(host: Host, do: str, sent: Json) -> Action:
    match do:
        case "start":
            return start_in(sent)
        case "begin":
            return Begin()
        case "enter":
            entry = read_entry(needed(sent, "entry", str), party=host.history.party)
            action = action_for(entry)
            _check_fresh(host, sent, table_of(entry))
            return action
        case "undo" | "draw":
            _check_fresh(host, sent)
            return UndoLatest() if do == "undo" else DrawPrize()
        case "way":
            return ScoreTableBy(needed(sent, "table", int), needed(sent, "way", str))
        case "dismiss":
            return DismissHeld(needed(sent, "held", int))
        case "answer":
            return AnswerQuestion(needed(sent, "question", str), needed(sent, "answer", int))
    return AnnouncePrizes(needed(sent, "prizes", int))


def _check_fresh(host: Host, sent: Json, table: int | None = None) -> None:
    """Rolls go on all the time, and outdate only what is about their own table."""
    for entry in host.history.game.entries[max(needed(sent, "seen", int), 0) :]:
        if table_of(entry) in (None, table):
            raise Stale
