"""Why a line of a guest list that was taken for a name may be something else."""

import re

from bunco.guest_list import vocabulary
from bunco.guest_list.cells import Row

TICKS, CROSSES = "✓✔✅☑", "✗✘❌"
MARK = re.compile(rf"^[{TICKS}{CROSSES}]\ufe0f? ?| ?[{TICKS}{CROSSES}]\ufe0f?$")
_SEVERAL = re.compile(r"[&/;|]| and | ?\+ ?\d$| plus |, (?![JS]r\b|I+\b)|,\S", re.IGNORECASE)
_MORE_THAN_A_NAME = re.compile(
    r"[():?!*<`#~]|^\S+( \S+){4}| [-\u2013] |\d{3}|\d\. |\S@|[- ]([Yy]es|no|[Mm]aybe|YES|NO)$"
    r"|^(?i:tb[acd]|open|empty|vacant|sub( needed| \d+)?)$"
)
_GARBLED = re.compile(r"[ÃÐÎ][\x80-\xbf\u0152-\u2122]|\ufffd|[À-ÿ]{4}|[a-z][ŽŠŒ]|\w[Ÿ‡†‰]")


def about_name(name: str) -> str:
    if _GARBLED.search(name):
        return "its letters look garbled; save the list as UTF-8"
    if _SEVERAL.search(name) and not re.fullmatch(r"[^,&/;]+, [^\s,&/;]+( \w\.?)?|=.*", name):
        return "it may be more than one; give each a line"
    if "," in name:
        return "it holds a comma; if it is two, give each a line"
    if (
        _MORE_THAN_A_NAME.search(name)
        or MARK.search(name)
        or vocabulary.is_title(name)
        or vocabulary.name_part(name)
    ):
        return "it may be something else; if so, retype it"
    return "" if any(map(str.isalpha, name)) else "it has no letters"


def about_first(first: Row, body: list[Row]) -> str:
    """A title in words that we do not know looks just like a name."""
    if len(body) < 3 or first is not body[0]:
        return ""
    gap = body[1].line > first.line + 1 and body[2].line == body[1].line + 1
    bare = len(first.filled) == 1 and all(len(row.filled) > 1 for row in body[1:4])
    unlike = not any(_shape(row.text) >= _shape(first.text) for row in body[1:50])
    return "it may be a title; if so, delete it" if gap or bare or unlike else ""


def about_last(row: Row, body: list[Row]) -> str:
    """A last line, on its own under a list that has no other gap there."""
    if len(body) < 4 or row is not body[-1]:
        return ""
    gap = row.line > body[-2].line + 1 and body[-2].line == body[-4].line + 2
    return "it may be a remark; if so, delete it" * gap


def _shape(text: str) -> set[str]:
    traits = {
        "capitals": text.isupper() and len(text) > 3,
        "a small word": any(word.islower() for word in text.split()),
        "digits": any(map(str.isdigit, text)),
        "three words": len(text.split()) > 2,
    }
    return {trait for trait, has in traits.items() if has}


def as_notes(doubts: dict[str, list[str]]) -> list[str]:
    """From each doubt's lines. One doubt about many lines is one note."""
    notes = []
    for doubt, lines in doubts.items():
        said = [f"{line} was taken as one guest's name, but {doubt}." for line in lines]
        notes += [f"{said[0]} So were {len(lines) - 1} more."] if len(lines) > 3 else said
    return notes
