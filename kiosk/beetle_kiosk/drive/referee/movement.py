"""Moves between rounds: a table's best goes to the next, and its worst to the one before."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee import roaming
from beetle_kiosk.drive.referee.parties import Ties
from beetle_kiosk.drive.referee.state import (
    ANYWHERE,
    SEATS,
    Drive,
    DriveRound,
    Move,
    Prize,
    RollOff,
    Tables,
    people,
    spots,
)

Die = Callable[[], int]
Direction = Literal["up", "down"]
Free = dict[int, list[int]]
"""Those at each table who played there, and could move."""


class RollOffs:
    """A drive's roll-offs. A player's dice stand, so the same tie always ends in the same way."""

    def __init__(self, drive: Drive, die: Die) -> None:
        self.faces, self._die = dict(drive.faces), die

    def between(self, players: Sequence[int], stake: Direction | Prize) -> RollOff:
        """Roll off. The lowest face goes down or is the booby, and otherwise the highest wins."""
        throws: list[tuple[tuple[int, int], ...]] = []
        while len(players) > 1:
            throw = tuple((each, self._face(f"{stake} {each} {len(throws)}")) for each in players)
            mark = (min if stake in ("down", "booby") else max)(face for _, face in throw)
            players = [player for player, face in throw if face == mark]
            throws.append(throw)
        return RollOff(tuple(throws), players[0])

    def _face(self, key: str) -> int:
        if key not in self.faces:
            self.faces[key] = self._die()
        return self.faces[key]


def move_on(drive: Drive, die: Die) -> Drive:
    """Make the moves that the last round calls for, unless they have been made."""
    ended = drive.past[-1]
    if drive.plan.movement == "none" or ended.moves:
        return drive
    if not ended.counted:
        return roaming.lose_track(drive) if drive.plan.cards else drive
    dice = RollOffs(drive, die)
    ended = replace(ended, moves=_moves(drive, ended, dice))
    tables = _moved(drive.tables, ended.moves)
    return replace(drive, past=(*drive.past[:-1], ended), tables=tables, faces=dice.faces)


def _moves(drive: Drive, ended: DriveRound, dice: RollOffs) -> tuple[Move, ...]:
    """Who moves. Ghosts, fixed players and those who have just sat down stay put.

    A party moves as one. If no room can be made for it, it stays too.
    """
    ties = Ties.of(drive)
    able = set(ended.parts) - ties.staying
    while True:
        free = {
            number: [p for p in people(table) if p in able and ended.table_of.get(p) == number]
            for number, table in enumerate(drive.tables, 1)
        }
        found = _ring(drive, free, ended, dice, "up")
        if drive.plan.movement == "both":
            found += _ring(drive, _without(free, found), ended, dice, "down")
        singles = {at: [p for p in free[at] if not ties.party(p)[1:]] for at in free}
        found += _make_room(_without(singles, found), found, ended)
        gained = _gained(found)
        for move in found:
            if move.follows and gained[move.to] + len(people(drive.tables[move.to - 1])) > SEATS:
                able -= set(ties.party(move.player))
                break
        else:
            return tuple(found)


def _ring(
    drive: Drive, free: Free, ended: DriveRound, dice: RollOffs, way: Direction
) -> list[Move]:
    """The moves one way round the ring, which passes by any table that has nobody to send."""
    ring = [number for number, players in free.items() if players]
    found = []
    for index, number in enumerate(ring if ring[1:] else ()):
        merit = {player: (ended.parts[player], player in ended.winners) for player in free[number]}
        mark = (max if way == "up" else min)(merit.values())
        level = list({drive.party(p): p for p in merit if merit[p] == mark}.values())
        tie = dice.between(level, way) if len(level) > 1 else None
        mover = tie.chosen if tie else level[0]
        to = ring[(index + (1 if way == "up" else -1)) % len(ring)]
        party = [p for p in drive.party(mover) if p != mover and p in drive.tables[number - 1]]
        found.append(Move(mover, number, to, way, tie))
        found += [Move(player, number, to, way, follows=mover) for player in party]
    return found


def _make_room(singles: Free, made: list[Move], ended: DriveRound) -> list[Move]:
    """Keep each table's size. For a party that comes up the lowest goes back, and the reverse."""
    gained, found = _gained(made), []
    for move in made:
        if move.follows and gained[move.to] > 0 and singles[move.to]:
            player = (min if move.way == "up" else max)(
                singles[move.to], key=ended.parts.__getitem__
            )
            to = min((abs(at - move.origin), at) for at in gained if gained[at] < 0)[1]
            singles[move.to].remove(player)
            gained.update({move.to: -1, to: 1})
            found.append(Move(player, move.to, to, "across"))
    return found


