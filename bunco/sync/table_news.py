"""What the host tells the tables' boxes."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from bunco.rules.entries import TableEntry
from bunco.rules.errors import Malformed
from bunco.rules.game import Phase
from bunco.rules.house import PRIZE_SETTINGS, RULES, HouseRules, house_rules, written_settings
from bunco.rules.names import check_name
from bunco.sync import wire
from bunco.sync.box_codes import MOST_TABLES
from bunco.sync.table_state import Id, TableState

# A box drops a message whose `rules` has a name or a prize that it does not know. So these never change, and
# any later rule goes in `more_rules`, where a box skips what it does not know.
_RULES = {
    *("goal", "bunco_points", "mini_points", "after_mini", "wipeout", "targets", "sets"),
    *("opener", "bell", "at_bell", "rotation", "head_partners", "pod", "prizes"),
}
_PRIZES = {
    *("most_wins", "most_buncos", "most_losses", "last_bunco"),
    *("most_points", "most_minis", "most_wipeouts"),
}
_MORE_RULES = set(RULES) - _RULES - set(PRIZE_SETTINGS)


@dataclass(frozen=True, slots=True)
class Room:
    """The same for every table, so one message rings them all. The defaults stand for no game."""

    game: Id = ""  # its key
    tables: Annotated[int, range(MOST_TABLES + 1)] = 0  # 0 unless it is a party
    phase: Phase = Phase.GAME_OVER
    started: bool = False  # the night's first bell has rung
    round: int = 0  # the round's id
    number: int = 1  # of the round, counted through the night
    target: Annotated[int, range(1, 7)] = 1
    bell: int | None = None  # the number of the entry that rang it
    ended: bool = False  # early, by the host. Any other end can be undone by a late roll


class LogLine(NamedTuple):
    """One of a table's entries in this round that has not been taken back."""

    number: int
    entry: TableEntry
    sequence: int  # among the entries of the box that has the table; 0 if it came from elsewhere


@dataclass(frozen=True, slots=True)
class Receipt:
    """How the host stands with one box."""

    hello: Id  # the greeting that this answers
    taken: int = 0  # the last sequence number that was made or held
    saved: int = 0  # the last that is on the host's disk
    held: int = 0  # how many were held


@dataclass(frozen=True, kw_only=True)
class TableNews(TableState):
    """All that a table's box needs to work its round out alone."""

    room: Room
    rules: HouseRules
    log: tuple[LogLine, ...] = ()
    seen: int = 0  # how many entries the game has
    box: Id = ""  # the box that has the table while it is scored by LINK
    receipts: dict[Id, Receipt] = field(default_factory=dict)  # for each box that is connected as this table
    finder: Id = ""  # the key with which the table's box looks for a host that has moved


def written_news(news: TableNews) -> wire.Json:
    message = wire.written(news)
    rules = {name: text for name, text in message["rules"].items() if name in _RULES}
    if prizes := [word for word in rules.pop("prizes", "").split() if word in _PRIZES]:
        rules["prizes"] = " ".join(prizes)
    more = {name: text for name, text in message["rules"].items() if name in _MORE_RULES}
    return message | {"rules": rules, "more_rules": more}


@dataclass(frozen=True, slots=True)
class _Settings:
    rules: dict[str, str]
    more_rules: dict[str, str] = field(default_factory=dict)


def read_news(message: wire.Json) -> TableNews:
    sent = wire.read(message, _Settings)
    rules = sent.rules | {name: text for name, text in sent.more_rules.items() if name in _MORE_RULES}
    news = wire.read(message | {"rules": rules}, TableNews)
    for name in news.names:
        check_name(name)
    if len(news.names) not in (0, 4) or news.rules.opener == "winner":
        raise Malformed("it is no party's table")
    if not all(isinstance(line.entry, TableEntry) for line in news.log):
        raise Malformed("the log holds no undo")
    return news


wire.converter.register_structure_hook(HouseRules, lambda settings, _: house_rules(settings, party=True))
wire.converter.register_unstructure_hook(HouseRules, lambda rules: written_settings(rules, party=True))
