"""What every action of a host has in common. An action is a value, and perform() does it.

Invariants
- An action asks all of its questions before it changes anything. So a question, like a refusal, leaves
  everything as it was.
- A question is answered by doing the same action again with the outcome's token. If the question has
  changed meanwhile, the token no longer fits and the new one is asked.
"""

from collections.abc import Callable
from functools import wraps
from inspect import unwrap
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol
from zlib import crc32

from bunco.host.host import Host
from bunco.scorekeeper.events import Events

P = ParamSpec("P")


class Done(NamedTuple):
    events: Events = ()
    said: str = ""  # what the host should be told


class Choice(NamedTuple):
    """One outcome of a question."""

    label: str
    sure: str  # its token, after those of the questions that were answered before it


class NeedsConfirmation(NamedTuple):
    """Doing nothing is always an outcome too, and is not listed. The last choice is the action as given."""

    kind: str  # such as "replace"; a command has a flag for each kind that it can answer
    text: str
    choices: tuple[Choice, ...]


class _Unanswered(Exception):
    def __init__(self, question: NeedsConfirmation) -> None:
        self.question = question


class Ask:
    """Given to an action, which calls it with a question and goes on with the answer."""

    def __init__(self, sure: str) -> None:
        self._given = sure.split()

    def __call__(self, kind: str, text: str, *labels: str, about: object = None) -> int:
        """The place of the label that was chosen. The answer holds while `about`, or else the text, does."""
        subject = crc32(repr((kind, text if about is None else about)).encode())
        tokens = [f"{subject:08x}-{place}" for place in range(len(labels))]
        for place, token in enumerate(tokens):
            if token in self._given:
                return place
        sures = (" ".join([*self._given, token]) for token in tokens)
        raise _Unanswered(NeedsConfirmation(kind, text, tuple(map(Choice, labels, sures))))


class Action(Protocol):
    def do(self, host: Host, ask: Ask) -> Done: ...


class Called(NamedTuple):
    """An action and its arguments. A command sends these to the running box."""

    function: Callable[..., Action]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    def do(self, host: Host, ask: Ask) -> Done:
        done: Done = unwrap(self.function)(host, ask, *self.args, **self.kwargs)
        return done


def action(do: Callable[Concatenate[Host, Ask, P], Done]) -> Callable[P, Action]:
    """The function is then called without `host` and `ask`, and gives a value for perform()."""

    @wraps(do)
    def function(*args: P.args, **kwargs: P.kwargs) -> Action:
        return Called(function, args, kwargs)

    return function


def perform(host: Host, action: Action, sure: str = "") -> Done | NeedsConfirmation:
    """Raises Refused if it cannot be done."""
    try:
        return action.do(host, Ask(sure))
    except _Unanswered as unanswered:
        return unanswered.question
