"""Which headings plainly ask who is coming, and which replies plainly say yes or no."""

import re
from functools import lru_cache

from bunco.guest_list.headings import DAY, MONTH, fits, plain, says

TICKS, CROSSES = "✓✔✅☑", "✗✘❌"
COMING = (
    "rsvpd?|r s v p|coming|come|attend(ing|ance|s)?|play(ing)?|going|present|confirm(ed|ation)?|accepted"
    "|make it|be (there|at)|join(ing)?|participat(e|ing)|count (you in|me in|on you)|see you"
    "|kommt|zusage|asiste"
)
PAYMENT = (
    "(free |order |payment |website )?(paid|payment|valid|active|completed?|succeeded|success(ful)?|issued"
    "|free|order|comp|sold|sale|booked|purchased?|reserved|processing|authori[sz]ed)"
)
REFUND = "(payment |partial |ticket )?refund"

_QUESTION = re.compile(
    "((will|can|could|are|is|do|would|you|she|we|i|am|be|able|to|plan|planning|on|like|want|please|let|us"
    rf"|know|if|whether|your|still|guest|invitee|event|bun[ck]o|{MONTH}|{DAY}|\d+) )*({COMING}|(?<=you )in)\b"
    "(?P<rest>.*)|.* rsvp"
    "|(guest |invitee |invitation |invite |your )?(response|reply|replied|answer)|here|in|available"
    "|yes no|y n|in( or)? out"
)
_THE_NIGHT = (
    rf"{COMING}|{MONTH}|{DAY}|\d\w*|mon|tues?|wed|thu(rs?)?|fri|sat|sun|us|the|our|this|next|on|in|at|to|for"
    "|of|by|or|and|bun[ck]o|game|night|evening|tonight|party|event|fundraiser|tournament|month|week|fun|annual"
    "|status|response|reply|yes|no|maybe|y|n|there|you|will|are|be|can|please|required|your|time|date|year|with"
)
_SOMETHING_ELSE = (
    "(?<!or )not|cant|(?<!this )(date|time|year)|50|do you play|sent|last|late|early|with(?! us)|alone|after"
    "|before|again|ever|future|dinner|lunch|meal|supper|car|bus|ride|from|as|online|virtually|experience"
    "|level|code|e ?mail|notes?|comments?|your guests?|can you play bun[ck]o$"
    "|help|set ?up|clean|volunteer|bring|stay"
)
_OPENING = (
    "(so|very|really|sorry|sadly|unfortunately|regretfully|alas|oh|afraid|i|im|ill|we|were|well|am|are|will"
    "|be|have|has|to|must|just|definitely|happily|joyfully|gladly|fully|order|ticket|payment|was|been|on"
    "|added|moved|the|now|registration|booking|rsvp|guest) "
)
_YES = (
    "yes|yep|yeah|yup|true|sure|absolutely|definitely|of course|coming|attending|going|playing|accept(ed|s)?"
    "|confirmed|approved|registered|attended|(not )?checked in|count (me|us) in|present|in$|ok$|there|attend"
    "|come|(i|we) (can|will|am|do)$|can (come|make it|attend)|(cant|can ?not) wait|(wouldnt|wont) miss"
    "|see you|ja$|oui|si$|да|ναι"
)
_NO = (
    "(cant|can ?not|wont|not|unable|no longer)( be)?( able| going)?( to)?( (make|come|coming|attend|attending"
    f"|go|going|be there|join|joining|play|playing|available|this|do (it|that|{DAY}))|$)"
    "|declin(e|es|ed|ing)|regrets?|(send|sends|with) (my |our )?regrets"
    "|out of town|count (me|us) out|absent|(out|away|sick)( th(is|at)|$)"
    "|to (miss|skip|pass|work|cancel)|(miss|skip|sit)(p?ing)? (this|it)|busy( th(is|at)|$)"
    "|cancell?(ed)?|refund(ed)?|void(ed)?|rejected|denied|deleted|removed"
    "|withdr(awn|ew)|revoked|expired|failed|abandoned|unregistered|transferred|charge ?back"
    "|wait(ing)? ?list(ed)?"
)
_LAPSED = (
    "reversed|exchanged|moved|returned|released|dropped( out)?|trash(ed)?|stand ?by|duplicate|not approved"
    "|cxld?|no show|donation( payment| only)?|(so )?sorry|apologies|no can do|(maybe )?next (time|month)"
)
_BARE_NO = (
    "n|f|0|0 0|false|nein|non( merci)?|нет|οχι|(sorry |sadly |unfortunately )?(no|nope|nah)"
    "( (thanks|thank you|sorry|i|im|we|cant|not|out|away|sick|because|sadly|unfortunately)( .*)?)?"
)
_HEDGE = (
    "until|till|before|late|early|dinner|alone|might|maybe|may not|if|unless|sure|yet|wait(?! ?list)|without"
    r"|going to miss|cancell?ed (my|our) (?!ticket|order)\w+|requested|pending|transferred (in|from)"
    "|refund (denied|declined|rejected)"
)


