"""Turns the buttons' edges into gestures, judged by the edges' own timestamps."""

from dataclasses import dataclass
from math import inf

from bunco.face.inputs import Button, Edge, Gesture

HOLD_S = 1.2
BAR_AFTER_S = 0.3
SETTLE_S = 0.03  # an opening shorter than this is chatter
AFTER_PRESS_S = 0.15  # real buttons have doubled 81 ms apart
AFTER_RELEASE_S = 0.045

_HELD = {Button.NEXT: Gesture.MENU, Button.SKIP: Gesture.UNDO}


@dataclass(slots=True)
class _Contact:
    closed: bool = False
    pressed_at: float = -inf
    opened_at: float = -inf
    waiting: bool = False  # pressed, and not yet known to be a press or a hold


class Buttons:
    def __init__(self) -> None:
        self._contacts = {button: _Contact() for button in Button}

    def edge(self, edge: Edge, *, swallow: bool = False) -> Gesture | None:
        """Call due() up to the edge's time first. A swallowed press does nothing, held or let go."""
        contact = self._contacts[edge.button]
        contact.closed = edge.down
        if not edge.down:
            contact.opened_at = edge.at
        elif edge.at - contact.pressed_at >= AFTER_PRESS_S and edge.at - contact.opened_at >= AFTER_RELEASE_S:
            contact.pressed_at = edge.at
            contact.waiting = edge.button in _HELD and not swallow
            if edge.button is Button.ROLL and not swallow:
                return Gesture.ROLL
        return None

    def due(self, now: float) -> list[Gesture]:
        gestures = []
        for button, contact in self._contacts.items():
            if contact.waiting and now >= self._due_at(contact):
                contact.waiting = False
                gestures.append(_HELD[button] if contact.closed else Gesture(button.value))
        return gestures

    def holding(self, now: float) -> tuple[Gesture, int] | None:
        """The hold under way, and how far along it is in percent."""
        for button, contact in self._contacts.items():
            if contact.waiting and contact.closed and now - contact.pressed_at >= BAR_AFTER_S:
                return _HELD[button], min(100, int((now - contact.pressed_at) / HOLD_S * 20) * 5)
        return None

    def deadline(self, now: float) -> float:
        waiting = [self._due_at(contact) for contact in self._contacts.values() if contact.waiting]
        return min([*waiting, now + HOLD_S / 20]) if waiting else inf

    @staticmethod
    def _due_at(contact: _Contact) -> float:
        return contact.pressed_at + HOLD_S if contact.closed else contact.opened_at + SETTLE_S
