"""Each page's share of the room. A program, the TV and the host get all of it; a phone gets what it shows."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from bunco.rules.errors import Malformed, quoted
from bunco.rules.house import whole_number
from bunco.rules.names import alphabetical, plain_words
from bunco.web.fields import Json

Share = Mapping[str, bytes]  # by name, each part as it is written in an event

FEW_TABLES = 4  # a table's phone gets them all
_MOST_ASKED_FOR = 10  # tables
_MOST_IN_DIRECTORY = 30  # in a larger room a table is chosen by its number alone
_LEADERS = 24
_MOST_WINNERS = 100
_MOST_HOLDERS = 6
_MOST_NAMES = 200
_MOST_WORDS = 8

_own_words = lru_cache(maxsize=4096)(plain_words)
_in_order = lru_cache(maxsize=4096)(alphabetical)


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


def _by_guest(tables: Iterable[Json]) -> dict[str, Json]:
    return {name: table for table in tables for name in table["seats"] if name}


def _lacking(sent: Share, share: Share) -> list[bytes]:
    return [piece for name, piece in share.items() if sent.get(name) != piece]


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
        self._news: tuple[Share, list[bytes]] | None = None  # most who get the whole lack the same parts

    def news(self, audience: Audience, sent: Share) -> tuple[Share, list[bytes]]:
        """The share of a page that was last `sent` another, and the parts of it that are new."""
        if not self.parts["game"] or (audience.guest is None and audience.tables is None):
            if self._news is None or self._news[0] is not sent:
                self._news = sent, _lacking(sent, self._whole)
            return self._whole, self._news[1]
        if audience.guest is not None:
            share = self._for_guest(self._called.get(audience.handle, audience.guest))
        else:
            share = self._for_tables(audience.tables or ())
        # As when a fifth table opens. A page that kept the others would never ask for its own.
        gone = [_written(name, None) for name in sent if name.startswith("table ") and name not in share]
        return share, [*_lacking(sent, share), *gone]

    def names(self, typed: str) -> Json:
        """The guests whose names hold every word typed, or else most of them. search.js does the same."""
        wanted = plain_words(typed)[:_MOST_WORDS]
        initials = {word for word in wanted if re.fullmatch(r"\w\w?", word, re.ASCII)}

        def score(name: str) -> int:
            own = _own_words(name)
            return sum(
                any(each.startswith(word) for each in own) if word in initials else word in "".join(own)
                for word in wanted
            )

        scores = {name: score(name) for name in self._standing_of}
        best = max([1 if wanted else 0, *scores.values()])
        found = sorted((name for name in scores if scores[name] == best), key=_in_order)
        return {"count": len(found), "first": found[:_MOST_NAMES]}

    def _for_guest(self, name: str) -> Share:
        parts, share = self.parts, {**self._for_every_phone, **self._for_every_guest}
        if name not in self._standing_of:
            return share | {"me": _written("me", None), "names": self._first_names}
        table, going, unsettled = (tables.get(name) for tables in self._tables_by_guest)
        me = {
            "name": name,
            "handle": self._handle_of(name),
            "standing": self._standing_of[name],
            "seated": name in parts["seated"],
            "won": [each["prize"] for each in parts["prizes"] or () if name in each["names"]],
            "unsettled": None if table else unsettled,
            "waiting": bool(parts["unsettled"] and self._standing_of[name]),
            "moving": parts["next"] is not None,
            "next": going and going | {"was": parts.get(f"table {going['number']}", {}).get("name")},
        }
        return share | {"me": _written("me", me), "my_table": _written("my_table", table)}

    def _for_tables(self, wanted: tuple[int, ...]) -> Share:
        count, (_, next_table_of, _) = len(self._tables), self._tables_by_guest
        tables = range(1, count + 1) if count <= FEW_TABLES else [n for n in wanted if n <= count]
        guests = [name for n in tables for name in self.parts[f"table {n}"]["seats"]]
        going = {each["number"]: each for name in guests if (each := next_table_of.get(name))}
        directory = [table["names"] for table in self._tables] if count <= _MOST_IN_DIRECTORY else []
        return {
            **self._for_every_phone,
            **{f"table {n}": self._whole[f"table {n}"] for n in tables},
            "directory": _written("directory", directory),
            "unheard": _written("unheard", [n for n in tables if n in self.parts["unheard"]]),
            "next": _written("next", self.parts["next"] and [*going.values()]),
        }

    @cached_property
    def _for_every_phone(self) -> Share:
        game, prizes = self.parts["game"], self.parts["prizes"]
        announced = prizes and [
            _some(each, _MOST_WINNERS) | {"tied": each["tied"][:2]} if place < game["announced"] else None
            for place, each in enumerate(prizes)
        ]
        share = {"game": _written("game", game | {"waiting": []}), "prizes": _written("prizes", announced)}
        return share | {name: self._whole[name] for name in ("seen", "checking", "clock", "cards")}

    @cached_property
    def _for_every_guest(self) -> Share:
        return {
            "standings": _written("standings", self.parts["standings"][:_LEADERS]),
            "last_bunco": _written("last_bunco", _some(self.parts["last_bunco"], _MOST_HOLDERS)),
        }

    @cached_property
    def _first_names(self) -> bytes:
        return _written("names", self.names(""))

    def _handle_of(self, name: str) -> str:
        return f"{self.parts['game']['key']}-{self.parts['handles'][name]}"

    @cached_property
    def _called(self) -> dict[str, str]:
        return {self._handle_of(name): name for name in self.parts["handles"]}

    @cached_property
    def _standing_of(self) -> dict[str, list[Any] | None]:
        """Whoever has played, has a seat, or is about to have one."""
        rows = {row[1]: row for row in self.parts.get("standings", ())}
        return dict.fromkeys(self.parts.get("seated", ())) | rows

    @cached_property
    def _tables(self) -> list[Json]:
        return [self.parts[f"table {n}"] for n in range(1, self.parts["game"]["tables"] + 1)]

    @cached_property
    def _tables_by_guest(self) -> list[dict[str, Json]]:
        """This round's, the next round's, and the last round's that still have no result."""
        return [*map(_by_guest, (self._tables, self.parts["next"] or (), self.parts["unsettled"]))]
