"""Hybrids and crayon skins, as they are drawn."""

from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from beetle_kiosk.creatures.creature import piece_boxes, portrait, prewarm_creature
from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.recipe import SPECIES, STYLES, Recipe, mixed
from beetle_kiosk.game.rules import Part
from beetle_kiosk.media.art import Artwork, artwork
from beetle_kiosk.media.hybrids import art_by_piece
from tests.screens.samples import marked

CLASSIC = load_rules("classic")
EVERY_PART = replace(CLASSIC, parts=(*CLASSIC.parts, Part("wing", (6,), 2)))
SIZE = (120, 150)
PAGE = Box(0, 0, *SIZE)


def shapes(rules, recipe):
    """Each piece's mask, on a page with a margin that would show any piece that left it."""
    room, found = PAGE.inset(-10), {}
    for piece, sprite in figure(rules, recipe, SIZE, E_PAPER).sprites.items():
        found[piece] = Image.new("L", room.size)
        found[piece].paste(sprite.ink.getchannel("A"), (sprite.box.x + 10, sprite.box.y + 10))
    return found


def area(shape):
    return shape.histogram()[255]


def on_white(picture):
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("L")


def faults(rules, recipe):
    masks = shapes(rules, recipe)
    trunk = ImageChops.lighter(masks["body"], masks["head"])
    for piece, mask in masks.items():
        holder = "head" if piece.startswith(("eye", "feeler", "body")) else "body"
        if area(ImageChops.darker(mask, masks[holder])) < 2:
            yield f"{piece} is loose"
        left, top, right, bottom = mask.getbbox()
        if min(left, top, mask.width - right, mask.height - bottom) < 10:
            yield f"{piece} is clipped"
    limbs = [piece for piece in masks if piece.startswith(("leg", "feeler", "tail", "wing"))]
    seen = {piece: ImageChops.subtract(masks[piece], trunk) for piece in limbs}
    yield from (f"{piece} is hidden" for piece in limbs if area(seen[piece]) < 40)
    for one, other in combinations(limbs, 2):
        behind_a_leg = one.startswith("wing") and other.startswith("leg")
        if not behind_a_leg and area(ImageChops.darker(seen[one], seen[other])):
            yield f"{one} crosses {other}"


@pytest.mark.parametrize("seed", range(18))
def test_no_piece_is_loose_clipped_hidden_or_crossing(seed):
    assert list(faults(EVERY_PART, mixed(Recipe.pure(seed), seed))) == []


@pytest.mark.parametrize("legs", ["socks", "ladybird"])
def test_a_longhorns_own_feelers_make_way_for_other_legs(legs):
    assert list(faults(EVERY_PART, Recipe("longhorn").wearing("leg", legs))) == []


def test_a_pale_piece_keeps_its_outline_on_the_smallest_seat():
    recipe = Recipe("stag").wearing("leg", "chicken").wearing("feeler", "forks")
    for sprite in figure(CLASSIC, recipe, (36, 45), E_PAPER).sprites.values():
        assert on_white(sprite.ink).histogram()[0] > 0.3 * area(sprite.ink.getchannel("A"))


def test_four_legs_are_the_front_and_hind_pairs_in_any_style():
    parts = tuple(replace(p, count=4) if p.name == "leg" else p for p in CLASSIC.parts)
    recipe = Recipe("stag").wearing("leg", "socks")
    four, six = shapes(replace(CLASSIC, parts=parts), recipe), shapes(CLASSIC, recipe)
    assert [four["leg-2"], four["leg-3"]] == [six["leg-2"], six["leg-5"]]


@pytest.mark.parametrize("part", ["eye", "feeler", "leg", "tail"])
def test_the_silly_styles_differ_in_one_bit_at_a_small_size(part):
    styles = [style for style in STYLES[part] if style not in SPECIES[1:]]
    recipes = (Recipe().wearing(part, style) for style in styles)
    pictures = [portrait(CLASSIC, CLASSIC.whole, each, (64, 80), E_PAPER) for each in recipes]
    assert len(pictures) > 4
    for one, other in combinations(pictures, 2):
        assert area(ImageChops.difference(on_white(one), on_white(other))) > 25


