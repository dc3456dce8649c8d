"""Taps and tables to and from JSON, for the web, MQTT and storage. A quick game never imports it.

A value's fields are its format. `Annotated[int, range(...)]` and `Annotated[str, pattern]` narrow a field.
"""

import re
from collections.abc import Callable
from dataclasses import is_dataclass
from enum import StrEnum
from typing import Annotated, Any, TypeVar, get_args, get_origin

from cattrs import BaseValidationError, Converter, transform_error
from cattrs.cols import homogenous_tuple_structure_factory, list_structure_factory
from cattrs.gen import make_dict_structure_fn

from bunco.rules.entries import TableEntry, Undo
from bunco.rules.errors import Malformed, Refused
from bunco.rules.notation import words_of
from bunco.scorekeeper.steps import Steps, read_steps, read_table_entry, written_steps

T = TypeVar("T")
Json = dict[str, Any]

_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}
_NUMBERS = range(10**9 + 1)

converter = Converter()


def written(value: object) -> Json:
    found: Json = converter.unstructure(value)
    return found


def read(sent: object, kind: type[T]) -> T:
    """Raises Malformed, naming the first bad field. Entries come as the Head table's: see Tap.at()."""
    try:
        return converter.structure(sent, kind)
    except BaseValidationError as errors:
        complaint, _, path = transform_error(errors, format_exception=_complaint)[0].rpartition(" @ ")
        raise Malformed(f"'{re.findall('[a-z_]+', path)[-1]}' {complaint}") from None
    except TypeError:
        raise Malformed("send a JSON object") from None


def _complaint(error: BaseException, kind: Any) -> str:
    if isinstance(error, Refused):
        raise error
    if isinstance(error, KeyError):
        return f"is missing; it is {_KINDS[kind]}" if kind in _KINDS else "is missing"
    return str(error) if isinstance(error, TypeError) else "is not valid"


def _exactly(value: Any, kind: type[T]) -> T:
    """Left to itself, cattrs would take "3" and true for numbers, and any text for a list."""
    if type(value) is not kind or (kind is int and value not in _NUMBERS):
        raise TypeError(f"must be {_KINDS[kind]}")
    return value


def _narrowed(value: Any, hint: Any) -> Any:
    kind, allowed = get_args(hint)
    value = _exactly(value, kind)
    if kind is int and value not in allowed:
        raise TypeError(f"must be from {allowed[0]} to {allowed[-1]}")
    if kind is str and not allowed.fullmatch(value):
        raise TypeError(f"must match {allowed.pattern}")
    return value


def _only_from(shape: type, fits: Callable[[Any], bool], factory: Callable[..., Any]) -> None:
    """Has cattrs read these types with its usual factory, but only from that shape of JSON."""

    def hook_for(kind: Any) -> Callable[[Any, Any], Any]:
        hook = factory(kind, converter)
        return lambda value, _: hook(_exactly(value, shape), kind)

    converter.register_structure_hook_factory(fits, hook_for)


def _is_narrowed(hint: Any) -> bool:
    return get_origin(hint) is Annotated and isinstance(get_args(hint)[1], range | re.Pattern)


_only_from(dict, is_dataclass, make_dict_structure_fn)
_only_from(list, lambda hint: get_origin(hint) is list, list_structure_factory)
_only_from(list, lambda hint: get_args(hint)[1:] == (...,), homogenous_tuple_structure_factory)
for _plain in (int, str, bool):
    converter.register_structure_hook(_plain, _exactly)
converter.register_structure_hook(StrEnum, lambda word, words: words(word))
converter.register_structure_hook_func(_is_narrowed, _narrowed)
for _entry in (TableEntry, TableEntry | Undo):
    converter.register_structure_hook(_entry, lambda text, _: read_table_entry(_exactly(text, str), 1))
    converter.register_unstructure_hook(_entry, words_of)
converter.register_structure_hook_func(
    lambda hint: hint == Steps, lambda text, _: read_steps(_exactly(text, str), 1)
)
converter.register_unstructure_hook_func(lambda hint: hint == Steps, written_steps)
