"""The state of a drive. A player is a number, from 1: names are stored apart."""

import re
from calendar import monthrange
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.setup import Options, Scoring
from beetle_kiosk.protocol.messages import SEATS as SEATS
from beetle_kiosk.protocol.messages import Stage

MOST_PLAYERS = 1000
MOST_ROUNDS = 30
MOST_BONUS = 50
MOST_TITLE = 60
MOST_TABLES = MOST_PLAYERS // SEATS
PACES = (0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0)
PAPER_PACE = 2.0
"""About how often a table with a real die rolls. Quicker kiosks would make most of the calls."""
KIOSK_PACE = 1.0
MOVED_ON = "The hall has moved on since then, so nothing was changed."

Table = tuple[int | None, ...]
"""Who is in each seat, clockwise. None is a ghost. A negative number is a stand-in for whoever is
there, when the host cannot know."""
Tables = tuple[Table, ...]
"""In ring order. Outside a tuple's own index, tables and seats count from 1."""
Spot = tuple[int, int]
"""A table, and a seat at it."""
ANYWHERE: Spot = (0, 0)
"""The spot of a player whose seat is not known."""
Party = tuple[int, ...]
"""Players who are kept together, at one table."""
Movement = Literal["both", "winners", "none"]
Prize = Literal["first", "second", "third", "booby"]
PLACINGS: tuple[Prize, ...] = ("first", "second", "third")
Doubt = Literal["silent", "missed", "stopped", "ended", "untimed"]
"""Why a kiosk's parts wait for the organiser: they are the last heard before it went `silent`; it
`missed` the start or the stop; rolls are left out that it made while the hall was `stopped`, or
after the winner had `ended` the round; or it has `untimed` rolls that may be of either kind."""


class Refused(BeetleError):
    """An action that does not fit the drive as it now stands. Nothing was changed."""


def insist(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)


def _is_date(text: str) -> bool:
    found = re.fullmatch(r"([1-9]\d{3})-(0[1-9]|1[0-2])-(\d\d)", text, re.ASCII)
    return bool(found and 1 <= int(found[3]) <= monthrange(int(found[1]), int(found[2]))[1])


@dataclass(frozen=True)
class Plan:
    """The settings of a drive."""

    rules: Rules
    rounds: int = 12
    scoring: Scoring = "parts"
    bonus: int = 0
    movement: Movement = "both"
    cards: bool = False
    """Players keep their own cards, and only the totals are entered, at the end."""
    pace: float = 0.0
    """The least time between a kiosk's rolls, in seconds. 0 suits it to the hall."""
    title: str = ""
    """What the evening is called, on the board and on paper."""
    date: str = ""
    """As 2027-03-14, or empty."""
    prizes: int = 1
    """How many places get a prize. There is a booby prize as well."""

    def __post_init__(self) -> None:
        insist(1 <= self.rounds <= MOST_ROUNDS, f"A drive has 1 to {MOST_ROUNDS} rounds.")
        insist(0 <= self.bonus <= MOST_BONUS, f"The bonus must be from 0 to {MOST_BONUS}.")
        insist(self.pace in (0, *PACES), "Choose the kiosks' pace from the list.")
        insist(len(self.title) <= MOST_TITLE, f"A title has at most {MOST_TITLE} characters.")
        insist(not re.search(r"[\x00-\x1f\x7f-\x9f]", self.title), "A title is one line of text.")
        insist(not self.date or _is_date(self.date), "Give a real date, as year-month-day.")
        insist(1 <= self.prizes <= len(PLACINGS), "Prizes go to the first 1, 2 or 3 places.")
        Options(self.scoring, self.bonus)  # Refuses a bonus that does not go with the scoring.

    @cached_property
    def options(self) -> Options:
        return Options(self.scoring, self.bonus, goal=self.rounds)

    @property
    def needs_parts(self) -> bool:
        """Whether everyone's parts have to be entered after each round."""
        return not self.cards and (self.scoring == "parts" or self.movement != "none")


@dataclass(frozen=True)
class RollOff:
    throws: tuple[tuple[tuple[int, int], ...], ...]
    """Each throw's players and their faces. Those who are still level throw again."""
    chosen: int

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(player for player, _ in self.throws[0])

    def faces(self, player: int) -> list[int]:
        return [face for throw in self.throws for who, face in throw if who == player]


