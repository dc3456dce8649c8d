"""The words that hosts put in a guest list beside the names."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

NO_VALUE = "#FORMULA!"  # stands for a formula that no spreadsheet has worked out


class Part(Enum):
    WHOLE = auto()
    ROLE = auto()  # "Guest" or "Player": the name, unless a column is called that
    FIRST = auto()
    LAST = auto()


class Whose(Enum):
    """In the order in which their names stand for a row."""

    ATTENDEE = auto()
    GUEST = auto()  # "Guest name": beside a plain Name, either the attendee or whom she brings
    OWN = auto()
    BUYER = auto()
    COMPANION = auto()


class Answer(Enum):
    YES = auto()
    NO = auto()
    UNSURE = auto()
    TICK = auto()  # a yes, in a column where a no is left empty


_ROLE = "(guest|player|member|attendee|participant|invitee|person|people|friend|lady|ladies)s?"
_HOLDER = "(attendee|(ticket|pass) ?holder|participant|registrant)s?"
_BUYER = "((ticket )?(buyer|purchaser|customer|payer|booker|donor)s?|(bought|purchased|ordered|booked) by)"
_ORDER = "(billing|order|booking|registration( contact)?)"
_ON_TICKET = "ticket(?= (full|first|last) )"
_OWNER = f"(({_ROLE}|{_HOLDER}|{_ON_TICKET}|{_BUYER}|{_ORDER}|contact|your|what is your|whats your) ?)?"
_PARTS = {
    Part.WHOLE: f"{_OWNER}((full|display|first (and )?last) ?)?names?( of {_ROLE}| first (and )?last"
    "| last first)?|nom|nombre|nome|naam|namn|navn|имя|фио|ονομα",
    Part.ROLE: f"{_ROLE}|{_HOLDER}|{_BUYER}|who|gast|gaste|spieler(in)?|teilnehmer(in)?",
    Part.FIRST: f"{_OWNER}((first|given|fore|christian|f) ?names?|name first|first)|given|vorname|prenom"
    "|voornaam",
    Part.LAST: f"{_OWNER}((last|family|sur|second|l) ?names?|name last|last)|nachname|familienname|apellidos?"
    "|last initial|nom de famille|cognome|achternaam|фамилия|επωνυμο",
}
_SAYS_NAME = re.compile(r"\bnames?\b|^who (is|will be) (coming|attending|playing)$")
_NAME_OF_SOMETHING_ELSE = re.compile(
    r"\b((ticket|event|(line)?item|team|table|group|party|card|tier|type|rate|form|page"
    r"|slot|host|code|option \d) names?"
    r"|names? of (the |your )?(event|team|table|group|dish)|company|business|organi[sz]ation|campaign|product"
    r"|venue|school|fund|user|file|dish|emergency|child(s|ren|rens)?|kids?|student|teacher|middle"
    r"|additional name"
    r"|phonetic|yomi|prefix|suffix|nick|maiden|short|tag|badge|street|account|honou?r|memory"
    r"|spouses?|partners?"
    r"|subs?|my name)\b"
)
_COMPANIONS = re.compile(
    r"\b(plus (one|1)s?|companions?|(additional|extra|other|your) (guest|attendee|player|people|person)s?"
    r"|others|with you|you (are )?bringing)\b|^1 names?$|^names? of 1$"
)
_NUMBERED = re.compile(
    r"(?:name of )?(?:guest|player|attendee|name) ?(\d\d?)s?(?: (?:full |first |last )?name)?"
)
_COMING = re.compile(
    r"\b(rsvpd?|r s v p|coming|come|attend(ing|ance|s)?|playing|going|present|confirmed|make it|kommt"
    r"|zusage|asiste|be there|joining|join us)\b"
    r"|^((guest |invitee |invitation |invite )?(status|response|reply)|answer|here|in|available|accepted"
    r"|yes no|y n)$"
)
_NOT_COMING = re.compile(
    r"\b(not|cant|cannot|wont|date|sent|last|late|with|dinner|lunch|first time|before|ever|future)\b"
)
_OTHER_HEADING = re.compile(
    r"(e ?mail|phone|tel|telephone|mobile|cell|street)( address| number)?|address|notes?|comments?|paid|dues"
    r"|table|seat|number|id|city|town|dish|bringing|birthday|date|timestamp|age|wins|quantity|qty|adults"
    r"|(order|ticket) (id|number|date|type|status)|(\w+ )?tickets"
)
_ANSWERS = {
    Answer.UNSURE: r"(maybe|perhaps|tentative|pending|unsure|not sure|not yet|tbd|tbc|invited|awaiting"
    r"|interested|undecided|partial(ly)?|not (responded|replied)|(i )?(might|may)"
    r"|no (reply|response|answer|rsvp|word|idea)|sorry .*yes)\b.*",
    Answer.NO: r"n|f|0|0 0|(i |im |i am |we )?(no|nope|false|declined?|declines|regrets?|out of town"
    r"|not (coming|attending|going|playing|this|able)|(cant|can ?not)(?! wait)|(wont|will not)(?! miss)"
    r"|unable|absent"
    r"|regretfully|(sadly|unfortunately)(?! .*\b(late|yes)\b)|cancell?ed|sorry|nein"
    r"|non(?! (?!merci|desole|je ))|нет|οχι)\b.*|out|away|sick",
    Answer.YES: r"y|t|1|1 0|in|ok|(yes|yep|yeah|true|coming|attending|going|playing|accept(ed|s)?|confirmed"
    r"|approved|registered|attended|(not )?checked in|count (me|us) in|(happily|joyfully|gladly) accepts?"
    r"|wouldnt miss|present|(i will|ill|will|we will|well) (be there|attend|come)|(i )?(cant"
    r"|can ?not) wait)\b.*|ja|oui|si|да|ναι",
}
_WITHDRAWN = re.compile(
    r"(\w+ )?(?<!partially )(?<!partial )(?<!partly )(?<!not )(?<!non )(?<!no )"
    r"(refund(ed)?|cancell?ed|void(ed)?|declined|rejected|denied|deleted|removed|withdrawn|withdrew|revoked"
    r"|expired|failed|abandoned|unregistered|transferred|charge ?back"
    r"|wait(ing)? ?list(ed)?|not (attending|going|coming))"
    r"(?! (in|from|denied|declined|rejected)$)( \w+){0,3}"
)
# "No nuts" and "No problem" are not regrets, as "No, sorry" and "No thanks" are.
_NO_SOMETHING = re.compile(
    r"no (?!(thanks?|sorry|i|im|we|cant?|not|longer|show|go|out|away|sick"
    r"|but|because|sadly|unfortunately)\b)[^\W_]",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"yes|no|maybes?|(not|not yet) (coming|attending|going|playing|replied)|(cant|cannot) (come|make it)"
    r"|no (reply|response|answer)( yet)?|regrets|declined|absent|subs|substitutes|alternates|reserves"
    r"|stand ?by|(sub|wait|waiting) ?list"
)
_COMPANION = re.compile(r"(spouse|partner|husband|wife|sub|substitute|alternate)s?( (first )?name)?")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t?ember|t|ober)?"
_TITLE = re.compile(
    r"\b(bun[ck]o|roster|rsvps?|guest ?list|sign ?ups?|party|night|club|group|guests|players|attendees"
    r"|members|girls|gals|ladies|babes|invite[de]s?|attendance|coming|roll call|list of|export(ed)?|report"
    r"|generated|updated|printed|sheet ?\d*|(19|20)\d\d|(mon|tues|wednes|thurs|fri|satur|sun)day|at|for"
    rf"|{_MONTH} \d\w*|\d\w* {_MONTH}|\d+ ?[ap]m)\b|\b(the|our|my) .* |\blist$|^host(ess|ed)? "
)
_FOOTER = re.compile(
    rf"((grand |sub ?)?totals?|sum|(head ?)?count)( {_ROLE}| coming)?( \d+)*( {_ROLE})?"
    rf"|\d+ ({_ROLE}|rows?)\b.*|(table|page) \d+( of \d+)?|(head|middle|bottom) table"
    r"|ghosts? \d+|end of .*|(exported|generated|printed|updated|sent from) .*"
)
_FIGURES = re.compile(r"[\d\s.,/:()+$€£%-]+|\d{4}-\d\d-\d\d.*")
_ADDRESS = re.compile(r" ?[<(][^<>()@ ]+@[^<>() ]+[>)]$")
_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Lower case words, with no accents or punctuation. Long text is no heading or answer, so it is cut."""
    letters = unicodedata.normalize("NFKD", re.sub("['\u2019]", "", text[:200].casefold()))
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def name_part(heading: str) -> Part | None:
    """Also of a question that asks for a name in words of its own."""
    if part := usual_name_part(heading):
        return part
    words = plain(heading)
    if not _SAYS_NAME.search(words) or _NAME_OF_SOMETHING_ELSE.search(words):
        return None
    first, last = (bool(re.search(rf"\b({each})\b", words)) for each in ("first|given", "last|family"))
    return Part.WHOLE if first == last else Part.FIRST if first else Part.LAST


