"""Players' names: what makes one, and when two are the same."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from bunco.rules.errors import Malformed, quoted

LONGEST = 40
GHOST = "ghost"
COMPUTER = "(computer)"
_COMPUTER_MARK = re.compile(r" ?\( ?computer ?\)", re.IGNORECASE)
# Words that are nobody's name alone, and words that make one name with the word before.
_TITLES = re.compile(
    "mrs?|ms|miss|mx|dr|prof|rev|sir|dame|lady|pastor|coach|aunt|aunt(ie|y)|uncle|cousin|sister|mama|nana|"
    "gran|granny|grand[mp]a|big|little|old|young|the|t[ií][ao]|abuel[ao]|doña|señora|frau|mme|oma|opa"
)
_SECOND_NAMES = re.compile(
    "anne?|beth|jo|jane|jean|lou|sue|lynn|mae|kay|kate|ellen|grace|rose|pat|marie|mar[ií]a|jos[eé]|elena"
)
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and a symbol to Unicode, but drawn as nothing
_AFTER_A_SURNAME = ("thị", "văn")  # a Vietnamese name, whose given name comes last
# Letters that are no plain letter with an accent, and what people type for them.
_TYPED_AS = str.maketrans("łøıđðħς", "loiddhσ", "'’‘ʼʻ`") | str.maketrans(
    {"ß": "ss", "þ": "th", "æ": "ae", "œ": "oe"}
)


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def name_key(name: str) -> str:
    """Equal for two spellings of one name."""
    return unicodedata.normalize("NFC", tidy(name).casefold())


def plain_words(text: str) -> tuple[str, ...]:
    """As they might be typed in a hurry: with no capitals, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).lower().translate(_TYPED_AS)
    kinds = ((letter, unicodedata.category(letter)[0]) for letter in letters)
    return tuple("".join(" " if kind == "P" else letter for letter, kind in kinds if kind != "M").split())


def alphabetical(name: str) -> tuple[list[str], str]:
    """A sort key that puts Émile among the Es, and No. 9 before No. 10."""
    return [word.zfill(9) if word.isdigit() else word for word in plain_words(name)], name


def unmarked(name: str) -> str:
    """A tidy name without the (computer) that may follow it."""
    mark = _COMPUTER_MARK.search(name)
    return name[: mark.start()] if mark and mark.end() == len(name) else name


def check_name(name: str, *, party: bool = False) -> None:
    if party and name_key(name) == GHOST:
        raise Malformed("in a party 'ghost' is an empty seat, and cannot be a name")
    if not name:
        raise Malformed("a name is empty")
    if len(name) > LONGEST:
        raise Malformed(f"the name {quoted(name)} is over {LONGEST} characters; shorten it")
    if name != tidy(name) or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Malformed(f"the name {quoted(name)} holds a control character or stray spaces; retype it")
    if _COMPUTER_MARK.search(name):
        fault = f"the name {quoted(name)} cannot hold {COMPUTER}"
        raise Malformed(f"{fault}; in a record, that goes last", fault)


def check_new_name(name: str) -> None:
    """Stricter than check_name(), which the names in stored games must still pass."""
    check_name(name)
    if all(unicodedata.category(letter)[0] in "CMZ" or letter in _BLANKS for letter in name):
        raise Malformed("a name has nothing in it that can be seen; retype it")


def numbered(number: int) -> str:
    """A guest who is known only by the number on her score sheet."""
    return f"No. {number}"


def is_numbered(name: str) -> bool:
    return name.startswith("No. ") and name[4:].isdigit()


def companion(name: str, number: int) -> str:
    """Whoever comes on one of that guest's tickets, until she gives her own name."""
    ending = f"'s guest {number}"
    return name[: LONGEST - len(ending)].rstrip() + ending


def companion_of(name: str) -> str:
    """The guest whose unnamed companion this is, or nothing."""
    guest, _, number = name.rpartition("'s guest ")
    return guest if number.isdigit() else ""


def _called_by(words: list[str]) -> int:
    """How many of a name's words she is called by: two of Mary Beth Jones, one of Ana de la Cruz."""
    keys = [word.casefold() for word in words]
    if not words[0].replace("-", "").isalpha() or len(words[0]) < 2 or _TITLES.fullmatch(keys[0]):
        return len(words)
    if keys[1] in _AFTER_A_SURNAME:
        return len(words)
    return 2 if _SECOND_NAMES.fullmatch(keys[1]) else 1


def _short_forms(name: str) -> list[str]:
    """Ever longer ways to write a name, ending with the whole of it."""
    if guest := companion_of(name):
        return [*dict.fromkeys([_short_forms(guest)[0] + name[len(guest) :], name])]
    words = name.split()
    count = _called_by(words) if len(words) > 1 else 1
    if count >= len(words):
        return [name]
    given, surname = " ".join(words[:count]), words[-1]
    if not surname[0].isalpha():
        return [given, name]
    starts = [f"{surname[:end]}." for end in range(2, len(surname)) if surname[end - 1].isalpha()]
    return [given, *(f"{given} {start}" for start in (surname[0], *starts)), name]


def short_names(names: Iterable[str]) -> dict[str, str]:
    """The shortest form of each name that tells it from the rest: Ann, Ann B, Ann Rob., Ann Baker."""
    choices = {name: _short_forms(name) for name in names}
    uses = Counter([GHOST])

    def read_as(form: str) -> str:
        """A full stop is too little to tell Ann Smithson from Ann Smith."""
        return name_key(form).rstrip(".")

    for name, forms in choices.items():
        # Beside a Mary Beth, "Mary" could be either.
        uses.update({read_as(form) for form in (name.partition(" ")[0], *forms)})

    def shortest(name: str) -> str:
        form = next((form for form in choices[name] if uses[read_as(form)] == 1), name)
        return name if form.endswith(".") and len(name) - len(form) < 3 else form

    return {name: shortest(name) for name in choices}
