"""How many tables the hall has, and checks on the one that the organiser types for a kiosk."""

from beetle_kiosk.drive.host.kiosks import Kiosks
from beetle_kiosk.drive.host.printouts import USUAL_TABLES
from beetle_kiosk.drive.link.wire import code
from beetle_kiosk.drive.referee.seating import tables_for
from beetle_kiosk.drive.referee.state import Drive, insist, is_phone
from beetle_kiosk.game.words import counted


def tables_in_use(drive: Drive) -> int:
    return max(len(drive.tables), len(drive.round.tables) if drive.round else 0)


def tables_expected(drive: Drive) -> int:
    """How many to offer signs and phones for."""
    return tables_in_use(drive) or tables_for(len(drive.players)) or USUAL_TABLES


def warning(kiosks: Kiosks, kiosk: str, table: int) -> str:
    """What to ask her about first, if anything. A table that cannot be right is refused."""
    drive = kiosks.manager.now.drive
    if not table or drive.kiosks.get(table) == kiosk:
        return ""
    if seated := tables_in_use(drive):
        hall = f"the hall has {counted(seated, 'table')}"
        insist(table <= seated, f"There is no table {table}: {hall}.")
    if (there := drive.kiosks.get(table, "")) in kiosks.alive and is_phone(there):
        return f"Table {table} is playing on a phone. The kiosk would take over from it."
    if there in kiosks.alive:
        return f"Table {table} has kiosk {code(there)}, which is working and would become a spare."
    if not seated and 0 < (needed := tables_for(len(drive.players))) < table:
        return f"The players on the list fill only {counted(needed, 'table')}."
    return ""


def agreement(drive: Drive, table: int) -> str:
    """What her answer carries, so that it holds only for the kiosk that she was asked about."""
    return drive.kiosks.get(table, "empty")