def usual_name_part(heading: str) -> Part | None:
    if "#" in heading.lstrip("#"):
        return None
    for words in (plain(heading), plain(re.sub(r"\(.*\)", "", heading[:200]))):
        if part := next((part for part, pattern in _PARTS.items() if re.fullmatch(pattern, words)), None):
            return part
    return None


def is_about_a_person(heading: str) -> bool:
    """Unlike "Device name"."""
    return bool(re.search(rf"\b({_ROLE}|you|your|who|full|first|last)\b", plain(heading)))


def whose(heading: str) -> Whose:
    words = plain(heading)
    if _COMPANIONS.search(words) or place_in_party(heading):
        return Whose.COMPANION
    if re.search(rf"\b({_BUYER}|{_ORDER}|invoice)(\b|first|last|name)", words):
        return Whose.BUYER
    if re.fullmatch(_ROLE, words) or "your" in words.split()[:3]:
        return Whose.OWN
    if re.search(
        rf"\b({_HOLDER}|{_ON_TICKET}|attending|coming|playing|players?|on (the )?ticket)(\b|first|last|name)",
        words,
    ):
        return Whose.ATTENDEE
    return Whose.GUEST if "guest" in words else Whose.OWN


def place_in_party(heading: str) -> int:
    """2 for "Player 2", on a form that signs up several people at once."""
    found = _NUMBERED.fullmatch(plain(heading))
    return int(found[1]) if found else 0


