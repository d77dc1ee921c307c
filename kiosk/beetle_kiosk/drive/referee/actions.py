"""The actions: everything that can happen at a drive."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from beetle_kiosk.drive.referee.state import Doubt, Plan, Prize, Tables


@dataclass(frozen=True)
class Begin:
    """A new, empty drive."""

    id: str
    plan: Plan
    kiosks: Mapping[int, str] = field(default_factory=dict)
    asked: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Replan:
    plan: Plan


@dataclass(frozen=True)
class Add:
    """More players for the list, numbered on from the last."""

    count: int
    here: bool = False


@dataclass(frozen=True)
class Rename:
    player: int


@dataclass(frozen=True)
class Arrive:
    players: tuple[int, ...]


@dataclass(frozen=True)
class Leave:
    player: int


@dataclass(frozen=True)
class Remove:
    """Take a player off the list, and out of the results."""

    player: int


@dataclass(frozen=True)
class KeepTogether:
    """Two players share a table all evening, with anyone that either is already kept with."""

    player: int
    companion: int


@dataclass(frozen=True)
class Separate:
    """A player is no longer kept with anyone."""

    player: int


@dataclass(frozen=True)
class Fix:
    player: int
    fixed: bool


@dataclass(frozen=True)
class Seat:
    """Suggest tables for everyone who is here, in the list's order or shuffled."""

    shuffle: bool = False


@dataclass(frozen=True)
class Swap:
    """A player changes places with whoever is in a seat. `sitter` is who that should be."""

    player: int
    table: int
    seat: int
    sitter: int | None = None


@dataclass(frozen=True)
class EvenOut:
    """Spread the ghosts, moving as few people as possible."""


@dataclass(frozen=True)
class MarkSeat:
    """While seats are not known, the organiser says whether one at a kiosk is empty."""

    table: int
    seat: int
    empty: bool


@dataclass(frozen=True)
class Start:
    number: int
    practice: bool = False


@dataclass(frozen=True)
class Stop:
    """Somebody shouted, and we do not yet know who."""

    attempt: int


@dataclass(frozen=True)
class Shout:
    """A real-dice table has pressed its button. That stops the hall, and names no caller."""

    attempt: int
    table: int


@dataclass(frozen=True)
class Claim:
    """A call of "Beetle!". It stops the hall. Only the first counts, unless it is `joint`."""

    attempt: int
    player: int
    joint: bool = False
    instead_of: int | None = None
    """A winner who was named by mistake. They are not barred, and the hall's scores stay."""


@dataclass(frozen=True)
class Decide:
    """The organiser says who finished first, having seen this many of the kiosks' finishers."""

    attempt: int
    player: int
    seen: int


@dataclass(frozen=True)
class FalseCall:
    """The round goes on, unless someone else has called. With no player, nobody is barred."""

    attempt: int
    player: int | None = None
    table: int = 0
    """With no player: the real-dice table that pressed its button with nobody finished."""


@dataclass(frozen=True)
class Score:
    """A table's parts, seat by seat: None for a ghost, or for a leaver who is to have none."""

    attempt: int
    table: int
    parts: tuple[int | None, ...]
    replaces: tuple[int | None, ...] = ()
    """The scores that the sender saw. No others are overwritten."""


@dataclass(frozen=True)
class Finish:
    """Close the round, and move the players."""

    attempt: int


@dataclass(frozen=True)
class Tea:
    """Pause, with the standings on the board."""

    on: bool


@dataclass(frozen=True)
class Correct:
    """Mend a finished round's score. With no parts, the player sat that round out, or `won`."""

    number: int
    player: int
    parts: int | None = None
    won: bool = False


@dataclass(frozen=True)
class Card:
    """A card's total. None takes it out again."""

    player: int
    total: int | None
    replaces: int | None = None
    all_evening: bool = False
    """The card shows every round, whenever the player was ticked in."""


@dataclass(frozen=True)
class Announce:
    """Show the prizes."""

    lost: int = 0
    """How many cards the organiser has given up waiting for."""


@dataclass(frozen=True)
class Settle:
    """Roll off a tie for a prize."""

    prize: Prize


@dataclass(frozen=True)
class Retract:
    """What Undo cannot take back: the dice that the hall saw, and the seats that it was given."""

    round: int
    """The id of the latest round."""
    faces: Mapping[str, int]
    seatings: tuple[Tables, ...]


@dataclass(frozen=True)
class Place:
    """The organiser puts a kiosk on a table, in place of any other.

    Table 0 makes it a spare, and changes its table to paper.
    """

    kiosk: str
    table: int
    asked: int = 0
    """The table in the kiosk's own settings, which this overrules."""


@dataclass(frozen=True)
class Ask:
    """A kiosk takes the table in its own settings, if that is free or has the one it `replaces`."""

    kiosk: str
    table: int
    replaces: str | None = None
    """None for whichever is there."""


@dataclass(frozen=True)
class Call:
    """A kiosk's shout that is known to be the first, with its table's parts."""

    attempt: int
    table: int
    seat: int
    parts: tuple[int | None, ...]


@dataclass(frozen=True)
class LateCall:
    """A kiosk's shout that may not be the first. It stops the hall, and makes nobody the winner."""

    attempt: int
    table: int
    seat: int


@dataclass(frozen=True)
class Challenge:
    """A kiosk's shout that is heard after the stop, and may have been the first."""

    attempt: int
    table: int
    seat: int


@dataclass(frozen=True)
class Tally:
    """A kiosk's parts at the stop, seat by seat. They never replace what the organiser typed."""

    attempt: int
    table: int
    parts: tuple[int | None, ...]
    in_time: bool
    """Otherwise they wait for the organiser, because of the `doubt`."""
    doubt: Doubt = "missed"
    leavers: bool = False
    """Whether a leaver's figure is their own. Otherwise it has a ghost's rolls in it."""


Listing = Add | Rename | Arrive | Leave | Remove | Fix | KeepTogether | Separate
Seating = Seat | Swap | EvenOut | MarkSeat
FromKiosk = Call | LateCall | Challenge | Tally
Calling = Stop | Shout | Claim | Decide | FalseCall | Score | Finish | FromKiosk
Ending = Correct | Card | Announce | Settle
InDrive = Replan | Start | Tea | Retract | Place | Ask | Listing | Seating | Calling | Ending
Action = Begin | InDrive
