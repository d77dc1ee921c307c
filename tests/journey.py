"""A whole kiosk on a fake clock, for writing what people do as a list of steps.

The real loop, flow, store and settings run. The clock, dice, lamps, speaker and glass are fakes.
"""

import random
from collections import deque
from dataclasses import replace

from beetle_hardware.inputs import Chosen, Clicked, Drew, Entered, Key, Pressed, Released, Typed
from beetle_kiosk.cli.options import given
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.drawing.region import actions_at
from beetle_kiosk.engine.effects import Export, Scan
from beetle_kiosk.engine.events import Seen
from beetle_kiosk.engine.plan import Equipment
from beetle_kiosk.modes.table.scenes import Won
from beetle_kiosk.runtime import startup
from beetle_kiosk.runtime.inbox import Inbox
from beetle_kiosk.runtime.loop import Adapters
from beetle_kiosk.screens import picture
from beetle_kiosk.screens.view import Screen
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage import archive
from beetle_kiosk.storage.store import Store
from beetle_kiosk.tools.handlers import add_tools
from tests.fakes import FakeSpeaker

ONE_BUTTON = Equipment(buttons=("big", "organiser"))
SEAT_BUTTONS = Equipment(buttons=("big", "organiser", *(f"seat-{n}" for n in range(1, 7))))
DESKTOP = Equipment(keyboard=True, seat_keys=True)
TOUCH = replace(DESKTOP, pointer=True, animates=True)
TERMINAL = Equipment(keyboard=True)
PERFECT = (1, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5, 5, 6)


def struck(key):
    """What a US keyboard posts for one character, or for a key's name. `new` is the window's."""
    if len(key) > 1:
        return [Chosen(key) if key == "new" else Key(key)]
    return [Key("space") if key == " " else Key(key.lower(), key.lower()), Typed(key)]


class JumpingInbox(Inbox):
    """In place of waiting, it moves the clock to the next timer."""

    def __init__(self):
        super().__init__(lambda: self.time)
        self.time = self.limit = 0.0

    def take(self, until):
        if not self.waiting():
            self.time = max(self.time, min(until, self.limit))
        return super().take(self.time)


class Glass(Screen):
    def __init__(self, post):
        self.post = post
        self.views = deque(maxlen=1000)
        self.instant = True
        self.look = Look((1280, 720), COLOUR_DISPLAY, touch=True, menu_button=True, big_button=True)

    def show(self, view, now):
        self.views.append(view)
        if self.instant:
            self.post(Seen(view.scene))

    def laid_out(self):
        view = self.views[-1]
        return picture.arrange(view.scene, view.look(self.look), view.notice)

    def targets(self):
        return self.laid_out().targets

    def actions_at(self, x, y):
        return actions_at(self.targets(), x, y)


class Lamps:
    def __init__(self, equipment):
        self.equipment = frozenset(equipment.buttons or ["big"])

    def light(self, buttons):
        self.lit = self.equipment.intersection(buttons)


class Journey:
    def __init__(self, folder, equipment=ONE_BUTTON, config=None, seed=1, **options):
        options = {"buttons": "gpio" if equipment.buttons else "keyboard", **options}
        self.faces = deque()
        self.luck = random.Random(seed)
        self.inbox = JumpingInbox()
        self.glass, self.speaker, self.lamps = (
            Glass(self.inbox.post),
            FakeSpeaker(),
            Lamps(equipment),
        )
        self.store = Store(folder)
        sources = Sources.read(given(options), config, forgiving=True).remembering(
            self.store.memory
        )
        self.adapters = Adapters(
            self.inbox, self.store, self.glass, self.speaker, [self.lamps], self.die
        )
        add_tools(self.adapters)
        self.loop = startup.start(
            self.adapters, replace(sources.plan(), equipment=equipment), sources
        )
        self.wait(0)

    def die(self, sides):
        return self.faces.popleft() if self.faces else self.luck.randint(1, sides)

    def wait(self, seconds):
        self.inbox.limit = self.inbox.time + seconds
        while True:
            self.loop.advance()
            if self.store.folder and (exporter := self.adapters.handlers.get(Export)):
                exporter.wait()
                self.adapters.handlers[Scan].wait()
            due = self.loop.kiosk.deadline() <= self.inbox.time
            if self.inbox.time >= self.inbox.limit and not self.inbox.waiting() and not due:
                return self

    def send(self, *messages):
        """A key or an action that follows itself is meant, so it waits out a double press."""
        for message in messages:
            last = self.loop.kiosk.last_click
            if isinstance(message, Key | Chosen) and message == last.control:
                self.wait(max(0, last.time + 0.375 - self.inbox.time))
            self.inbox.post(message)
            self.wait(0)
        return self

    def hold(self, button, seconds):
        return self.send(Pressed(button)).wait(seconds).send(Released(button))

    def press(self, button="big", then=0.6):
        return self.hold(button, 0.03).wait(then)

    def keys(self, *keys):
        return self.send(*(event for key in keys for event in struck(key)))

    def lines(self, *lines):
        """As a terminal sends them."""
        return self.send(*map(Entered, lines))

    def tap(self, action, times=1):
        """On the middle of its box, in the real picture. Twice is a double click."""
        boxes = [box for name, box in self.glass.targets() if name == action]
        assert boxes, f"{action} is not pictured"
        for _ in range(times):
            self.send(Clicked(*map(int, boxes[-1].centre))).wait(0.15)
        return self.wait(0.3)

    def touch(self, label):
        """Put a finger on the picture's area whose label has these words. Gives its lifting."""
        (area,) = (each for each in self.glass.laid_out().ink_areas if label in each.label)
        self.send(Drew(area.name))
        return lambda *points: self.send(Drew(area.name, points, f"{self.luck.random()}"))

    def draw(self, label, *points):
        return self.touch(label)(*points)

    def roll(self, *faces, button="big"):
        for face in faces:
            self.faces.append(face)
            self.press(button)
        return self

    def finish_round(self):
        """Press whatever is lit, until someone shouts."""
        for _ in range(5000):
            if isinstance(self.scene, Won):
                return self
            self.press(self.luck.choice(sorted(self.lit))) if self.lit else self.wait(0.5)
        raise AssertionError("nobody finished")

    def finish_match(self):
        while not self.finish_round().match.winners:
            self.wait(3).press()
        return self

    def menu_to(self, label):
        """With the organiser's button alone."""
        for _ in range(60):
            if self.row.label == "More…" and label not in (row.label for row in self.scene.rows):
                self.hold("organiser", 1).wait(0.1)
            if self.row.label == label:
                return self
            self.press("organiser")
        raise AssertionError(f"the menu has no {label}")

    @property
    def row(self):
        return self.scene.rows[self.scene.cursor]

    @property
    def scene(self):
        return self.glass.views[-1].scene

    @property
    def notice(self):
        return self.glass.views[-1].notice

    @property
    def match(self):
        return self.scene.match

    @property
    def lit(self):
        return self.lamps.lit

    @property
    def said(self):
        return [clip.stem for clip in self.speaker.said[-1]]

    def stored(self):
        """The matches that a power cut now would leave."""
        with archive.reading(self.store.folder) as database:
            return [each.match for each in archive.entries(database, "ORDER BY id")]
