"""Each page's share of the room. A program, the TV and the host get all of it; a phone gets what it shows."""

import json
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from bunco.rules.errors import Malformed, quoted
from bunco.rules.house import whole_number
from bunco.web.fields import Json
from bunco.web.search import Names

Share = Mapping[str, bytes]  # by name, each part as it is written in an event

FEW_TABLES = 4  # a table's phone gets them all
_FOR_EVERY_PHONE = ("game", "seen", "prizes", "checking", "clock", "cards")
_MOST_ASKED_FOR = 10  # tables
_MOST_IN_DIRECTORY = 30  # in a larger room a table is chosen by its number alone
_LEADERS = 24
_MOST_WINNERS = 100
_MOST_HOLDERS = 6


class Audience(NamedTuple):
    """With neither, everyone."""

    guest: str | None = None  # empty until she has said who she is
    tables: tuple[int, ...] | None = None
    handle: str = ""  # as her `me` gave it; in that game it finds her whatever she is called


def read_audience(query: Mapping[str, str]) -> Audience:
    if "guest" in query or "tables" not in query:
        return Audience(guest=query.get("guest"), handle=query.get("handle", ""))
    numbers = [whole_number(word) for word in query["tables"].split(",") if word]
    if None in numbers or len(numbers) > _MOST_ASKED_FOR:
        given = quoted(query["tables"])
        raise Malformed(f"'tables' must be up to {_MOST_ASKED_FOR} numbers, such as 2,7, and not {given}")
    return Audience(tables=tuple(filter(None, numbers)))


def _written(name: str, part: object) -> bytes:
    return b'"%b":%b' % (name.encode(), json.dumps(part, separators=(",", ":")).encode())


def _some(holders: Json, most: int) -> Json:
    """Hundreds may tie in a large room."""
    return holders | {"names": holders["names"][:most], "others": max(0, len(holders["names"]) - most)}


def _announced(room: Json) -> list[Json | None]:
    prizes, count = room["prizes"], room["game"]["announced"]
    shown = [_some(each, _MOST_WINNERS) | {"tied": each["tied"][:2]} for each in prizes[:count]]
    return [*shown, *[None] * len(prizes[count:])]


_ABRIDGED: dict[str, Callable[[Json], object]] = {
    "game": lambda room: room["game"] | {"waiting": []},
    "prizes": _announced,
    "last_bunco": lambda room: _some(room["last_bunco"], _MOST_HOLDERS),
    "standings": lambda room: room["standings"][:_LEADERS],
}


