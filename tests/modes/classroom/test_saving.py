"""What is kept of a lesson, and the files that it makes."""

import pytest
from PIL import Image

from beetle_kiosk.modes import classroom
from beetle_kiosk.modes.classroom import lesson
from beetle_kiosk.tools import exports
from tests.modes.classroom.samples import Class
from tests.modes.exhibit.samples import Stepper


def test_the_lesson_survives_a_restart_on_any_page(tmp_path):
    room = Class(tmp_path).enter("20").go_to("build").roll(1, 2)
    again = Class(tmp_path)
    assert again.scene == room.scene
    again.roll(3).go_to("results").enter("40 31u").go_to("many")
    assert Class(tmp_path).wait(3).scene == again.scene
    assert [len(match.rolls) for match in again.stored()] == [3]


def test_a_new_lesson_keeps_the_old_one_and_saves_its_files(tmp_path):
    room = Class(tmp_path).enter("20").go_to("build").roll(1).go_to("results").enter("40")
    old = room.lesson
    assert room.keys("new").lesson.is_blank and "Lesson 1 is put aside" in room.scene.prompt
    assert ["finished game", "40"] in [row[:2] for row in room.saved("entries.csv")]
    assert room.keys("new", "new", "p").lesson == old
    assert [len(match.rolls) for match in room.keys("left").roll(2).stored()] == [2]
    assert Class(tmp_path, rules="quick").lesson.is_blank
    assert Class(tmp_path).lesson == room.lesson


@pytest.mark.parametrize("key", ["s", "new"])
def test_saving_again_after_a_restart_gives_the_same_computer_games(tmp_path, key):
    room = Class(tmp_path).enter("25").go_to("many").go_to("review").keys("s")
    first = room.saved("counts.csv")
    assert sum(int(row[4]) for row in first[1:]) == 10_000
    assert Class(tmp_path).keys(key).saved("counts.csv") == first


def test_only_so_many_lessons_are_kept():
    stepper = Stepper(classroom, "classic")
    for _ in range(lesson.MOST_LESSONS + 3):
        stepper.keys("9", "enter")
        stepper.take(stepper.mode.afresh(stepper.mode.plan, stepper.now))
    assert [each.number for each in lesson.earlier(stepper.now)] == list(range(4, 24))


def test_the_chart_and_data_are_saved_and_no_name_is(tmp_path):
    room = Class(tmp_path).enter("25").go_to("results").enter("40 40 50u", "41Zebedee")
    room.go_to("exact").keys("s")
    header, *rows = room.saved("counts.csv")
    assert header[2] == "finished games (every player)"
    assert rows[39][:4] == ["40", "0", "2", "0"] and rows[49][3] == "1"
    assert sum(int(row[4]) for row in rows) == 10_000
    assert sum(float(row[5]) for row in rows) == pytest.approx(1, abs=1e-3)
    with Image.open(next(tmp_path.glob("exports/*-exact.png"))) as chart:
        assert chart.size == exports.PICTURE_SIZE
    assert not any(b"Zebedee" in path.read_bytes() for path in tmp_path.rglob("*.*"))
