"""Totals, places and prizes. They are worked out afresh, so a mended score mends them all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from beetle_kiosk.drive.referee.state import PLACINGS, Drive, Prize, RollOff


@dataclass(frozen=True)
class Standing:
    player: int
    place: int
    total: int
    points: tuple[int | None, ...]
    """For each finished round: None if the player sat it out, or kept it only on a card."""
    wins: int
    played: int
    """0 if only their card can say."""


@dataclass(frozen=True)
class Award:
    prize: Prize
    total: int
    level: tuple[int, ...]
    """Everyone on that total. They share the prize until there is a roll-off."""
    roll_off: RollOff | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        return (self.roll_off.chosen,) if self.roll_off else self.level


def standings(drive: Drive) -> list[Standing]:
    """Everyone with a known total, best first. Equals share a place, unless they rolled off."""
    plan, rows, unknown = drive.plan, [], set(without_cards(drive))
    for player in drive.players:
        played = drive.rounds_played(player)
        if player in unknown or not (played or player in drive.cards):
            continue
        if player in drive.all_evening and player in drive.cards:
            played = len(drive.past)
        elif plan.cards and player in drive.leavers and played == len(drive.past):
            played = 0
        points = tuple(
            plan.options.points(each.parts.get(player, 0), player in each.winners)
            if each.played(player) and (each.counted or not plan.cards)
            else None
            for each in drive.past
        )
        total = sum(filter(None, points))
        wins = sum(player in each.winners for each in drive.past)
        rows.append((drive.cards.get(player, total), player, points, wins, played))
    rows.sort(key=lambda row: -row[0])
    places: dict[int, int] = {}
    table = [
        Standing(player, places.setdefault(total, place), total, points, wins, played)
        for place, (total, player, points, wins, played) in enumerate(rows, 1)
    ]
    for award in _placings(drive, table):
        beaten = set(award.level) - set(award.winners)
        table = [replace(r, place=r.place + 1) if r.player in beaten else r for r in table]
    return sorted(table, key=lambda row: row.place)


def without_cards(drive: Drive) -> list[int]:
    """Those who have scores on a card that has not been entered."""
    if drive.no_card_is_nil or not drive.plan.cards:
        return []
    on_cards = (each.players for each in drive.past if not each.counted)
    return sorted(set[int]().union(*on_cards) - drive.cards.keys() - drive.removed)


def awards(drive: Drive, table: Sequence[Standing]) -> tuple[Award, ...]:
    """The prizes for places, and the booby prize if anyone else played every round."""
    placings = _placings(drive, table)
    passed_over = drive.stale_cards.union(*(each.winners for each in placings))
    stayers = [
        row
        for row in table
        if row.played == len(drive.past)
        and row.player not in passed_over
        and (row.player in drive.cards or not drive.plan.cards)
    ]
    return (*placings, _award(drive, "booby", stayers, stayers[-1].total)) if stayers else placings


def _placings(drive: Drive, table: Sequence[Standing]) -> tuple[Award, ...]:
    """Those who share a prize fill the places below it too: after two firsts comes the third."""
    found, rest = [], table
    while rest and (taken := len(table) - len(rest)) < drive.plan.prizes:
        found.append(award := _award(drive, PLACINGS[taken], rest, rest[0].total))
        rest = [row for row in rest if row.player not in award.winners]
    return tuple(found)


def _award(drive: Drive, prize: Prize, rows: Sequence[Standing], total: int) -> Award:
    level = tuple(sorted(row.player for row in rows if row.total == total))
    thrown = drive.roll_offs.get(prize)
    # A mended score can change who is level, and then the old roll-off decides nothing.
    return Award(prize, total, level, thrown if thrown and thrown.players == level else None)
