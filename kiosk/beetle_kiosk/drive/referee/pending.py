"""The tables and players that the organiser still has to attend to."""

from collections.abc import Collection

from beetle_kiosk.drive.referee.state import Drive, Table, people


def waiting(drive: Drive) -> list[int]:
    """The tables whose scores are not in."""
    return sorted({drive.round.table_of[p] for p in drive.missing}) if drive.round else []


def silent(drive: Drive, alive: Collection[str]) -> list[int]:
    """The tables in use whose kiosks have not been heard from."""
    used = set(drive.table_of.values())
    return sorted(at for at, kiosk in drive.kiosks.items() if at in used and kiosk not in alive)


def unconfirmed(drive: Drive) -> list[int]:
    """The tables whose kiosks' scores wait to be confirmed."""
    now = drive.round
    return sorted({now.table_of[p] for p in drive.missing if p in now.offered}) if now else []


def also_finished(drive: Drive) -> list[int]:
    """Those who have every part on a kiosk, but whose shout was not the one that counted."""
    if not (now := drive.round):
        return []
    tables = (now.tables[number - 1] for number in now.heard)
    return sorted(player for table in tables for player in whole_without_a_call(drive, table))


def whole_without_a_call(drive: Drive, table: Table) -> list[int]:
    """Those at a table with every part and no call. On paper, that is most likely a slip."""
    if not (now := drive.round):
        return []
    size = drive.plan.rules.size
    whole = (p for p in people(table) if now.known_parts.get(p) == size)
    return [player for player in whole if player not in (*now.winners, *now.barred)]
