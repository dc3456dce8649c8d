"""Topics, and the JSON on them. Each reader raises Malformed, or returns values that are safe to use."""

import json
import re
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from bunco.link.codes import MOST_TABLES
from bunco.link.news import Asked, LogLine, Receipt, Room, TableNews
from bunco.rules.entries import Result, TableEntry, Undo
from bunco.rules.errors import Malformed
from bunco.rules.game import Phase
from bunco.rules.house import PRIZE_SETTINGS, RULES, HouseRules, house_rules, written_settings
from bunco.rules.names import check_name
from bunco.rules.notation import read_entry, words_of
from bunco.scorekeeper.round_clock import Countdown
from bunco.scorekeeper.scorers import ScoredBy
from bunco.scorekeeper.steps import read_sent_steps, written_steps
from bunco.sync.taps import Submission

PREFIX = "bunco/v1"
HOST, ROOM, BUNCO = f"{PREFIX}/host", f"{PREFIX}/room", f"{PREFIX}/bunco"

LARGEST_FROM_A_BOX = 8 * 1024
LARGEST = 60 * 1024  # under the broker's limit, for which it would drop the connection
_MOST_SUBMISSIONS = 40  # in one message
_LONGEST_BASIS = 4 * 1024

_FROM_A_BOX = re.compile(rf"{PREFIX}/table/([1-9][0-9]{{0,2}})/(hello|entries)")
_TOKEN = re.compile(r"[0-9a-f]{0,32}")

# The first release drops a whole message whose `rules` holds any other name or prize. These never change.
_FIRST_RULES = {
    *("goal", "bunco_points", "mini_points", "after_mini", "wipeout", "targets", "sets"),
    *("opener", "bell", "at_bell", "rotation", "head_partners", "pod", "prizes"),
}
_FIRST_PRIZES = {
    *("most_wins", "most_buncos", "most_losses", "last_bunco"),
    *("most_points", "most_minis", "most_wipeouts"),
}
# The later rules that a table must know to score its round.
MORE_RULES = tuple(name for name in RULES if name not in {*_FIRST_RULES, *PRIZE_SETTINGS})

Json = dict[str, Any]
T = TypeVar("T")
Word = TypeVar("Word", bound=StrEnum)


class Stamp(NamedTuple):
    """Orders the host's messages, so that a repeated or an old one is known."""

    run: str  # new each time the host starts
    serial: int

    def follows(self, earlier: "Stamp | None") -> bool:
        return earlier is not None and self.run == earlier.run and self.serial > earlier.serial


class Hello(NamedTuple):
    table: int
    box: str
    hello: str  # fresh each time that the box wants an answer; empty when it goes
    knows: frozenset[str] = frozenset()  # of MORE_RULES


class Entries(NamedTuple):
    table: int
    box: str
    hello: str
    game: str
    submissions: list[Submission]
    last: int  # the box's last sequence number
    heard: int | None  # the bell that it has saved
    answer: tuple[str, int] | None = None  # a question's id, and the choice


def topic(table: int | str, kind: str) -> str:
    return f"{PREFIX}/table/{table}/{kind}"


def origin_of(table: int, box: str) -> str:
    """The table is the topic's, which the broker vouches for. So no box can speak as another table's."""
    return f"link-{table}-{box}"


def encoded(message: Json) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode()


def decoded(payload: bytes, limit: int = LARGEST) -> Json:
    if len(payload) > limit:
        raise Malformed(f"it is over {limit} bytes")
    try:
        return _typed(json.loads(payload), dict)
    except (ValueError, RecursionError):
        raise Malformed("it is not a JSON object") from None


def written_hello(box: str, hello: str) -> bytes:
    return encoded({"box": box, "hello": hello, "knows": MORE_RULES})


