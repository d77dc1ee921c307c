"""Drawing at a drive's kiosks, which run the same flow as its phones, on a fake clock."""

from dataclasses import replace

import pytest

from beetle_kiosk.drive.link import wire
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.modes.drive_table import sketches
from beetle_kiosk.modes.drive_table.scenes import SeatingPlan, Stopped
from beetle_kiosk.modes.table.scenes import Won
from tests.drive.link.hall import Hall, Table
from tests.drive.phones.hall import PAIR
from tests.journey import ONE_BUTTON

LOOP = ((400, 400), (600, 410), (640, 700), (380, 690), (400, 420))


@pytest.fixture
def hall(tmp_path, monkeypatch):
    """Amara and Bertie draw at table 1, and Edith at table 2. She and Amara have bodies."""
    monkeypatch.setattr(Table, "equipment", replace(ONE_BUTTON, pointer=True))
    with Hall(tmp_path, rules=PAIR, rounds=2, pace=1.0) as hall:
        one, two = hall.start().tables
        one.tap("pencil 1").tap("pencil 2")
        two.tap("pencil 1")
        yield hall.wait(2).roll(one, 1).roll(two, 1).talk()


def drawn(kiosk):
    return [each.sketch.pieces[0] for each in sketches.recall(kiosk.store.memory).drawn]


def test_drawing_leaves_the_pace_and_the_link_as_they_were(hall):
    one, _ = hall.tables
    sent = wire.encode(one.report)
    one.draw("Amara", *LOOP)
    assert "draw-it" in one.said
    assert not hall.wait(0.9).tables[0].lit and wire.encode(one.report) == sent
    assert hall.wait(0.11).tables[0].lit
    lift = one.touch("Amara")
    hall.roll(one, 6).wait(20)
    lift((500, 500))
    assert len(one.match.round.rolls) == 2 and len(one.match.recipe(0).sketches[0].strokes) == 2
    before = one.match.recipe(0)
    one.switch_on(hall.time)
    assert hall.talk().tables[0].match.recipe(0) == before


def test_the_shout_is_at_once_and_the_winner_draws_on_until_the_seats_are_wanted(hall):
    one, two = hall.tables
    lift = two.touch("Edith")
    hall.roll(one, 6, 6, 6, 2).talk()
    assert one.said[:3] == ["rattle", "shout-beetle", "fanfare"] and hall.drive.round.winners
    lift(*LOOP)
    assert isinstance(two.scene, Stopped) and drawn(two) == ["body"]
    one.press().switch_on(hall.time)
    hall.talk().do(do.Finish(hall.attempt)).wait(9)
    one.draw("Amara", *LOOP)
    assert hall.wait(9).tables[0].scene.finishing and drawn(one) == ["head"]
    assert isinstance(hall.wait(2).tables[0].scene, SeatingPlan)
    assert hall.start().tables[0].match.appearance.artists == (1,)  # Amara has moved on.
    assert drawn(one) == drawn(two) == []


def test_the_winners_drawing_walks_and_does_not_stay_on_the_kiosk(hall):
    one, _ = hall.tables
    one.draw("Amara", *LOOP)
    hall.roll(one, 6, 6, 6, 2).wait(3)
    one.press()
    assert isinstance(one.scene, Won) and one.scene.shouted and one.match.recipe(0).sketches
    code = one.match.recipe(0).sketches[0].code
    hall.do(do.Finish(hall.attempt)).start().do(do.Claim(hall.attempt, 5))
    assert code not in "".join(one.store._database.memory.iterdump())
