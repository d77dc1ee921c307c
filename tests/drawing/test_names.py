"""Names in any script, on the screen."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, features

from beetle_kiosk.drawing import shaping
from beetle_kiosk.drawing.bidi import visual_order
from beetle_kiosk.drawing.fonts import can_draw, font_runs
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.drawing.text import HEADING, ITALIC, NARROW, PLAIN, STRONG, layout_text, width
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.modes.drive_table.scenes import Going, PlaceCard, SeatingPlan, SeatScore, Stopped
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.screens.picture import render
from tests.screens.samples import begin, roll_on

NO_FONT = "\U00010570\U00010571"
"""Vithkuqi, which is too new for most systems."""

needs_fonts = pytest.mark.skipif(
    not can_draw("王 محمد דוד 김 ส") or can_draw(NO_FONT),
    reason="needs fonts-noto-core and fonts-noto-cjk, and no font for Vithkuqi",
)


def ink(words, face=STRONG, size=40, smooth=True, room=(900, 200)):
    made = layout_text(words, face, size, room, 1, "left", smooth)
    mask = Image.new("L", made.box.size)
    for word, x, y in made.words:
        mask.paste(255, (x, y), word)
    return mask


@needs_fonts
@pytest.mark.parametrize("smooth", [True, False])
@pytest.mark.parametrize("face", [HEADING, ITALIC, PLAIN, NARROW])
def test_different_names_look_different(face, smooth):
    names = ["Kɔfi", "Kɛfi", "Ɗanjuma", "Ɓanjuma", "王伟", "李娜", "김민", "이서", "דוד", "שרה"]
    assert len({ink(name, face, 14, smooth).tobytes() for name in names}) == len(names)


def test_a_name_is_not_set_in_two_typefaces():
    assert ink("Kɔfi Mensah", HEADING) == ink("Kɔfi Mensah", STRONG)
    assert ink("Kofi Mensah", HEADING) != ink("Kofi Mensah", STRONG)


@needs_fonts
@pytest.mark.skipif(not features.check("raqm"), reason="needs libfribidi0")
@pytest.mark.parametrize("name", ["محمد", "عَائِشَة", "علی\u200cرضا", "שָׂרָה", "क्षितिज", "शर्मा", "ใจดี"])
def test_shaping_agrees_with_raqm(name):
    path, number = font_runs(name, weight=400)[0].font

    def difference(engine):
        image = Image.new("L", (500, 200))
        font = ImageFont.truetype(path, 60, number, layout_engine=engine)
        ImageDraw.Draw(image).text((50, 50), name, 255, font)
        both = [Image.new("L", (500, 200)) for _ in range(2)]
        ours = shaping.draw(name, "noto_sans", False, {"wght": 400}, 60, True)[0]
        for page, each in zip(both, (ours, image), strict=True):
            page.paste(each.crop(each.getbbox()))
        apart = ImageChops.difference(*both).filter(ImageFilter.MinFilter(3))
        return sum(apart.histogram()[128:])

    assert difference(ImageFont.Layout.RAQM) < 10
    assert name == "ใจดี" or difference(ImageFont.Layout.BASIC) > 100


@needs_fonts
@pytest.mark.parametrize("size", range(9, 20))
def test_thin_strokes_survive_in_one_bit(size):
    mask = ink("王", PLAIN, size, smooth=False)
    column = "".join(".#"[bool(mask.getpixel((mask.width // 4, y)))] for y in range(mask.height))
    assert len(column.replace(".", " ").split()) == 3


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{a} {b} rolls 3", "{b} {a} rolls 3"),
        ("Mia beats {a}-{b}!", "Mia beats {b}-{a}!"),
        ("{a}, {b} and Mia", "{a}, {b} and Mia"),
        ("{a} (2) wins", "{a} (2) wins"),
        ("{a} {b} (12)", "(12) {b} {a}"),
        ("{a} {b}…", "…{b} {a}"),
        ("王伟 rolls 3", "王伟 rolls 3"),
    ],
)
@pytest.mark.parametrize(("a", "b"), [("שָׂרָה", "לוי"), ("محمد", "علي")])
def test_right_to_left_names_are_turned_round_by_themselves(line, words, a, b):
    assert visual_order(line.format(a=a, b=b)) == words.format(a=a, b=b)


@needs_fonts
def test_a_line_is_drawn_in_that_order():
    line, last = ink("محمد علي wins"), ink("علي")
    start = line.crop((0, 0, last.width, line.height))
    assert start.crop(start.getbbox()) == last.crop(last.getbbox())


@needs_fonts
@pytest.mark.parametrize("name", ["عبد الرحمن", "क्षितिज शर्मा", "王伟 (2)", "Ɗanjuma Bello"])
def test_width_is_that_of_the_ink(name):
    assert width(name, HEADING, 40) == pytest.approx(ink(name, HEADING).width, rel=0.08)


def test_any_mixture_of_scripts_stays_in_its_room():
    dice = random.Random(5)
    letters = f"Wiɔ 王김 محد דו क्षि ใดี(2)-۱\u0301\u200d\u202e\ufe0f\ue000🦄❤{NO_FONT}"
    for _ in range(120):
        words = "".join(dice.choices(letters, k=dice.randint(1, 12)))
        room = dice.randint(0, 160), dice.randint(0, 60)
        face, smooth = dice.choice([HEADING, ITALIC, PLAIN]), dice.random() < 0.5
        box = layout_text(words, face, 22, room, dice.randint(1, 3), "centre", smooth).box
        assert 0 <= box.x <= box.right <= room[0] and 0 <= box.y <= box.bottom <= room[1], words


@needs_fonts
def test_threads_may_shape_at_once():
    def draw(size):
        return shaping.draw("محمد王", "literata", False, {"wght": 700}, 20 + size % 3, True)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(draw, range(24))) == [draw(size) for size in range(3)] * 8


@needs_fonts
def test_a_letter_with_no_font_is_never_a_box():
    assert ink(f"{NO_FONT} wins") == ink("?? wins")
    assert ink("Mia \ue000") == ink("Mia")


@needs_fonts
@pytest.mark.parametrize("medium", [COLOUR_DISPLAY, E_PAPER])
def test_a_name_with_no_font_is_drawn_as_its_seat_everywhere(medium):
    def pictures(*names):
        matches = list(roll_on(begin(5, "quick", names, goal=1)))
        scenes = [*map(commentary.playing, matches[:3]), commentary.won(matches[-1])]
        return [render(scene, Look((400, 300), medium)) for scene in scenes]

    given = pictures(NO_FONT, "Mia \ue000", "\ue000", "Sam\ue001", "Sam\ue002")
    assert given == pictures("Player 1", "Mia", "Player 3", "Sam (4)", "Sam (5)")


@needs_fonts
def test_so_it_is_at_a_drive():
    def pictures(name):
        rules, names = load_rules("classic"), ("Mia", name, "王伟", "Jo")
        scores = tuple(SeatScore(each, seat, 5) for seat, each in enumerate(names))
        scenes = (
            SeatingPlan(rules, 1, "Round 2", tuple(map(PlaceCard, names)), (), "Take your seats"),
            SeatingPlan(
                rules, 1, "", (PlaceCard("Al"),) * 4, (Going(name, "up", "away", seat=2),), ""
            ),
            Stopped(rules, f"{name} wins round 1", scores, "The host does the adding up"),
        )
        return [render(scene, Look((400, 300), E_PAPER)) for scene in scenes]

    assert pictures(NO_FONT) == pictures("Player 2")
