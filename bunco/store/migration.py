"""Turns the notes of journal versions 1 and 2 into version 3's. Nothing else knows the old ones.

Those versions knew a person by her spelling, through a list of renames and a note for each merge.

Invariants
- The result depends only on what is stored, since a reader, the writer and the second copy each migrate.
- Doing it again changes nothing, since a recovery may have joined notes of two versions.
- A garbled note or game is passed over.
"""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from bunco.club.namesakes import keyed
from bunco.club.register import LARGEST_GROUP, MEMBER, Kind, Person, Register, same_key
from bunco.club.turnout import IN_EARNEST, PRACTICE, WHO, Turnout, attendees_of
from bunco.rules.entries import End, GuestChange, Next, Rename
from bunco.rules.game import Game
from bunco.rules.names import name_key
from bunco.rules.notation import read_entry
from bunco.scorekeeper.changes import BOX_NOTES, IN_PLAY, SEATED_AGAIN, Begun, Joined
from bunco.scorekeeper.notes import Notes
from bunco.scorekeeper.scorers import ScoredBy, Scorers
from bunco.store.rows import begun_from, header_of

Noted = dict[str, Any]  # one game's notes, or the box's

_GARBLED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_OF_THE_BOX = ("person ", "merged ", "renames", "people_through")
_OF_A_GAME = ("way ", "pencil ", "box ")
_RECENT = 6  # parties that tell the regulars of a journal that has no list yet


def upgrade(database: sqlite3.Connection) -> None:
    """Within the caller's transaction."""
    notes, stored = defaultdict[int, Noted](dict), {}
    for game, key, value in database.execute("SELECT game, key, CAST(value AS BLOB) FROM notes"):
        with suppress(*_GARBLED):
            notes[game][key] = json.loads(value)
            stored[game, key] = json.dumps(notes[game][key])
    turnouts, box, going_on = [], notes[BOX_NOTES], set()
    door = box.get("check-in") or ()
    for values in database.execute("SELECT * FROM games ORDER BY id").fetchall():
        with suppress(*_GARBLED):
            begun = begun_from(values)
            if isinstance(begun, Begun) and "linked" in notes[begun.game]:  # version 1 stored it as a game
                header = header_of(Joined(*begun[:3], begun.setup.title, begun.setup.date))
                database.execute("UPDATE games SET header = ? WHERE id = ?", (header, begun.game))
            elif isinstance(begun, Begun) and SEATED_AGAIN not in notes[begun.game]:
                _convert_version_1(database, begun, notes[begun.game])
                turnout, over = _turnout(database, begun, notes[begun.game], begun.key in door)
                turnouts.append(turnout)
                going_on.add(None if over else begun.key)
    has_ids = any(WHO in each for each in notes.values()) and not any(
        key.startswith(_OF_THE_BOX) for key in box
    )
    if not (has_ids or any(key.startswith(MEMBER) for key in box)):
        last = database.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0]
        _give_ids(notes, turnouts, last)
    _drop(box, _OF_THE_BOX)
    with suppress(*_GARBLED):
        _convert_door(box, going_on)
    now = {(game, key): json.dumps(value) for game in notes for key, value in notes[game].items()}
    database.execute("PRAGMA secure_delete = ON")  # an old list at the door must not stay in the file's bytes
    database.executemany("DELETE FROM notes WHERE game = ? AND key = ?", stored.keys() - now.keys())
    changed = ((*place, value) for place, value in now.items() if value != stored.get(place))
    database.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", changed)


def _drop(notes: Noted, starts: tuple[str, ...]) -> None:
    for key in [key for key in notes if key.startswith(starts)]:
        del notes[key]


