"""Reading what a page sent, trusting none of it."""

from contextlib import suppress
from datetime import date
from typing import Any, TypeVar

from bunco.rules.errors import Malformed

T = TypeVar("T")
Json = dict[str, Any]

NUMBER = "[1-9][0-9]{0,5}"  # in a route's path

_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}
_LARGEST_NUMBER = 10**9


def optional(sent: object, name: str, kind: type[T]) -> T | None:
    if not isinstance(sent, dict):
        raise Malformed("send a JSON object")
    value = sent.get(name)
    if value is None:
        return None
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value <= _LARGEST_NUMBER):
        raise Malformed(f"'{name}' must be {_KINDS[kind]}")
    return value


def needed(sent: object, name: str, kind: type[T]) -> T:
    value = optional(sent, name, kind)
    if value is None:
        raise Malformed(f"'{name}' is missing; it is {_KINDS[kind]}")
    return value


def optional_date(sent: object, name: str) -> str:
    """Empty if there is none."""
    text = optional(sent, name, str)
    with suppress(ValueError):
        if text is None or date.fromisoformat(text).isoformat() == text:
            return text or ""
    raise Malformed(f"'{name}' must be a day written as YYYY-MM-DD, such as 2026-03-19")


def sentence(text: object) -> str:
    words = str(text)
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else ".")