def written_entries(entries: Entries) -> list[bytes]:
    """As many messages as they need."""
    batches: list[list[Json]] = [[]]
    room = _LONGEST_BASIS * 3 // 2
    for sent in entries.submissions:
        basis = None if sent.basis is None else written_steps(sent.basis)
        written = {
            "sequence": sent.sequence,
            "round": sent.round_id,
            "entry": words_of(sent.entry),
            "seen": sent.seen,
            "heard_bell": sent.heard_bell,
            "undoes": sent.undoes,
            "number": sent.round,
            "basis": basis if len(basis or "") <= _LONGEST_BASIS else None,
            "offline": sent.offline,
        }
        if len(batches[-1]) == _MOST_SUBMISSIONS or len(json.dumps([*batches[-1], written])) > room:
            batches.append([])
        batches[-1].append(written)
    message = entries._asdict()
    del message["table"], message["submissions"]
    return [encoded(message | {"slips": batch}) for batch in batches]


def read_from_a_box(name: str, payload: bytes) -> Hello | Entries:
    found = _FROM_A_BOX.fullmatch(name)
    if not found or int(found[1]) > MOST_TABLES:
        raise Malformed("it is on no table's topic")
    table, message = int(found[1]), decoded(payload, LARGEST_FROM_A_BOX)
    box, hello = _token(message.get("box")), _token(message.get("hello"))
    if not box:
        raise Malformed("it names no box")
    if found[2] == "hello":
        knows = _typed(message.get("knows", []), list)
        return Hello(table, box, hello, frozenset(name for name in MORE_RULES if name in knows))
    game, origin = _token(message.get("game")), origin_of(table, box)
    sent = [
        _submission(_typed(each, dict), game, origin, table) for each in _typed(message.get("slips"), list)
    ]
    answer = None
    if message.get("answer") is not None:
        question, choice = _pair(message["answer"])
        answer = _token(question), _number(choice)
    return Entries(
        table, box, hello, game, sent, _number(message.get("last")), _maybe(message.get("heard")), answer
    )


def _submission(sent: Json, game: str, origin: str, table: int) -> Submission:
    entry, basis, offline = (
        read_entry(_typed(sent.get("entry"), str), party=False),
        sent.get("basis"),
        sent.get("offline"),
    )
    if not isinstance(entry, TableEntry | Undo) or isinstance(entry, Result):
        raise Malformed("a box sends only rolls, corrections and undos")
    return Submission(
        game,
        origin,
        _number(sent.get("sequence"), 1),
        _number(sent.get("round")),
        replace(entry, table=table),
        _number(sent.get("seen")),
        _typed(sent.get("heard_bell"), bool),
        _maybe(sent.get("undoes")),
        _maybe(sent.get("number")),
        None if basis is None else read_sent_steps(_typed(basis, str), table),
        None if offline is None else _typed(offline, bool),
    )


def check_presence(message: Json) -> None:
    _typed(message.get("online"), bool)


def read_stamp(message: Json) -> Stamp:
    return Stamp(_token(message.get("run")), _number(message.get("serial")))


def written_room(room: Room) -> Json:
    return {name: getattr(room, name) for name in Room.__slots__}


def read_room(room: Json) -> Room:
    return Room(
        game=_token(room.get("game")),
        tables=_number(room.get("tables"), 0, MOST_TABLES),
        phase=_word(room.get("phase"), Phase),
        started=_typed(room.get("started"), bool),
        round=_number(room.get("round")),
        number=_number(room.get("number"), 1),
        target=_number(room.get("target"), 1, 6),
        bell=_maybe(room.get("bell")),
        ended=_typed(room.get("ended"), bool),
    )


def written_countdown(countdown: Countdown | None, now: float) -> Json:
    """The time left as the message is sent, since two boxes share no clock."""
    if countdown is None:
        return {}
    return {"clock": {"ms": round(countdown.left_at(now) * 1000), "running": countdown.since is not None}}


def read_countdown(message: Json, now: float) -> Countdown | None:
    if message.get("clock") is None:
        return None
    clock = _typed(message["clock"], dict)
    return Countdown(
        _number(clock.get("ms"), 0, 1_800_000) / 1000, now if _typed(clock.get("running"), bool) else None
    )


def _first_rules(rules: HouseRules) -> dict[str, str]:
    if rules.round_seconds:  # so that an older box, which would ring only at Head, can score any other table
        rules = replace(rules, bell="head")
    settings = {
        name: text for name, text in written_settings(rules, party=True).items() if name in _FIRST_RULES
    }
    if prizes := [word for word in settings.pop("prizes", "").split() if word in _FIRST_PRIZES]:
        settings["prizes"] = " ".join(prizes)
    return settings


