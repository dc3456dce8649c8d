"""A box comes back from its second copy, and knows less than the others."""

from bunco.rules.entries import Next, Result
from bunco.store.database import COPY_NAME, FILE_NAME
from tests.names import guests
from tests.rig import wait_for

PARTY = f"mode: party\nplayers: {', '.join(guests(12))}\n"


def second_copy(box):
    """As it is now, for lose_the_journal()."""
    box.stop()
    kept = (box.folder / COPY_NAME).read_bytes()
    box.args = []
    box.start()
    return kept


def lose_the_journal(box, copy):
    box.stop()
    for file in box.folder.glob(f"{FILE_NAME}*"):
        file.unlink()
    (box.folder / COPY_NAME).write_bytes(copy)
    box.start().says("Storage damaged")
    assert "Recovered to" in box.words
    box.press("next")


def at_the_host(club, table=2):
    shown = club.host.ask(lambda app: app.history.game.round.shown(table))
    return shown.scores, shown.winner


def host_has(club, scores, winner=None):
    wait_for(
        lambda: at_the_host(club) == (scores, winner), explain=lambda: (club.host.entries, club.host.held)
    )


def test_rolls_made_with_no_link_after_a_recovery_count(empty_club):
    club = empty_club
    club.host.begin(PARTY)
    middle = club.box(2)
    middle.says("Mary-Catherine")
    middle.type("A")
    host_has(club, (1, 0))
    copy = second_copy(middle)
    middle.wait_linked()
    middle.type("B*")
    club.host.has("table 2: one two", "table 2: undo")
    club.cut_off(middle)
    lose_the_journal(middle, copy)
    middle.type("0C0")
    club.reconnect(middle)
    host_has(club, (1, 5))
    assert club.host.held == []


def test_a_recovered_table_that_differs_from_the_host_is_asked_which_is_right(empty_club):
    club = empty_club
    club.host.begin(PARTY)
    middle = club.box(2)
    middle.says("Mary-Catherine")
    copy = second_copy(middle)
    middle.wait_linked()
    middle.type("AAA")
    host_has(club, (3, 0))
    club.cut_off(middle)
    lose_the_journal(middle, copy)
    middle.type("0C0")
    club.reconnect(middle)
    middle.says("There is a question")
    assert len(club.host.held) == 3
    middle.pause()
    middle.type("#")
    middle.says("1: 0-5, Elizabeth to roll")
    middle.type("1#")
    host_has(club, (0, 5))
    middle.says("Stephanie 5")
    middle.type("A")
    host_has(club, (1, 5))
    assert club.host.held == []


def test_a_round_that_the_host_lost_counts_once_it_is_open_again(empty_club):
    club, host = empty_club, empty_club.host
    host.begin(PARTY)
    middle = club.box(2)
    middle.says("Mary-Catherine")
    host.enter(Result(1, winner=1), Result(2, winner=1), Result(3, winner=1))
    copy = second_copy(host)
    host.wait_hosting()
    host.enter(Next())
    middle.says("Roll for 2s")
    middle.type("C000")
    host.enter(Result(1, winner=2))
    middle.says("Last turns")
    middle.type("A0")
    host_has(club, (1, 5), 2)

    lose_the_journal(host, copy)
    wait_for(lambda: len(host.held) == 6)
    host.enter(Next())
    host_has(club, (0, 5))
    host.enter(Result(1, winner=2))
    host_has(club, (1, 5), 2)
    middle.says("win")
    assert host.held == [] and not host.ask(lambda app: app.host.questions)
