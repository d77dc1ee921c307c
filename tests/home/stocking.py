"""A state folder with things played in it."""

from contextlib import closing
from datetime import date, timedelta

import msgspec

from beetle_kiosk.drive.host.manager import DriveManager, new_drive
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import Plan
from beetle_kiosk.engine.effects import Collect, Remember
from beetle_kiosk.modes.classroom.lesson import Lesson, remember
from beetle_kiosk.modes.classroom.scenes import Result
from beetle_kiosk.modes.exhibit import days
from beetle_kiosk.storage.store import Store
from tests.drive.hall import CLASSIC
from tests.gallery.collection import beetles


def stock_games(state, count, open_days):
    visits = [
        days.Day(
            str(date(2021, 3, 1) + timedelta(n)),
            endings={"finished": 20 + n % 17, "walk-away": 1 + n % 5},
            languages={"en": 21 + n % 17 + n % 5},
            seconds=(90,),
        )
        for n in range(open_days)
    ]
    results = tuple(Result(25 + n * n % 47, True) for n in range(28))
    lesson = Lesson(CLASSIC, 3, 41, guesses=(20, 35, 13), results=results)
    with closing(Store(state)) as store:
        store.keep([Collect(each.rules, each.recipe, each.makers) for each in beetles(count)])
        store.keep([Remember(days.PAST, msgspec.json.encode(visits).decode()), remember(lesson)])


def play_drive(manager, names, rounds):
    """A whole drive, up to its prizes."""
    plan = Plan(CLASSIC, rounds, title="St Mary’s <i>Drive", date="2027-03-13")
    manager.apply(new_drive(plan))
    manager.apply(do.Add(len(names), here=True), names=names)
    manager.apply(do.Seat())
    for number in range(1, rounds + 1):
        now = manager.apply(do.Start(number)).drive.round
        manager.apply(do.Claim(now.attempt, 1))
        for table, players in enumerate(now.tables, 1):
            parts = tuple(p and (13 if p == 1 else p * (number + 2) % 11) for p in players)
            manager.apply(do.Score(now.attempt, table, parts))
        manager.apply(do.Finish(now.attempt))
    if manager.now.drive.stage != "prizes":
        manager.apply(do.Announce())


def stock_drive(state, names, rounds):
    with closing(DriveManager(state / "drive", CLASSIC)) as manager:
        play_drive(manager, names, rounds)
