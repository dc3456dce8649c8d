"""Standings, winners and prizes, worked out from the rounds."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bunco.rules.cards import handed_in
from bunco.rules.entries import Result
from bunco.rules.errors import Illegal
from bunco.rules.luck import shuffled
from bunco.rules.prizes import PRIZES, TOTALS, SettledBy
from bunco.rules.round import Round
from bunco.rules.scoring import Call
from bunco.rules.setup import Seats
from bunco.rules.table import Table, on_paper
from bunco.rules.unsettled import Unknown
from bunco.rules.words import counted


@dataclass(slots=True)
class Standing:
    wins: int = 0
    losses: int = 0
    points: int = 0
    buncos: int = 0
    minis: int = 0
    wipeouts: int = 0


class Played(NamedTuple):
    """One table in one round, as it counts: with any amendment made."""

    round: int
    table: int
    seats: Seats
    state: Table


def amended(rounds: Sequence[Round]) -> dict[tuple[int, int], Result]:
    """The latest amendment for each round and table."""
    return {(amend.round, amend.result.table): amend.result for each in rounds for amend in each.amends}


def played(rounds: Sequence[Round], only: Round | None = None) -> Iterator[Played]:
    results = amended(rounds)
    for each in [only] if only else rounds:
        if each.left_out:
            continue
        for table, seats in enumerate(each.seating, 1):
            state = each.shown(table)
            result = None if table in each.in_question else results.get((each.number, table))
            yield Played(each.number, table, seats, on_paper(state, result) if result else state)


def marked_to(seats: Seats, seat: int) -> str | None:
    """A ghost's mark goes to its partner."""
    return seats[seat - 1] or seats[(seat + 1) % 4]


def standings(rounds: Sequence[Round]) -> dict[str, Standing]:
    """Everyone who has had a seat, in order of arrival."""
    players = {name: Standing() for name in rounds[-1].everyone.values()}
    if rounds[0].setup.rules.on_cards:
        cards = handed_in(rounds).values()
        return players | {card.name: Standing(card.wins, card.losses, buncos=card.buncos) for card in cards}
    for _, _, seats, state in played(rounds):
        for seat, name in enumerate(seats, 1):
            if name and not isinstance(name, Unknown):
                player, side = players[name], state.side_of(seat)
                player.points += state.scores[side - 1]
                player.wins += state.winner == side
                player.losses += state.winner not in (side, None)
        for mark in state.marks:
            if (name := marked_to(seats, mark.seat)) and not isinstance(name, Unknown):
                players[name].buncos += mark.call is Call.BUNCO
                players[name].minis += mark.call is Call.MINI
                players[name].wipeouts += mark.call is Call.WIPEOUT
    return players


def has_points(rounds: Sequence[Round]) -> bool:
    """False once any result came without totals, which makes points unfair to compare."""
    return not rounds[0].setup.rules.on_cards and all(each.state.has_points for each in played(rounds))


def ranking(rounds: Sequence[Round]) -> list[tuple[int, str, Standing]]:
    """Place, name and standing: by wins, then Buncos, then points if they are whole. Ties share a place."""
    fair = has_points(rounds)

    def merit(player: Standing) -> tuple[int, int, int]:
        points = player.points if fair else 0
        if rounds[0].setup.party:
            return player.wins, player.buncos, points
        return player.wins, points, 0

    ranked: list[tuple[int, str, Standing]] = []
    for name, player in sorted(standings(rounds).items(), key=lambda each: merit(each[1]), reverse=True):
        level = ranked and merit(ranked[-1][2]) == merit(player)
        ranked.append((ranked[-1][0] if level else len(ranked) + 1, name, player))
    return ranked


def winners(rounds: Sequence[Round]) -> list[str]:
    """Of a table game: most round wins, then most points, else shared."""
    return [name for place, name, _ in ranking(rounds) if place == 1]


