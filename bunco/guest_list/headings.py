"""The words of a guest list's headings, and what a cell looks like."""

import re
from enum import IntEnum, auto
from functools import lru_cache

from bunco.guest_list.mapping import Use
from bunco.rules.names import plain_words

ROLE = "(guest|player|member|attendee|participant|invitee|person|people|friend|lady|ladies)s?"
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t?ember|t|ober)?"
DAY = "(mon|tues|wednes|thurs|fri|satur|sun)day"

_HOLDER = "(attendee|(ticket|pass) ?holder|participant|registrant)s?|ticket(?= (full|first|last) )"
_BUYER = "(ticket )?(buyer|purchaser|customer|payer|booker|donor)s?|(bought|purchased|ordered|booked) by"
_ORDER = "billing|order|booking|registration( contact)?"
_OWNER = f"(({ROLE}|{_HOLDER}|{_BUYER}|{_ORDER}|contact|(what is |whats )?your) ?)?"
_ONLY_A_ROLE = f"{ROLE}|{_HOLDER}|{_BUYER}|who|contact|gast|gaste|spieler(in)?|teilnehmer(in)?"
_USUAL_NAMES = {
    Use.NAME: f"{_OWNER}((full|display|first (and )?last) ?)?names?( of {ROLE}| first (and )?last"
    f"| last first)?|{_ONLY_A_ROLE}|nom|nombre|nome|naam|namn|navn|имя|фио|ονομα",
    Use.FIRST: f"{_OWNER}((first|given|fore|christian|f) ?names?|name first|first)|given|vorname|prenom"
    "|voornaam",
    Use.LAST: f"{_OWNER}((last|family|sur|second|l) ?names?|name last|last)|last initial|nachname"
    "|familienname|apellidos?|nom de famille|cognome|achternaam|фамилия|επωνυμο",
}
_NAME_OF_SOMETHING_ELSE = (
    r"(ticket|event|(line)?item|team|table|group|party|card|tier|type|rate|form|page|slot|host|code|my"
    r"|additional|option \d) names?|names? of (the |your )?(event|team|table|group)|company|business"
    "|organi[sz]ation|campaign|product|venue|school|fund|user|file|dish|emergency|child(s|ren|rens)?|kids?"
    "|student|teacher|middle|phonetic|yomi|prefix|suffix|nick|maiden|short|tag|badge|street|account"
    "|honou?r|memory|spouses?|partners?|subs?"
)
_COMPANIONS = (
    "plus (one|1)s?|companions?|(additional|extra|other|your) (guest|attendee|player|people|person)s?"
    "|others|with you|you (are )?bringing|^1 names?$|^names? of 1$"
)
_NUMBERED = r"(name of )?(guest|player|attendee|name) ?\d\d?s?( (full |first |last )?name)?"
_OTHER_HEADING = (
    "(e ?mail|phone|tel|telephone|mobile|cell|street)( address| number)?|address|notes?|comments?|paid|dues"
    "|table|seat|number|id|city|town|dish|bringing|birthday|date|timestamp|age|wins|quantity|qty|adults"
    r"|(order|ticket) (id|number|date|type|status)|(\w+ )?tickets|rsvp.*|status|reply|response|attendance"
    "|coming|attending|playing"
)
_TITLE = (
    "bun[ck]o|roster|rsvps?|guest ?list|sign ?ups?|party|night|club|group|guests|players|attendees|members"
    "|girls|gals|ladies|babes|invite[de]s?|attendance|coming|roll call|list of|list$|export(ed)?|report"
    rf"|generated|updated|printed|sheet ?\d*|(19|20)\d\d|{DAY}|at|for|{MONTH} \d\w*|\d\w* {MONTH}"
    r"|\d+ ?[ap]m|(the|our|my) \w+ \w+|^host(ess|ed)? \w+"
)


