"""A hall on a fake clock. All is real but the network: messages are handed across as bytes."""

import itertools
import random
from collections import deque
from contextlib import ExitStack, closing
from dataclasses import replace

from beetle_kiosk.drive.host import bulletins
from beetle_kiosk.drive.host.kiosks import Kiosks
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.link import wire
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.files.rules import read_rules
from beetle_kiosk.protocol.messages import KioskReport, Lost, Told
from beetle_kiosk.runtime import startup
from beetle_kiosk.runtime.loop import Adapters
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage.store import Store
from tests.drive.hall import CLASSIC
from tests.drive.hosting import names
from tests.fakes import FakeSpeaker
from tests.journey import ONE_BUTTON, PERFECT, Glass, Journey, JumpingInbox, Lamps

RACE = [each for face in PERFECT for each in (face, 6, 6, 6)][:-3]
"""Whoever starts finishes on the last of these, and the others get nothing."""
_AFTER_BODY = {f"part{face}": {"faces": [face], "needs": ["body"]} for face in range(2, 7)}
SIX = read_rules({"name": "Six", "parts": {"body": {"faces": [1]}, **_AFTER_BODY}})
"""A short game: a 1, and then one of each other face."""


class Table(Journey):
    """Its own clock starts from a different time whenever it is switched on."""

    equipment = ONE_BUTTON

    def __init__(self, folder, kiosk, number, time):
        self.folder, self.kiosk, self.number, self.linked = folder, kiosk, number, True
        self.faces, self.luck, self.store = deque(), random.Random(kiosk), None
        self.switch_on(time)

    def switch_on(self, time):
        """With no goodbye to what was running, as after a power cut."""
        if self.store and self.folder:
            self.store.close()
        self.inbox = JumpingInbox()
        self.inbox.time = float(self.luck.randrange(10**5))
        self.ahead = self.inbox.time - time
        self.glass, self.speaker = Glass(self.inbox.post), FakeSpeaker()
        if self.folder or not self.store:
            self.store = Store(self.folder)
        self.lamps, self.told = Lamps(ONE_BUTTON), None
        sources = Sources({"drive_key": "key", **({"table": self.number} if self.number else {})})
        sources = sources.remembering(self.store.memory)
        plan = replace(
            sources.plan(), equipment=replace(self.equipment, code=wire.code(self.kiosk))
        )
        self.adapters = Adapters(
            self.inbox, self.store, self.glass, self.speaker, [self.lamps], self.die
        )
        self.adapters.handlers[KioskReport] = lambda report: setattr(self, "report", report)
        self.loop = startup.start(self.adapters, plan, sources)
        return self.wait(0)

    def cut(self):
        self.linked, self.told = False, None
        return self.send(Lost())

    def message(self):
        return wire.decode(wire.encode(self.report), KioskReport)

    @property
    def words(self):
        return " | ".join(self.scene.words())


class Hall:
    def __init__(self, folder, players=8, kiosks=(1, 2), rules=CLASSIC, on_disk=False, **plan):
        """Unless `on_disk`, the kiosks' stores are in memory, which is far quicker."""
        self.folder, self.time, self.tables, self.on_disk = folder, 0.0, [], on_disk
        self.rules, self.running, self.later = rules, None, deque()
        self.codes = itertools.count(0xA1)
        self.start_host()
        self.manager.apply(do.Replan(replace(self.drive.plan, **plan)))
        self.manager.apply(do.Add(players, here=True), names=names(players))
        self.manager.apply(do.Seat())
        for number in kiosks:
            self.add(number)

    def start_host(self):
        """Its clock, too, means nothing from one run to the next."""
        luck, self.running = random.Random(1), ExitStack()
        ahead = random.Random(self.time).randrange(10**5)
        manager = DriveManager(
            self.folder / "host", self.rules, lambda: luck.randint(1, 6), lambda: self.time + ahead
        )
        self.manager = self.running.enter_context(closing(manager))
        self.kiosks = Kiosks(manager, self.folder / "host", lambda table: None)
        self.running.enter_context(self.kiosks.following(self.later.append))
        return self

    def kill_host(self):
        """Each kiosk has to be linked again."""
        self.running.close()
        self.running = None
        self.later.clear()
        for each in self.tables:
            each.cut()
        return self

    def link(self, *tables):
        for each in tables:
            each.linked = True
            self.talk()
        return self

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.running:
            self.running.close()
        for each in self.tables:
            each.store.close()

    @property
    def drive(self):
        return self.manager.now.drive

    @property
    def attempt(self):
        return self.drive.round.attempt

    def add(self, number=None):
        kiosk = f"{next(self.codes):x}" * 6
        folder = self.folder / kiosk if self.on_disk else None
        self.tables.append(Table(folder, kiosk, number, self.time))
        self.talk()
        return self.tables[-1]

    def talk(self):
        """Until nobody has anything new to say."""
        while self.running:
            for each in self.tables:
                if each.linked:
                    at = self.manager.clock()
                    self.kiosks.hear(each.kiosk, each.message(), at, each.inbox.time)
            version = self.kiosks.version
            self.kiosks.sweep()
            while self.later:
                self.later.popleft()()
            told = [each for each in self.tables if each.linked and self.tell(each)]
            if not told and version == self.kiosks.version:
                break
        return self

    def tell(self, kiosk):
        now = self.manager.now
        news = bulletins.hall(now), bulletins.Assignments(now, self.kiosks).of(kiosk.kiosk)
        if news == kiosk.told:
            return False
        kiosk.told, (hall, place) = news, news
        hall = bulletins.counting_down(hall, now, self.manager.clock())
        heard = wire.decode(wire.encode(wire.Bulletin("", 0, hall, place)), wire.Bulletin)
        assert wire.playable(heard.place)
        kiosk.send(Told(heard.hall, heard.place))
        return True

    def do(self, *actions):
        for action in actions:
            self.manager.apply(action)
            self.talk()
        return self

    def undo(self):
        self.manager.undo(self.manager.now.last.serial)
        return self.talk()

    def wait(self, seconds):
        self.time += seconds
        for each in self.tables:
            each.wait(max(0, self.time + each.ahead - each.inbox.time))
        return self.talk()

    def start(self):
        return self.do(do.Start(self.drive.next_number)).wait(3)

    def roll(self, table, *faces):
        """The host hears of the last roll only at the next `talk`."""
        for face in faces:
            while not table.lit:
                self.wait(self.drive.pace)
            table.faces.append(face)
            table.hold("big", 0)
        return self

    def race(self, table, stop_short=0):
        return self.roll(table, *RACE[: len(RACE) - stop_short])
