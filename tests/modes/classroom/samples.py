"""A class to teach, and every slide of the lesson, reached by teaching it."""

import csv

from beetle_kiosk.modes import classroom
from tests.journey import DESKTOP, Journey
from tests.modes.exhibit.samples import Stepper

GUESSES = "13 20 25 30 18 15 20 50 100 24 26 30 13 21 35 20 16 40 28 22"
TALLIES = "41 36 39 44 30 38 52 47 41 38 49 45 35 42 40 33 46 39 44 41"
RESULTS = (
    "38 41 29 55 47 33 62 44 36 40 51 27 39 45 71 34 43 48 31 58 37 42 53 25 46 35 50u 61u 39 66"
)


class Class(Journey):
    def __init__(self, folder, equipment=DESKTOP, **options):
        super().__init__(folder, equipment, mode="classroom", **options)

    def enter(self, *lines):
        return self.keys(*(key for line in lines for key in (*line, "enter")))

    def go_to(self, page):
        for _ in range(13):
            if self.lesson.page != page:
                self.keys("right")
        assert self.lesson.page == page
        return self.wait(3)

    @property
    def lesson(self):
        return self.loop.kiosk.state.lesson

    @property
    def facts(self):
        return {fact.label: fact.value for fact in self.scene.facts}

    def saved(self, ending):
        (path,) = (self.store.folder / "exports").glob(f"*{ending}")
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))


def type_in(stepper, line):
    return stepper.keys(*line, "enter")


def slides(rules="classic", results=RESULTS, equipment=DESKTOP):
    stepper = Stepper(classroom, rules, equipment=equipment)
    yield "opening", stepper.mode.scene()
    yield "guesses", type_in(stepper, GUESSES)
    stepper.press()
    yield "six", type_in(stepper, "19")
    type_in(stepper, "11")
    scene = stepper.press()
    for _ in range(25):
        scene = stepper.press() if scene.body.useful else scene
    yield "build", scene
    while scene.body.useful:
        scene = stepper.press()
    yield "built", scene
    stepper.keys("right")
    type_in(stepper, results)
    yield "query", type_in(stepper, "4")
    while stepper.mode.queries:
        stepper.keys("n")
    while stepper.mode.lesson.page != "review":
        scene = stepper.keys("right")
        while scene.busy:
            scene = stepper.tick()
        if stepper.mode.lesson.page == "predict":
            scene = type_in(stepper, "20 25 30 22 35 18 28 500")
        if stepper.mode.lesson.page == "faces":
            scene = type_in(stepper, TALLIES)
        yield stepper.mode.lesson.page, scene
        if stepper.mode.lesson.page == "faces":
            while stepper.mode.queries:
                stepper.keys("y")
            stepper.keys("l")
            yield "sheets", type_in(stepper, "1")
