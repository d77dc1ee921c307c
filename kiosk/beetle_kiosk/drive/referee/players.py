"""The referee of the list and the seats: who is coming, who is here and where they sit."""

from collections.abc import Sequence
from dataclasses import replace

from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee import roaming, seating
from beetle_kiosk.drive.referee.movement import Die
from beetle_kiosk.drive.referee.parties import Ties
from beetle_kiosk.drive.referee.state import (
    ANYWHERE,
    MOST_PLAYERS,
    SEATS,
    Drive,
    Refused,
    Spot,
    insist,
    is_player,
    spots,
)

_NO_ROOM = "Fixed seats leave no table where those who are kept together could sit."


def check_listed(drive: Drive, *players: int) -> None:
    insist(set(players).issubset(drive.players), "That player is not on the list.")


def listing(drive: Drive, action: do.Listing) -> Drive:
    if isinstance(action, do.Add):
        insist(action.count > 0, "There are no names to add.")
        listed = drive.listed + action.count
        fits = len(drive.players) + action.count <= MOST_PLAYERS
        insist(fits, f"A drive takes at most {MOST_PLAYERS:,} players.")
        new = range(drive.listed + 1, listed + 1)
        return _arrive(replace(drive, listed=listed), new if action.here else ())
    if isinstance(action, do.Arrive):
        check_listed(drive, *action.players)
        return _arrive(drive, action.players)
    check_listed(drive, action.player)
    match action:
        case do.Rename():
            return drive
        case do.Leave(player):
            return _leave(drive, player)
        case do.Remove(player):
            playing = drive.round and player in drive.round.players
            insist(not playing, "They are in this round, so remove them once it is finished.")
            gone = _separate(_leave(drive, player), player)
            return replace(gone, removed=gone.removed | {player})
        case do.Fix(player, fixed):
            return replace(drive, fixed=drive.fixed | {player} if fixed else drive.fixed - {player})
        case do.KeepTogether(player, companion):
            return _keep_together(drive, player, companion)
        case do.Separate(player):
            return _separate(drive, player)


def _arrive(drive: Drive, players: Sequence[int]) -> Drive:
    drive = replace(drive, leavers=drive.leavers.difference(players))
    if drive.stage == "doors":
        return replace(drive, here=drive.here.union(players))
    for player in sorted(set(players) - drive.here):
        drive = _take_a_seat(roaming.with_stand_ins(drive), player)
    return drive


def _take_a_seat(before: Drive, player: int) -> Drive:
    """Seat an arrival. One who comes back has the same seat, which a latecomer gives up."""
    drive, tables = replace(before, here=before.here | {player}), before.tables
    now, spot = drive.round, drive.former_spots.get(player, (None,))[-1]
    if spot == ANYWHERE and not before.seats_known:
        return replace(drive, roaming=drive.roaming | {player})
    if now and player in now.table_of:
        spot = spots(now.tables)[player]
        sitter = seating.sitter_at(tables, spot)
        if sitter not in drive.fixed:
            drive = replace(drive, tables=seating.put(tables, spot, player))
            return _new_seat(drive, sitter) if sitter and is_player(sitter) else drive
    if spot and spot[0] in drive.table_of.values() and not seating.sitter_at(tables, spot):
        return replace(drive, tables=seating.put(tables, spot, player))
    return _new_seat(drive, player)


def _new_seat(drive: Drive, player: int) -> Drive:
    if not drive.seats_known:
        return roaming.seat_latecomer(drive, player)
    return replace(drive, tables=seating.sit(drive.tables, player, drive.party(player)))


def _leave(drive: Drive, player: int) -> Drive:
    if drive.plan.cards and drive.latest_round and player in drive.here:
        drive = replace(drive, leavers=drive.leavers | {player})
    drive = roaming.with_stand_ins(drive)
    spot = spots(drive.tables).get(player)
    tables = seating.put(drive.tables, spot, None) if spot else drive.tables
    return replace(
        drive, here=drive.here - {player}, roaming=drive.roaming - {player}, tables=tables
    )