def asks_who_is_coming(heading: str) -> bool | None:
    """None if it starts like that question and goes on in words that may make it another."""
    asked = _QUESTION.fullmatch(plain(heading))
    if not asked or says(_SOMETHING_ELSE, heading):
        return False
    unknown = {word for word in (asked["rest"] or "").split() if not fits(_THE_NIGHT, word)}
    if says("next (week|month)", heading):
        return None
    if not unknown or not says("rsvp|coming|come|attend(ing)?|make it|be (there|at)|join(ing)? us", heading):
        return not unknown  # she may play, join or be going to do anything
    # "Will you come to the Spring Fling?" names the night.
    names = plain(" ".join(re.findall(r"\b[A-Z][^\sA-Z]+", heading))).split()
    return (says("to|the|our|at|us|you", heading) and unknown <= {*names}) or None


def is_tick(cell: str) -> bool:
    return cell.rstrip("\ufe0f") in ("x", "X", *TICKS)


def is_bare(cell: str) -> bool:
    """Whether it could answer any question, as "No" could and "Declined" could not."""
    return len(plain(cell)) < 2 or fits(rf"{_BARE_NO}|(yes|no|true|ok|sorry|1)\b.*|in|out", cell)


@lru_cache(maxsize=4096)
def is_yes(cell: str) -> bool | None:
    """None unless it plainly says yes, or plainly no."""
    if is_tick(cell) or fits("y|t|1|1 0|(yes|yep|yeah)( .*)?", cell):
        return True
    if cell.rstrip("\ufe0f") in (*CROSSES, "☐") or fits(_LAPSED, cell):
        return False
    clauses = [each for each in re.split(r"[,.;:!?()\n\u2013\u2014]| - | but ", cell[:200]) if plain(each)]
    if not clauses or re.fullmatch(r"No\.? ?\d+", cell):  # a guest who is known by number
        return None
    tonight = [each for each in clauses if not says("next|in spirit", each)]
    yes = any(fits(rf"({_OPENING})*({_YES})\b.*", each) for each in tonight)
    noes = [each for each in clauses if fits(rf"{_BARE_NO}|({_OPENING})*({_NO})\b.*", each)]
    if noes and (yes or any(says("might|maybe|unless|but|though", each) for each in tonight)):
        return None
    return False if any(not says(_HEDGE, each) for each in noes) else yes or None


def is_reply(cell: str) -> bool:
    unsure = "(maybe|perhaps|tentative|pending|unsure|not (sure|yet)|tb[cd]|invited|undecided|no (re|ans)).*"
    return is_yes(cell) is not None or cell == "?" or fits(unsure, cell)


def gives_seat(heading: str, cell: str) -> bool:
    """Whether a value in a reply column does. Only a plain no does not."""
    if is_flag(heading):
        dated = re.match(r"\d+[-/.]\d+[-/.]\d|.*\b[A-Za-z]{3,9}\b.*\b20\d\d\b", cell[:60])
        is_set = is_yes(cell) is is_bare(cell) or (says("add ?on", heading) and cell)
        return not (dated or is_set)
    if is_bare(cell) and says("payment|paid|dues", heading):
        return True
    return is_yes(cell) is not False


def is_flag(heading: str) -> bool:
    """Whether a yes or a date under it takes the seat away."""
    return fits(
        "(is |ticket |order |date )?(refunded|cancell?ed|void(ed)?|(on )?wait ?list(ed)?|deleted|declined"
        "|withdrawn|regrets)( at| on| date| status)?|(refund|cancel|cancell?ation) date|add ?on to .*",
        heading,
    )