def _convert_version_1(database: sqlite3.Connection, begun: Begun, notes: Noted) -> None:
    """It kept one draft, and for each table only the latest choice of scorer and the latest phone."""
    old = Notes(begun.game, notes)
    for table, by in old.under("way"):
        claim = old.get(f"pencil {table}")
        by = claim[2] if isinstance(claim, list) and by == ScoredBy.PHONE else by
        notes[f"scorer -{table}"] = [int(table), by, old.get(f"box {table}", ""), 0, -1]
    numbers = {0: 1}  # of the rounds, by id
    if old.under("pencil"):
        nexts = (
            "SELECT number, round FROM entries WHERE game = ? AND number AND entry LIKE 'next%' ORDER BY id"
        )
        for opened, left in database.execute(nexts, (begun.game,)):
            numbers[opened] = numbers[left] + 1
    for table, claim in old.under("pencil"):
        if isinstance(claim, list) and claim[0] in numbers:
            notes.setdefault(f"phone {table} {numbers[claim[0]] if begun.setup.party else 0}", claim[1])
        elif claim:
            notes.setdefault(f"phone {table} -1", "gone")  # no round has it, but the table has had a phone
    place, fields = notes.pop("draft_of", None), notes.pop("draft", None)
    if place and fields and not notes.get(f"draft {place[2]}"):
        notes[f"draft {place[2]}"] = [place, fields]
    _drop(notes, _OF_A_GAME)


def _turnout(database: sqlite3.Connection, begun: Begun, notes: Noted, at_door: bool) -> tuple[Turnout, bool]:
    """With whether it is over, if `at_door`. Replaying every game would be too slow."""
    setup, game, made = begun.setup, Game(begun.setup), "FROM entries WHERE game = ? AND number IS NOT NULL"

    def rows(query: str) -> list[Any]:
        return database.execute(query, (begun.game,)).fetchall()

    hosts = rows(f"SELECT number, entry, undoes {made} AND at_table IS NULL ORDER BY id")
    undone = {undoes for _, _, undoes in hosts}
    lines = [line for number, line, undoes in hosts if undoes is None and number not in undone]
    standing = [read_entry(line, party=setup.party) for line in lines]
    rounds = 1 + sum(isinstance(entry, Next) for entry in standing)
    ended = any(isinstance(entry, End) for entry in standing)
    with suppress(*_GARBLED):
        if at_door or any(isinstance(entry, GuestChange) for entry in standing):
            for (line,) in rows(f"SELECT entry {made} ORDER BY id"):
                game.enter(read_entry(line, party=setup.party))
        else:
            for entry in standing:
                if isinstance(entry, Rename):
                    game.enter(entry)
    scored = rows(f"SELECT 1 {made} AND at_table IS NOT NULL LIMIT 1") or (
        setup.rules.on_cards and rounds > 1
    )
    finished = bool(scored) and (ended or rounds == setup.rules.rounds)
    trial = notes.get(PRACTICE) or Scorers(Notes(begun.game, notes)).given_to(ScoredBy.COMPUTERS)
    played = (finished or rounds >= IN_EARNEST) and not trial
    return Turnout(begun.game, attendees_of(game), {}, setup.party, played), game.over


def _give_ids(notes: dict[int, Noted], turnouts: list[Turnout], last: int) -> None:
    box, in_play = notes[BOX_NOTES], last
    with suppress(*_GARBLED):
        in_play = box[IN_PLAY]["game"] if box[IN_PLAY]["last"] == last else last
    learnt = box["people_through"] if isinstance(box.get("people_through"), int) else 0
    register, renames, parties = _listed(box), list(_renames(box)), []
    had_list = bool(learnt and register.by_id)
    by_key = {name_key(person.name): person.id for person in register.by_id.values()}
    for turnout in turnouts:
        playing, links = turnout.game == in_play, {}
        for name, now in _renamed(turnout, renames).items():
            attendee = turnout.attendees[name]
            # An undo of her `rename` entry would bring the old name back, and she must still be she.
            was = [old for old, new, _, but in renames if but == turnout.game and new == name]
            if playing and now == name and not was and turnout.game > learnt:
                continue
            if name_key(now) not in by_key:
                unlisted = turnout.game <= learnt and not playing
                person = register.new(now, since=learnt if unlisted else turnout.game, removed=unlisted)
                by_key[name_key(now)] = person.id
            links[turnout.link(name)] = [by_key[name_key(now)], attendee.rounds]
            for old in was:
                links[turnout.link(name, old)] = [by_key[name_key(now)], 0]
            register.put(replace(register.by_id[by_key[name_key(now)]], only_merged=False))
        if turnout.game > learnt and not playing:
            register.take(replace(turnout, links=links))
            if turnout.party and turnout.played and 0 < len(links) <= LARGEST_GROUP:
                parties.append({register.usual(register.by_id[each]).id for each, _ in links.values()})
        if links:
            notes[turnout.game][WHO] = links
    if not had_list and len(parties) > 2:
        _place_by_attendance(register, parties[-_RECENT:])
    _merge_apostrophes(register, [notes[turnout.game].get(WHO, {}) for turnout in turnouts])
    box.update({f"{MEMBER}{person.id}": asdict(person) for person in register.by_id.values()})


