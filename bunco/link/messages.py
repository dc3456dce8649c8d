"""Topics, and the JSON on them. Each reader raises Malformed, or returns values that are safe to use."""

import json
import re
from dataclasses import dataclass
from typing import Annotated

from cattrs import override

from bunco.rules.entries import Result
from bunco.rules.errors import Malformed
from bunco.scorekeeper.round_clock import Countdown
from bunco.sync import wire
from bunco.sync.box_codes import MOST_TABLES
from bunco.sync.table_state import Id
from bunco.sync.taps import Tap
from bunco.sync.wire import Json

PREFIX = "bunco/v1"
HOST, ROOM, BUNCO = f"{PREFIX}/host", f"{PREFIX}/room", f"{PREFIX}/bunco"

LARGEST_FROM_A_BOX = 8 * 1024
LARGEST = 60 * 1024  # under the broker's limit, for which it would drop the connection
_MOST_TAPS = 40  # in one message
_LONGEST_BASIS = 4 * 1024

_FROM_A_BOX = re.compile(rf"{PREFIX}/table/([1-9][0-9]{{0,2}})/(hello|entries)")


@dataclass(frozen=True, slots=True)
class Presence:
    online: bool


@dataclass(frozen=True, slots=True)
class Clock:
    """The time left as the message is sent, since two boxes share no clock."""

    ms: Annotated[int, range(1_800_001)]
    running: bool


@dataclass(frozen=True, slots=True)
class Stamp:
    """Orders the host's messages, so that a repeated or an old one is known, and carries its clock."""

    run: Id  # new each time the host starts
    serial: int
    clock: Clock | None = None

    def follows(self, earlier: "Stamp | None") -> bool:
        return earlier is not None and self.run == earlier.run and self.serial > earlier.serial

    def countdown(self, now: float) -> Countdown | None:
        clock = self.clock
        return Countdown(clock.ms / 1000, now if clock.running else None) if clock else None


@dataclass(frozen=True, slots=True)
class Hello:
    box: Id
    hello: Id  # fresh each time that the box wants an answer; empty when it goes


@dataclass(frozen=True, slots=True)
class Entries(Hello):
    game: Id
    taps: Annotated[list[Tap], override(rename="slips")]
    last: int  # the box's last sequence number
    heard: int | None = None  # the bell that it has saved
    answer: tuple[Id, int] | None = None  # a question's id, and the choice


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
        message = json.loads(payload)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Malformed("it is not a JSON object")
    return message


def written_entries(entries: Entries) -> list[bytes]:
    """As many messages as they need."""
    message, room = wire.written(entries), _LONGEST_BASIS * 3 // 2
    batches: list[list[Json]] = [[]]
    for tap in message["slips"]:
        if len(tap["basis"] or "") > _LONGEST_BASIS:
            tap["basis"] = None
        if len(batches[-1]) == _MOST_TAPS or len(json.dumps([*batches[-1], tap])) > room:
            batches.append([])
        batches[-1].append(tap)
    return [encoded(message | {"slips": batch}) for batch in batches]


def read_from_a_box(name: str, payload: bytes) -> tuple[int, Hello]:
    """Its table, and what it says."""
    found = _FROM_A_BOX.fullmatch(name)
    if not found or int(found[1]) > MOST_TABLES:
        raise Malformed("it is on no table's topic")
    message = wire.read(decoded(payload, LARGEST_FROM_A_BOX), Hello if found[2] == "hello" else Entries)
    if not message.box:
        raise Malformed("it names no box")
    if isinstance(message, Entries) and any(isinstance(tap.entry, Result) for tap in message.taps):
        raise Malformed("a box sends only rolls, corrections and undos")
    return int(found[1]), message
