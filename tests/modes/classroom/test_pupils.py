"""Numbers sent in from pupils' own devices."""

import re
from dataclasses import replace
from itertools import count
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from beetle_kiosk.modes.classroom import pupils
from beetle_kiosk.modes.classroom.scenes import Code
from beetle_kiosk.screens.browser.server import TEMPLATES
from tests.journey import TOUCH
from tests.modes.classroom.samples import Class
from tests.screens.browser.devices import HOST, Kiosk, button, chromium, device, see

LINKED = replace(TOUCH, guest_link=lambda: "http://classroom.test:8015/join/abcdef")
TOKENS = map(str, count())


def visit(room, form=None):
    values, event = pupils.page(room.loop.kiosk.state, form, next(TOKENS))
    room.send(*filter(None, [event]))
    return TEMPLATES.text(values["template"], **values)


def filled(room, **typed):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', visit(room))) | typed


@pytest.fixture
def room(tmp_path):
    room = Class(tmp_path, LINKED).tap("devices")
    assert isinstance(room.scene.body, Code)
    return room.tap("hide the code")


def test_nothing_comes_in_until_the_teacher_shows_the_code_or_after_she_stops_it(room, tmp_path):
    form = filled(room, rolls="30")
    assert "shut out" in visit(room.tap("devices").tap("stop devices"), form)
    assert "Nothing to send" in visit(room) and room.lesson.guesses == ()
    assert not Class(tmp_path, LINKED).scene.alert  # She knows.


def test_after_a_restart_all_are_told_that_devices_are_shut_out(room, tmp_path):
    form = filled(room.go_to("results"), rolls="30")
    room.go_to("ten")
    room = Class(tmp_path, LINKED)
    assert "shut out" in room.scene.prompt and "shut out" in room.keys("left").scene.prompt
    assert "shut out" in (answer := visit(room, form)) and 'value="30"' in answer
    assert "Thank you" in visit(room.tap("devices"), form) and room.lesson.finished == (30,)
    assert not room.keys("left").scene.alert


def test_a_double_tap_counts_once_and_the_teacher_can_take_it_out(room):
    form = filled(room, rolls=" 2,500")
    assert all("Thank you" in visit(room, each) for each in (form, form, filled(room, rolls="30")))
    assert (room.lesson.guesses, room.facts["Spread"]) == ((2500, 30), "30 to 2,500")
    assert room.enter("-2500").lesson.guesses == (30,)


def test_counts_and_tallies_come_in_while_the_teacher_types(room):
    room.go_to("results").keys("4")
    visit(room, filled(room, rolls="35", unfinished="on"))
    assert [*map(str, room.enter("1").lesson.results)] == ["35u", "41"]
    room.go_to("faces").enter("7 7")
    visit(room, filled(room, **{f"face-{face}": str(face) for face in range(2, 7)}))
    assert room.enter("7 7 7 7").lesson.tallies == ((0, 2, 3, 4, 5, 6), (7,) * 6)


@pytest.mark.parametrize(
    "typed", ["", "0", "4,5", "-3", "1e3", "²", "99999", "0000000400", "5", '"><b>']
)
def test_what_is_not_a_count_goes_back_to_the_pupil(room, typed):
    answer = visit(room.go_to("results"), filled(room, rolls=typed))
    assert 'role="alert"' in answer and "<b>" not in answer
    assert (room.lesson.results, room.scene.alert) == ((), False)


def test_a_late_guess_is_not_taken_for_a_count(room):
    form = filled(room, rolls="30")
    assert "moved on" in visit(room.go_to("results"), form)
    assert room.lesson.is_blank


def test_a_late_count_is_taken_and_the_new_question_is_asked(room):
    form = filled(room.go_to("results"), rolls="30")
    answer = visit(room.go_to("predict"), form)
    assert "That was sent" in answer and "with the new rule" in answer
    assert (room.lesson.finished, room.lesson.predictions) == ((30,), ())
    form = filled(room, rolls="29")
    assert "moved on" in visit(room.go_to("compare"), form) and not room.lesson.predictions


@pytest.mark.parametrize(
    ("totals", "why"),
    [
        ("0", "No rolls at all?"),
        ("9999", "9,999 rolls?"),
        ("9999 " * 6, "59,994 rolls?"),
        ("1 0 2 0 1 40", "40 of 44 rolls were 6s?"),
    ],
)
def test_a_tally_that_is_hard_to_believe_goes_back_to_the_pupil(room, totals, why):
    typed = {f"face-{face}": total for face, total in enumerate(totals.split(), 1)}
    answer = visit(room.go_to("faces"), filled(room, **typed))
    assert why in answer and "Thank you" not in answer and not room.lesson.tallies


def test_a_phone_sends_a_guess_to_the_whiteboard_and_can_do_nothing_else(tmp_path):
    with Kiosk(tmp_path, "--mode", "classroom") as kiosk, chromium() as screens:
        board = screens.open(kiosk.link, device("tablet-wide"))
        button(board, "devices").tap()
        see(board, "/join/")
        screens.inspect(board, "lesson-code")
        key = re.search(r"/join/([0-9a-z]+)", board.locator("#words").text_content())[1]
        phone = screens.open(f"http://{HOST}:{kiosk.port}/join/{key}", device("phone"))
        screens.inspect(phone, "lesson-pupil")
        phone.get_by_label("Rolls").fill("30")
        button(phone, "Send").tap()
        phone.get_by_text("Thank you!").wait_for()
        phone.reload()
        button(board, "hide the code").tap()
        see(board, "Our guesses: 30")
        assert "Guesses: 1" in board.locator("#words").text_content()

        onward = iter(["ArrowRight", "ArrowDown", "PageDown"])  # One key would be a double press.

        def follows(to):
            board.keyboard.press(next(onward))
            see(board, to)

        phone.get_by_text("Send another").tap()
        phone.get_by_label("Rolls").fill("25")
        with phone.expect_response(phone.url):
            follows("2 of 13")
        assert phone.get_by_label("Rolls").input_value() == "25"  # It can still be sent.
        follows("3 of 13")
        phone.get_by_text("Nothing to send").wait_for()
        follows("4 of 13")
        phone.get_by_text("How many rolls did you take?").wait_for()
        with board.expect_download(lambda file: file.suggested_filename.endswith("s.csv")) as saved:
            button(board, "save").tap()
        assert b"guess" in saved.value.path().read_bytes()
        board.locator("#saved a").nth(2).wait_for()
        screens.inspect(board, "lesson-saved")
        with pytest.raises(HTTPError, match="403"):
            urlopen(f"http://127.0.0.1:{kiosk.port}/{key}/stream")