def _listed(box: Noted) -> Register:
    """Of several notes that a merge had made one person, the host's word held, or else the highest."""
    old, register = Notes(BOX_NOTES, dict(sorted(box.items()))), Register()
    for _, value in old.under("person"):
        with suppress(*_GARBLED):
            flags = {flag: bool(value.get(flag)) for flag in ("chosen", "proven", "removed")}
            register.new(str(value["name"]), kind=Kind(value["kind"]), since=int(value["since"]), **flags)
    noted = list(register.by_id.values())
    by_key = {name_key(person.name): person.id for person in noted}
    merges = {key: to for key, to in old.under("merged") if to and isinstance(to, str)}
    for key, name in {
        **{key: key.title() for key in merges},
        **{name_key(to): to for to in merges.values()},
    }.items():
        if key not in by_key:
            by_key[key] = register.new(name, only_merged=key not in merges).id
    for key, to in merges.items():
        other = register.by_id[by_key[name_key(to)]]
        if key == name_key(to) or name_key(to) not in merges:  # the merge gave the spelling too
            other = register.put(replace(other, name=to))
        if register.usual(other).id != by_key[key]:
            register.put(replace(register.by_id[by_key[key]], merged_into=other.id))
    groups = defaultdict[int, list[Person]](list)
    for person in noted:
        groups[register.usual(register.by_id[person.id]).id].append(person)
    for usual, group in groups.items():
        best = max(
            group, key=lambda each: (each.id == usual and (each.chosen or each.removed), -each.kind.rank)
        )
        own = register.by_id[usual]
        register.put(replace(best, id=usual, name=own.name, only_merged=own.only_merged))
    return register


def _renames(box: Noted) -> Iterator[tuple[str, str, int, int]]:
    """Each has the last game that it held for, and one that had an entry for it instead."""
    with suppress(*_GARBLED):
        for old, new, through, *but in box.get("renames", ()):
            yield str(old), str(new), int(through), int(but[0]) if but else 0


def _renamed(turnout: Turnout, renames: list[tuple[str, str, int, int]]) -> dict[str, str]:
    now = {name_key(name): (name, name) for name in turnout.attendees}
    for old, new, through, but in renames:
        if but != turnout.game <= through and name_key(old) in now and name_key(new) not in now:
            now[name_key(new)] = now.pop(name_key(old))[0], new
    return dict(now.values())


def _place_by_attendance(register: Register, parties: list[set[int]]) -> None:
    """Over years members leave and join, so the regulars are those who came to half of the latest parties."""
    came = Counter(person for party in parties for person in party)
    for person in list(register.by_id.values()):
        if 2 * came[person.id] >= len(parties):
            register.put(replace(person, kind=Kind.REGULAR))
        elif person.kind is Kind.REGULAR:
            register.put(replace(person, kind=Kind.SUB))


def _merge_apostrophes(register: Register, games: list[dict[str, list[int]]]) -> None:
    """Two kinds of apostrophe had split one person, unless some game has both."""
    first: dict[str, Person] = {}
    for person in sorted(register.everyone(), key=lambda each: (each.kind.rank, each.since, each.id)):
        other = first.setdefault(same_key(person.name), person)
        players = ({register.usual(register.by_id[each]).id for each, _ in links.values()} for links in games)
        if other != person and not any({person.id, other.id} <= ids for ids in players):
            register.put(replace(person, merged_into=other.id))


def _convert_door(box: Noted, going_on: set[str | None]) -> None:
    """A list whose night is over goes, and an open one's hashes of contacts are keyed."""
    heading = box.get("check-in")
    if not heading or (heading[5] and heading[0] not in going_on):
        _drop(box, ("check-in",))
        return
    for _, page in Notes(BOX_NOTES, box).under("check-in"):
        for guest in page or ():
            if len(guest) == 7:  # today's have her handle too
                guest[6:] = keyed(guest[6], heading[0]), 0
