"""What is drawn ahead between rolls, and how long it stays in memory."""

import threading
import weakref
from dataclasses import replace
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from beetle_kiosk.creatures import figure
from beetle_kiosk.drawing import cache
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.engine.effects import Collect
from beetle_kiosk.game.appearance import Appearance
from beetle_kiosk.media.art import Artwork
from beetle_kiosk.modes.drive_table import script
from beetle_kiosk.modes.drive_table.round import SavedRound
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.modes.table.commentary import playing
from beetle_kiosk.modes.table.drawing import parade
from beetle_kiosk.protocol.messages import Assignment, Hall
from beetle_kiosk.screens import paper, picture
from beetle_kiosk.screens.picture import arrange, prewarm, render
from beetle_kiosk.screens.view import View
from beetle_kiosk.settings.sources import Sources
from tests.gallery.collection import beetles
from tests.journey import TOUCH, Journey
from tests.screens.samples import (
    ALL_BUT_THE_TAIL,
    begin,
    rolled,
)

SMALL, PAPER = Look((400, 300), E_PAPER), Look((800, 480), E_PAPER)


def test_after_preparing_no_roll_waits_for_the_art(monkeypatch):
    match, look = rolled(begin(1), *ALL_BUT_THE_TAIL), Look((404, 300), E_PAPER)
    prewarm(playing(match), look)
    monkeypatch.delattr(Artwork, "draw")
    assert render(commentary.won(rolled(match, 6)), look) != render(playing(rolled(match, 1)), look)


@pytest.mark.parametrize("medium", [E_PAPER, COLOUR_DISPLAY])
def test_the_collections_next_page_is_ready(medium, tmp_path, monkeypatch):
    kiosk, look = Journey(tmp_path, TOUCH), Look((408, 300), medium)
    kiosk.store.keep([Collect(each.rules, each.recipe, each.makers) for each in beetles(5)])
    first = kiosk.wait(2).keys("o").scene
    render(first, look)
    prewarm(first, look)
    monkeypatch.delattr(Artwork, "draw")
    assert kiosk.keys("right").scene.beetle == first.after
    render(kiosk.scene, look, age=0 if medium.colour else None)


def test_the_panels_first_refresh_is_spent_drawing_ahead(monkeypatch):
    ahead, during = threading.Event(), SimpleQueue()
    panel = SimpleNamespace(size=SMALL.size, wake=int, prepare=int, sleep=int)
    panel.show = lambda *_: during.put(ahead.wait(10))
    monkeypatch.setattr(paper, "SENT_WITHIN", 0)
    monkeypatch.setattr(picture, "prewarm", lambda *_: ahead.set())
    screen = paper.PaperScreen(panel, lambda event: None, 5)
    screen.show(View(playing(begin(1))), 0)
    assert during.get(timeout=30)
    screen.stop(blank=False)


def test_a_layout_lets_go_of_its_images_at_once():
    region = arrange(commentary.won(rolled(begin(1), *ALL_BUT_THE_TAIL, 6)), SMALL)
    (winner,) = (weakref.ref(each.source) for each in region.overlays(None))
    cache.clear()
    del region
    assert winner() is None


def near_the_end(close):
    """Four mixed beetles: that many need only a tail, and the rest have only a body."""
    match = replace(begin(4), appearance=Appearance(seed=5))
    for face in ALL_BUT_THE_TAIL:
        match = rolled(match, *(face if seat < close else 1 for seat in range(4)))
    return match


def miss(match, look):
    scene = playing(match := rolled(match, 1))
    render(scene, look)
    prewarm(scene, look)
    return match


@pytest.mark.parametrize("close", [1, 3])
def test_in_colour_a_miss_does_not_draw_the_waiting_wins_again(monkeypatch, close):
    monkeypatch.setattr(cache, "_largest_screen", 0)
    look, sizes, draw = Look((1366, 768), COLOUR_DISPLAY), [], figure._sprite
    monkeypatch.setattr(figure, "_sprite", lambda *given: sizes.append(given[2]) or draw(*given))
    cache.clear()
    match = miss(near_the_end(close), look)
    winners = max(sizes)
    sizes.clear()
    miss(miss(miss(match, look), look), look)
    assert winners not in sizes


def test_on_paper_a_miss_does_not_paint_the_waiting_wins_again(monkeypatch):
    posed, pose = [], parade.pose
    monkeypatch.setattr(parade, "pose", lambda *given: posed.append(given) or pose(*given))
    cache.clear()
    match = miss(near_the_end(3), PAPER)
    assert len(posed) == 4
    miss(miss(miss(match, PAPER), PAPER), PAPER)
    assert len(posed) == 4


def test_a_drive_draws_its_next_creatures_before_their_seats_are_known(monkeypatch):
    look, place = Look((300, 450), COLOUR_DISPLAY), Assignment(begin(4).setup.rules, 1.0, table=3)
    doors = script.waiting(Sources({}).plan(), hall := Hall("ab12", "doors", 1, 12), place, None)
    first = SavedRound.begin(hall, place, mixed=True)
    match = first.match(first.replay(), None)
    scores = script.stopped(first, match, hall, place, lost=False, rewound=False)
    assert scores.match.appearance == replace(first, number=2).appearance != first.appearance

    prewarm(doors, look)
    monkeypatch.delattr(Artwork, "draw")
    for face in ALL_BUT_THE_TAIL[:6]:
        match = rolled(match, *[face] * 4)
        assert render(playing(match), look).size == look.size


def test_a_drives_countdown_does_not_wait_for_its_creatures(monkeypatch):
    look, place = Look((900, 400), COLOUR_DISPLAY), Assignment(begin(4).setup.rules, 1.0, table=3)
    doors = script.waiting(Sources({}).plan(), hall := Hall("ab12", "doors", 1, 12), place, None)
    first = SavedRound.begin(hall, place, mixed=True)
    countdown, _ = script.countdown(first, first.match(first.replay(), None), hall, 3, False)
    prewarm(doors, look)
    monkeypatch.delattr(Artwork, "draw")
    assert render(countdown, look) != render(replace(countdown, count=2), look)
