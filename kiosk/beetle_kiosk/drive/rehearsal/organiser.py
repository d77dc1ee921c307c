"""The made-up organiser. Each step comes from the drive as it stands, whoever got it there."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee import pending
from beetle_kiosk.drive.referee.state import Drive, DriveRound
from beetle_kiosk.drive.rehearsal.kiosk import SimulatedKiosk
from beetle_kiosk.drive.rehearsal.players import Players
from beetle_kiosk.drive.web.site import Site
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.serving import addresses

SENDS_EVERY = 16
"""These tables roll too fast for the broker to carry every roll."""
TIME_TO_JOIN = 60.0
OPEN_TABLE = 1
"""The watcher may play at it. The hall then rolls at a real drive's pace, and waits for them."""
REACTION = 0.5
AWAY = 10.0
"""How long the open table waits for its page, before it goes back to playing by itself."""


@dataclass(frozen=True)
class Tempo:
    """How long a rehearsal waits, in seconds."""

    roll: float
    step: float
    """Before pressing the organiser's next button."""
    interval: float
    """At a tea break, or at the door of a new drive."""
    patience: float
    """For the kiosks, before going on without them."""


WATCHED = Tempo(roll=0.12, step=6.0, interval=20.0, patience=5.0)
FLAT_OUT = Tempo(roll=0.0, step=0.0, interval=0.0, patience=60.0)


