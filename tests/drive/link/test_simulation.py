"""A hall with random kills, drop-outs, stops and false calls, against a model of what happened.

The organiser knows the truth, but gives it only when the host asks. Whatever the host settles
unasked must match the model. Set BEETLE_HALLS to play more halls.
"""

import math
import os
import random
from collections import Counter

from beetle_kiosk.drive.host.manager import COUNTDOWN
from beetle_kiosk.drive.host.tables.rolls import IN_TIME
from beetle_kiosk.drive.host.tables.stops import GRACE
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee import pending
from tests.drive.link.hall import SIX, Hall

HALLS = int(os.environ.get("BEETLE_HALLS", "20"))


class TrueTable:
    """Its faces are fixed beforehand, so its state is just the times of its rolls in play."""

    def __init__(self, players, luck):
        self.players, self.times, self.heard, self.left = players, [], 0, {}
        self.faces = luck.choices(range(1, 7), k=1000)
        for seat in range(4):  # So that someone finishes soon, whoever leaves or calls falsely.
            wanted = [face for face in range(1, 7) for _ in range(luck.choice((1, 1, 1, 2)))]
            self.faces[seat : seat + 4 * len(wanted) : 4] = wanted

    def drawn(self, player, by=math.inf):
        """The times at which a player got each part."""
        by, got = min(by, self.left.get(player, math.inf)), {}
        for face, time in list(zip(self.faces, self.times, strict=False))[
            self.players.index(player) :: 4
        ]:
            if time <= by and (face == 1 or 1 in got):
                got.setdefault(face, time)
        return list(got.values())


