"""What the phones at the door may do. Everything here runs on the loop.

An action says what should be so, such as "she is here", so two phones that do one thing agree.
"""

from collections.abc import Callable
from functools import partial

from bunco.club.door import CheckIn, Heading, forget_check_in, heading_in
from bunco.club.friends import seating_with_friends
from bunco.console.app import App
from bunco.host.action import Ask as Asking
from bunco.host.seats import ChangeGuests
from bunco.rules.entries import Arrive, Rename
from bunco.rules.errors import Illegal, Malformed, quoted
from bunco.rules.house import house_rules, written_settings
from bunco.rules.names import LONGEST, name_key, tidy
from bunco.rules.setup import SMALLEST_PARTY, Mode, Setup, checked_title
from bunco.rules.words import counted, listed
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.web.desk import Ask
from bunco.web.fields import Json, needed, optional, optional_date


def open_heading(app: App) -> Heading | None:
    """Once its party is seated, a list stays open for latecomers while that party is in play."""
    heading = heading_in(app.host.box_notes)
    if heading and heading.seated and not (app.unfinished and app.history.key == heading.key):
        return None
    return heading


def changes(app: App, epoch: str, since: str) -> Json:
    """The guests who have changed since a `version` that was given out under this epoch, or else all."""
    heading = open_heading(app)
    if heading is None:
        return {"list": None}
    era, _, number = since.rpartition(".")
    whole = era != f"{epoch}.{heading.key}" or not (number.isascii() and number.isdigit())
    seen = 0 if whole else int(number[:12])
    guests = CheckIn(heading, app.host.box_notes).guests if seen != heading.version else []
    return {
        "list": heading.key,
        "title": heading.title,
        "seated": heading.seated,
        "version": f"{epoch}.{heading.key}.{heading.version}",
        "whole": whole,
        "guests": [
            [place, *guest[:4], guest.clue] for place, guest in enumerate(guests) if guest.version > seen
        ],
    }


def act(app: App, sent: Json) -> str:
    """Returns whatever there is to tell."""
    do, heading = needed(sent, "do", str), open_heading(app)
    notes, note = app.host.box_notes, partial(app.host.note, BOX_NOTES)
    if do not in (*_ACTIONS, "close"):
        raise Malformed(f"{quoted(do)} is not an action; they are {', '.join(_ACTIONS)}, close")
    if optional(sent, "list", str) != (heading and heading.key):
        raise Illegal("the list at the door has just been opened or closed, so nothing was done; look again")
    if do == "open" and (heading is None or heading.seated):
        heading = Heading(f"{app.world.random_bits():016x}", "", {})
    if heading is None:
        raise Illegal("there is no list at the door")
    if do == "close":
        lost = "Its ticks are lost, and the codes on any cards printed for it will not work."
        if not heading.seated and sent.get("sure") != "close":
            raise Ask(f"Throw this list away? {lost}", "Throw it away", "close")
        forget_check_in(notes, note)
        return ""
    door = CheckIn(heading, notes)
    said = _ACTIONS[do](app, door, sent)
    if not heading.version:
        forget_check_in(notes, note)  # the last event's
    door.save(note)
    return said


def _names(sent: Json, field: str) -> list[str]:
    names = optional(sent, field, list) or []
    if not all(isinstance(name, str) for name in names):
        raise Malformed(f"each of '{field}' must be text")
    return [tidy(name) for name in names]


def _by_name(sent: Json, field: str) -> dict[str, str]:
    texts = optional(sent, field, dict) or {}
    if not all(isinstance(text, str) and len(text) <= LONGEST for text in texts.values()):
        raise Malformed(f"each of '{field}' must be text of {LONGEST} characters at most")
    return {tidy(name): tidy(text) for name, text in texts.items()}


