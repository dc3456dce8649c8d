"""Who came to each stored game, from its header and the host's entries. Replaying them all is too slow."""

from collections.abc import Iterator
from contextlib import suppress

from bunco.club.merges import merge_note, merged_name, merges, usual_names
from bunco.club.turnout import IN_EARNEST, PRACTICE, Turnout, is_somebody
from bunco.host.host import Host
from bunco.rules.entries import Arrive, End, Next, Rename, Replace
from bunco.rules.errors import Malformed
from bunco.rules.names import name_key
from bunco.rules.notation import read_entry
from bunco.scorekeeper.changes import BOX_NOTES
from bunco.scorekeeper.notes import Notes
from bunco.scorekeeper.scorers import ScoredBy, Scorers
from bunco.store.journal import Damaged, Journal, JournalError
from bunco.store.record import read_setup


def stored_turnouts(journal: Journal, after: int = 0, but: int | None = None) -> Iterator[Turnout]:
    """Of the games with later ids than `after`. One that is damaged is passed over."""
    for game in journal.game_ids():
        if game > after and game != but:
            with suppress(JournalError, LookupError, TypeError, ValueError):
                yield _turnout(journal, game)


def learn_people(keeper: Host, journal: Journal) -> None:
    """Of games that were stored before there was a list of people. Once done, it is noted."""
    latest = keeper.latest.id if keeper.latest else None
    learnt, earlier = keeper.people.learnt_through, journal.last_id() - (latest == journal.last_id())
    if learnt < earlier:
        keeper.people.learn(stored_turnouts(journal, learnt, but=latest), earlier)


def check_one_person(journal: Journal, name: str, to: str) -> None:
    """Before a merge. Both may be in one game if one took over from the other, to correct a spelling."""
    notes = journal.notes(BOX_NOTES)
    one, other = (name_key(merged_name(each, merges(notes))) for each in (name, to))
    notes[merge_note(name)] = to
    for turnout in stored_turnouts(journal) if one != other else ():
        usual = usual_names(notes, turnout.game, turnout.names)
        if len(hers := {each for each in usual if name_key(usual[each]) == other}) > 1:
            with suppress(Damaged):
                for each in journal.load(turnout.game).game.rounds:
                    if len(both := [who for seats in each.seating for who in seats if who in hers]) > 1:
                        raise Malformed(
                            f"{both[0]} and {both[1]} played at the same time in game {turnout.game}, "
                            "so they are two people; check the names"
                        )


def _turnout(journal: Journal, game: int) -> Turnout:
    header, lines, scored = journal.outline(game)
    setup, notes = read_setup(header), journal.notes(game)
    names = {name_key(name): name for name in setup.people if name not in setup.computers}
    rounds, ended = 1, False
    for line in lines:
        match read_entry(line, party=setup.party):
            case Next():
                rounds += 1
            case End():
                ended = True
            case Rename(old, new) if names.pop(name_key(old), None):
                names[name_key(new)] = new
            case Replace() | Arrive() as change if change.arriving:
                names.setdefault(name_key(change.arriving), change.arriving)
    by_computers = Scorers(Notes(game, notes)).given_to(ScoredBy.COMPUTERS)
    finished = (scored or (setup.rules.on_cards and rounds > 1)) and (ended or rounds == setup.rules.rounds)
    played = (finished or rounds >= IN_EARNEST) and not (notes.get(PRACTICE) or by_computers)
    people = tuple(name for name in names.values() if is_somebody(name, ()))
    return Turnout(game, people, setup.party, played)
