"""What the host's page may do. Everything here runs on the loop.

Each action says which game it is for and how many entries its page had seen. So one that is sent
twice, or from a page that has fallen behind, is refused and changes nothing.
"""

from collections.abc import Callable

from bunco.console.app import App
from bunco.face.sounds import Sound
from bunco.host.action import NeedsConfirmation, perform
from bunco.host.arrivals import change_guests
from bunco.host.host import Stale
from bunco.rules import entries as e
from bunco.rules.doubts import doubt
from bunco.rules.errors import Illegal, Malformed, quoted
from bunco.rules.game import Phase
from bunco.rules.notation import read_entry
from bunco.rules.standings import drawn
from bunco.rules.words import listed
from bunco.scorekeeper.history import History
from bunco.scorekeeper.scorers import ScoredBy
from bunco.scorekeeper.sent_cards import worry
from bunco.scorekeeper.wording import entry_words
from bunco.web.desk import Ask
from bunco.web.fields import Json, needed, optional
from bunco.web.house_rules import start_in


def act(app: App, sent: Json) -> Json:
    do = needed(sent, "do", str)
    if do not in _ACTIONS:
        raise Malformed(f"{quoted(do)} is not an action; they are {', '.join(_ACTIONS)}")
    if optional(sent, "game", str) != (app.latest and app.latest.key):
        raise Stale
    said = _ACTIONS[do](app, sent)
    done: Json = {"game": app.history.key, "seen": len(app.history.game.entries)}
    return done | {"said": said} if said else done


def _confirm(sent: Json, question: str, yes: str, token: str = "") -> None:
    if question and sent.get("sure") != (token or question):
        raise Ask(question, yes, token or question)


def _check_fresh(history: History, sent: Json, table: int | None = None) -> None:
    """Rolls go on all the time, and outdate only what is about their own table."""
    for entry in history.game.entries[max(needed(sent, "seen", int), 0) :]:
        if e.table_of(entry) in (None, table):
            raise Stale


def _enter(app: App, sent: Json) -> str | None:
    """Says when a guest's coming or going takes effect."""
    history = app.history
    entry = read_entry(needed(sent, "entry", str), party=history.party)
    if isinstance(entry, e.Undo):
        raise Malformed("to take an entry back, send the action 'undo'")
    _check_fresh(history, sent, e.table_of(entry))
    now, rules = history.game.round, history.game.setup.rules
    match entry:
        case e.Next(anyway) if (anyway or not now.playing) and not now.ended and now.number < rules.rounds:
            _ask_before_next(app, sent)
            app.announce(app.host.go_on(anyway=anyway))
            return None
        case e.Swap(later=False) if history.game.phase in (Phase.ROUND_OVER, Phase.BREAK):
            question = (
                f"Round {now.in_set} is over. Did they sit the other way in it? That can change who won."
            )
            _confirm(sent, question, "Yes, in that round")
        case e.Replace() | e.Arrive() if history.party:
            events, words = change_guests(app.host, entry)
            app.announce(events)
            return words
        case e.Result() if history.party:
            rings = now.bell is None and now.terms(entry.table).rings
            _confirm(sent, doubt(entry, rules, had_to_reach_goal=rings), "Save it anyway")
        case e.Amend():
            _confirm(sent, doubt(entry.result, rules), "Save it anyway")
    app.enter(entry)
    return None


def _ask_before_next(app: App, sent: Json) -> None:
    history, host, worries = app.history, app.host, []
    if unheard := history.unheard():
        tables = listed([history.table_name(table) for table in unheard], 4)
        worries.append(f"No word from {tables} since the bell. Rolls may be missing.")
    for table in sorted(history.game.round.in_question):
        if question := host.question_at(table):
            outcome = question.answers[question.as_it_stands].outcome
            worries.append(f"{question.title} is in question. Going on means: {outcome}.")
    _confirm(sent, " ".join(worries), "Go on anyway")


def _undo(app: App, sent: Json) -> None:
    history = app.history
    _check_fresh(history, sent)
    target, reopens = history.undo_target(None)
    question = f"Undo {entry_words(history, target)}?" + " That reopens the round." * reopens
    _confirm(sent, question, "Undo", str(target.number))
    app.announce(app.host.take_back(None))


def _draw(app: App, sent: Json) -> None:
    history = app.history
    _check_fresh(history, sent)
    app.enter(e.Award("draw", drawn(history.game.rounds, history.seed)))


def _begin(app: App, sent: Json) -> None:
    if events := app.host.begin():
        app.console.go_home()
        app.announce(events)


def _answer(app: App, sent: Json) -> None:
    app.announce(app.host.answer(needed(sent, "question", str), needed(sent, "answer", int)))


def _announce(app: App, sent: Json) -> None:
    history, count = app.history, needed(sent, "prizes", int)
    prizes = len(history.game.setup.rules.prizes)
    if not history.party or not history.game.over:
        raise Illegal("prizes are announced when a party is over")
    if question := next((each for each in app.host.questions if each.urgent), None):
        raise Illegal(f"answer the question about {question.title} first")
    if not 1 <= count <= prizes:
        raise Malformed(f"'prizes' must be from 1 to {prizes}")
    if history.game.setup.rules.on_cards and not history.announced:
        _confirm(sent, worry(history), "Announce anyway")
    if count > history.announced:
        history.announce_prizes(count)
        app.console.sound(Sound.PRIZE)


def _way(app: App, sent: Json) -> None:
    history, table, way = app.history, needed(sent, "table", int), needed(sent, "way", str)
    history.game.round.table(table)
    if not history.party or way not in app.world.scorers:
        raise Illegal(f"a party's table is scored by one of: {', '.join(app.world.scorers)}")
    history.assign(table, ScoredBy(way))


def _dismiss(app: App, sent: Json) -> None:
    if needed(sent, "held", int) != len(app.history.held):
        raise Stale
    app.announce(app.host.discard_held())


def _start(app: App, sent: Json) -> None:
    result = perform(app.host, start_in(sent), optional(sent, "sure", str) or "")
    if isinstance(result, NeedsConfirmation):
        raise Ask(result.text, *result.choices[-1], result.choices)
    app.announce(result.events)


_ACTIONS: dict[str, Callable[[App, Json], str | None]] = {
    "start": _start,
    "begin": _begin,
    "enter": _enter,
    "undo": _undo,
    "draw": _draw,
    "way": _way,
    "dismiss": _dismiss,
    "answer": _answer,
    "announce": _announce,
}
