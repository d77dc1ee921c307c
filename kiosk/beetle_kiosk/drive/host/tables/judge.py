"""Turn the tables' rolls into shouts and scores. What cannot be proved goes to the organiser."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.host.tables.files import RoundFiles
from beetle_kiosk.drive.host.tables.rolls import IN_TIME, CountedRolls, HeardRolls, round_after
from beetle_kiosk.drive.host.tables.stops import Stops
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import SEATS, Doubt, Drive, DriveRound, people
from beetle_kiosk.modes.drive_table.round import SavedRound
from beetle_kiosk.protocol.messages import TableProgress, possible

PhoneRounds = Callable[[int], SavedRound | None]
"""Gives the round that the host has stored for a table's phone."""


@dataclass(frozen=True)
class KioskFinish:
    """A creature finished at a kiosk."""

    player: int
    table: int
    seat: int
    time: float | None
    """By the host's clock, if that is known."""


class Judge:
    """The judge of one round. `since` is when the host began to watch, if it missed the start."""

    def __init__(
        self, folder: Path, phones: PhoneRounds, drive: Drive, now: DriveRound, since: float
    ) -> None:
        self.files, self._phones = RoundFiles(folder, drive.id, now.id), phones
        self._drive, self._round, self._here = drive, now, frozenset[int]()
        phase = self.files.read("phase", int) or 2 * (now.attempt != now.id)
        self.stops = Stops(phase + (phase + (drive.stage != "playing")) % 2, since)
        self.tables = {at: HeardRolls(self._stored(at)) for at in range(1, len(now.tables) + 1)}

    def follow(self, snapshot: Snapshot, time: float) -> None:
        """Note the stops and the leavers. Call it with each change to the drive."""
        drive, stops = snapshot.drive, self.stops
        now = drive.round or self._round
        if stops.playing and drive.stage != "playing":
            stops.stop(time)
        elif not stops.playing and drive.stage == "playing":
            stops.resume(snapshot.go_at)
        if now.attempt < self._round.attempt:  # A false call is undone, so the stop was long ago.
            stops.stopped_at = -math.inf
        self._drive, self._round = drive, now
        self.files.write("phase", stops.phase)
        if drive.round and drive.here != self._here:
            self._here, gone = drive.here, now.players - drive.here
            for at, rolls in self.tables.items():
                seats = enumerate(now.tables[at - 1])
                left = {seat for seat, player in seats if player in gone}
                if left != rolls.counted.left.keys():
                    rolls.follow_leavers(left, time)
                    self.save(at)

    def hear(self, progress: TableProgress, times: list[float], at: float) -> bool:
        """Count a table's new rolls. False if its report is impossible, and so ignored."""
        rules, rolls = self._drive.plan.rules, self.tables.get(progress.table)
        if not (rolls and possible(progress.throws, rules) and max(progress.parts) <= rules.size):
            return False
        if progress.caller and progress.throws:
            played = round_after(rules, self._round.number, progress.throws)
            parts = tuple(map(played.parts, range(SEATS)))
            if parts != progress.parts or parts[progress.caller - 1] != rules.size:
                return False
        rolls.hear(progress, times, at, self.stops)
        return True

    def save(self, table: int) -> None:
        """Write down what counts at a table, but for rolls that its phone's round holds."""
        counted, phone = self.tables[table].counted, self._phone_round(table)
        if phone and (phone.throws, phone.taken_back) == (counted.throws, counted.void):
            counted = replace(counted, throws=(), styles=())
        self.files.write(f"table-{table}", counted)

    def rulings(self, table: int, alive: bool) -> Iterator[do.Action]:
        """The actions that follow from a table's rolls. Apply each before taking the next."""
        if (finish := self._finish(table)) and table not in self._round.heard:
            yield from self._shout(finish)
        if self._drive.stage != "playing" and self._drive.seats_known:
            yield from self._tally(table, alive)
            yield from self._earliest()

    def finishes(self) -> list[KioskFinish]:
        """Those who have or may have the win by a kiosk, earliest first."""
        now, found = self._round, []
        for player in dict.fromkeys(now.finishers + now.winners):
            if not (table := now.table_of.get(player)):  # With card totals, it may not be known.
                continue
            seat, finish = now.tables[table - 1].index(player) + 1, self._finish(table)
            if finish and finish.player == player:
                found.append(finish)
            elif player in now.finishers and player not in now.barred:
                found.append(KioskFinish(player, table, seat, None))
        return sorted(found, key=lambda each: math.inf if each.time is None else each.time)

    def _phone_round(self, table: int) -> SavedRound | None:
        saved = self._phones(table)
        return saved if saved and saved.key == (*self.files.key, table) else None

    def _stored(self, table: int) -> CountedRolls:
        counted = self.files.read(f"table-{table}", CountedRolls) or CountedRolls()
        phone = self._phone_round(table)
        if phone and not counted.throws and phone.taken_back >= counted.void:
            counted = replace(
                counted, throws=phone.throws, void=phone.taken_back, styles=phone.styles
            )
        sound = possible(counted.throws, self._drive.plan.rules) and counted.void >= 0
        return counted if sound and counted.left.keys() <= set(range(SEATS)) else CountedRolls()

    def _finish(self, table: int) -> KioskFinish | None:
        rolls, now = self.tables[table], self._round
        if not (rolls.caller and rolls.progress and rolls.progress.attempt == now.attempt):
            return None
        player = now.tables[table - 1][rolls.caller - 1]
        if not player or player in now.barred:
            return None
        return KioskFinish(player, table, rolls.caller, rolls.finished_at)

    def _shout(self, finish: KioskFinish) -> Iterator[do.Action]:
        drive, now, rolls = self._drive, self._round, self.tables[finish.table]
        call = now.attempt, finish.table, finish.seat
        if drive.stage == "playing":
            prompt = finish.time is not None and rolls.heard_at - finish.time <= IN_TIME
            if prompt and finish.table in drive.kiosks:
                yield do.Call(*call, rolls.parts(drive.plan.rules, now.number))
            else:
                yield do.LateCall(*call)
        elif finish.player not in now.winners or self._is_late(finish):
            won_at = self._won_at()
            if won_at is None or finish.time is None or finish.time <= won_at:
                yield do.Challenge(*call)

    def _is_late(self, finish: KioskFinish) -> bool:
        return finish.time is None or finish.time < self.stops.stopped_at - IN_TIME

    @property
    def _won_late(self) -> bool:
        return bool(self._round.winners) and set(self._round.winners) <= set(self._round.finishers)

    def _won_at(self) -> float | None:
        """When the round was won, if every winner finished at a kiosk at a known time."""
        known = {each.player: each.time for each in self.finishes() if each.time is not None}
        winners = self._round.winners
        return max(known[p] for p in winners) if winners and known.keys() >= {*winners} else None

    def _tally(self, table: int, alive: bool) -> Iterator[do.Action]:
        """A table's scores. Its first may count unasked, but any change has to be confirmed."""
        now, rolls = self._round, self.tables[table]
        last = rolls.progress
        final = last and last.stopped and last.attempt == now.attempt
        if not final and (table in now.heard or alive or not rolls.counted.throws):
            return
        parts, doubt = self._at_the_end(rolls)
        if not final:
            doubt = "silent"
        elif table not in now.heard:
            doubt = doubt or self._doubt(rolls)
        elif not doubt:
            if not self._winner_changed(table):
                return
            doubt = "missed"
        yield do.Tally(now.attempt, table, parts, not doubt, doubt or "missed", leavers=True)

    def _at_the_end(self, rolls: HeardRolls) -> tuple[tuple[int | None, ...], Doubt | None]:
        """A table's parts, less any that it drew after a winner whose shout was heard late."""
        now, rules, number = self._round, self._drive.plan.rules, self._round.number
        parts = rolls.parts(rules, number)
        won = [self.tables[now.table_of[player]] for player in now.winners]
        if not self._won_late or not all(each.progress for each in won) or won == [rolls]:
            return parts, None
        ended = None if rolls.counted.untimed else self._won_at()
        if ended is None or (count := rolls.made_by(ended)) is None:
            return parts, "untimed"
        then = rolls.parts(rules, number, count) if count < len(rolls.counted.throws) else parts
        return then, None if then == parts else "ended"

    def _winner_changed(self, table: int) -> bool:
        """Whether the table's tally was made for another winner, or lacks a former one's parts."""
        now = self._round
        if now.doubts.get(table) == "ended":
            return not self._won_late or self._won_at() is not None
        seated = self._drive.here.intersection(people(now.tables[table - 1]))
        return any(player not in now.parts and player not in now.offered for player in seated)

    def _doubt(self, rolls: HeardRolls) -> Doubt | None:
        if rolls.counted.untimed:
            return "untimed"
        if rolls.counted.void:
            return "stopped"
        late = rolls.heard_at > self.stops.stopped_at + IN_TIME
        return "missed" if late or (rolls.progress and rolls.progress.doubtful) else None

    def _earliest(self) -> Iterator[do.Action]:
        """The call of the earliest late finisher, if every table's times are in and are clear."""
        drive, now = self._drive, self._round
        if now.winners or not now.finishers:
            return
        for at, table in enumerate(now.tables, 1):
            timed = at in drive.kiosks and at in now.heard and not self.tables[at].counted.untimed
            if people(table) and not timed:
                return
        finishes = self.finishes()
        times = [each.time for each in finishes if each.time is not None]
        clear = all(time > times[0] + IN_TIME for time in times[1:])  # A report can be that slow.
        if times and len(times) == len(finishes) and clear:
            first = finishes[0]
            parts = self.tables[first.table].parts(drive.plan.rules, now.number)
            yield do.Call(now.attempt, first.table, first.seat, parts)
