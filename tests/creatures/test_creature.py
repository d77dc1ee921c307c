"""Creatures: their numbers, outlines and marks."""

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from beetle_kiosk.creatures import creature
from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.medium import E_PAPER
from beetle_kiosk.files.rules import load_rules
from tests.drawing.ink import blots
from tests.screens.samples import CASTLE, marked

CLASSIC = load_rules("classic")
SIZE = (160, 200)


@pytest.fixture
def numbers(monkeypatch):
    """The labels of the badges that are drawn."""
    seen, badge = [], creature._badge
    monkeypatch.setattr(creature, "_badge", lambda *args: seen.append(args[0]) or badge(*args))
    return seen


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [((0, 0, 0, 0, 0, 0), "1"), ((1, 0, 4, 0, 0, 0), "2336"), ((1, 1, 6, 1, 0, 1), "455")],
)
def test_each_piece_that_can_be_rolled_has_its_number(numbers, drawn, expected):
    marked(CLASSIC, drawn, 0, SIZE, E_PAPER)
    assert "".join(sorted(numbers)) == expected


def test_a_tiny_creature_still_has_a_number_for_each_part(numbers):
    portrait(CLASSIC, (1, 1, 0, 0, 0, 0), 0, (48, 60), E_PAPER)
    assert set(numbers) == set("3456")


def test_dots_are_apart_and_an_outline_is_unbroken():
    body = figure(CLASSIC, 0, SIZE, E_PAPER).sprites["body"]

    def flat(sprite):
        return Image.alpha_composite(Image.new("RGBA", sprite.size, "white"), sprite).convert("L")

    assert blots(flat(body.dotted)) > 60
    filled = flat(body.outline)
    ImageDraw.floodfill(filled, (0, 0), 0)
    assert filled.getpixel((filled.width // 2, filled.height // 2)) == 255


def test_a_new_piece_changes_only_its_own_place_and_is_marked():
    before, after = (portrait(CLASSIC, (1, 0, legs, 0, 0, 0), 0, SIZE, E_PAPER) for legs in (0, 1))
    changed = ImageChops.difference(before, after).getbbox(alpha_only=False)
    leg = figure(CLASSIC, 0, SIZE, E_PAPER).sprites["leg-1"].box.inset(-8)
    assert leg.x <= changed[0] < changed[2] <= leg.right
    assert leg.y <= changed[1] < changed[3] <= leg.bottom
    assert marked(CLASSIC, (1, 0, 1, 0, 0, 0), 0, SIZE, E_PAPER, newest=("leg-1",)) != after


@pytest.mark.parametrize(
    ("name", "seat"), [*(("wings", seat) for seat in range(6)), ("spider", 0), ("snowman", 0)]
)
def test_every_new_piece_is_marked_in_one_bit_without_hiding_any(name, seat):
    rules = load_rules(name)

    def drawn(piece):
        canvas = Canvas(SIZE, E_PAPER)
        creature.paint_creature(canvas, rules, rules.whole, seat, (piece,))
        return canvas.image

    plain = drawn("nothing")
    beside_ink = ImageChops.invert(plain).filter(ImageFilter.MaxFilter(3))
    for piece, _, _ in rules.pieces(rules.whole):
        marked = drawn(piece)
        mark = ImageChops.subtract(plain, marked)
        assert ImageChops.darker(plain, marked) == marked, piece
        assert ImageChops.subtract(mark, beside_ink).histogram()[255] > 20, piece
        assert ImageChops.darker(mark, beside_ink).histogram()[255] < 8, piece


def test_each_seat_has_its_own_beetle():
    shapes = {
        portrait(CLASSIC, CLASSIC.whole, seat, (48, 60), E_PAPER).tobytes() for seat in range(6)
    }
    assert len(shapes) == 6


@pytest.mark.parametrize("size", [(90, 120), (240, 300), (500, 200)])
def test_forty_tokens_fit_without_touching(size):
    slots = [sprite.slot for sprite in figure(CASTLE, 0, size, E_PAPER).sprites.values()]
    side = figure(CASTLE, 0, size, E_PAPER).badge
    medals = [Box.around(*slot, side, side) for slot in slots]
    assert len(medals) == 40
    assert all(0 <= m.x < m.right <= size[0] and 0 <= m.y < m.bottom <= size[1] for m in medals)
    assert not any(one.overlaps(other) for at, one in enumerate(medals) for other in medals[:at])


@pytest.mark.parametrize("seat", range(6))
def test_the_dots_of_an_empty_card_stay_where_they_are_when_a_part_is_won(seat):
    bare, full = (figure(CLASSIC, seat, SIZE, E_PAPER, bare=each).sprites for each in (True, False))
    for piece, sprite in full.items():
        assert bare[piece] is not sprite and bare[piece].box == sprite.box
        assert bare[piece].dotted.tobytes() == sprite.dotted.tobytes()