@dataclass(frozen=True)
class Move:
    player: int
    origin: int
    to: int
    way: Literal["up", "down", "across"]
    """`across` makes room for a party."""
    roll_off: RollOff | None = None
    follows: int | None = None
    """The one in the same party whose score earned the move."""


@dataclass(frozen=True)
class DriveRound:
    """One round of a drive, across all its tables."""

    id: int
    attempt: int
    """New at the start and at each restart after a false call. Never reused, even after undo."""
    number: int
    """0 for a practice."""
    tables: Tables
    """As they were at the start: a latecomer plays from the next round."""
    winners: tuple[int, ...] = ()
    barred: tuple[int, ...] = ()
    """Those who called falsely, and so cannot win this round."""
    parts: Mapping[int, int] = field(default_factory=dict)
    heard: tuple[int, ...] = ()
    """The tables whose kiosks have sent their scores."""
    offered: Mapping[int, int] = field(default_factory=dict)
    """Parts from kiosks that are in doubt. They count only once the organiser confirms them."""
    counted: bool = False
    """Whether it ended with everyone's parts entered."""
    moves: tuple[Move, ...] = ()
    doubts: Mapping[int, Doubt] = field(default_factory=dict)
    """By table."""
    checked: tuple[int, ...] = ()
    """The tables whose scores the organiser has saved. No kiosk can change those."""
    finishers: tuple[int, ...] = ()
    """Those who finished at a kiosk and may have been first, in the order that they were heard."""
    decided: int = 0
    """How many of the finishers were known when the winner was chosen."""
    roaming: frozenset[int] = frozenset()
    """Those who play in it, in seats that the host cannot know."""
    shouts: tuple[int, ...] = ()
    """The real-dice tables whose presses in this attempt still stand, in order."""
    stopped_by: int = 0
    """The first of those, if its press is what keeps the hall stopped."""
    mistake: bool = False
    """Whether this attempt follows a stop at which nobody had called."""
    before_call: Mapping[int, int] = field(default_factory=dict)
    """The scores that winners had when they were named, in case the name was wrong."""

    @cached_property
    def table_of(self) -> Mapping[int, int]:
        return _known_tables(self.tables, self.roaming)

    @cached_property
    def players(self) -> frozenset[int]:
        return self.roaming.union(filter(is_player, self.table_of))

    @cached_property
    def known_parts(self) -> Mapping[int, int]:
        """Those that count, and those that wait to be confirmed."""
        return {**self.offered, **self.parts}

    def table(self, number: int) -> Table:
        insist(1 <= number <= len(self.tables), f"There is no table {number}.")
        return self.tables[number - 1]

    def played(self, player: int) -> bool:
        return player in self.parts or (not self.counted and player in self.players)


