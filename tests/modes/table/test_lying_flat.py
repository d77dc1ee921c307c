"""A phone in the middle of a table, read at arm's length."""

from dataclasses import replace

import pytest

from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.modes.table.commentary import playing
from beetle_kiosk.screens.browser.sizes import Room
from beetle_kiosk.screens.picture import arrange
from tests.screens.samples import begin, rolled


@pytest.mark.parametrize("room", [Room(390, 568), Room(638, 340)], ids=["tall", "wide"])
@pytest.mark.parametrize("count", [2, 3, 4, 6])
def test_the_roll_and_the_turn_are_large_on_both_sides(monkeypatch, room, count):
    scene, look = playing(rolled(begin(count), 1, 5)), replace(room.look(), layout="table")
    fineness, sizes = max(look.size[0] / room.w, look.size[1] / room.h), []

    def measure(canvas, box, words, face, size, colour, align, lines):
        assert words.startswith(("Grandad rolls 5: no body yet", scene.prompt))
        sizes.append(canvas.fit(box, words, face, size, align, lines).size / fineness)

    monkeypatch.setattr(Canvas, "text", measure)
    for tile, _ in arrange(scene, look).tiles:
        if scene.headline in tile.values or scene.prompt in tile.values:
            tile.paint(Canvas(tile.size, tile.medium), *tile.values)
    assert len(sizes) == 4
    assert min(sizes) >= 14, "in CSS pixels"
