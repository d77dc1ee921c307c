"""Keep each party at one table, disturbing as few other people as possible."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from beetle_kiosk.drive.referee.state import SEATS, Drive, Party

Seats = list[list[int | None]]
"""Tables that are being rearranged."""

# What it costs to give up a seat to a party.
_ON_THEIR_WAY, _GHOST, _SINGLE, _IN_A_PARTY, _UNUSED_TABLE = 0, 1, 4, 16, 64


@dataclass(frozen=True)
class Ties:
    """What limits the seating of those who are here."""

    fixed: frozenset[int]
    parties: tuple[Party, ...]

    @classmethod
    def of(cls, drive: Drive) -> "Ties":
        """A drive's ties. A party lists last round's players first, so a latecomer joins them."""
        played = drive.past[-1].players if drive.past else frozenset()
        present = (drive.here.intersection(party) for party in drive.parties)
        parties = (sorted(each, key=lambda p: (p not in played, p)) for each in present)
        return cls(drive.fixed & drive.here, tuple(tuple(each) for each in parties if each[1:]))

    def party(self, player: int) -> Party:
        return self._party_of.get(player, (player,))

    @cached_property
    def staying(self) -> frozenset[int]:
        """Fixed players, and those who are kept with them."""
        return frozenset(each for player in self.fixed for each in self.party(player))

    def apart(self, tables: Sequence[Sequence[int | None]]) -> list[Party]:
        """The parties that sit at more than one table."""
        at = {player: index for index, table in enumerate(tables) for player in table}
        return [party for party in self.parties if len({at[p] for p in party if p in at}) > 1]

    @cached_property
    def _party_of(self) -> dict[int, Party]:
        return {player: party for party in self.parties for player in party}


def gather(seats: Seats, ties: Ties) -> None:
    """Bring each party to one table, or to a new one. Only fixed seats can make that impossible."""
    apart = ties.apart(seats)
    settled = set(ties.fixed).union(p for p in ties.staying if ties.party(p) not in apart)
    while waiting := [party for party in ties.apart(seats) if not settled.issuperset(party)]:
        party = max(waiting, key=lambda party: (not settled.isdisjoint(party), len(party)))
        _bring_together(seats, party, settled, ties)
        settled.update(party)


def _bring_together(seats: Seats, party: Party, settled: set[int], ties: Ties) -> None:
    home = {player: table for table in seats for player in table if player in party}
    unused: list[int | None] = [None] * SEATS
    offers = []
    for index, table in enumerate([*seats, unused]):
        coming = [player for player in party if player not in table]
        left_behind = {each for player in coming for each in home[player]}
        costs = sorted(
            (_cost(sitter, table, left_behind, ties), -seat)
            for seat, sitter in enumerate(table)
            if sitter not in settled and sitter not in party
        )[: len(coming)]
        if len(costs) == len(coming) and settled.isdisjoint(coming):
            cost = sum(cost for cost, _ in costs)
            offers.append((cost, party[0] in coming, index, coming, [-seat for _, seat in costs]))
    if not offers:
        return
    *_, index, coming, taken = min(offers)
    if index == len(seats):
        seats.append(unused)
    for player, seat in zip(coming, taken, strict=True):
        old = home[player]
        old[old.index(player)], seats[index][seat] = seats[index][seat], player


def _cost(sitter: int | None, table: list[int | None], goes_to: set[int | None], ties: Ties) -> int:
    if sitter is None:
        return _GHOST if any(table) else _UNUSED_TABLE
    companions = set(ties.party(sitter)) - {sitter}
    if companions & goes_to:
        return _ON_THEIR_WAY
    return _IN_A_PARTY if companions.intersection(table) else _SINGLE
