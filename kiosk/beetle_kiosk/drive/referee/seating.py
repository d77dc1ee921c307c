"""Who sits where. Ghosts fill the empty seats, so that a short table is no quicker."""

from collections.abc import Collection, Sequence
from itertools import islice

from beetle_kiosk.drive.referee.parties import Seats, Ties, gather
from beetle_kiosk.drive.referee.state import SEATS, Spot, Table, Tables, people, table_numbers


def tables_for(players: int) -> int:
    return -(-players // SEATS)


def suggest(players: Sequence[int], before: Tables, ties: Ties) -> Tables:
    """A seating on the fewest tables, with the ghosts spread out. Fixed players stay put."""
    count = tables_for(len(players))
    fixed = [[player if player in ties.fixed else None for player in old] for old in before]
    seats = _thawed(fixed, count)
    staying, used = table_numbers(_frozen(seats)), _to_use(seats, count, ties)
    waiting = (player for player in players if player not in staying)
    for table, size in zip(used, _sizes(len(players), used), strict=True):
        for player in islice(waiting, size - _size(table)):
            table[table.index(None)] = player
    gather(seats, ties)
    _level([table for table in seats if _size(table)], ties)
    return _frozen(seats)


def _to_use(seats: Seats, count: int, ties: Ties) -> Seats:
    """The tables to fill: those with a fixed player, and then the lowest numbers."""
    held = [not ties.fixed.isdisjoint(table) for table in seats]
    chosen = sorted(range(len(seats)), key=lambda index: not held[index])
    return [seats[index] for index in sorted(chosen[: max(count, sum(held))])]


def _sizes(players: int, seats: Seats) -> list[int]:
    count = len(seats)
    ghosts = count * SEATS - players
    sizes = [SEATS] * count
    for ghost in range(ghosts):
        ideal = count - 1 - ghost * count // ghosts
        roomy = [index for index in range(count) if sizes[index] > _size(seats[index])]
        sizes[max(roomy, key=lambda index: (sizes[index], -abs(index - ideal)))] -= 1
    return sizes


def sit(tables: Tables, player: int, party: Collection[int] = ()) -> Tables:
    """Take a ghost's seat with their party, or at the shortest table in use, or open a table."""
    seats = _thawed(tables, len(tables) + 1)
    _sit(seats, player, party)
    return _frozen(seats)


def _sit(seats: Seats, player: int, party: Collection[int]) -> None:
    roomy = (table for table in seats if None in table)
    table = min(roomy, key=lambda table: (set(party).isdisjoint(table), _size(table) or SEATS))
    table[table.index(None)] = player


def put(tables: Tables, spot: Spot, sitter: int | None) -> Tables:
    """The tables with one seat changed. An empty table keeps its number, unless it is last."""
    table, seat = spot
    seats = _thawed(tables, table)
    seats[table - 1][seat - 1] = sitter
    return _frozen(seats)


def sitter_at(tables: Tables, spot: Spot) -> int | None:
    table, seat = spot
    return tables[table - 1][seat - 1] if table <= len(tables) else None


def together(tables: Tables, ties: Ties) -> Tables:
    seats = _thawed(tables)
    gather(seats, ties)
    return _frozen(seats)


def even_out(tables: Tables, ties: Ties) -> Tables:
    """Close spare tables from the end of the ring, then level the rest."""
    count = tables_for(sum(map(_size, tables)))
    while True:  # Parties of three can need more tables than a count of heads does.
        seats = _thawed(tables)
        used = _to_use(seats, count, ties)
        spare = [table for table in seats if not any(table is each for each in used)]
        for table in reversed(spare):
            homeless, table[:] = people(tuple(table)), [None] * SEATS
            for player in homeless:
                _sit([t for t in used if not _size(t)] or used, player, ties.party(player))
        opened = len(used)
        gather(used, ties)
        if len(used) == opened or not spare:
            _level(used[:opened], ties)
            return _frozen(seats + used[opened:])
        count += 1


def _level(seats: Seats, ties: Ties) -> None:
    """Move players from the fullest tables to the shortest, and a party only as one."""
    while True:
        shortest = min(seats, key=_size, default=[])
        givers = [
            (_size(table), -len(party), index, seat, party)
            for index, table in enumerate(seats)
            if (gap := _size(table) - _size(shortest)) > 1
            for seat, player in enumerate(table)
            if player is not None and player not in ties.staying
            if len(party := [each for each in ties.party(player) if each in table]) < gap
        ]
        if not givers:
            return
        *_, index, _, party = max(givers)
        for player in party:
            shortest[shortest.index(None)], seats[index][seats[index].index(player)] = player, None


def _size(table: Sequence[int | None]) -> int:
    return len(table) - table.count(None)


def _thawed(tables: Sequence[Sequence[int | None]], least: int = 0) -> Seats:
    return [list(table) for table in (*tables, *[(None,) * SEATS] * (least - len(tables)))]


def _frozen(seats: Seats) -> Tables:
    tables: list[Table] = [tuple(table) for table in seats]
    while tables and not _size(tables[-1]):
        tables.pop()
    return tuple(tables)
