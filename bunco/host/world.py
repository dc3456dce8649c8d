"""What the host's actions are given, because they cannot work it out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bunco.scorekeeper.dating import Calendar
from bunco.scorekeeper.scorers import ScoredBy


@dataclass(slots=True)
class World:
    random_bits: Callable[[], int] = int  # 63 fresh ones
    today: Callable[[], str] = str
    house_rules: Mapping[str, str] = field(default_factory=dict)  # from the config
    scorers: list[ScoredBy] = field(
        default_factory=lambda: [ScoredBy.BOX, ScoredBy.PAPER, ScoredBy.COMPUTERS]
    )
    calendar: Calendar | None = None  # without one, today() is taken on trust
    in_party: Callable[[], bool] = bool  # it is scoring a table of another box's party
    backup_is_due: Callable[[], bool] = bool
    unlinked: Callable[[], list[int]] = list  # the tables whose own box is not connected
