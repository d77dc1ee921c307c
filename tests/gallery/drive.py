"""A kiosk at a drive, on every kind of screen."""

import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from beetle_kiosk.drive.referee import actions as do
from tests.drive.link.hall import Hall
from tests.gallery.screens import at_each_size
from tests.screens.samples import CASTLE, LONG_NAMES


@cache
def evening():
    shown = {}
    with tempfile.TemporaryDirectory() as folder, Hall(Path(folder), 11, (1, 3), rounds=2) as hall:
        one, three = hall.tables
        shown["searching"] = one.glass.views[0].scene
        shown["spare"], shown["seats"] = hall.add(1).scene, three.scene
        shown["countdown"] = hall.do(do.Start(1)) and one.scene
        hall.wait(3).roll(three, 1, 1, 1, 2, 3, 4, 5).race(one)
        shown["playing"], shown["called"] = three.scene, one.scene
        hall.talk().wait(5)
        shown["stopped"], shown["won"] = three.scene, one.scene
        hall.do(do.Score(hall.attempt, 2, (3, 7, 7, 9)), do.Finish(hall.attempt))
        shown["moves"], shown["moves-with-ghost"] = one.scene, three.scene
        hall.start().do(do.Claim(hall.attempt, hall.drive.tables[0][1]))
        hall.do(do.FalseCall(hall.attempt, hall.drive.tables[0][1]))
        shown["false-call"] = one.scene
        hall.do(do.Claim(hall.attempt, 1), do.Score(hall.attempt, 2, (3, 7, 7, 9)))
        shown["prizes"] = hall.do(do.Finish(hall.attempt), do.Announce()) and one.scene
        hall.do(do.Replan(replace(hall.drive.plan, prizes=3)), do.Settle("second"))
        shown["three-prizes"] = one.scene
    moves = shown["moves"]
    shown["long-names"] = replace(
        moves,
        rules=CASTLE,
        table=104,
        seats=tuple(replace(s, name=n) for s, n in zip(moves.seats, LONG_NAMES, strict=False)),
        going=tuple(replace(g, name=n) for g, n in zip(moves.going, LONG_NAMES, strict=False)),
    )
    return tuple(shown.items())


def albums():
    yield from at_each_size("drive", evening)
    yield from at_each_size("drive-flat", evening, layout="table")