class Snapshot:
    """The room at one moment. Whatever several pages need is worked out and written once."""

    def __init__(self, parts: Json, before: "Snapshot | None" = None) -> None:
        self.parts = parts
        self.version: int = before.version + 1 if before else 0
        self._whole: Share = {
            name: before._whole[name]
            if before and before.parts.get(name, ...) is part
            else _written(name, part)
            for name, part in parts.items()
        }
        self._abridged: dict[str, bytes] = {}
        self._news: tuple[Share, list[bytes]] | None = None  # most who get the whole lack the same parts
        same = before and all(before.parts.get(name) is parts.get(name) for name in ("standings", "seated"))
        self._names: Names | None = before._names if before and same else None

    def news(self, audience: Audience, sent: Share) -> tuple[Share, list[bytes]]:
        """The share of a page that was last `sent` another, and the parts of it that are new."""
        if audience.guest is not None:
            share = self._for_guest(self._called.get(audience.handle, audience.guest))
        elif audience.tables is not None:
            share = self._for_tables(audience.tables)
            # As when a fifth table opens. A page that kept the others would never ask for its own.
            gone = [_written(name, None) for name in sent if name.startswith("table ") and name not in share]
            return share, [*_lacking(sent, share), *gone]
        else:
            if self._news is None or self._news[0] is not sent:
                self._news = sent, _lacking(sent, self._whole)
            return self._whole, self._news[1]
        return share, _lacking(sent, share)

    @property
    def names(self) -> Names:
        """Whoever has played, has a seat, or is about to have one."""
        if self._names is None:
            self._names = Names({*self._rows, *self._seated})
        return self._names

    def _for_phones(self, *names: str) -> dict[str, bytes]:
        for name in names:
            if name in self.parts and name not in self._abridged:
                part = self.parts[name]
                shortened = part and name in _ABRIDGED
                self._abridged[name] = (
                    _written(name, _ABRIDGED[name](self.parts)) if shortened else self._whole[name]
                )
        return {name: self._abridged[name] for name in names if name in self.parts}

    def _for_guest(self, name: str) -> Share:
        share = self._for_phones(*_FOR_EVERY_PHONE, "standings", "last_bunco")
        if not self.parts["game"]:
            return share
        if name not in self._rows and name not in self._seated:
            return share | {"me": _written("me", None), "names": self._first_names}
        table, going = self._table_of.get(name), self._next_table_of.get(name)
        me = {
            "name": name,
            "handle": self._handle_of(name),
            "standing": self._rows.get(name),
            "seated": name in self._seated,
            "won": [each["prize"] for each in self.parts["prizes"] or () if name in each["names"]],
            "unsettled": None if table else self._unsettled_table_of.get(name),
            "waiting": bool(self.parts["unsettled"]) and name in self._rows,
            "moving": self.parts["next"] is not None,
            "next": going and going | {"was": self.parts.get(f"table {going['number']}", {}).get("name")},
        }
        return share | {"me": _written("me", me), "my_table": _written("my_table", table)}

    def _for_tables(self, wanted: tuple[int, ...]) -> Share:
        share, game = self._for_phones(*_FOR_EVERY_PHONE), self.parts["game"]
        if not game:
            return share
        tables = [n for n in wanted if n <= game["tables"]]
        if game["tables"] <= FEW_TABLES:
            tables = [*range(1, game["tables"] + 1)]
        guests = [name for n in tables for name in self.parts[f"table {n}"]["seats"]]
        going = {each["number"]: each for name in guests if (each := self._next_table_of.get(name))}
        return share | {
            **self._for_phones(*(f"table {n}" for n in tables)),
            "directory": self._directory,
            "unheard": _written("unheard", [n for n in tables if n in self.parts["unheard"]]),
            "next": _written("next", self.parts["next"] and [*going.values()]),
        }

    def _handle_of(self, name: str) -> str:
        return f"{self.parts['game']['key']}-{self.parts['handles'][name]}"

    @cached_property
    def _called(self) -> dict[str, str]:
        return {self._handle_of(name): name for name in self.parts.get("handles", ())}

    @cached_property
    def _tables(self) -> list[Json]:
        return [self.parts[f"table {n}"] for n in range(1, self.parts["game"]["tables"] + 1)]

    @cached_property
    def _directory(self) -> bytes:
        tables = self._tables if len(self._tables) <= _MOST_IN_DIRECTORY else []
        return _written("directory", [table["names"] for table in tables])

    @cached_property
    def _first_names(self) -> bytes:
        return _written("names", self.names.found(""))

    @cached_property
    def _rows(self) -> dict[str, list[Any]]:
        return {row[1]: row for row in self.parts.get("standings", ())}

    @cached_property
    def _seated(self) -> set[str]:
        return set(self.parts.get("seated", ()))

    @cached_property
    def _table_of(self) -> dict[str, Json]:
        return {name: table for table in self._tables for name in table["seats"] if name}

    @cached_property
    def _unsettled_table_of(self) -> dict[str, Json]:
        return {name: table for table in self.parts["unsettled"] for name in table["seats"] if name}

    @cached_property
    def _next_table_of(self) -> dict[str, Json]:
        return {name: table for table in self.parts["next"] or () for name in table["seats"] if name}


def _lacking(sent: Share, share: Share) -> list[bytes]:
    return [piece for name, piece in share.items() if sent.get(name) != piece]