def _without(free: Free, made: Sequence[Move]) -> Free:
    gone = {move.player for move in made}
    return {number: [p for p in players if p not in gone] for number, players in free.items()}


def _gained(made: Sequence[Move]) -> Counter[int]:
    gained = Counter(move.to for move in made)
    gained.subtract(move.origin for move in made)
    return gained


def _moved(tables: Tables, made: Sequence[Move]) -> Tables:
    """The seating after the moves. Each arrival takes a seat left the same way, or else any."""
    ways = {move.player: move.way for move in made}
    seats = [[None if player in ways else player for player in table] for table in tables]
    for move in sorted(made, key=lambda move: (move.way == "across", bool(move.follows))):
        old, new = tables[move.to - 1], seats[move.to - 1]
        *_, seat = min(
            (ways.get(old[seat] or 0) != move.way, old[seat] is None, seat)
            for seat in range(SEATS)
            if new[seat] is None
        )
        new[seat] = move.player
    return tuple(map(tuple, seats))


@dataclass(frozen=True)
class Change:
    """One line of the announcement of who moves where."""

    player: int
    way: Literal["up", "down", "across", "back", "seat", "in"]
    """`up` or `down` the ring; `across` to any other table; `back` to last round's, having been
    sent elsewhere; to another `seat` at it; or `in`, for someone who had no known seat."""
    to: int
    seat: int
    move: Move | None = None
    """The move that the scores called for, if it still stands."""
    sent_to: tuple[int, ...] = ()
    """Other tables that they have been given since, and may have gone to. Latest first."""
    revised: bool = False
    """Whether an announcement that has been undone gave them another table."""

    @property
    def roll_off(self) -> RollOff | None:
        return self.move.roll_off if self.move else None


def changes(drive: Drive) -> dict[int, list[Change]]:
    """Everyone who may not be in their seat yet, by last round's table or else by their new one.

    Following these is right from last round's seats, and from any that were announced since.
    """
    if not (drive.past and drive.seats_known):
        return {}
    last = drive.past[-1]
    played_at, made = spots(last.tables), {move.player: move for move in last.moves}
    found: dict[int, list[Change]] = {}
    retracted = [spots(tables) for tables in drive.retracted]
    for player, (table, seat) in spots(drive.tables).items():
        told = [each[player] for each in retracted if player in each]
        former = (*drive.former_spots.get(player, ()), *told)
        origin, was = ANYWHERE if ANYWHERE in former else played_at.get(player, ANYWHERE)
        others = tuple(dict.fromkeys(at for at, _ in former[::-1] if at not in (0, origin, table)))
        revised, move = any(at != table for at, _ in told), made.get(player)
        change = Change(player, "across", table, seat, None, others, revised)
        if not origin:
            change = replace(change, way="in")
        elif move and move.to == table:
            change = replace(change, way=move.way, move=move)
        elif origin == table:
            if not others and {was, *(each for _, each in former)} == {seat}:
                continue
            change = replace(change, way="back" if others else "seat")
        found.setdefault(origin or table, []).append(change)
    return {at: sorted(found[at], key=_rank) for at in sorted(found)}


def retraction(before: Drive, after: Drive) -> do.Retract | None:
    """What the hall has been told, of all that an undo has just taken back."""
    if (before.id, before.latest_round) != (after.id, after.latest_round) or not before.past:
        return None
    told, now = spots(before.tables), spots(after.tables)
    moved = any(now.get(player, spot) != spot for player, spot in told.items())
    shown = before.stage == "ready" and before.seats_known and after.seats_known
    # Seats that stay as they were played have been announced too.
    seatings = (before.tables,) if shown and (moved or after.stage != "ready") else ()
    if not seatings and before.faces == after.faces:
        return None
    return do.Retract(after.latest_round, before.faces, seatings)


def _rank(change: Change) -> tuple[int, bool]:
    order = ("up", "down", "across", "back", "seat", "in")
    return order.index(change.way), bool(change.move and change.move.follows)
