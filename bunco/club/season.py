"""Many nights added up: each person's totals, and the group's records."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from bunco.club.dates import Span, read_date
from bunco.club.register import Register
from bunco.club.summary import ABSENT, Player, Summary
from bunco.rules.names import name_key
from bunco.rules.setup import Mode

RECORDS = {
    "wins": "Most wins in a game",
    "buncos": "Most Buncos in a game",
    "losses": "Most losses in a game",
    "streak": "Most wins in a row",
}


@dataclass(slots=True)
class Person:
    name: str
    nights: int = 0
    wins: int = 0
    losses: int = 0
    buncos: int = 0
    prizes: int = 0


@dataclass(slots=True)
class Record:
    count: int = 0
    holders: list[dict[str, Any]] = field(default_factory=list)  # each a name, a game and a date


class Showing(NamedTuple):
    """One person in one game, under however many names."""

    name: str
    wins: int
    losses: int
    buncos: int
    prizes: int
    streak: int


@dataclass(slots=True)
class Counted:
    """A game that counts, and how each person did in it."""

    game: int
    date: str
    title: str
    party: bool
    day: datetime.date | None  # if it can be trusted
    showings: dict[str, Showing]  # by the key of her name

    @property
    def which(self) -> dict[str, Any]:
        return {"game": self.game, "date": self.date}


@dataclass(slots=True)
class Season:
    span: Span
    merged: dict[str, str]
    nights: list[list[Counted]] = field(default_factory=list)
    left_out: list[dict[str, Any]] = field(default_factory=list)
    outside: list[dict[str, Any]] = field(default_factory=list)  # of the span
    players: list[Person] = field(default_factory=list)
    records: dict[str, Record] = field(default_factory=lambda: {each: Record() for each in RECORDS})
    lookalikes: list[tuple[str, str]] = field(default_factory=list)  # who may be one person

    @property
    def games(self) -> list[Counted]:
        return sorted((game for night in self.nights for game in night), key=lambda each: each.game)

    def as_json(self) -> dict[str, Any]:
        return {
            "nights": len(self.nights),
            "starts": self.span.first and self.span.first.isoformat(),
            "games": [each.which | {"title": each.title} for each in self.games],
            "left_out": self.left_out,
            "outside": self.outside,
            "check_dates": [each.game for each in self.games if each.day is None],
            "players": [asdict(person) for person in self.players],
            "records": {kind: asdict(record) for kind, record in self.records.items()},
            "merged": self.merged,
        }


def add_up(summaries: Iterable[Summary], box_notes: Mapping[str, Any], span: Span) -> Season:
    """A party is a night, and so are all the table games of one date."""
    register = Register.in_notes(box_notes)
    season, nights = Season(span, register.merges()), dict[object, list[Counted]]()
    for game in _in_span(summaries, register, season):
        nights.setdefault(game.game if game.party else game.date, []).append(game)
    season.nights = list(nights.values())
    people: dict[str, Person] = {}
    for game in season.games:
        for key, showing in game.showings.items():
            person = people.setdefault(key, Person(showing.name))
            person.wins += showing.wins
            person.losses += showing.losses
            person.buncos += showing.buncos
            person.prizes += showing.prizes
            _try_for_records(season, showing, {"name": person.name} | game.which)
    for night in season.nights:
        for key in {key for game in night for key in game.showings}:
            people[key].nights += 1
    season.players = sorted(people.values(), key=lambda each: (-each.wins, -each.buncos, name_key(each.name)))
    for person in season.players:
        if not register.called(person.name):  # she is new in the game in play
            register.new(person.name)
    for new, old in register.lookalikes():
        both = {name_key(new.name), name_key(old.name)}
        if both <= people.keys() and not any(both <= game.showings.keys() for game in season.games):
            season.lookalikes.append((new.name, old.name))
    return season


def _in_span(summaries: Iterable[Summary], register: Register, season: Season) -> list[Counted]:
    """Games are stored in the order played, so the next dated one places those that have no date."""
    span, counted, undated = season.span, list[Counted](), list[Counted]()

    def place_undated(next_day: datetime.date | None) -> None:
        for each in undated:
            if span.may_hold(read_date(each.date), next_day):
                counted.append(each)
            else:
                season.left_out.append(each.which | {"why": "its date is unclear"})
        undated.clear()

    for summary in summaries:
        day = datetime.date.fromisoformat(summary.day) if summary.day else None
        written, why = day or read_date(summary.date), summary.not_counted
        date = written.isoformat() if written else summary.date
        game = Counted(summary.game, date, summary.title, summary.mode == Mode.PARTY, day, {})
        if day and not why:
            place_undated(day)
        if day and not span.holds(day):
            season.outside.append(game.which)
        elif why:
            season.left_out.append(game.which | {"why": why})
        else:
            game.showings = {
                name_key(name): _showing(name, same) for name, same in _by_person(summary, register)
            }
            (counted if day else undated).append(game)
    place_undated(None)
    return counted


def _by_person(summary: Summary, register: Register) -> Iterator[tuple[str, list[Player]]]:
    """Someone who was replaced by her own right name has played one game, not two halves.

    Two who played at once are two people, whatever has been merged.
    """
    usual, people = register.usual_names(summary.ids), dict[str, list[Player]]()
    for player in summary.players:
        if player.somebody and player.counts:
            people.setdefault(name_key(usual[player.name]), []).append(player)
    for same in people.values():
        if len(same) == 1 or all(len(letters) <= 1 for letters in _rounds(same)):
            yield usual[same[0].name], same
        else:
            own = {name: person.name for name, person in register.whose(summary.ids).items()}
            apart = len({own.get(each.name) for each in same}) == len(same)
            yield from ((own.get(each.name, each.name) if apart else each.name, [each]) for each in same)


def _rounds(same: list[Player]) -> list[str]:
    """For each round, the letters of those who sat in it."""
    return [
        "".join(letters).replace(ABSENT, "") for letters in zip(*(each.rounds for each in same), strict=True)
    ]


def _showing(name: str, same: list[Player]) -> Showing:
    one, *others = same
    if others:
        wins, losses, buncos = (
            sum(getattr(each, total) for each in same) for total in ("wins", "losses", "buncos")
        )
        prizes = [*{place for each in same for place in each.prizes}]
        one = one._replace(
            wins=wins, losses=losses, buncos=buncos, prizes=prizes, rounds="".join(_rounds(same))
        )
    runs = one.rounds.replace(ABSENT, "").replace("-", "L").split("L")
    return Showing(name, one.wins, one.losses, one.buncos, len(one.prizes), max(map(len, runs)))


def _try_for_records(season: Season, showing: Showing, holder: dict[str, Any]) -> None:
    for kind, record in season.records.items():
        count = getattr(showing, kind)
        if count > record.count:
            record.count, record.holders = count, []
        if count and count == record.count:
            record.holders.append(holder)
