"""Users' drawings, as their editors save them."""

import base64
import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.creatures.figure import figure
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.rules import Part, Rules
from beetle_kiosk.media.art import MOST_SVG_BYTES, artwork, check_art
from beetle_kiosk.media.checked_rules import load_checked

DOCS = Path(__file__).parents[2] / "docs"
PARTS = (Part("body", (1,)), Part("leg", (2,), 2, needs=("body",)))
SPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:serif="http://www.serif.com/"'
)
BODY = '<rect x="30" y="10" width="40" height="50" fill="#c00"/>'
LEFT = '<rect x="10" y="60" width="20" height="30" fill="#00c"/>'
RIGHT = '<rect x="70" y="60" width="20" height="30" fill="#00c"/>'
LEGS = f'<g id="leg-1">{LEFT}</g><g id="leg-2">{RIGHT}</g>'
PIECES = f'<g id="body">{BODY}</g>{LEGS}'


def svg(inside=PIECES, page='viewBox="0 0 100 100"'):
    return f"<svg {SPACES} {page}>{inside}</svg>"


def rules_for(path, drawing, parts=PARTS):
    path.write_bytes(drawing if isinstance(drawing, bytes) else drawing.encode())
    return Rules("Bug", parts, art=str(path))


def drawn(rules, creature, medium=COLOUR_DISPLAY):
    return portrait(rules, creature, 0, (108, 108), medium)


