"""Frozen dataclasses that are quick to load.

Python 3.11 compiles six methods for each frozen dataclass, which came to a fifth of the box's start.
These compile only `__init__`, and share the rest.
"""

from dataclasses import FrozenInstanceError, dataclass
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def frozen(kind: type[T]) -> type[T]:
    """In place of `dataclass(frozen=True, slots=True)`, for a class with plain fields."""
    for name, method in {"eq": _equal, "hash": _hash, "repr": _shown, "setattr": _set_once}.items():
        setattr(kind, f"__{name}__", method)
    kind.__doc__ = kind.__doc__ or kind.__name__  # or dataclass() would spend as long again in making one up
    return dataclass(slots=True, eq=False, repr=False)(kind)


def _values(value: Any) -> list[object]:
    return [getattr(value, name) for name in value.__slots__]


def _equal(self: Any, other: object) -> bool:
    return type(other) is type(self) and _values(self) == _values(other)


def _hash(self: Any) -> int:
    return hash(tuple(_values(self)))


def _shown(self: Any) -> str:
    return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self.__slots__)})"


def _set_once(self: Any, name: str, value: object) -> None:
    if hasattr(self, name):
        raise FrozenInstanceError(f"cannot assign to field {name!r}")
    object.__setattr__(self, name, value)
