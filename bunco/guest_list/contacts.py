"""The rows of a vCard file, as phones share their contacts."""

import re
from codecs import BOM_UTF8
from typing import Any

import vobject

from bunco.guest_list.cells import MOST_ROWS, Row
from bunco.rules.errors import Malformed, quoted
from bunco.store.text import decoded

# Photos and the like are most of a file, and where phones stray furthest from the standard.
_WANTED = re.compile(
    rb"(\w+\.)?(FN|N|EMAIL|TEL|ORG|KIND|X-ABSHOWAS|X-ADDRESSBOOKSERVER-KIND)[;:]", re.IGNORECASE
)
_LONGEST_LINE = 2000


def contact_rows(data: bytes, notes: list[str]) -> list[Row]:
    """Under a header of their own. A card's line is the one where it begins."""
    rows = [Row(0, ("Name", "Email", "Phone"))]
    cards = _cards(data.removeprefix(BOM_UTF8))[: MOST_ROWS + 1]
    # Only the wanted lines are decoded, since a phone may cut a note in the middle of a letter.
    sources = decoded(b"\f".join(source for _, source in cards)).split("\f")
    for (line, _), source in zip(cards, sources, strict=False):
        try:
            card = vobject.readOne(f"BEGIN:VCARD\r\n{source}END:VCARD\r\n", allowQP=True)
            name = _name(card)
        except Exception:  # vobject passes on whatever its decoders raise
            raise Malformed(f"line {line}: this contact cannot be read; share it again") from None
        kind = " ".join(
            _first(card, key) for key in ("kind", "x-abshowas", "x-addressbookserver-kind")
        ).lower()
        if not name or re.search("company|org|group|location", kind):
            called = name or _first(card, "org") or _first(card, "email") or _first(card, "tel")
            notes.append(f"Passed over the contact on line {line}, {quoted(called)}, which names no person.")
        else:
            rows.append(Row.of(line, (name, _first(card, "email"), _first(card, "tel"))))
    return rows


def _cards(data: bytes) -> list[tuple[int, bytes]]:
    """Where each begins, and the lines of it that matter here."""
    cards: list[tuple[int, list[bytes]]] = []
    inside = wanted = goes_on = False
    for number, line in enumerate(data.splitlines(), 1):
        if (word := line.strip().upper()) in (b"BEGIN:VCARD", b"END:VCARD"):
            if inside == (word == b"BEGIN:VCARD"):
                raise Malformed(f"line {number}: a contact is cut short here; share them again")
            inside, wanted, goes_on = not inside, False, False
            if inside:
                cards.append((number, []))
        elif inside and word:
            if not goes_on and not line.startswith((b" ", b"\t")):
                wanted = bool(_WANTED.match(line))
            # Version 2.1 folds a quoted-printable value with an equals sign.
            goes_on = line.endswith(b"=") and (goes_on or b"QUOTED-PRINTABLE" in word)
            if wanted:
                cards[-1][1].append(line[:_LONGEST_LINE].replace(b"\f", b"") + b"\r\n")
    if inside:
        raise Malformed(f"line {cards[-1][0]}: the last contact is cut short; share them again")
    return [(number, b"".join(lines)) for number, lines in cards]


def _text(value: object) -> str:
    return " ".join(map(str, value)).strip() if isinstance(value, list) else str(value).strip()


def _first(card: Any, key: str) -> str:
    return _text(card.contents[key][0].value) if key in card.contents else ""


def _name(card: Any) -> str:
    """As the phone shows it, unless that is with the last name first, or is only a firm or a number."""
    shown, parts = _first(card, "fn"), card.n.value if "n" in card.contents else None
    given, family = (_text(parts.given), _text(parts.family)) if parts else ("", "")
    if given and family and not (given in shown and family in shown and not shown.startswith(f"{family},")):
        return f"{given} {family}"
    if not (given or family) and shown in (_first(card, key) for key in ("org", "tel", "email")):
        return ""
    return shown or given or family
