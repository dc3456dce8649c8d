"""What a recovery lost, in words for the OLED and the log."""

from typing import TYPE_CHECKING

from bunco.rules.words import counted
from bunco.scorekeeper.history import History

if TYPE_CHECKING:
    from bunco.store.recovery import Recovery


def losses(recovery: "Recovery", latest: History | None, *, in_play: bool) -> list[tuple[str, str]]:
    """A title and a text for each message. A game `in_play` was saved again from memory."""
    text = "It is mended. This game lost nothing." if in_play else _latest(latest, recovery)
    messages = [("Storage damaged", text)]
    short = len(recovery.lost_entries.keys() - {latest.id if latest else 0})
    harms = (recovery.lost_games, "lost"), (short, "cut short")
    lost = [f"{counted(games, 'game')} {how}." for games, how in harms if games]
    return [*messages, ("Other games", " ".join(lost))] if lost else messages


def _latest(latest: History | None, recovery: "Recovery") -> str:
    if latest is None and recovery.database.execute("SELECT 1 FROM games").fetchone():
        return "Recovered to an earlier point. The host still has every roll that reached it."
    if latest is None:
        return "Nothing could be read. Any games stored here are lost."
    game, now = latest.game, latest.game.round
    if game.over:
        return f"Recovered to the end of game {latest.id}. Any later game is lost."
    where = f"set {now.set}, round {now.in_set}" if game.setup.rules.sets > 1 else f"round {now.in_set}"
    if not latest.party and len(scores := now.table(1).scores) == 2:
        where += ", at {}-{}".format(*scores)
    return f"Recovered to {where}. Any later rolls are lost."
