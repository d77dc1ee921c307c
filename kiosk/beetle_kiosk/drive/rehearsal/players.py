"""The made-up players, who press the kiosks' buttons, roll at paper tables and keep cards."""

import secrets
from collections.abc import Sequence

from beetle_kiosk.drive.host.kiosks import Kiosks
from beetle_kiosk.drive.host.tables.rolls import round_after
from beetle_kiosk.drive.referee.state import Drive, DriveRound, is_player, spots
from beetle_kiosk.drive.rehearsal.kiosk import SimulatedKiosk
from beetle_kiosk.game import round as game
from beetle_kiosk.runtime.dice import roll_die

_FIRST = "Ada Bram Cleo Dev Elsie Femi Gwen Hugo Iris Jude Kiran Lola Milo Nia Otto Pia Rafi Sian"
_FIRST += " Theo Una Wyn Yara Zed"
_LAST = "Ant Bee Cricket Damsel Earwig Firefly Gnat Hornet Lacewing Mantis Mayfly Midge Moth"
_LAST += " Scarab Skipper Stag Wasp Weevil"


def cast(count: int) -> list[str]:
    """Made-up names. The lists' lengths share no factor, so the first 414 are all different."""
    first, last = _FIRST.split(), _LAST.split()
    return [f"{first[each % len(first)]} {last[each % len(last)]}" for each in range(count)]


class Players:
    """Everyone in one round. Those whose seats the host does not know take any that are free."""

    def __init__(
        self, now: DriveRound, simulated: Sequence[SimulatedKiosk], kiosks: Kiosks
    ) -> None:
        self._round, self._simulated, self._kiosks = now, simulated, kiosks
        seats, roaming = spots(now.tables), sorted(now.roaming)
        secrets.SystemRandom().shuffle(roaming)
        taken = [sitter for sitter in seats if not is_player(sitter)]
        known = {player: player for player in seats if is_player(player)}
        self.sitters = known | dict(zip(taken, roaming, strict=False))
        """Who is really in each seat, by what the host has there."""
        self._seats = {player: seats[sitter] for sitter, player in self.sitters.items()}
        self._paper: dict[int, game.Round] = {}
        self.parts = dict.fromkeys(now.players, 0)

    def roll(self, drive: Drive, watched: int = 0) -> None:
        """A turn at every table, or until somebody shouts.

        Those at the `watched` table keep up in case the watcher goes, but leave the shout to them.
        """
        rules, at_kiosks = drive.plan.rules, self._at_kiosks()
        tables = sorted({table for table, _ in self._seats.values()} | at_kiosks.keys())
        first = secrets.randbelow(len(tables))  # So that no table is always ahead.
        for table in tables[first:] + tables[:first]:
            if kiosk := at_kiosks.get(table):
                self._paper.pop(table, None)
                kiosk.press()
                if kiosk.shouted:
                    break
            elif table not in drive.kiosks:
                played = self._paper.get(table) or self._taken_over(drive, table)
                dice = tuple(roll_die(rules.sides) for _ in range(rules.dice))
                rolled = played.roll(played.turn, dice)
                whole = table == watched and rules.whole in rolled.creatures
                self._paper[table] = played if whole else rolled
        games = self._paper | {at: kiosk.table.played for at, kiosk in at_kiosks.items()}
        for player, (table, seat) in self._seats.items():
            if (now := games.get(table)) and player in drive.here:
                self.parts[player] = now.parts(seat - 1)

    def finished(self, drive: Drive) -> list[int]:
        """Those who have every part, and can still win."""
        return [p for p in self.hopeful(drive) if self.parts[p] == drive.plan.rules.size]

    def hopeful(self, drive: Drive) -> list[int]:
        """Those who can still win. With card totals, only a kiosk may know of a false call."""
        barred = {
            (table, seat + 1)
            for table, kiosk in self._at_kiosks().items()
            for seat in (kiosk.table.round.barred if kiosk.table.round else ())
        }
        able = drive.here - set(drive.round.barred if drive.round else ())
        return [p for p, spot in self._seats.items() if p in able and spot not in barred]

    def on_paper(self, drive: Drive, player: int) -> bool:
        return self._seats[player][0] not in drive.kiosks

    def _at_kiosks(self) -> dict[int, SimulatedKiosk]:
        rounds = ((kiosk.table.round, kiosk) for kiosk in self._simulated)
        return {
            now.table: kiosk
            for now, kiosk in rounds
            if now and now.round == self._round.id and now.stage != "over"
        }

    def _taken_over(self, drive: Drive, table: int) -> game.Round:
        """The round at a table that has changed to paper, as the host last heard it."""
        judge = self._kiosks.judge
        throws = judge.tables[table].counted.throws if judge else ()
        return round_after(drive.plan.rules, self._round.number, throws)