def _keep_together(drive: Drive, player: int, companion: int) -> Drive:
    check_listed(drive, companion)
    insist(player != companion, "Choose someone else to keep them with.")
    party = tuple(sorted({*drive.party(player), *drive.party(companion)}))
    insist(len(party) <= SEATS, f"A table seats {SEATS}, so no more can be kept together.")
    others = (each for each in drive.parties if each[0] not in party)
    joined = replace(drive, parties=tuple(sorted((*others, party))))
    insist(not drive.seats_known or _count_apart(joined) <= _count_apart(drive), _NO_ROOM)
    return joined


def _count_apart(drive: Drive) -> int:
    """How many players cannot be seated with the whole of their party."""
    ties = Ties.of(drive)
    return sum(map(len, ties.apart(seating.together(drive.tables, ties))))


def _separate(drive: Drive, player: int) -> Drive:
    parties = (tuple(each for each in party if each != player) for party in drive.parties)
    return replace(drive, parties=tuple(party for party in parties if party[1:]))


def reseating(drive: Drive, action: do.Seating, die: Die) -> Drive:
    if action == do.Seat() and drive.stage != "doors":
        raise Refused("The players are already seated.")
    insist(drive.stage in ("doors", "ready"), "Seats can change only between rounds.")
    if isinstance(action, do.Seat):
        return _seat(drive, action.shuffle, die)
    if isinstance(action, do.MarkSeat):
        return roaming.mark_seat(drive, action)
    insist(drive.seats_known, "With card totals, the host does not know who sits where.")
    if isinstance(action, do.Swap):
        return _swap(drive, action)
    return replace(drive, tables=seating.even_out(drive.tables, Ties.of(drive)))


def _seat(drive: Drive, shuffle: bool, die: Die) -> Drive:
    insist(len(drive.here) >= 2, "Tick in at least two players first.")
    insist(
        drive.fixed.isdisjoint(drive.roaming),
        "The host does not know where one of the fixed players sits, so a shuffle would move them.",
    )
    order = sorted(drive.here)
    if shuffle:
        order.sort(key=lambda _: [die() for _ in range(8)])
    tables = seating.suggest(order, drive.tables, Ties.of(drive))
    return replace(drive, stage="ready", tables=tables, roaming=frozenset())


def _swap(drive: Drive, action: do.Swap) -> Drive:
    """Swap two seats, with their parties. Only the chosen player can leave a fixed seat."""
    player, sitter, spot = action.player, action.sitter, (action.table, action.seat)
    exists = 1 <= action.table <= len(drive.tables) and 1 <= action.seat <= SEATS
    insist(
        exists and player in drive.table_of and seating.sitter_at(drive.tables, spot) == sitter,
        "The seats have just changed: choose again.",
    )
    insist(sitter not in drive.fixed, "That seat is fixed: choose another, or free it first.")
    tables = seating.put(drive.tables, spots(drive.tables)[player], sitter)
    ties = Ties.of(drive)
    ties = replace(ties, fixed=ties.fixed.union(filter(None, (player, sitter))))
    tables = seating.together(seating.put(tables, spot, player), ties)
    insist(
        set(ties.apart(tables)) <= set(ties.apart(drive.tables)),
        "That would part players who are kept together: choose another seat.",
    )
    return replace(drive, tables=tables)


def settle(before: Drive, drive: Drive) -> Drive:
    """What follows any action: parties sit together, and each seat that was left is noted.

    During a round, a party waits: the moves come from the tables as they played.
    """
    if drive.stage == "ready" and drive.parties and drive.seats_known:
        tables = seating.together(drive.tables, Ties.of(drive))
        drive = drive if tables == drive.tables else replace(drive, tables=tables)
    if drive.tables is before.tables and drive.roaming is before.roaming:
        return drive
    now, former = _whereabouts(drive), dict(drive.former_spots)
    for player, spot in _whereabouts(before).items():
        if now.get(player) != spot:
            former[player] = (*(each for each in former.get(player, ()) if each != spot), spot)
    return replace(drive, former_spots=former)


def _whereabouts(drive: Drive) -> dict[int, Spot]:
    known = {player: spot for player, spot in spots(drive.tables).items() if is_player(player)}
    return known | dict.fromkeys(drive.roaming, ANYWHERE)
