"""Resuming, ending, naming, correcting and dating a stored night, and which nights the season has."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from bunco.club.dates import iso_date
from bunco.club.season_dates import STARTS
from bunco.club.turnout import PRACTICE, turnout_of
from bunco.host.action import Action, Ask, Done
from bunco.host.giving_results import GiveResults
from bunco.host.host import Host
from bunco.host.starting import ask_to_put_aside
from bunco.rules.entries import End, Rename, Undo
from bunco.rules.errors import Illegal
from bunco.rules.names import check_new_name, tidy
from bunco.rules.round import Logged
from bunco.scorekeeper.changes import BACKED_UP, BOX_NOTES, IN_PLAY, Noted
from bunco.scorekeeper.dating import DATE, DATE_AT_BELL
from bunco.scorekeeper.events import GameResumed
from bunco.scorekeeper.finishing import finished, lacks_cards, taking_cards
from bunco.scorekeeper.history import History


@dataclass(frozen=True, slots=True)
class ResumeNight:
    """It keeps its key, so its printed codes are still good."""

    game: int

    def do(self, host: Host, ask: Ask) -> Done:
        history = _put_aside(host, self.game)
        if finished(history.game) and not taking_cards(history):
            raise Illegal("that night is over already")
        ask_to_put_aside(host, ask, "Resume")
        host.note(BOX_NOTES, IN_PLAY, {"game": history.id, "last": host.last_id})
        host.take_up(history)
        host.world.nights.follow(history.id)
        return Done((GameResumed(),))


@dataclass(frozen=True, slots=True)
class EndNight:
    game: int

    def do(self, host: Host, ask: Ask) -> Done:
        def end(night: Host) -> Done:
            if lacks_cards(night.history.game):
                raise Illegal("that night has no cards yet; resume it, and take them")
            if night.history.game.over:
                raise Illegal("that night is over already")
            return Done(night.enter(End()))

        return _in_earlier(host, self.game, end)


@dataclass(frozen=True, slots=True)
class NameGuests:
    game: int
    names: Mapping[str, str]  # from what each was called that night

    def do(self, host: Host, ask: Ask) -> Done:
        def rename(night: Host) -> Done:
            for old, new in self.names.items():
                check_new_name(tidy(new))
                night.enter(Rename(old, tidy(new)))
            return Done()

        return _in_earlier(host, self.game, rename)


@dataclass(frozen=True, slots=True)
class CorrectNight:
    """Does to a stored night what the host could have done on the night."""

    game: int
    correction: Action

    def do(self, host: Host, ask: Ask) -> Done:
        if host.latest and host.latest.id == self.game:
            return self.correction.do(host, ask)

        def correct(night: Host) -> Done:
            now = night.history.game.round
            if now.ended and isinstance(self.correction, GiveResults) and self.correction.round == now.number:
                with _before_the_end(night.history):
                    return self.correction.do(night, ask)
            return self.correction.do(night, ask)

        return _in_earlier(host, self.game, correct)


@dataclass(frozen=True, slots=True)
class DateNight:
    game: int
    date: str

    def do(self, host: Host, ask: Ask) -> Done:
        _check_stored(host, self.game)
        day = iso_date(self.date)
        host.note(self.game, DATE_AT_BELL, None)
        if calendar := host.world.calendar:
            calendar.date_game(self.game, day)
        else:
            host.note(self.game, DATE, day)
        return Done(said=f"Game {self.game} is now dated {day}.")


@dataclass(frozen=True, slots=True)
class MarkPractice:
    game: int
    practice: bool = True

    def do(self, host: Host, ask: Ask) -> Done:
        _check_stored(host, self.game)
        host.note(self.game, PRACTICE, self.practice)
        if self.practice:
            host.people.discount(self.game)
        return Done(said=f"Game {self.game} is {'now' if self.practice else 'not'} a practice game.")


@dataclass(frozen=True, slots=True)
class StartSeason:
    date: str | None  # None for every night

    def do(self, host: Host, ask: Ask) -> Done:
        day = None if self.date is None else iso_date(self.date)
        host.note(BOX_NOTES, STARTS, day)
        return Done(said=f"The season now starts on {day}." if day else "The season now has every night.")


@dataclass(frozen=True, slots=True)
class NoteBackup:
    through: int  # the last game that it holds

    def do(self, host: Host, ask: Ask) -> Done:
        host.note(BOX_NOTES, BACKED_UP, self.through)
        return Done()


@contextmanager
def _before_the_end(history: History) -> Iterator[None]:
    """The round in which a night was ended takes no result, so its ending is undone and then made again."""
    undone: list[Logged | None] = []
    while history.game.round.ended:
        undone.append(history.enter(Undo(None)))
    yield
    for logged in reversed(undone):
        if logged and not logged.void:
            with suppress(Illegal):  # such as an award for a tie that is no more
                history.enter(logged.entry)


def _check_stored(host: Host, game: int) -> None:
    if not (host.latest and host.latest.id == game):
        host.world.nights.check(game)


def _put_aside(host: Host, game: int) -> History:
    if host.latest and host.latest.id == game:
        raise Illegal("that is the game in play; see Tonight")
    return host.world.nights.load(game)


def _in_earlier(host: Host, game: int, change: Callable[[Host], Done]) -> Done:
    """Makes all of the change or none, in silence, and leaves the game in play alone."""
    night = Host(_put_aside(host, game), host.last_id, host.box_notes)
    said = change(night).said
    for each in night.take_changes():
        if isinstance(each, Noted):
            host.note(*each)
        else:
            host.keep(each)
    host.people.learn(turnout_of(night.history))
    return Done(said=said)