class Simulation:
    def __init__(self, hall, luck, seen):
        self.hall, self.luck, self.seen = hall, luck, seen
        self.truth = {at: TrueTable(hall.drive.tables[at - 1], luck) for at in hall.drive.kiosks}
        self.kiosks = dict(zip(sorted(self.truth), hall.tables, strict=True))
        self.stops, self.paper_call = [], None
        for at, kiosk in self.kiosks.items():
            self.load_die(at, kiosk)
        hall.start()

    def load_die(self, at, kiosk):
        def die(_):
            time, table = kiosk.inbox.time - kiosk.ahead, self.truth[at]
            if not any(start + GRACE < time < end for start, end in self.stops):
                table.times.append(time)
            return table.faces[len(kiosk.loop.kiosk.state.table.round.throws)]

        kiosk.die = kiosk.adapters.die = die

    def note(self):
        """Follow the hall's stops, and what the host has been sent."""
        hall, stopped = self.hall, bool(self.stops) and self.stops[-1][1] == math.inf
        if hall.drive.stage != "playing" and not stopped:
            self.stops.append((hall.time, math.inf))
        elif hall.drive.stage == "playing" and stopped:
            self.stops[-1] = self.stops[-1][0], hall.time + COUNTDOWN
        for at, kiosk in self.kiosks.items():
            if hall.running and kiosk.linked:
                self.truth[at].heard = len(self.truth[at].times)

    def do(self, action=None):
        manager = self.hall.manager
        manager.apply(action) if action else manager.undo(manager.now.last.serial)
        self.note()
        self.talk()

    def talk(self):
        self.hall.talk()
        self.note()

    def play(self, seconds):
        """The tables take turns, so that no two finish at the same moment."""
        for _ in range(seconds):
            for kiosk in self.kiosks.values():
                self.hall.wait(0.75)
                self.note()
                if kiosk.lit and self.luck.random() < 0.9:
                    kiosk.hold("big", 0)
                    self.talk()

    def mishap(self):
        hall, luck = self.hall, self.luck
        at = luck.choice(sorted(self.kiosks))
        kiosk, kind = self.kiosks[at], luck.choice(MISHAPS)
        if not hall.running:
            if kind in ("host", "stop", "go on", "mend"):
                hall.wait(COUNTDOWN).start_host()
                self.mend(*luck.sample(sorted(self.kiosks), luck.randint(1, 2)))
        elif kind == "host":
            hall.kill_host()
        elif kind == "mend":
            self.mend(at)
        elif kind in ("stop", "go on", "paper call", "leave"):
            self.organise(kind, at)
        elif kind == "spare" and not kiosk.linked:
            self.replace(at)
        if kind == "cut":
            kiosk.cut()
        elif kind == "unplug":  # No kiosk is back within a countdown.
            hall.wait(COUNTDOWN)
            self.note()
            kiosk.switch_on(hall.time)
            self.talk()

    def mend(self, *tables):
        for at in tables:
            self.kiosks[at].linked = True
            self.talk()

    def replace(self, at):
        """Rolls that the host never heard die with the kiosk."""
        hall, table = self.hall, self.truth[at]
        dead, spare = self.kiosks[at], hall.add()
        hall.tables.remove(dead)
        dead.store.close()
        del table.times[table.heard :]
        self.kiosks[at] = spare
        self.load_die(at, spare)
        self.do(do.Place(spare.kiosk, at))
        self.seen["spares"] += 1

    def organise(self, kind, at):
        hall, drive = self.hall, self.hall.drive
        now, last = drive.round, hall.manager.now.last
        if kind == "leave" and not self.truth[at].left:
            player = self.truth[at].players[self.luck.randrange(3)]
            self.truth[at].left[player] = hall.time
            self.do(do.Leave(player))
        elif kind == "stop" and drive.stage == "playing":
            self.do(do.Stop(now.attempt))
        elif kind == "paper call" and drive.stage == "playing" and 3 not in self.truth:
            if 9 not in now.barred:
                self.paper_call = hall.time
                self.do(do.Claim(now.attempt, 9))
        elif kind == "go on" and drive.stage != "playing" and len(now.barred) < 3:
            self.seen["false calls"] += 1
            caller = next((p for p in now.winners + now.finishers if p not in now.barred), None)
            if last and last.action == do.Stop(now.attempt) and self.luck.random() < 0.5:
                self.do()
            else:
                self.do(do.FalseCall(now.attempt, caller))

    def finishes(self):
        barred = self.hall.drive.round.barred
        found = {} if self.paper_call is None or 9 in barred else {9: self.paper_call}
        for table in self.truth.values():
            for player in set(filter(None, table.players)) - set(barred):
                if len(times := table.drawn(player)) == SIX.size:
                    found[player] = times[-1]
        return found

    def settle(self):
        """Mend everything, and play on to a winner. Says whether there is a true one."""
        hall = self.hall
        if not hall.running:
            hall.wait(COUNTDOWN).start_host()
        self.mend(*self.luck.sample(sorted(self.kiosks), len(self.kiosks)))
        asked = False
        while not (now := hall.drive.round).winners or hall.drive.challengers:
            finishes, put_forward = self.finishes(), set(now.finishers) - set(now.barred)
            if untrue := put_forward - set(finishes):  # Made with rolls from a stop.
                assert all(now.doubts[now.table_of[player]] == "untimed" for player in untrue)
                assert not untrue & set(now.winners)
                self.seen["untrue finishes asked"] += 1
                return False
            if hall.drive.stage == "playing":
                self.play(1)
            elif put_forward:
                first, asked = min(finishes, key=finishes.get), True
                assert first in now.finishers + now.winners, "The first was never put forward."
                self.do(do.Decide(now.attempt, first, len(now.finishers)))
            else:
                self.do(do.FalseCall(now.attempt))
        self.seen["winners asked" if asked else "winners unasked"] += 1
        self.seen["late winners"] += bool(now.finishers)
        return True

    def check(self):
        hall, now, finishes = self.hall, self.hall.drive.round, self.finishes()
        (winner,) = now.winners
        assert finishes[winner] == min(finishes.values())
        end = finishes[winner] if winner in now.finishers else self.stops[-1][0]
        assert end <= finishes[winner] + IN_TIME
        for at, table in self.truth.items():
            for player in set(filter(None, table.players)) - {winner}:
                parts = len(table.drawn(player, end + GRACE))
                parts = None if player in table.left and not parts else parts
                if at not in pending.waiting(hall.drive):
                    assert now.parts.get(player) == parts
                    self.seen["scores unasked"] += 1
                elif at not in now.doubts:  # A spare that came after the stop, to no rolls.
                    assert not table.times
                elif now.doubts[at] != "untimed":
                    assert now.offered.get(player) == parts
                    self.seen[f"offered as {now.doubts[at]}"] += 1
            self.seen["taken back"] += bool(hall.kiosks.judge.tables[at].counted.void)


MISHAPS = ["cut", "go on"] * 6 + ["stop", "mend", "host"] * 3 + ["spare"] * 2
MISHAPS += ["unplug", "leave", "paper call"]


def test_the_host_settles_only_what_really_happened(tmp_path):
    seen = Counter()
    for seed in range(HALLS):
        luck = random.Random(seed)
        kiosks = (1, 2, 3)[: luck.choice((2, 3, 3))]
        with Hall(tmp_path / str(seed), luck.choice((11, 12)), kiosks, SIX, pace=1) as hall:
            simulation = Simulation(hall, luck, seen)
            try:
                while len(simulation.finishes()) < luck.randint(1, 2) and hall.time < 90:
                    simulation.play(luck.randint(0, 3))
                    simulation.mishap()
                if simulation.settle():
                    simulation.check()
            except AssertionError as error:
                error.add_note(f"In hall {seed}: {hall.drive.round}")
                raise
    kinds = "winners asked, winners unasked, late winners, scores unasked, offered as ended"
    kinds += ", taken back, spares, false calls"
    assert all(seen[kind] for kind in kinds.split(", ")), seen
    print(seen)
