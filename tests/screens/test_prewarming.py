"""What is drawn ahead between rolls, and how long it stays in memory."""

import weakref
from dataclasses import replace

import pytest

from beetle_kiosk.creatures import figure
from beetle_kiosk.drawing import cache
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.game.appearance import Appearance
from beetle_kiosk.media.art import Artwork
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.modes.table.commentary import playing
from beetle_kiosk.modes.table.drawing import parade
from beetle_kiosk.screens.picture import arrange, prewarm, render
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