def more_rules(rules: HouseRules) -> dict[str, str]:
    return {name: text for name, text in written_settings(rules, party=True).items() if name in MORE_RULES}


def needed_at(table: int, rules: HouseRules) -> set[str]:
    """Those of MORE_RULES without which this table's box would go wrong."""
    return set(more_rules(rules)) - (set() if table == 1 else {"round_seconds"})


def written_news(news: TableNews) -> Json:
    return {
        "room": written_room(news.room),
        "rules": _first_rules(news.rules),
        "more_rules": more_rules(news.rules),
        "names": list(news.names),
        "opener": news.opener,
        "log": [[number, words_of(entry), sequence] for number, entry, sequence in news.log],
        "seen": news.seen,
        "way": news.scored_by.value,
        "box": news.box,
        "receipts": {box: receipt._asdict() for box, receipt in news.receipts.items()},
        "rang": news.rang,
        "question": news.question and news.question._asdict(),
    }


def read_news(news: Json) -> TableNews:
    names = tuple(_typed(name, str) for name in _typed(news.get("names"), list))
    for name in names:
        check_name(name)
    settings = {name: _typed(text, str) for name, text in _typed(news.get("rules"), dict).items()}
    more = _typed(news.get("more_rules", {}), dict)  # the host gives no table to a box that lacks one of them
    settings |= {name: _typed(more[name], str) for name in MORE_RULES if name in more}
    rules, receipts = house_rules(settings, party=True), _typed(news.get("receipts"), dict)
    if len(names) not in (0, 4) or rules.opener == "winner":
        raise Malformed("it is no party's table")
    room, log = read_room(_typed(news.get("room"), dict)), tuple(map(_line, _typed(news.get("log"), list)))
    rang = (
        room.bell if room.bell in [line.number for line in log] else None
    )  # for news from journal version 1
    return TableNews(
        room=room,
        rules=rules,
        names=names,
        opener=_number(news.get("opener"), 1, 4),
        log=log,
        seen=_number(news.get("seen")),
        scored_by=_word(news.get("way"), ScoredBy),
        box=_token(news.get("box")),
        receipts={_token(box): _receipt(_typed(each, dict)) for box, each in receipts.items()},
        rang=_maybe(news.get("rang", rang)),
        question=None if news.get("question") is None else _question(_typed(news["question"], dict)),
    )


def _question(question: Json) -> Asked:
    answers = map(_pair, _typed(question.get("answers"), list))
    return Asked(
        _token(question.get("id")),
        tuple((_typed(label, str), _typed(outcome, str)) for label, outcome in answers),
    )


def _pair(value: Any) -> tuple[Any, Any]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise Malformed("a field is missing, or is no pair")
    return value[0], value[1]


def _line(line: Any) -> LogLine:
    if len(_typed(line, list)) != 3:
        raise Malformed("a line of the log has three parts")
    entry = read_entry(_typed(line[1], str), party=False)
    if not isinstance(entry, TableEntry):
        raise Malformed("the log holds only the table's own entries")
    return LogLine(_number(line[0], 1), entry, _number(line[2]))


def _receipt(receipt: Json) -> Receipt:
    return Receipt(_token(receipt.get("hello")), *(_number(receipt.get(key)) for key in Receipt._fields[1:]))


def _typed(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise Malformed(f"a field is missing, or is no {kind.__name__}")
    return value


def _number(value: Any, low: int = 0, high: int = 10**9) -> int:
    if not low <= _typed(value, int) <= high:
        raise Malformed(f"a number is not from {low} to {high}")
    return int(value)


def _maybe(value: Any) -> int | None:
    return None if value is None else _number(value, 1)


def _token(value: Any) -> str:
    if not _TOKEN.fullmatch(_typed(value, str)):
        raise Malformed("an id is not up to 32 hexadecimal digits")
    return str(value)


def _word(value: Any, words: type[Word]) -> Word:
    try:
        return words(_typed(value, str))
    except ValueError:
        raise Malformed(f"a {words.__name__.lower()} is unknown") from None