def last_bunco(rounds: Sequence[Round], passed_over: Collection[str] = ()) -> tuple[int, list[str]]:
    """The latest round in which a player was marked a Bunco, or 0, and who holds it."""
    for at in reversed(rounds):
        buncos = [
            (mark.when, name)
            for _, _, seats, state in played(rounds, only=at)
            for mark in state.marks
            if mark.call is Call.BUNCO and (name := marked_to(seats, mark.seat)) and name not in passed_over
        ]
        if buncos:
            last = max((when for when, _ in buncos if when), default=None)
            holders = {name for when, name in buncos if when in (None, last)}
            return at.number, [name for name in rounds[-1].everyone.values() if name in holders]
    return 0, []


@dataclass(frozen=True, slots=True)
class Placing:
    """One prize, as it stands."""

    prize: str
    title: str
    reward: str
    settled_by: SettledBy
    names: list[str]  # who holds or shares it
    candidates: list[str]  # whom the host may award it to
    count: int | None = None  # what a "most" prize was won with
    detail: str = ""  # "8 wins", "Round 12"
    gone: Sequence[str] = ()  # out of the draw for having left, though a stored award may name one

    @property
    def pending(self) -> bool:
        """A draw or a pick is nobody's until it is awarded."""
        return bool(self.candidates) and not self.names

    @property
    def tied(self) -> list[str]:
        return [] if self.settled_by in (SettledBy.DRAW, SettledBy.PICK) else self.candidates


def placings(rounds: Sequence[Round]) -> dict[str, Placing]:
    """A party's prizes, worked out in the order listed. So an award can change only later ones."""
    rules, awards, players = rounds[0].setup.rules, rounds[-1].awards, standings(rounds)
    found: dict[str, Placing] = {}
    for word in rules.prizes:
        prize, count, detail = PRIZES[word], None, ""
        if rules.on_cards and prize.settled_by is SettledBy.HOLDER:  # no card says whose Bunco was last
            prize = prize._replace(settled_by=SettledBy.PICK)
        one_each = rules.one_prize_each == "on" and prize.settled_by is not SettledBy.PICK
        earlier = found if one_each or prize.settled_by is SettledBy.DRAW else prize.above
        passed_over = {name for each in earlier for name in found[each].names}
        candidates = [name for name in players if name not in passed_over]
        names: list[str] = []
        if prize.total:
            count = max((getattr(players[name], prize.total) for name in candidates), default=0) or None
            names = [name for name in candidates if getattr(players[name], prize.total) == count]
            noted = " noted" if prize.total == "points" and not has_points(rounds) else ""
            detail = counted(count, *TOTALS[prize.total]) + noted if count else ""
        elif prize.settled_by is SettledBy.HOLDER:
            number, names = last_bunco(rounds, passed_over)
            detail = f"Round {number}" if names else ""
        if prize.settled_by in (SettledBy.ROLL_OFF, SettledBy.HOLDER):
            candidates = names if len(names) > 1 else []
        if awards.get(word) in candidates:
            names = [awards[word]]
        gone: list[str] = []
        if prize.settled_by is SettledBy.DRAW:
            seated = set(rounds[-1].guests.expected().values())
            gone = [name for name in candidates if name not in seated]
            candidates = [name for name in candidates if name in seated]
        title, reward = rules.title(word), rules.reward(word)
        found[word] = Placing(word, title, reward, prize.settled_by, names, candidates, count, detail, gone)
    return found


def prizes(rounds: Sequence[Round]) -> dict[str, list[str]]:
    return {prize: placing.names for prize, placing in placings(rounds).items()}


def drawn(rounds: Sequence[Round], seed: int) -> str:
    """Who comes out of the hat next. The seed fixes the order, so undoing a draw changes nobody's luck."""
    draw = placings(rounds).get("draw")
    if draw is None or not draw.candidates:
        raise Illegal("everyone here has a prize already" if draw else "this game has no draw")
    if draw.candidates == draw.names:
        raise Illegal("there is nobody else to draw")
    order, in_hat = shuffled(rounds[-1].everyone.values(), seed), set(draw.candidates)
    first = order.index(draw.names[0]) + 1 if draw.names else 0
    return next(name for name in order[first:] + order[:first] if name in in_hat)
