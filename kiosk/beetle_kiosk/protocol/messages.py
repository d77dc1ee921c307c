"""What the host and a kiosk tell each other. Each message is its sender's whole state."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from beetle_kiosk.engine.effects import Effect
from beetle_kiosk.engine.events import Event
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.protocol.wifi import Wifi

SEATS = 4
MOST_THROWS = 2000
MOST_TIMES = 600
SILENCE = 7.0
"""Whoever has sent nothing for this long has gone."""

Words = Annotated[str, Meta(max_length=200, pattern=r"\A[^\x00-\x1f\x7f-\x9f]*\Z")]
Number = Annotated[int, Meta(ge=0, le=2**53)]
TableNumber = Annotated[int, Meta(ge=0, le=250)]
"""0 for none."""
SeatNumber = Annotated[int, Meta(ge=1, le=SEATS)]
Seconds = Annotated[float, Meta(ge=0, le=10)]
Throws = Annotated[tuple[tuple[Number, ...], ...], Meta(max_length=MOST_THROWS)]
Instant = Annotated[float, Meta(ge=-1e12, le=1e12)]
"""Seconds by a kiosk's monotonic clock. Only the gap between two of them means anything."""
Styles = Annotated[tuple[tuple[SeatNumber, Words, Words], ...], Meta(max_length=40)]
"""Each part whose look its owner has changed: the seat, the part and the style."""
Digest = Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")]
Stage = Literal["doors", "ready", "playing", "stopped", "scoring", "tally", "prizes"]
"""`stopped` waits for the caller's name. `tally` follows the last round, before the prizes."""
Trouble = Literal["searching", "key", "address", "broker"]


def possible(throws: Throws, rules: Rules) -> bool:
    """Whether the rules' dice could have shown these."""
    sides = range(1, rules.sides + 1)
    return all(len(dice) == rules.dice and all(die in sides for die in dice) for dice in {*throws})


@dataclass(frozen=True)
class Caller:
    name: Words
    table: TableNumber


@dataclass(frozen=True)
class Hall:
    """The state of the whole hall."""

    drive: Words
    stage: Stage
    number: Number
    """Of the round in hand, or else of the next. 0 for a practice."""
    rounds: Number
    round: Number = 0
    """The id of the round in hand. Neither it nor `attempt` is ever used again."""
    attempt: Number = 0
    countdown: Seconds = 0.0
    tea: bool = False
    callers: tuple[Caller, ...] = ()
    mistake: bool = False
    """This attempt follows a stop at which nobody had called."""


@dataclass(frozen=True)
class Sitter:
    """The player in one seat."""

    name: Words
    parts: Number | None = None
    """In the round in hand, once the host has accepted them."""
    total: Number | None = None
    origin: TableNumber = 0
    """The table that they have just come from."""
    won: bool = False
    barred: bool = False
    new: bool = False
    """They have yet to take this seat."""


@dataclass(frozen=True)
class Leaver:
    """A player who moves to another table."""

    name: Words
    seat: SeatNumber
    way: Literal["up", "down", "across"]
    to: TableNumber
    rolled: tuple[Number, ...] = ()
    """Their faces, if a roll-off chose them."""
    revised: bool = False
    """They have been told something else."""


@dataclass(frozen=True)
class Assignment:
    """One kiosk's table, seats and rules."""

    rules: Rules
    pace: Seconds
    table: TableNumber = 0
    seats: Annotated[tuple[Sitter | None, ...], Meta(max_length=SEATS)] = ()
    """None for a ghost. Empty while nobody sits here."""
    leavers: Annotated[tuple[Leaver, ...], Meta(max_length=SEATS)] = ()
    cards: bool = False
    """Players keep their own scores."""
    named: bool = True
    """Whether the host knows who is in these seats."""
    throws: Throws = ()
    """The round so far, from the kiosk that this one has replaced."""
    prizes: Annotated[tuple[tuple[Words, Words], ...], Meta(max_length=2)] = ()
    taken: TableNumber = 0
    """The table that this kiosk asked for, if another kiosk has it or it plays on `paper`."""
    paper: bool = False
    void: Number = 0
    """How many of this round's rolls the table made while the hall was stopped."""
    redirected: Annotated[tuple[Leaver, ...], Meta(max_length=SEATS)] = ()
    """Those who were sent to this table, and then to another. Each `seat` is the new one."""

    art: Digest = ""
    """The SHA-256 of the drive's own drawing, if it has one. The host serves it by that name."""
    recording: Digest = ""
    species: Annotated[tuple[Number, ...], Meta(max_length=SEATS)] = ()
    """Each seat's, by number. None is given twice, and a player's goes with them if it can."""
    styles: Styles = ()
    """They go with `throws`."""
    runners_up: Annotated[tuple[tuple[Words, Words], ...], Meta(max_length=2)] = ()
    """The second and third prizes. `prizes` has the first and the booby prize."""
    wifi: Wifi | None = None
    """For a kiosk to show to the hall, while it has nothing else to show."""


@dataclass(frozen=True)
class TableProgress:
    """The round at one table."""

    drive: Words
    round: Number
    attempt: Number
    table: TableNumber
    parts: tuple[Number, Number, Number, Number]
    throws: Throws = ()
    caller: SeatNumber | None = None
    stopped: bool = False
    doubtful: bool = False
    """The kiosk missed the start or a stop."""
    times: Annotated[tuple[Instant, ...], Meta(max_length=MOST_TIMES)] = ()
    """When its latest rolls were made. A kiosk that restarts has none for the rolls before."""
    taken_back: Number = 0
    """How many void rolls it has dropped from `throws`."""
    styles: Styles = ()


@dataclass(frozen=True)
class KioskReport(Effect):
    """A kiosk's whole state. It is sent only once it is stored, and never holds a name."""

    asks: TableNumber = 0
    progress: TableProgress | None = None


@dataclass(frozen=True)
class Told(Event):
    """News from the host."""

    hall: Hall
    place: Assignment | None = None
    """None in what goes to the whole hall."""


@dataclass(frozen=True)
class Lost(Event):
    """The host cannot be reached."""

    trouble: Trouble = "searching"