def _open(app: App, door: CheckIn, sent: Json) -> str:
    """Also brings an open list up to date."""
    settings, old, before = optional(sent, "rules", dict), door.heading, set(door.names)
    if not all(isinstance(text, str) for text in (settings or {}).values()):
        raise Malformed("each house rule must be text")
    rules = old.rules if settings is None else written_settings(house_rules(settings, party=True), party=True)
    door.take_list(
        _names(sent, "players"),
        _names(sent, "left_out"),
        _by_name(sent, "identities"),
        _by_name(sent, "clues"),
    )
    door.heading = old._replace(
        title=checked_title(optional(sent, "title", str) or "") or old.title, rules=rules
    )
    if not old.version:
        return ""
    if rules != old.rules and sent.get("sure") != "rules":
        question = "The house rules or prizes are not those that the list has. Change them, and print again?"
        raise Ask(question, "Change them", "rules")
    added, dropped = len(set(door.names) - before), sorted(before - set(door.names))
    return f"{counted(added, 'name')} added." + f" Taken off: {listed(dropped, 12)}." * bool(dropped)


def _arrives(app: App, door: CheckIn, name: str) -> str:
    if not door.heading.seated or name_key(name) in app.history.game.round.guests.expected():
        return ""
    events, words = ChangeGuests(Arrive(name), may_ask=False).do(app.host, Asking(""))
    app.announce(events)
    return words


def _tick(app: App, door: CheckIn, sent: Json) -> str:
    place, here = needed(sent, "guest", int), needed(sent, "here", bool)
    guest = door.guest(place)
    if guest.here and here:
        return f"{guest.name} was checked in already."
    if not here and door.heading.seated and name_key(guest.name) in app.history.game.round.guests.expected():
        raise Illegal(f"{guest.name} has a seat. If she has left, say so under Guests")
    door.tick(place, here=here)
    return _arrives(app, door, guest.name) if here else ""


def _walk_in(app: App, door: CheckIn, sent: Json) -> str:
    door.walk_in(name := tidy(needed(sent, "name", str)))
    return _arrives(app, door, name) or f"{name} is checked in."


def _change(app: App, door: CheckIn, sent: Json) -> str:
    place, name = needed(sent, "guest", int), tidy(optional(sent, "name", str) or "")
    guest, friends = door.guest(place), optional(sent, "friends", list) or []
    if not all(type(friend) is int and friend >= 0 for friend in friends):
        raise Malformed("each of 'friends' must be a guest's place in the list")
    if name and guest.name not in (name, needed(sent, "was", str)):
        raise Illegal(f"another phone has just given that seat to {guest.name}, so nothing was done")
    if name:
        door.rename(place, name)
    if optional(sent, "apart", bool):
        door.seat_apart(place)
    for friend in set(friends):
        door.seat_with(place, friend)
    if arrives := bool(optional(sent, "here", bool)) and not guest.here:
        door.tick(place, here=True)
    playing = door.heading.seated and name_key(guest.name) in app.history.game.round.guests.known()
    if playing and name not in ("", guest.name):
        app.enter(Rename(guest.name, name))
    return _arrives(app, door, name or guest.name) if arrives else ""


def _seat(app: App, door: CheckIn, sent: Json) -> str:
    if door.heading.seated:
        raise Illegal("they are seated already")
    groups, date = door.groups_here(), optional_date(sent, "date")
    count = sum(map(len, groups))
    if count < SMALLEST_PARTY:
        raise Illegal(f"a party takes {SMALLEST_PARTY} guests or more; tick those who are here first")
    away, worry = len(door.names) - count, "A game is unfinished, and is put aside." if app.unfinished else ""
    question = f"Seat the {count} who are here, at {-(-count // 4)} tables?"
    question += f" {away} more can be ticked if they come." * bool(away)
    # More guests come in while she reads this, so the answer holds whatever the count has become.
    if sent.get("sure") != (token := f"seat {app.latest and app.latest.key}"):
        raise Ask(f"{question} {worry}".strip(), "Seat them", token)
    players, split = seating_with_friends(groups, app.world.random_bits())
    setup = Setup(Mode.PARTY, players, door.rules, title=door.heading.title, date=date)
    app.announce(app.host.start(setup, key=door.heading.key))
    door.heading = door.heading._replace(seated=True)
    return f"There was no table left for all the friends of {listed(split, 8)}." * bool(split)


_ACTIONS: dict[str, Callable[[App, CheckIn, Json], str]] = {
    "open": _open,
    "tick": _tick,
    "walk_in": _walk_in,
    "change": _change,
    "seat": _seat,
}
