"""Every page of the exhibit, reached by playing it."""

import random
from dataclasses import replace

from beetle_kiosk.engine.effects import Remember
from beetle_kiosk.engine.events import Press, Tick
from beetle_kiosk.engine.kiosk import Kiosk
from beetle_kiosk.engine.plan import Equipment, KioskPlan
from beetle_kiosk.engine.settings import Settings
from beetle_kiosk.engine.state import Now
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.modes import exhibit
from beetle_kiosk.modes.exhibit.scenes import Grown, Placing, SpecimenLabel
from beetle_kiosk.overlays.menu import opened_by
from tests.journey import DESKTOP, Journey, struck

PERFECT = (1, 2, 3, 3, 4, 5, 6)
PLINTH = Equipment(buttons=("big", "organiser", "volume"))


class Museum(Journey):
    def until(self, page):
        """Wait, pressing nothing, for that kind of scene."""
        for _ in range(200):
            if isinstance(self.scene, page):
                return self
            self.wait(0.5)
        raise AssertionError(f"{page.__name__} never came")

    def finish(self, *wasted):
        """A whole visit, until the next press would start another."""
        return self.roll(*wasted, *PERFECT).until(Placing).wait(3)


def museum(folder, equipment=PLINTH, **options):
    return Museum(folder, equipment, mode="exhibit", **options)


class Stepper:
    """A mode with no kiosk round it."""

    def __init__(self, module, rules, seed=1, equipment=DESKTOP, **settings):
        rules = load_rules(rules) if isinstance(rules, str) else rules
        luck, self.memory = random.Random(seed), {}
        self.now = Now(0, lambda sides: luck.randint(1, sides), {}, self.memory)
        plan = KioskPlan(Settings(rules="ours", **settings), {"ours": rules}, equipment)
        if module.MODE.read_content:
            plan = replace(plan, content=module.MODE.read_content(plan))
        self.take(module.MODE.code.start(plan, None, self.now))

    def take(self, step):
        self.mode, effects = step
        self.memory.update({e.key: e.value for e in effects if isinstance(e, Remember)})
        return self.mode.scene()

    def do(self, event):
        return self.take(self.mode.step(event, self.now))

    def keys(self, *keys):
        kiosk = Kiosk(self.mode.plan, self.mode, opened_by)
        for event in (event for key in keys for event in struck(key)):
            kiosk, effects = kiosk.step(event, self.now)
            scene = self.take((kiosk.state, effects))
        return scene

    def press(self):
        return self.do(Press("big"))

    def tick(self):
        self.now = replace(self.now, time=self.mode.deadline())
        return self.do(Tick())

    def turn_page(self):
        was = type(self.mode.scene())
        while type(scene := self.tick()) is was:
            pass
        return scene


def odds(stepper):
    while not isinstance(scene := stepper.mode.scene(), Placing):
        stepper.turn_page()
    return scene


def finish(stepper):
    while not isinstance(scene := stepper.press(), Grown):
        pass
    return scene


def pages(rules="quick", visitors=40, **settings):
    stepper = Stepper(exhibit, rules, **settings)
    yield "invitation", stepper.mode.scene()
    yield "first-roll", stepper.press()
    scene = stepper.press()
    while sum(scene.now.creature) < 3:
        scene = stepper.press()
    yield "new-part", scene
    yield "volume", stepper.keys("v")
    stepper.tick()
    yield "warning", stepper.tick()
    stepper.press()
    yield "shout", finish(stepper)
    if isinstance(scene := stepper.turn_page(), SpecimenLabel):
        yield "label", scene
    yield "first-visitor", odds(stepper)
    for _ in range(visitors):
        finish(stepper)
    yield "placing", odds(stepper)
