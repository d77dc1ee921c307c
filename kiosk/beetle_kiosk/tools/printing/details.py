"""What the sheets are told about a drive. They know nothing of its referee."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from beetle_kiosk.game.rules import Rules
from beetle_kiosk.protocol.wifi import Wifi


class CardHolder(NamedTuple):
    name: str = ""
    first_table: int | None = None


class Prizewinner(NamedTuple):
    """Whom a certificate is for. With no name, it has a line to write on."""

    prize: Literal["first", "second", "third", "booby"]
    name: str = ""
    points: int | None = None
    shared: bool = False


class TableLink(NamedTuple):
    url: str
    code: str
    """What to type, on a phone that cannot open the link."""


@dataclass(frozen=True, eq=False)  # So that it is quick to hash.
class DriveDetails:
    rules: Rules
    title: str
    date: str
    """In words, or empty."""
    rounds: int
    seats: int
    scoring: str
    """In words, such as "A point a part"."""
    movement: Literal["both", "winners", "none"]
    tables: int
    holders: tuple[CardHolder, ...]
    winners: tuple[Prizewinner, ...]
    links: tuple[TableLink, ...] = ()
    """One for each table's sign, or none."""
    prizes: int = 1
    """How many places get a prize."""
    wifi: Wifi | None = None
    """For the signs that have links."""
