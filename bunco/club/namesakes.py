"""Guests of one name are numbered in an export's order, so a newer export may number them another way."""

import re
from collections.abc import Iterable, Sequence
from hashlib import blake2s
from itertools import count
from typing import NamedTuple

from bunco.rules.names import LONGEST, name_key


class Namesake(NamedTuple):
    name: str
    identity: str  # a word for each of her contacts, if the list has any
    clue: str
    renamed: str = ""  # at the door


def keyed(identity: str, key: str) -> str:
    """As it is stored. Two bytes tell namesakes apart, and are too few to give an address or phone away."""
    words = (blake2s(word.encode(), digest_size=2, key=key.encode()[:32]) for word in identity.split())
    return " ".join(word.hexdigest() for word in words)


def with_number(name: str, number: int) -> str:
    return f"{_stem(name)} ({number})"


def shared_name(name: str) -> str:
    """The same for all of a guest's namesakes."""
    return name_key(_stem(name))


def is_first(name: str) -> bool:
    return name == _bare(name)


def renumbered(newer: Iterable[Namesake], known: Iterable[Namesake]) -> dict[str, str]:
    """By name_key, the name that each is known by already, or else one that nobody has."""
    groups: dict[str, tuple[list[Namesake], list[Namesake]]] = {}
    for side, guests in enumerate((newer, known)):
        for guest in guests:
            groups.setdefault(shared_name(guest.name), ([], []))[side].append(guest)
    return {key: name for new, old in groups.values() if old for key, name in _matched(new, old).items()}


def _matched(newer: Sequence[Namesake], known: Sequence[Namesake]) -> dict[str, str]:
    if len(newer) == len(known) == 1 and newer[0].identity and is_first(newer[0].name):
        return {name_key(newer[0].name): known[0].name}  # even if her address was retyped
    names, free = dict[str, str](), list(known)
    for same in (_same_contact, _same_clue, _same_number):
        for new in newer:
            if name_key(new.name) not in names and (old := next((o for o in free if same(new, o)), None)):
                names[name_key(new.name)] = old.name
                free.remove(old)
    taken = {name_key(name) for old in known for name in (old.name, old.renamed)}
    for new in (each for each in newer if name_key(each.name) not in names):
        name, numbers = new.name, count(2)
        while name_key(name) in taken:
            name = with_number(new.name, next(numbers))
        names[name_key(new.name)] = name
        taken.add(name_key(name))
    return names


def _same_contact(new: Namesake, old: Namesake) -> bool:
    return not set(new.identity.split()).isdisjoint(old.identity.split())


def _same_clue(new: Namesake, old: Namesake) -> bool:
    return not (new.identity and old.identity) and new.clue == old.clue != ""


def _same_number(new: Namesake, old: Namesake) -> bool:
    return not (new.identity and old.identity) and name_key(new.name) in map(
        name_key, (old.name, old.renamed)
    )


def _bare(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name)


def _stem(name: str) -> str:
    return _bare(name)[: LONGEST - 6].rstrip()