VARIANTS = {
    "bom": svg().encode("utf-8-sig"),
    "utf-16": f'<?xml version="1.0" encoding="UTF-16"?>\r\n{svg()}'.encode("utf-16"),
    "cp1252": svg(f"<title>Käfer</title>{PIECES}").encode("cp1252"),
    "blank lines first": f'\n\n<?xml version="1.0"?>{svg()}',
    "no namespace": f'<svg viewBox="0,0,100,100">{PIECES}</svg>',
    "millimetres": svg(page='width="100mm" height="100mm" viewBox="0 0 100 100"'),
    "no viewBox": svg(page='width="75pt" height="75pt"'),
    "capitals and spaces": svg(PIECES.replace("body", "BODY").replace("leg-", "Leg_")),
    "labels over stale ids": svg(
        f'<g id="g7" inkscape:label="Body">{BODY}</g>'
        f'<g id="leg-2" inkscape:label="Leg 1">{LEFT}</g>'
        f'<g id="leg-1" inkscape:label="Leg 2">{RIGHT}</g>'
    ),
    "moved layers": svg(
        f'<g transform="translate(500,0)"><g transform="translate(-500,0)">{PIECES}</g></g>'
    ),
    "hidden layer": svg(f'<g style="display:none">{PIECES}</g>'),
    "legs inside the body": svg(f'<g id="body">{BODY}{LEGS}</g>'),
    "a clone": svg(
        f'<g id="body">{BODY}</g><g id="leg-1">{LEFT}</g>'
        '<use id="leg-2" xlink:href="#leg-1" x="60"/>'
    ),
    "a background": svg(f'<rect width="100" height="100" fill="pink"/>{PIECES}'),
    "a numbered body": svg(PIECES.replace('"body"', '"body-1"')),
    "linked gradients": svg(
        '<defs><linearGradient id="a"><stop stop-color="#c00"/><stop offset="1" stop-color="#c00"/>'
        '</linearGradient><linearGradient id="b" xlink:href="#a"/></defs>'
        + PIECES.replace('fill="#c00"', 'style="fill:url(#b)"')
    ),
    "Affinity's repeated names": svg(
        f'<g id="body"><g id="body1" serif:id="body"/>{BODY}</g>'
        f'<g id="leg">{LEFT}</g><g id="leg1" serif:id="leg">{RIGHT}</g>'
    ),
    "Affinity's names inside names": svg(
        f'<g id="Body">{BODY}</g><g id="Leg-1" serif:id="Leg 1"><g id="leg"/>{LEFT}</g>'
        f'<g id="Leg-2" serif:id="Leg 2"><g id="leg1" serif:id="leg"/>{RIGHT}</g>'
    ),
    "two shapes with one name": svg(
        '<rect id="body" x="35" y="15" width="30" height="9" fill="#c00"/>'
        f'<g id="body1" serif:id="body">{BODY}</g>{LEGS}'
        '<rect id="body2" serif:id="body" width="99" height="99" style="display:none"/>'
    ),
    "Illustrator's escapes": svg(
        PIECES.replace('"body"', '"body_2_"')
        .replace("leg-1", "leg_x5F_1")
        .replace("leg-2", "leg_x5F_2_00000012345678901234567890000001234_")
    ),
    "Illustrator's repeated names": svg(PIECES.replace("leg-1", "leg").replace("leg-2", "leg_1_")),
    "Illustrator's wrapping": '<!DOCTYPE svg [<!ENTITY ns_ai "http://ns.example/ai">]>'
    + svg(
        '<style>.st0{display:none;}</style><switch><foreignObject requiredExtensions="&ns_ai;"/>'
        f'<g xmlns:i="&ns_ai;" i:extraneous="self"><g class="st0">{PIECES}</g></g></switch>'
    ),
    "a style sheet": svg(
        "<style>.red{fill:#c00}</style>" + PIECES.replace('fill="#c00"', 'class="red"')
    ),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_drawing_saved_another_way_looks_the_same(tmp_path, name):
    clean = rules_for(tmp_path / "clean.svg", svg())
    saved = rules_for(tmp_path / "saved.svg", VARIANTS[name])
    check_art(saved)
    for creature in ((1, 0), (1, 1)):
        difference = ImageChops.difference(drawn(clean, creature), drawn(saved, creature))
        assert max(high for _, high in difference.getextrema()) <= 2


def test_a_small_drawing_on_a_large_page_fills_its_place(tmp_path):
    rules = rules_for(tmp_path / "a.svg", svg(page='viewBox="0 0 420 594"'))
    picture = drawn(rules, rules.whole)
    left, top, right, bottom = picture.getbbox()
    assert min(right - left, bottom - top) > 90
    assert picture.getpixel((54, 30)) == (0xCC, 0, 0, 255)


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        (svg(f'<g id="leg-1">{LEFT}</g>'), "a.svg has no piece named body, leg-2."),
        (svg(f'<g id="body"/>{LEGS}'), "shows nothing for body"),
        (svg(PIECES.replace('x="70"', 'x="700"')), "shows nothing for leg-2"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is not an SVG"),
        ("<html></html>", "is not an SVG"),
        ("", "is not an SVG"),
        (svg(page=""), "has no page size"),
        (svg("<g>" * 2000 + PIECES + "</g>" * 2000), "more than 60 deep"),
        (svg(" " * MOST_SVG_BYTES), "limit of 2,000 KB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_drawing_is_refused_with_its_cause(tmp_path, drawing, cause):
    with pytest.raises(BeetleError, match=re.escape(cause)):
        check_art(rules_for(tmp_path / "a.svg", drawing))


@pytest.mark.parametrize(
    ("art", "cause"),
    [
        ("beatle", "did you mean beetle"),
        ("gone.svg", "cannot be read"),
        ("snowman", "leg-1, leg-2"),
    ],
)
def test_art_that_is_not_there_is_named(art, cause):
    with pytest.raises(BeetleError, match=cause):
        check_art(Rules("Bug", PARTS, art=art))


def test_embedded_pictures_are_drawn_and_linked_ones_never_opened(tmp_path):
    png = io.BytesIO()
    Image.new("RGB", (4, 4), (0, 200, 0)).save(png, "PNG")
    (tmp_path / "photo.png").write_bytes(png.getvalue())

    def with_body(name, link):
        image = f'<image id="body" x="30" y="10" width="40" height="40" xlink:href="{link}"/>'
        return rules_for(tmp_path / name, svg(image + LEGS))

    embedded = with_body(
        "a.svg", f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    )
    assert drawn(embedded, (1, 2)).getpixel((54, 30)) == (0, 200, 0, 255)
    with pytest.raises(BeetleError, match="embedded, not linked"):
        check_art(with_body("b.svg", tmp_path / "photo.png"))


def test_a_piece_may_be_text(tmp_path):
    letter = '<text id="body" x="30" y="50" font-size="50" font-family="Comic Sans MS">B</text>'
    rules = rules_for(tmp_path / "a.svg", svg(letter + LEGS))
    assert artwork(rules, 0).bounds("body")[3] == pytest.approx(36, abs=2)


def test_text_that_no_font_has_is_refused(tmp_path):
    with pytest.raises(BeetleError, match="Object to Path"):
        check_art(rules_for(tmp_path / "a.svg", svg(f'<text id="body" y="50">𐕰𐕱</text>{LEGS}')))


@pytest.mark.parametrize("medium", [COLOUR_DISPLAY, E_PAPER])
@pytest.mark.parametrize("side", [90, 300])
@pytest.mark.parametrize(
    "pencil", ['fill="none" stroke-width=".5"', 'fill="none" stroke-width=".1"', 'fill="#fff"']
)
def test_a_faint_piece_is_stronger_won_than_not(tmp_path, pencil, side, medium):
    shapes = '<circle id="body" cx="50" cy="40" r="30"/><path id="leg" d="M50 70L60 99"/>'
    parts = (Part("body", (1,)), Part("leg", (2,)))
    rules = rules_for(tmp_path / "a.svg", svg(f'<g stroke="#999" {pencil}>{shapes}</g>'), parts)

    def darkness(image):
        flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
        return sum(ImageChops.invert(flat.convert("L")).tobytes())

    for sprite in figure(rules, 0, (side, side), medium).sprites.values():
        assert darkness(sprite.ink) > 1.4 * darkness(sprite.outline) > 0
        assert sprite.ink.getpixel((0, 0))[3] == 0


def test_an_unfilled_piece_hides_nothing_beneath_it(tmp_path):
    ring = '<circle id="leg" cx="50" cy="35" r="34" fill="none" stroke="#000" stroke-width=".5"/>'
    parts = (Part("body", (1,)), Part("leg", (2,)))
    rules = rules_for(tmp_path / "a.svg", svg(f'<g id="body">{BODY}</g>{ring}'), parts)
    assert drawn(rules, (1, 0)).getpixel((54, 30)) == (0xCC, 0, 0, 255)


def test_pale_colours_show_in_one_bit(tmp_path):
    spot = '<circle cx="50" cy="35" r="10" fill="#9df"/>'
    pale = f'<g id="body">{BODY.replace("#c00", "#ffe")}{spot}</g>{LEGS.replace("#00c", "#fff")}'
    rules = rules_for(tmp_path / "a.svg", svg(pale))
    picture = drawn(rules, rules.whole, E_PAPER)

    def lines_across(y):
        row = "".join(" #"[picture.getpixel((x, y)) == (0, 0, 0, 255)] for x in range(108))
        return len(row.split())

    assert (lines_across(12), lines_across(35), lines_across(90)) == (2, 4, 4)


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text(svg(LEGS))])
def test_lost_art_is_drawn_as_tokens(tmp_path, spoil):
    rules = rules_for(tmp_path / "a.svg", svg())
    spoil(tmp_path / "a.svg")
    assert drawn(rules, (1, 1)) == drawn(replace(rules, art=None), (1, 1))


def test_four_legs_are_the_front_and_hind_pairs():
    art = artwork(Rules("Bug", (PARTS[0], Part("leg", (2,), 4)), art="beetle"), 0)
    legs = [art.source.elements[f"leg-{number}"][0].get("id") for number in (1, 2, 3, 4)]
    assert legs == ["leg-1", "leg-2", "leg-5", "leg-6"]


def test_the_example_is_the_one_in_the_docs_and_it_draws():
    path = DOCS / "example" / "owl.toml"
    start = path.read_text().partition("\n[parts.foot]")[0]
    assert start in (DOCS / "creatures.md").read_text(encoding="utf-8")
    rules = load_checked(str(path))
    assert Path(rules.recording) == path.with_name("shout.wav").resolve()
    assert len(artwork(rules, 0).pieces) == rules.size == 9
    eye_yellow = (0xF2, 0xC2, 0x30, 255)
    colours = [
        {
            colour
            for _, colour in portrait(rules, creature, 0, (240, 300), COLOUR_DISPLAY).getcolors(
                99999
            )
        }
        for creature in ((1, 1, 2, 2, 0, 1), rules.whole)
    ]
    assert [eye_yellow in each for each in colours] == [False, True]
