"""A state folder with things played in it."""

from contextlib import closing
from datetime import date, timedelta
from random import Random

import msgspec

from beetle_kiosk.drive.host.manager import DriveManager, new_drive
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import Plan
from beetle_kiosk.engine.effects import BeginMatch, Collect, Remember
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.setup import Player, Setup
from beetle_kiosk.modes.classroom.lesson import Lesson, remember
from beetle_kiosk.modes.classroom.scenes import Result
from beetle_kiosk.modes.exhibit import days
from beetle_kiosk.storage.store import Store
from tests import hands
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


def stock_everything(state):
    """500 matches, 200 beetles and 20 drawn ones, 2,000 days, and a drive of 1,000 players."""
    stock_games(state, 200, 2000)
    stock_drive(state, [f"Player number {n}" for n in range(1000)], 12)
    luck, match = Random(1), Match.begin(Setup(CLASSIC, tuple(map(Player, "ABCD"))))
    while not match.winners:
        match = match.onward().roll((luck.randint(1, 6),))
    with closing(Store(state)) as store:
        store.keep([BeginMatch(match)] * 500)
        for seed in range(20):
            recipe = hands.drawn(hands.CAREFUL[seed % len(hands.CAREFUL)], CLASSIC, seed)
            store.keep([Collect(CLASSIC, recipe, ("Ada",))])
