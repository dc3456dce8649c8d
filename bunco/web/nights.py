"""Past games and last time's guests as JSON. Run as a child, since it replays every game that it lists."""

from contextlib import closing
from pathlib import Path
from typing import Any

from bunco.club.dates import trusted_day
from bunco.club.register import Register, with_usual_names
from bunco.club.summary import why_not_counted
from bunco.club.turnout import PRACTICE, is_stand_in, names_in, turnout_of
from bunco.printing.chat import chat_text
from bunco.rules.names import is_numbered
from bunco.rules.state import state
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.scorekeeper.history import History
from bunco.store.journal import Damaged, Journal
from bunco.store.unbacked import backup_is_due

MOST_LISTED = 50


def list_nights(folder: Path, before: int) -> dict[str, Any]:
    """The latest games, or the latest of those before a given id."""
    with closing(Journal.for_reading(folder)) as journal:
        return _nights(journal, before)


def _nights(journal: Journal, before: int) -> dict[str, Any]:
    register, games, guests = Register.in_notes(journal.notes(BOX_NOTES)), [], list[str]()
    ids = [game for game in reversed(journal.game_ids()) if game < before or not before]
    for game in ids[:MOST_LISTED]:
        try:
            history = journal.load(game)
        except Damaged:  # the season names it
            continue
        facts = state(with_usual_names(history, register))
        if history.party and not guests:
            named = (name for name in facts["players"] if not is_numbered(name))
            guests = sorted((name for name in named if name not in history.game.computers), key=str.casefold)
        usual = register.usual_names(turnout_of(history).ids)  # for a game that both of her names played in
        winners = facts["winners"] or facts["prizes"].get("most_wins", [])
        games.append(
            _summary(history)
            | {
                "mode": facts["mode"],
                "players": len(facts["players"]),
                "winners": [*dict.fromkeys(usual.get(name, name) for name in winners)],
            }
        )
    earlier = ids[MOST_LISTED - 1] if len(ids) > MOST_LISTED else None
    return {
        "games": games,
        "guests": guests,
        "earlier": earlier,
        "stored": len(journal.stored_ids()),
        "backup_due": backup_is_due(journal),
    }


def _summary(history: History) -> dict[str, Any]:
    game, day = history.game, trusted_day(history)
    return {
        "id": history.id,
        "key": history.key,
        "date": game.setup.date,
        "day": day and day.isoformat(),
        "title": game.setup.title,
        "over": game.finished,
        "taking_cards": history.taking_cards,
        "rounds": game.rounds_played,
        "practice": bool(history.notes.get(PRACTICE)),
        "unnamed": [name for name in names_in(history) if is_stand_in(name)],
        "not_counted": why_not_counted(history),
        "text": chat_text(game, day) if game.finished else "",
    }