def asks_for_several(heading: str) -> bool:
    return bool(re.search(r"\b(names|name s|guests|attendees|players|who is|who will)\b", plain(heading)))


def asks_for_a_thing(heading: str) -> bool:
    """Such as a companion's meal, and not for who she is."""
    words = plain(heading)
    return not (
        place_in_party(heading) or re.fullmatch(r"who .*|(\w+ )?(guests?|one|ones|1)|companions?", words)
    )


def is_withdrawn(cell: str) -> bool:
    """A ticket's or a reply's status that gives no seat."""
    return bool(_WITHDRAWN.fullmatch(plain(cell)))


def asks_who_is_coming(heading: str) -> bool:
    words = plain(heading)
    return bool(_COMING.search(words)) and not _NOT_COMING.search(words)


def is_heading(cell: str) -> bool:
    words = plain(cell)
    asks = asks_who_is_coming(cell) and (answer(cell) is None or words in ("coming", "attending", "playing"))
    return bool(name_part(cell) or place_in_party(cell) or _OTHER_HEADING.fullmatch(words)) or asks


def is_header(cells: Sequence[str]) -> bool:
    """Of several columns, one of them for names."""
    return sum(bool(cell.strip()) for cell in cells[:200]) > 1 and any(map(name_part, cells[:200]))


def answer(cell: str) -> Answer | None:
    mark = cell.rstrip("\ufe0f")
    if mark in ("x", "X", "✓", "✔", "✅", "☑"):
        return Answer.TICK
    if mark in ("✗", "✘", "❌", "☐"):
        return Answer.NO
    if mark == "?":
        return Answer.UNSURE
    words = plain(cell)
    if re.fullmatch(r"no \d+", words):  # a guest known by number
        return None
    found = next((each for each, pattern in _ANSWERS.items() if re.fullmatch(pattern, words)), None)
    if found is None and is_withdrawn(cell):
        return Answer.NO
    return None if found is Answer.NO and _NO_SOMETHING.match(cell.replace("'", "")) else found


def is_section(text: str) -> bool:
    """A heading that sorts the guests below it into those who are coming and those who may not be."""
    return bool(_SECTION.fullmatch(plain(re.sub(r"\(\d+\)", "", text[:200]))))


def is_companion(heading: str) -> bool:
    """On a club's list, where the column is kept whether or not they play."""
    return bool(_COMPANION.fullmatch(plain(heading)))


def is_title(text: str) -> bool:
    return text.endswith(":") or bool(_TITLE.search(plain(text))) or is_figures(text)


def is_footer(text: str) -> bool:
    return bool(_FOOTER.fullmatch(plain(text)))


def is_figures(cell: str) -> bool:
    """A number, a date or a telephone number."""
    return bool(_FIGURES.fullmatch(cell))


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell))


def without_address(cell: str) -> str:
    """The name in `"Ann Baker" <ann@example.org>` or `Ann Baker (ann@example.org)`."""
    name = _ADDRESS.sub("", cell[:300])
    return name.strip('"') if name != cell[:300] else name


def could_be_name(cell: str) -> bool:
    cell = without_address(cell)
    return (
        any(map(str.isalpha, cell))
        and not (
            is_figures(cell)
            or cell == "anonymous"  # whoever fills in a form without signing in
            or re.search(r"\S@\S|://|\b(19|20)\d\d\b|^\d+ \w+ \w+\.?$", cell[:200])
            or answer(cell)
        )
    )
