import asyncio
import threading
from contextlib import closing

import pytest

from beetle_kiosk.screens.browser import renderer


@pytest.fixture
def hall(monkeypatch):
    """An event loop that is too busy for a pass until it is run."""
    monkeypatch.setattr(renderer, "STRETCH", -1)
    with closing(asyncio.new_event_loop()) as loop:
        yield loop


def job(done):
    yield renderer.Urgency.BEGUN
    done.set()


def test_drawing_for_a_hall_waits_for_its_event_loop(hall, monkeypatch):
    monkeypatch.setattr(renderer, "LONGEST_WAIT", 60)
    drawing, done = renderer.Renderer(hall), threading.Event()
    drawing.submit(job(done))
    assert not done.wait(0.05)
    assert hall.run_until_complete(asyncio.to_thread(done.wait, 30))
    hall.run_until_complete(asyncio.to_thread(drawing.close))


def test_a_loop_that_never_passes_stops_neither_drawing_nor_closing(hall):
    with closing(renderer.Renderer(hall)) as drawing:
        drawing.submit(job(done := threading.Event()))
        assert done.wait(30)
    assert not drawing.alive()


def test_a_roll_goes_before_the_rest_of_a_stroke_and_that_before_an_animation():
    order, done = [], threading.Event()

    def named(name):
        order.append(name)
        yield from job(done) if name == "animation" else ()

    def stroke():
        drawing.submit(named("animation"), renderer.Urgency.BEGUN)
        drawing.submit(named("roll"))
        yield renderer.Urgency.STROKE
        order.append("stroke")

    with closing(renderer.Renderer()) as drawing:
        drawing.submit(stroke())
        assert done.wait(30) and order == ["roll", "stroke", "animation"]


def test_slow_pictures_are_finished_in_the_order_that_they_were_asked_for():
    steps, done = [], threading.Event()

    def slow(name):
        for _ in range(3):
            steps.append(name)
            yield renderer.Urgency.SLOW

    def ask():
        for each in (slow("a"), slow("b")):
            drawing.submit(each)
        drawing.submit(job(done), renderer.Urgency.AHEAD)
        yield from ()

    with closing(renderer.Renderer()) as drawing:
        drawing.submit(ask())
        assert done.wait(30) and "".join(steps) == "abaabb"