@dataclass(frozen=True)
class Drive:
    """A whole evening: its players, seats, rounds and kiosks."""

    id: str
    plan: Plan
    stage: Stage = "doors"
    listed: int = 0
    """How many players have been put on the list, here or not. No number is given twice."""
    here: frozenset[int] = frozenset()
    fixed: frozenset[int] = frozenset()
    """Those who keep their seats."""
    tables: Tables = ()
    round: DriveRound | None = None
    """The round being played, stopped or scored."""
    past: tuple[DriveRound, ...] = ()
    tea: bool = False
    cards: Mapping[int, int] = field(default_factory=dict)
    roll_offs: Mapping[Prize, RollOff] = field(default_factory=dict)
    kiosks: Mapping[int, str] = field(default_factory=dict)
    """The kiosk on each table, or the phone that it plays on. The other tables play on paper."""
    asked: Mapping[str, int] = field(default_factory=dict)
    """The table in each kiosk's own settings, once that has been granted or overruled."""
    paper: frozenset[int] = frozenset()
    """The tables that the organiser has changed to paper. No spare takes one unasked."""
    removed: frozenset[int] = frozenset()
    parties: tuple[Party, ...] = ()
    former_spots: Mapping[int, tuple[Spot, ...]] = field(default_factory=dict)
    """Where each player has had a seat since the last round began, and may be yet. Latest last."""
    roaming: frozenset[int] = frozenset()
    """Those who are here, in seats that the host cannot know: with card totals, it is not told
    who moves."""
    all_evening: frozenset[int] = frozenset()
    """Those whose cards show every round, though they were ticked in late or never."""
    no_card_is_nil: bool = False
    """Set for a drive that version 1 stored, where a card that was not entered counted as 0."""
    leavers: frozenset[int] = frozenset()
    """Those who have left with their scores on a card. They may have gone long before."""
    stale_cards: frozenset[int] = frozenset()
    """Those whose totals were entered before a later round, or under other scoring."""
    faces: Mapping[str, int] = field(default_factory=dict)
    """The dice thrown in roll-offs since the last round began. None is thrown twice."""
    retracted: tuple[Tables, ...] = ()
    """The seatings that have been announced since the last round began, and then undone."""

    @cached_property
    def players(self) -> tuple[int, ...]:
        return tuple(player for player in range(1, self.listed + 1) if player not in self.removed)

    @cached_property
    def table_of(self) -> Mapping[int, int]:
        return _known_tables(self.tables, self.roaming)

    def party(self, player: int) -> Party:
        """A player, and anyone that they are kept with."""
        return self._party_of.get(player, (player,))

    @cached_property
    def _party_of(self) -> Mapping[int, Party]:
        return {player: party for party in self.parties for player in party}

    @property
    def next_number(self) -> int:
        return len(self.past) + 1

    @property
    def latest_round(self) -> int:
        """The id of the round in hand, or else of the last. 0 before the first."""
        return self.round.id if self.round else self.past[-1].id if self.past else 0

    def past_round(self, number: int) -> DriveRound:
        insist(1 <= number <= len(self.past), f"Round {number} has not been finished.")
        return self.past[number - 1]

    def rounds_played(self, player: int) -> int:
        return sum(each.played(player) for each in self.past)

    def may_have_missed_rounds(self, player: int) -> bool:
        return self.rounds_played(player) < len(self.past) or player in self.leavers

    @property
    def most_on_a_card(self) -> int:
        return len(self.past) * self.plan.options.points(self.plan.rules.size, won=True)

    @cached_property
    def kiosk_tables(self) -> Mapping[str, int]:
        return {kiosk: table for table, kiosk in self.kiosks.items()}

    @cached_property
    def pace(self) -> float:
        paper = set(self.table_of.values()) - set(self.kiosks)
        return self.plan.pace or (PAPER_PACE if paper else KIOSK_PACE)

    @cached_property
    def seats_known(self) -> bool:
        return not self.roaming and all(map(is_player, self.table_of))

    @cached_property
    def missing(self) -> tuple[int, ...]:
        """Whose score or card is not in. A leaver is waited for only if a kiosk has their parts."""
        now = self.round
        if self.stage == "tally" and self.plan.cards:
            due = ({p for each in self.past for p in each.players} & self.here) - set(self.cards)
            due |= self.stale_cards - self.removed
        elif now and now.number and self.plan.needs_parts:
            due = (set(now.table_of) & self.here | set(now.offered)) - set(now.parts)
        else:
            return ()
        return tuple(sorted(due))

    @property
    def challengers(self) -> tuple[int, ...]:
        """Those who may have finished before the winner, and whom the organiser has not judged."""
        now = self.round
        if not (now and now.winners and now.number and self.seats_known):
            return ()
        return tuple(p for p in now.finishers[now.decided :] if p not in now.winners + now.barred)


def phone_id(table: int) -> str:
    """What stands for a kiosk at a table that plays on a phone. No real kiosk has such an id."""
    return f"phone-{table}"


def is_phone(kiosk: str) -> bool:
    return kiosk.startswith("phone-")


def is_player(sitter: int | None) -> bool:
    """Whether a seat holds neither a ghost nor a stand-in."""
    return sitter is not None and sitter > 0


def people(table: Table) -> list[int]:
    return [player for player in table if player is not None]


def table_numbers(tables: Tables) -> dict[int, int]:
    return {player: number for number, table in enumerate(tables, 1) for player in people(table)}


def _known_tables(tables: Tables, roaming: frozenset[int]) -> dict[int, int]:
    """Each player's table, but for those who roam: version 1 left them in their old seats."""
    return {player: at for player, at in table_numbers(tables).items() if player not in roaming}


def spots(tables: Tables) -> dict[int, Spot]:
    return {
        player: (number, seat)
        for number, table in enumerate(tables, 1)
        for seat, player in enumerate(table, 1)
        if player is not None
    }
