"""What the kiosks know of the round in hand, in words for the organiser's pages."""

from dataclasses import dataclass
from functools import cached_property

from beetle_kiosk.drive.host.kiosks import Kiosks
from beetle_kiosk.drive.host.tables.judge import KioskFinish
from beetle_kiosk.drive.host.tables.rolls import round_after
from beetle_kiosk.drive.referee import pending
from beetle_kiosk.drive.referee.state import Doubt, is_phone, people
from beetle_kiosk.game.rules import Creature, Rules
from beetle_kiosk.game.words import listed, pieces

_DOUBTS: dict[Doubt, str] = {
    "silent": "These are the last heard from its {}. Add any parts drawn since.",
    "missed": "This {} missed the start or the stop. Check its scores with the table.",
    "stopped": "This {} rolled on while the hall was stopped. Those rolls are left out.",
    "ended": "This {} rolled on after the winner had finished. Those rolls are left out.",
    "untimed": "These may include rolls made after the round stopped. Check them with the table.",
}


@dataclass(frozen=True)
class Contender:
    """Someone who may have won."""

    player: int
    name: str
    table: int
    evidence: str


@dataclass(frozen=True)
class Sketch:
    """What one player has to draw, to carry on on paper."""

    name: str
    count: int
    parts: str
    is_next: bool


class RoundView:
    """What templates may ask about the round at the kiosks and phones."""

    def __init__(self, kiosks: Kiosks) -> None:
        self._now, self._judge, self._alive = kiosks.manager.now, kiosks.judge, kiosks.alive
        self._drive = self._now.drive

    @cached_property
    def device(self) -> str:
        """What to call whatever this hall's tables have played on."""
        kinds = {"phone" if is_phone(each) else "kiosk" for each in self._drive.asked}
        return kinds.pop() if len(kinds) == 1 else "device"

    @cached_property
    def contenders(self) -> list[Contender]:
        """Those who may have won, earliest first, if the organiser has to choose."""
        now, drive = self._drive.round, self._drive
        if not (now and self._judge) or (now.winners and not drive.challengers):
            return []
        finishes = self._judge.finishes()
        found = [
            Contender(each.player, self._name(each.table, each.seat), each.table, evidence)
            for each, evidence in zip(finishes, self._evidence(finishes), strict=True)
        ]
        others = (each for each in now.winners if each not in {f.player for f in finishes})
        return found + [
            Contender(each, self._now.name(each), now.table_of[each], "The winner so far.")
            for each in others
        ]

    @property
    def runners_up(self) -> list[int]:
        """Those who also finished at a kiosk, and could be given a share of the win."""
        return [] if self.contenders else pending.also_finished(self._drive)

    @property
    def unheard(self) -> list[int]:
        """The tables whose silent kiosks may have a finish that the host does not know of."""
        now = self._drive.round
        silent = pending.silent(self._drive, self._alive)
        return [at for at in silent if at not in now.heard + now.checked] if now else []

    @property
    def has_paper(self) -> bool:
        now = self._drive.round
        return bool(now and set(now.table_of.values()) - set(self._drive.kiosks))

    @property
    def sketches(self) -> dict[int, list[Sketch]]:
        """What to draw, for each table that has changed to paper in this round."""
        tables = self._judge.tables if self._judge else ()
        return {table: sketch for table in tables if (sketch := self.sketch(table))}

    def doubt(self, table: int) -> str:
        """What to bear in mind while entering a table's scores."""
        now = self._drive.round
        assert now
        seated = people(now.tables[table - 1])
        offered = {player: now.offered[player] for player in seated if player in now.offered}
        if any(player in self._drive.missing for player in seated):
            if offered:
                return _DOUBTS[now.doubts.get(table, "missed")].format(self.device)
            if table not in self._drive.kiosks:
                return ""
            if is_phone(self._drive.kiosks[table]):  # Away from the host, it shows no scores.
                return "Nothing from this phone yet. Wake it, or scan its sign with another."
            return "Nothing from this kiosk yet. You can copy the scores from its screen."
        if table in now.heard and any(now.parts.get(p) != count for p, count in offered.items()):
            return f"Its {self.device} has {' · '.join(str(offered.get(p, '–')) for p in seated)}."
        return ""

    def _name(self, table: int, seat: int) -> str:
        now = self._drive.round
        player = now.tables[table - 1][seat - 1] if now and self._drive.seats_known else None
        return self._now.name(player) if player else f"Player {seat}"

    def _evidence(self, finishes: list[KioskFinish]) -> list[str]:
        assert self._judge
        times = [each.time for each in finishes if each.time is not None]
        said = []
        for each in finishes:
            if self._judge.tables[each.table].counted.untimed:
                said.append("Finished, perhaps with rolls made while the hall was stopped.")
            elif each.time is None:
                said.append(f"Finished, but the {self.device} cannot say when.")
            elif each is not finishes[0]:
                said.append(f"Finished {_span(each.time - times[0])} later.")
            elif len(times) == len(finishes) > 1:
                said.append("Finished first.")
            elif (lead := self._judge.stops.stopped_at - each.time) >= 1:
                said.append(f"Finished {_span(lead)} before the hall stopped.")
            else:
                said.append(f"Finished at the {self.device}.")
        return said

    def sketch(self, table: int) -> list[Sketch]:
        """What a table's players have to draw, if it has changed to paper in this round."""
        now, rolls = self._drive.round, self._judge and self._judge.tables.get(table)
        if not (now and rolls and rolls.counted.throws) or table in self._drive.kiosks:
            return []
        rules, throws = self._drive.plan.rules, rolls.counted.throws
        played, seated = round_after(rules, now.number, throws), now.tables[table - 1]
        gone = now.players - self._drive.here
        seats = [seat for seat, player in enumerate(seated) if player and player not in gone]
        turn = min(seats, key=lambda seat: (seat - played.turn) % len(seated), default=None)
        return [
            Sketch(
                self._name(table, seat + 1),
                played.parts(seat),
                _described(rules, played.creatures[seat]),
                seat == turn,
            )
            for seat in seats
        ]


def _described(rules: Rules, creature: Creature) -> str:
    parts = [
        pieces(count, part) if part.count > 1 else part.name
        for part, count in zip(rules.parts, creature, strict=True)
        if count
    ]
    return listed(parts) if parts else "nothing yet"


def _span(seconds: float) -> str:
    if seconds < 1:
        return "less than a second"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
