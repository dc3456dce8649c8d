"""One row of the table that test_three_ways.py runs. Each rows_*.py beside this has a dict of them, ROWS."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass
class Row:
    action: Callable
    record: str | None  # the game in play at the start
    box: Callable | None  # given the Desk, presses up to the first question; None if the box has no way
    api: (
        dict | Callable | None
    )  # what to post, or a function of the Host that gives it; `game`, `seen` are added
    path: str = "/api/host"
    command: Sequence[str] | Callable | None = None  # its arguments, or a function of a scratch folder
    flags: Sequence[str] = ()  # with which the command answers the questions
    prepare: Callable = lambda app: None  # what happens first, on the loop
    asks: Sequence[tuple[str, str]] = ()  # each question, and the label of the answer to give
    makes: Sequence[str] | None = None  # the entries that it adds
    then: Callable = lambda host: True  # whatever else must be true afterwards
