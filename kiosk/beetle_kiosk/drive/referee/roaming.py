"""Seats with card totals, when players move without the host being told.

It then knows only where fixed players sit, and which seats are empty at the kiosks, whose screens
keep them so. Every other seat holds a stand-in, so that nothing can name its player by mistake.
"""

from dataclasses import replace

from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee import seating
from beetle_kiosk.drive.referee.state import SEATS, Drive, insist, is_player


def lose_track(drive: Drive) -> Drive:
    """Forget the seats of all who are free to move, if there is another table to go to."""
    free = drive.here - drive.fixed
    if drive.seats_known and len({drive.table_of[player] for player in free}) < 2:
        return drive
    return with_stand_ins(replace(drive, roaming=drive.roaming | free))


def with_stand_ins(drive: Drive) -> Drive:
    if drive.seats_known:
        return drive

    def seen(table: int, seat: int, sitter: int | None) -> int | None:
        if sitter is None and (table in drive.kiosks or not any(drive.tables[table - 1])):
            return None
        return sitter if sitter in drive.table_of else _stand_in(table, seat)

    tables = tuple(
        tuple(seen(number, seat, sitter) for seat, sitter in enumerate(table, 1))
        for number, table in enumerate(drive.tables, 1)
    )
    return replace(drive, tables=tables)


def _stand_in(table: int, seat: int) -> int:
    return -(table * SEATS + seat)


def seat_latecomer(drive: Drive, player: int) -> Drive:
    """Seat a latecomer at a kiosk's gap, or a new table if all are full. Otherwise they roam."""
    for number, table in enumerate(drive.tables, 1):
        if number in drive.kiosks and None in table and any(table):
            spot = number, table.index(None) + 1
            return replace(drive, tables=seating.put(drive.tables, spot, player))
    if len(drive.here) > SEATS * len(drive.tables):
        return replace(drive, tables=seating.put(drive.tables, (len(drive.tables) + 1, 1), player))
    return replace(drive, roaming=drive.roaming | {player})


def mark_seat(drive: Drive, action: do.MarkSeat) -> Drive:
    spot = action.table, action.seat
    insist(not drive.seats_known, "The host knows who sits where: swap seats instead.")
    insist(action.table in drive.kiosks and 1 <= action.seat <= SEATS, "No kiosk has that seat.")
    drive = with_stand_ins(drive)
    sitter = seating.sitter_at(drive.tables, spot)
    if action.empty == (sitter is None):
        return drive
    tables = seating.put(drive.tables, spot, None if action.empty else _stand_in(*spot))
    insist(any(map(any, tables)), "Someone has to sit somewhere.")
    lost = {sitter} if sitter and is_player(sitter) else set()
    return replace(drive, tables=tables, roaming=drive.roaming | lost)
