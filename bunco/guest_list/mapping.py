"""What the columns and values of a guest list mean, and the host's ways to say so."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto

from bunco.rules.errors import Malformed
from bunco.store.text import MEGABYTE

LARGEST_LIST = 2 * MEGABYTE


class Use(StrEnum):
    NOTHING = auto()
    NAME = auto()
    FIRST = auto()
    LAST = auto()
    BUYER = auto()  # stands in where a row names no guest
    COMPANION = auto()  # names more guests
    PARTY = auto()  # a row for "Guest" belongs to whoever heads its party
    REPLY = auto()  # her answer, or what became of her ticket
    COUNT = auto()  # seats, her own included; several such columns are added up
    EXTRA = auto()  # seats besides her own
    RETURNED = auto()  # seats that she gave back
    TICKET = auto()  # what she bought
    SLOT = auto()  # what she signed up for; whoever brings the wine is coming too
    GOODS = auto()  # counts something that is no seat
    ORDER = auto()
    SERIAL = auto()  # tells one ticket from another
    PAID = auto()
    REFUNDED = auto()
    CONTACT = auto()  # tells namesakes apart
    TIME = auto()  # tells which of her answers is the latest


@dataclass(frozen=True)
class Mapping:
    """Columns are numbered from 1. A tick says whether a value in a reply or ticket column gives a seat."""

    columns: dict[int, Use] = field(default_factory=dict)
    ticks: dict[int, dict[str, bool]] = field(default_factory=dict)

    def used_as(self, *uses: Use) -> list[int]:
        return [column for column, use in self.columns.items() if use in uses]

    @property
    def sold(self) -> bool:
        """Whether its rows are sales, which add up, and not answers, of which the latest stands."""
        return bool(self.used_as(Use.TICKET, Use.ORDER, Use.SERIAL, Use.PAID))


@dataclass(frozen=True)
class Flags:
    """A mapping as the command line gives it: columns by heading, number or letter, and values."""

    column: str = ""
    reply: str = ""
    count: str = ""
    yes: Iterable[str] = ()
    no: Iterable[str] = ()


class Doubt(Malformed):
    """The host must say what these columns are for."""

    def __init__(self, fault: str, columns: list[int], flags: str) -> None:
        super().__init__(f"{fault}; say which with {flags}", f"{fault}; choose below")
        self.columns = columns


class Namesakes(Malformed):
    """Rows that may be one guest's, or two guests'."""
