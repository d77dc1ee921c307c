"""The committed creatures are what the workshop carves, in the form that the renderer needs."""

import json
from io import BytesIO
from itertools import combinations, product
from math import dist
from xml.etree.ElementTree import fromstring

import pytest
import resvg_py
from PIL import Image

import beetle_assets
from assets.workshop.art.__main__ import ART, CREATURES, FITTINGS, SILLY
from assets.workshop.art.block import svg
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.recipe import SPECIES, STYLES

BADGE = 26
each_creature = pytest.mark.parametrize("name", CREATURES)
each_file = pytest.mark.parametrize("name", CREATURES | SILLY)


def read(name):
    return (ART / name).read_text("utf-8")


def pieces(name):
    return {group.get("id"): group for group in fromstring(read(name)).findall("{*}g")}


def test_the_workshop_carves_every_file():
    assert {path.relative_to(ART).as_posix() for path in ART.rglob("*.svg")} == {*CREATURES, *SILLY}


def test_every_style_is_fitted_to_every_body_and_head():
    fittings = json.loads(read(FITTINGS))
    for body, head, (part, styles) in product(SPECIES, SPECIES, STYLES.items()):
        assert set((fittings[body] | fittings[f"{body}+{head}"])[part]) == set(styles)


@each_file
@pytest.mark.sweep(every=3)
def test_the_file_is_what_the_workshop_carves(name):
    fresh = read(name) == svg((CREATURES | SILLY)[name]())  # A diff of path data would help nobody.
    assert fresh, "Run python -m assets.workshop.art"


@each_creature
def test_the_pieces_are_those_of_its_rules(name):
    creature = name.split("/")[0].removesuffix(".svg")
    games = [load_rules(path.stem) for path in beetle_assets.RULES.glob("*.toml")]
    parts = [part for rules in games if rules.art == creature for part in rules.parts]
    assert set(pieces(name)) == {piece for part in parts for piece in part.pieces}


@each_creature
def test_badges_stay_on_the_page_and_clear_of_each_other(name):
    slots = {k: tuple(map(float, g.get("data-slot").split())) for k, g in pieces(name).items()}
    assert [(a, b) for a, b in combinations(slots, 2) if dist(slots[a], slots[b]) < BADGE] == []
    assert all(min(x, y, 240 - x, 300 - y) >= BADGE / 2 for x, y in slots.values())


@each_file
def test_every_colour_says_how_it_shows_on_e_paper(name):
    for element in fromstring(read(name)).iter():
        assert element.get("stroke") in (None, "#1f1a17")
        if element.get("fill") not in (None, "none", "#1f1a17", "#fff"):
            assert element.get("class") in ("tint", "shade")


@each_creature
def test_the_creature_fills_its_page_without_being_cut_off(name):
    picture = Image.open(BytesIO(resvg_py.svg_to_bytes(read(name), skip_system_fonts=True)))
    left, top, right, bottom = picture.getbbox()
    assert picture.size == (240, 300)
    assert all(0 < margin < 16 for margin in (left, top, 240 - right, 300 - bottom))


@each_creature
def test_the_file_is_light_enough_for_a_pi(name):
    assert len(read(name)) < 66_000
