"""Score cards that guests have sent from their phones. None counts until the host accepts it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from bunco.rules import cards
from bunco.rules.entries import Card, Rename, Undo
from bunco.rules.errors import Illegal
from bunco.rules.game import Game
from bunco.rules.names import name_key
from bunco.rules.words import counted
from bunco.scorekeeper.notes import Notes

_NOTE = "sent card"


class SentCards:
    def __init__(self, game: Game, notes: Notes) -> None:
        self._game, self._notes = game, notes
        self.changes = 0  # for those who keep something made from these
        self._names: object = None  # those by which the two below are kept
        self._seen = 0  # entries
        self._cards: dict[str, Card] = {}
        self._keys: dict[str, str] = {}
        self._sat: tuple[int, Counter[str | None]] = -1, Counter()

    @property
    def waiting(self) -> Mapping[str, Card]:
        """By each guest's present name."""
        entries = self._game.entries
        fresh, self._seen = range(self._seen, len(entries)), len(entries)
        if self._names is not self._game.round.everyone or any(isinstance(entries[n], Undo) for n in fresh):
            self._read()
        return self._cards

    @property
    def rounds_sat(self) -> Counter[str | None]:
        """Kept, since every guest's phone asks."""
        if self._sat[0] != len(self._game.entries):
            self._sat = len(self._game.entries), cards.rounds_sat(self._game.rounds)
        return self._sat[1]

    def _read(self) -> None:
        now = self._game.round
        self._names, self._cards, self._keys = now.everyone, {}, {}
        log = (logged for logged in now.log.values() if not logged.void)
        renames = [(logged.number, logged.entry) for logged in log if isinstance(logged.entry, Rename)]
        for key, note in self._notes.under(_NOTE):
            if not note:
                continue
            card = Card(*note["card"])
            for number, rename in renames:
                if number > note["seen"] and rename.old == card.name:
                    card = replace(card, name=rename.new)
            if name := now.everyone.get(name_key(card.name)):
                self._keys[name], entered = f"{_NOTE} {key}", note.get("entered")
                if entered is None or (entered > now.id and entered not in now.log):
                    self._cards[name] = replace(card, name=name)

    def warning(self, name: str) -> str:
        """Why her waiting card must be looked at by itself, or an empty string."""
        card, note = self.waiting[name], self._notes[self._keys[name]]
        if "first" in note:  # anyone on the Wi-Fi can send a card under any name
            return f"Another was sent first: {figures(Card(name, *note['first']))}."
        if "entered" in note:
            return "Her card was undone."
        if given := cards.card_of(self._game.rounds, name):
            return f"It replaces {figures(given)}."
        doubt = cards.doubt(card, self.rounds_sat[name], self._game.round)
        return f"That is {doubt}." if doubt else ""

    def plain(self) -> list[Card]:
        """Those that may be accepted all at once."""
        return [card for name, card in self.waiting.items() if not self.warning(name)]

    def would_lead(self) -> list[tuple[str, int, list[str]]]:
        """For each count with a prize, the best figure once the plain cards are in, and whose have it."""
        rules, sent, found = self._game.setup.rules, self.plain(), []
        every = cards.handed_in(self._game.rounds) | {card.name: card for card in sent}
        for prize in rules.prizes:
            if (count := prize.removeprefix("most_")) in ("wins", "losses", "buncos"):
                best = max((getattr(card, count) for card in every.values()), default=0)
                if best and (names := [card.name for card in sent if getattr(card, count) == best]):
                    found.append((rules.title(prize), best, names))
        return found

    def send(self, card: Card) -> None:
        """It replaces any that she has sent before, and then has a warning."""
        card, seen = cards.checked(card, self._game.round), len(self._game.entries)
        if not self._game.over:
            raise Illegal("cards are handed in after the last bell")
        before = self.waiting.get(card.name)
        if card == (before or cards.card_of(self._game.rounds, card.name)):
            return
        note = {"card": [card.name, card.wins, card.losses, card.buncos], "seen": seen}
        if before:
            first = [before.wins, before.losses, before.buncos]
            note["first"] = self._notes[self._keys[card.name]].get("first", first)
        self.drop(card.name)
        key = f"{_NOTE} {seen} {name_key(card.name)}"  # a name alone may pass to another guest
        self._notes.put(key, note)
        self._cards[card.name], self._keys[card.name] = card, key
        self.changes += 1

    def drop(self, name: str) -> None:
        if name in self.waiting:
            del self._cards[name]
            self.changes += 1
        if name in self._keys:
            self._notes.put(self._keys.pop(name), None)

    def entered(self, name: str) -> None:
        """The latest entry is her card. Should it be undone, the one that she sent waits again."""
        if name in self.waiting:
            key = self._keys[name]
            self._notes.put(key, self._notes[key] | {"entered": len(self._game.entries)})
            del self._cards[name]
            self.changes += 1


def figures(card: Card) -> str:
    return f"{card.wins} won, {card.losses} lost, {counted(card.buncos, 'Bunco')}"