class Whose(IntEnum):
    """Whose name a column holds, in the order in which they stand for a row."""

    ATTENDEE = auto()
    GUEST = auto()  # "Guest name": beside a plain Name, either the attendee or whom she brings
    OWN = auto()
    BUYER = auto()
    COMPANION = auto()


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Lower case words, with no accents or punctuation. Long text is no heading or reply, so it is cut."""
    return " ".join(re.findall(r"\w+", " ".join(plain_words(text[:200]))))


@lru_cache(maxsize=4096)
def fits(pattern: str, text: str) -> bool:
    """Whether the whole text, in plain words, matches."""
    return bool(re.fullmatch(pattern, plain(text)))


@lru_cache(maxsize=4096)
def says(pattern: str, text: str) -> bool:
    """Whether some of its words do."""
    return bool(re.search(rf"\b(?:{pattern})\b", plain(text)))


def usual_name_part(heading: str) -> Use | None:
    forms = () if "#" in heading.lstrip("#") else (heading, re.sub(r"\(.*\)", "", heading[:200]))
    return next((use for form in forms for use, words in _USUAL_NAMES.items() if fits(words, form)), None)


def name_part(heading: str) -> Use | None:
    """Also of a question that asks for a name in words of its own."""
    if part := usual_name_part(heading):
        return part
    asks = says("names?|^who (is|will be) (coming|attending|playing)$", heading)
    if not asks or says(_NAME_OF_SOMETHING_ELSE, heading):
        return None
    first, last = says("first|given", heading), says("last|family", heading)
    return Use.NAME if first == last else Use.FIRST if first else Use.LAST


def is_role(heading: str) -> bool:
    return fits(_ONLY_A_ROLE, heading)


def whose(heading: str) -> Whose:
    if says(_COMPANIONS, heading) or fits(_NUMBERED, heading):
        return Whose.COMPANION
    if says(f"({_BUYER}|{_ORDER}|invoice)(first|last)?(name)?", heading):
        return Whose.BUYER
    if fits(rf"{ROLE}|(\w+ ){{0,2}}your .*", heading):
        return Whose.OWN
    if says(f"({_HOLDER}|attending|coming|playing|players?|on (the )?ticket)(first|last)?(name)?", heading):
        return Whose.ATTENDEE
    return Whose.GUEST if "guest" in plain(heading) else Whose.OWN


def asks_for_a_companion(heading: str) -> bool:
    """Who she is, and not her meal."""
    asks_who = fits(rf"{_NUMBERED}|who .*|(\w+ )?(guests?|ones?|1)|companions?", heading)
    return asks_who and whose(heading) is Whose.COMPANION


def is_heading(cell: str) -> bool:
    return bool(name_part(cell)) or fits(f"{_NUMBERED}|{_OTHER_HEADING}", cell)


def is_title(text: str) -> bool:
    return text.endswith(":") or says(_TITLE, text) or is_figures(text)


def is_figures(cell: str) -> bool:
    """A number, a date or a telephone number."""
    return bool(re.fullmatch(r"[\d\s.,/:()+$€£%-]+|\d{4}-\d\d-\d\d.*", cell))


def without_address(cell: str) -> str:
    """The name in `"Ann Baker" <ann@example.org>` or `Ann Baker (ann@example.org)`."""
    name = re.sub(r" ?[<(][^<>()@ ]+@[^<>() ]+[>)]$", "", cell[:300])
    return name.strip('"') if name != cell[:300] else name


def is_section(text: str) -> bool:
    """A heading that sorts the guests below it into those who are coming and those who may not be."""
    return fits(
        r"(yes|maybes?|not( yet)? (coming|attending|going|playing|replied)|(cant|cannot) (come|make it)|subs"
        r"|no (reply|response|answer)( yet)?|regrets|declined|absent|substitutes|alternates|reserves"
        r"|stand ?by|(sub|wait|waiting) ?list)( \d+)?|no",
        text,
    )