class Rehearsal:
    """Runs the evening. The kiosks' clock jumps a roll at a time."""

    def __init__(self, site: Site, names: Sequence[str], tempo: Tempo) -> None:
        self._site, self._manager, self._names, self._tempo = site, site.manager, names, tempo
        self._kiosks: list[SimulatedKiosk] = []
        self._rounds: dict[int, Players] = {}
        self._time = self._watcher_seen = 0.0
        self._stand_in = ""

    async def seat(self, port: int, opened: ExitStack) -> None:
        """Seat the players, and give each table a kiosk. One that opens later plays on paper."""
        self._step()
        host = addresses.origin(addresses.from_within(self._site.bound), port)
        link = {"drive_key": self._site.kiosk_key, "drive_host": host}
        for table in range(1, len(self._manager.now.drive.tables) + 1):
            kiosk = SimulatedKiosk(
                None, lambda: self._time, opened, SENDS_EVERY, table=table, **link
            )
            self._kiosks.append(kiosk)
            await asyncio.sleep(0.002)
        if not await self._until(self._all_have_tables, TIME_TO_JOIN):
            raise BeetleError("The simulated kiosks cannot reach the host: try fewer players.")
        self._stand_in = self._manager.now.drive.kiosks[OPEN_TABLE]
        self._site.phones.may_displace.add(OPEN_TABLE)

    async def play(self, round_over: Callable[[Snapshot], None]) -> None:
        """Play the drive as far as the prizes."""
        told = {each.id for each in self._manager.now.drive.past}
        while (drive := self._manager.now.drive).stage != "prizes":
            if drive.past and drive.past[-1].id not in told:
                told.add(drive.past[-1].id)
                round_over(self._manager.now)
            self._mind_the_open_table()
            if drive.stage == "playing":
                await self._roll()
                continue
            await self._until(self._scores_are_in, self._tempo.patience)
            resting = drive.tea or drive.stage == "doors"
            still = await self._stands(self._tempo.interval if resting else self._tempo.step, drive)
            if still and not self._is_the_watchers_turn(drive):
                self._step()

    async def linger(self) -> None:
        """Wait until the watcher takes the prizes back, or starts a new drive."""
        while self._manager.now.drive.stage == "prizes":
            await self._stands(60, self._manager.now.drive)

    async def _stands(self, seconds: float, drive: Drive) -> bool:
        """Wait, and say whether the drive is still as it was."""
        return not await self._until(lambda: self._manager.now.drive is not drive, seconds, 0.05)

    async def _until(self, done: Callable[[], bool], seconds: float, every: float = 0.005) -> bool:
        deadline = self._manager.clock() + seconds
        while True:
            await asyncio.sleep(0)
            for kiosk in self._kiosks:
                kiosk.catch_up()
            if (met := done()) or (left := deadline - self._manager.clock()) <= 0:
                return met
            await asyncio.sleep(min(every, left))

    @property
    def _watcher_plays(self) -> bool:
        phones, lately = self._site.phones, self._manager.clock() <= self._watcher_seen + AWAY
        return phones.way(OPEN_TABLE) in ("play", "dice") and (
            lately or phones.has_page(OPEN_TABLE)
        )

    def _mind_the_open_table(self) -> None:
        """Give the open table back to its kiosk if the watcher goes, unless it has real dice."""
        way = self._site.phones.way(OPEN_TABLE)
        if self._site.phones.has_page(OPEN_TABLE) or way not in ("play", "dice"):
            self._watcher_seen = self._manager.clock()
        elif way == "play" and not self._watcher_plays:
            self._manager.apply(do.Place(self._stand_in, OPEN_TABLE, OPEN_TABLE))

    def _is_the_watchers_turn(self, drive: Drive) -> bool:
        """Whether the watcher, with real dice, has to say who called or to send the scores."""
        has_dice = self._watcher_plays and self._site.phones.way(OPEN_TABLE) == "dice"
        if not (drive.round and drive.round.number and has_dice):
            return False
        if drive.stage == "stopped":
            return drive.round.stopped_by == OPEN_TABLE and drive.seats_known
        return OPEN_TABLE in pending.waiting(drive)

    def _all_have_tables(self) -> bool:
        return all(each.table.place and each.table.place.table for each in self._kiosks)

    def _all_know(self) -> bool:
        """Whether the kiosks are in step with the hall, and no shout is on its way to the host."""
        drive = self._manager.now.drive
        return drive.stage != "playing" or all(
            hall and drive.round and (hall.stage, hall.attempt) == ("playing", drive.round.attempt)
            for hall in (None if each.shouted else each.table.hall for each in self._kiosks)
        )

    def _scores_are_in(self) -> bool:
        drive = self._manager.now.drive
        if not drive.round or drive.stage == "playing" or not drive.seats_known:
            return True
        seated = {drive.round.table_of[player] for player in drive.here & drive.round.players}
        live = {drive.kiosk_tables.get(kiosk) for kiosk in self._site.kiosks.alive}
        return (seated & live).issubset(drive.round.heard)

    def _players(self, now: DriveRound) -> Players:
        if now.id not in self._rounds:
            self._rounds[now.id] = Players(now, self._kiosks, self._site.kiosks)
        return self._rounds[now.id]

    async def _roll(self) -> None:
        """A turn at every table. The organiser stops the hall for any shout that no kiosk sends."""
        in_step = await self._until(self._all_know, self._tempo.patience)
        drive = self._manager.now.drive
        if not (drive.stage == "playing" and (now := drive.round)):
            return
        if not (self._tempo.roll and self._manager.clock() < self._manager.now.go_at):
            players = self._players(now)
            self._time += drive.pace
            players.roll(drive, watched=OPEN_TABLE if self._watcher_plays else 0)
            finished = players.finished(drive)
            unheard = [p for p in finished if players.on_paper(drive, p) or not in_step]
            if unheard or not players.hopeful(drive):
                self._manager.apply(do.Stop(now.attempt))
        if self._watcher_plays:
            await self._until(
                lambda: self._manager.now.drive.stage != "playing", drive.pace + REACTION, 0.05
            )
        await asyncio.sleep(self._tempo.roll)

    def _step(self) -> None:
        for action in self._next_actions():
            self._manager.apply(action, names=self._names if isinstance(action, do.Add) else ())

    def _next_actions(self) -> Iterator[do.Action]:
        """What the organiser does next. Apply each action before taking another."""
        drive = self._manager.now.drive
        if drive.tea:
            yield do.Tea(False)
        elif drive.round:
            yield from self._end_round(drive, drive.round)
        elif drive.stage == "tally":
            for player in drive.missing:
                yield do.Card(player, self._card(drive, player), drive.cards.get(player))
            yield do.Announce()
        else:
            if len(drive.players) < 2:
                yield do.Add(len(self._names))
            if len(drive.here) < 2:
                yield do.Arrive(self._manager.now.drive.players)
            yield do.Seat() if drive.stage == "doors" else do.Start(drive.next_number)

    def _end_round(self, drive: Drive, now: DriveRound) -> Iterator[do.Action]:
        players = self._players(now)
        if now.number and not now.winners:
            heard = (players.sitters.get(sitter) for sitter in now.finishers)
            callers = [p for p in heard if p and p not in now.barred] + players.finished(drive)
            unnamed = any(each.table.played and each.table.played.winners for each in self._kiosks)
            if not callers and players.hopeful(drive) and not (unnamed and drive.plan.cards):
                yield do.FalseCall(now.attempt)
                return
            # If nobody is left who could finish, the best so far has the round.
            able = sorted(now.players - set(now.barred), key=lambda p: -players.parts[p])
            yield do.Decide(now.attempt, (callers or able)[0], len(now.finishers))
            return
        if drive.challengers:
            yield do.Decide(now.attempt, now.winners[0], len(now.finishers))
        parts = {**players.parts, **now.known_parts}
        for table in pending.waiting(drive):
            yield do.Score(now.attempt, table, tuple(parts.get(p or 0) for p in now.table(table)))
        yield do.Finish(now.attempt)

    def _card(self, drive: Drive, player: int) -> int:
        total = 0
        for each in drive.past:
            parts = each.parts.get(player, self._players(each).parts.get(player, 0))
            total += drive.plan.options.points(parts, player in each.winners)
        return total
