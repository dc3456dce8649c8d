"""What the host's page may do to past nights and the season. Everything here runs on the loop."""

from bunco.club.dates import iso_date
from bunco.club.season_dates import STARTS, trusted_day
from bunco.club.turnout import PRACTICE
from bunco.console.app import App
from bunco.console.scenes.opening import switch_on
from bunco.host.host import Stale
from bunco.printing.chat import chat_text
from bunco.rules.entries import End, Rename
from bunco.rules.errors import Illegal, Malformed, quoted
from bunco.rules.names import tidy
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.scorekeeper.history import History
from bunco.service.loop import Loop
from bunco.service.orders import save_first
from bunco.store.saved_game import SavedGame
from bunco.store.unbacked import backup_is_due
from bunco.web.desk import Ask
from bunco.web.fields import Json, needed, optional

PUT_ASIDE_ACTIONS = ("resume", "end", "names")
_ACTIONS = ("date", "practice", "season_starts", *PUT_ASIDE_ACTIONS)


def after_the_night(loop: Loop) -> Json:
    history = loop.app.latest
    over = history is not None and history.game.over
    text = chat_text(history.game, trusted_day(history)) if history and over else ""
    return {"text": text, "backup_due": backup_is_due(loop.saver.journal)}


def correct(loop: Loop, sent: Json) -> Json:
    do, host = needed(sent, "do", str), loop.app.host
    if do == "season_starts":
        day = optional(sent, "date", str)
        host.note(BOX_NOTES, STARTS, iso_date(day) if day else None)
    elif do == "date":
        loop.host.date_game(_night(loop, sent), iso_date(needed(sent, "date", str)))
    elif do == "practice":
        host.note(_night(loop, sent), PRACTICE, needed(sent, "practice", bool))
    else:
        raise Malformed(f"{quoted(do)} is not an action; they are {', '.join(_ACTIONS)}")
    loop.saver.copy_soon()
    return {}


def put_aside_night(loop: Loop, sent: Json) -> int:
    """The id of the night to resume, end or name, once nothing stands in the way of reading it."""
    app = loop.app
    if optional(sent, "game", str) != (app.latest and app.latest.key):
        raise Stale
    save_first(app, loop.saver)
    game = _night(loop, sent)
    if app.latest and app.latest.id == game:
        raise Illegal("that is the game in play; see Tonight")
    if sent["do"] == "resume" and (question := _what_resuming_stops(app)) and sent.get("sure") != question:
        raise Ask(question, "Resume", question)
    return game


def change_night(loop: Loop, sent: Json, history: History, saved: SavedGame) -> Json:
    app = loop.app
    if put_aside_night(loop, sent) != history.id:
        raise Stale
    if sent["do"] == "names":
        app.host.enter_in_earlier(history, *_renames(sent))
    elif history.game.over:
        raise Illegal("that night is over already")
    elif sent["do"] == "end":
        app.host.enter_in_earlier(history, End())
    else:
        app.announce(app.host.resume(history))
        loop.saver.follow(saved)
        switch_on(app)
    loop.saver.copy_soon()
    return {"game": history.key}


def _renames(sent: Json) -> list[Rename]:
    names = needed(sent, "names", dict)
    return [Rename(old, tidy(needed(names, old, str))) for old in names]


def _what_resuming_stops(app: App) -> str:
    if app.world.in_party():
        return "This box is scoring a table of another box's party. Leave that, and resume this night?"
    return "Another game is under way. Put it aside, and resume this one?" * app.host.worth_keeping


def _night(loop: Loop, sent: Json) -> int:
    if loop.saver.renumbering:
        raise Illegal("the box found its stored games only after it had started; switch it off and on first")
    if (game := loop.saver.journal.id_of(needed(sent, "night", str))) is None:
        raise Illegal("that night is not on this box; reload the page")
    return game