def test_outlines_give_nothing_away_and_an_unknown_style_is_plain():
    body_only = (1, 0, 0, 0, 0, 0)
    assert portrait(CLASSIC, body_only, mixed(Recipe("stag"), 3), SIZE, E_PAPER) == portrait(
        CLASSIC, body_only, 1, SIZE, E_PAPER
    )
    strange = Recipe("stag", (("eye", "monocle"), ("hat", "fez")))
    assert portrait(CLASSIC, CLASSIC.whole, strange, SIZE, E_PAPER) == portrait(
        CLASSIC, CLASSIC.whole, 1, SIZE, E_PAPER
    )


def test_after_prewarming_no_roll_of_a_new_mix_waits_for_the_art(monkeypatch):
    recipe, creature = mixed(Recipe("weevil"), 99), CLASSIC.blank
    prewarm_creature(CLASSIC, creature, recipe, SIZE, E_PAPER)
    monkeypatch.delattr(Artwork, "draw")
    pictures = set()
    for face in (1, 3, 6, 2, 5, 4):
        outcome = CLASSIC.draw(creature, face)
        creature = outcome.creature
        pictures.add(
            marked(CLASSIC, creature, recipe, SIZE, E_PAPER, newest=outcome.pieces).tobytes()
        )
    assert len(pictures) == 6


def test_a_won_piece_has_its_box_where_it_is_drawn():
    recipe, creature = mixed(Recipe("jewel"), 5), (1, 1, 2, 1, 0, 0)
    boxes = piece_boxes(CLASSIC, creature, recipe, SIZE, E_PAPER)
    won = CLASSIC.owned(creature)
    assert won == {"leg-1", "leg-2", "body", "head", "eye-1"}
    masks = shapes(CLASSIC, recipe)
    for piece in won:
        assert boxes[piece].moved(10, 10).corners == pytest.approx(masks[piece].getbbox(), abs=2)


@pytest.fixture
def crayon(tmp_path):
    """A stag whose body is magenta, and which has no other piece."""
    body = artwork(CLASSIC, 1).draw(["body"], (0, 0, 240, 300), SIZE)
    body.paste((255, 0, 255), mask=body.getchannel("A"))
    body.save(png := BytesIO(), "PNG")
    (tmp_path / "mine.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 240 300" data-art="beetle">'
        '<g id="body"><image width="240" height="300" '
        f'href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/></g></svg>'
    )
    return Recipe("stag", skin=str(tmp_path / "mine.svg"))


def test_crayon_shows_in_colour_and_the_woodcut_stands_in_elsewhere(crayon):
    def drawn(recipe, rules=CLASSIC, medium=COLOUR_DISPLAY):
        return portrait(rules, rules.whole, recipe, SIZE, medium)

    assert drawn(crayon).getpixel((60, 100)) == (255, 0, 255, 255)
    assert drawn(crayon).getpixel((60, 45))[3] == 255
    assert drawn(mixed(crayon, 1), medium=E_PAPER) == drawn(1, medium=E_PAPER)
    assert drawn(crayon, load_rules("spider")) == drawn(1, load_rules("spider"))
    assert drawn(replace(crayon, skin=crayon.skin + ".lost")) == drawn(1)


@pytest.mark.parametrize("species", SPECIES)
def test_a_piece_lies_within_the_bounds_that_its_art_states(species):
    for piece, art in art_by_piece(EVERY_PART, mixed(Recipe(species), species), colour=True):
        x, y, w, h = art.bounds(piece)
        left, top, right, bottom = art.draw([piece], art.view, (240, 300), bare=True).getbbox()
        assert min(left - x, top - y, x + w - right, y + h - bottom) > -1, piece
