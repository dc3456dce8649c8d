"""A guest's coming or going: whether it can be for this round, and what it did, in words."""

from bunco.host.host import Host
from bunco.rules.cards import seating_words
from bunco.rules.entries import GuestChange
from bunco.rules.game import Phase
from bunco.rules.setup import Seats, table_name
from bunco.rules.words import listed
from bunco.scorekeeper.events import Events
from bunco.scorekeeper.history import History


def can_be_now(history: History, change: GuestChange) -> bool:
    """Whether the host has a choice between this round and the next."""
    now = history.game.round
    has_seat = change.leaving or not now.begun or any(None in seats for seats in now.seating)
    return history.under_way and history.game.phase is Phase.PLAYING and bool(has_seat)


def change_guests(host: Host, change: GuestChange) -> tuple[Events, str]:
    """Makes the change, and says when it happens and who moves for it."""
    history, game = host.history, host.history.game
    between, waiting = game.phase in (Phase.ROUND_OVER, Phase.BREAK), len(game.round.guests.waiting)
    seating, coming = list(game.round.seating), game.next_seating() if between else []
    events = host.enter(change)
    now, leaving, arriving = (
        game.round,
        history.short_name(change.leaving),
        history.short_name(change.arriving),
    )
    what = (
        f"{arriving} joins"
        if not change.leaving
        else f"{arriving} replaces {leaving}"
        if change.arriving
        else f"{leaving} leaves"
    )
    if len(now.guests.waiting) == waiting:
        return events, f"{what} now.{_moves(history, seating, now.seating)}"
    if now.number == game.setup.rules.rounds:
        return events, f"{what} after this round, which is the last."
    return (
        events,
        f"{what} for the next round.{_moves(history, coming, game.next_seating())}"
        if between
        else f"{what} after this round.",
    )


def _moves(history: History, before: list[Seats], after: list[Seats]) -> str:
    """Who is at another table than she was, newcomers too."""
    game = history.game
    if game.setup.rules.on_cards and (game.round.number > 1 or game.round.bell):
        return f" {seating_words(len(before), len(after))}".rstrip()
    was = {name: table for table, seats in enumerate(before, 1) for name in seats}
    moves = ""
    for table, seats in enumerate(after, 1):
        if names := [history.short_name(name) for name in seats if name and was.get(name) != table]:
            moves += (
                f" {listed(names)} {'go' if len(names) > 1 else 'goes'} to {table_name(table, len(after))}."
            )
    return moves
