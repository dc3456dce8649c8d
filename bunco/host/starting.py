"""Starting a game, and the question that comes before one game takes another's place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bunco.club.dates import iso_date
from bunco.host.action import Ask, Done
from bunco.host.chosen_rules import ChooseRules, chosen_rules
from bunco.host.host import Host
from bunco.rules.house import HouseRules, house_rules, written_settings
from bunco.rules.names import check_new_name, name_key, tidy
from bunco.rules.setup import Mode, Setup, checked_title, first_seating
from bunco.scorekeeper.changes import DOOR, SEATED_AGAIN
from bunco.scorekeeper.dating import given_date
from bunco.scorekeeper.finishing import finished, taking_cards
from bunco.scorekeeper.history import History

COMPUTERS = ("Ace", "Chip", "Dot", "Bit", "Pixel", "Gizmo", "Volt", "Zip")  # by seat


@dataclass(frozen=True, slots=True)
class Start:
    mode: Mode
    # At a table game a computer takes each None, and any other seat that the game must have.
    players: tuple[str | None, ...]
    rules: Mapping[str, str] | None = None  # None is the chosen rules
    title: str = ""
    date: str = ""  # only if the host gave one
    seated: bool = False  # a party's players are in seat order, with None for a ghost, and not to be drawn
    key: str = ""  # for codes that were printed beforehand
    remember: bool = False  # these rules become the chosen ones

    def do(self, host: Host, ask: Ask) -> Done:
        party = self.mode is Mode.PARTY
        rules = (
            chosen_rules(host, party=party) if self.rules is None else house_rules(self.rules, party=party)
        )
        done = start_setup(host, ask, self._setup(host, rules), self.key)
        if self.remember and self.rules:
            # Every rule is remembered, so that none falls back on a config that says otherwise.
            ChooseRules({**written_settings(rules, party=party), **self.rules}, party).do(host, ask)
        return done

    def _setup(self, host: Host, rules: HouseRules) -> Setup:
        players = tuple(name and tidy(name) for name in self.players)
        people = [name for name in players if name is not None]
        for name in people:
            check_new_name(name)
        if self.mode is not Mode.PARTY:
            players = _with_computers(players, 4 if self.mode is Mode.TEAMS else 2)
        elif not self.seated:
            players = first_seating(people, host.world.random_bits())
        computers = frozenset(filter(None, players)).difference(people)
        date = iso_date(self.date) if self.date else ""
        return Setup(self.mode, players, rules, computers, checked_title(self.title), date)


@dataclass(frozen=True, slots=True)
class Rematch:
    """The latest table game again, with the same seats and rules."""

    def do(self, host: Host, ask: Ask) -> Done:
        game = host.history.game
        setup = replace(
            game.setup, players=game.round.seating[0], computers=game.computers, title="", date=""
        )
        return start_setup(host, ask, setup)


def start_setup(host: Host, ask: Ask, setup: Setup, key: str = "") -> Done:
    """A party that is seated again keeps its title and date, and its first seating is in no list."""
    if earlier := _first_seating_of(host, setup):
        ask(
            "replace",
            "Any sheets printed for the party will be wrong. Seat it again?",
            "Seat",
            about=earlier.key,
        )
        title, date = setup.title or earlier.game.setup.title, setup.date or given_date(earlier)
        setup = replace(setup, title=title, date=date)
        earlier.notes.put(SEATED_AGAIN, True)
        if earlier.key in (
            host.box_notes.get(DOOR) or ()
        ):  # its list, and the codes printed for it, carry on
            key = earlier.key
    else:
        ask_to_put_aside(host, ask, "Start")
    return Done(host.start(setup, key=key))


def ask_to_put_aside(host: Host, ask: Ask, yes: str) -> None:
    """Before another game takes the place of the one in play. It asks only if there is something to lose."""
    latest = host.latest
    if host.world.in_party():
        ask("replace", "This box is in another box's party. Leave it?", yes)
    elif latest and (text := _still_wanted(latest)):
        ask("replace", f"{text} Put it aside?", yes, about=latest.key)


def _still_wanted(history: History) -> str:
    game = history.game
    if history.party and not history.under_way and not game.over:
        return "A party is seated."
    if not finished(game):
        return "A game is unfinished." if game.entries else ""
    return "A night is still taking cards." if taking_cards(history) else ""


def _first_seating_of(host: Host, setup: Setup) -> History | None:
    """The game in play, if it is this same party and has yet to begin."""
    latest = host.latest
    if not (setup.party and latest and latest.party) or latest.under_way or latest.game.over:
        return None
    seated = latest.game.setup
    same = setup.title in ("", seated.title) or not set(setup.people).isdisjoint(seated.people)
    return latest if same else None


def _with_computers(seats: Sequence[str | None], fewest: int) -> tuple[str | None, ...]:
    """Each is under a name that no person has."""
    people = {name_key(name) for name in seats if name}
    free = [name for name in COMPUTERS if name_key(name) not in people]
    names = [*seats, *[None] * (fewest - len(seats))]
    for seat, usual in enumerate(COMPUTERS[: len(names)]):
        if names[seat] is None:
            names[seat] = free.pop(free.index(usual) if usual in free else -1)
    return tuple(names)
