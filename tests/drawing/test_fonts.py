"""Finding a font, among small ones that are made here."""

import subprocess
import sys
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from fontTools.ttLib.tables.DefaultTable import DefaultTable

from beetle_kiosk.drawing import fonts, system_fonts
from beetle_kiosk.drawing.fonts import COMMON, can_draw, drawable, font_file, font_runs


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The only place where the system has fonts. FreeType cannot open it by name on Windows."""
    (folder := tmp_path / "Zoë Łukasz").mkdir()

    def forget():
        system_fonts._installed.cache_clear()
        fonts._font_for.cache_clear()

    monkeypatch.setattr(system_fonts, "folders", lambda: [folder, folder / "absent"])
    forget()
    yield folder
    forget()


def font(letters, weight=400, blank=False, table=None):
    pen = TTGlyphPen(None)
    if not blank:
        pen.moveTo((0, 0))
        pen.lineTo((400, 700))
        pen.lineTo((800, 0))
        pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "mark"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, letters), "mark"))
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "mark": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (900, 0), "mark": (900, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupOS2(usWeightClass=weight)
    builder.setupNameTable({"familyName": "Test", "styleName": "Regular"})
    builder.setupPost()
    if table:
        builder.font[table] = DefaultTable(table)
        builder.font[table].data = bytes(16)
    return builder.font


def files_for(text, **style):
    return [run.font and Path(run.font.path).name for run in font_runs(text, **style)]


@pytest.mark.parametrize("family", ["literata", "noto_sans"])
@pytest.mark.parametrize("italic", [False, True])
def test_every_bundled_font_has_the_common_letters(family, italic):
    has = system_fonts.characters(font_file(family, italic))
    assert [each for each in COMMON if ord(each) not in has] == []


@pytest.mark.parametrize("name", ["Kɔfi", "Ɗanjuma", "Ọ̀ṣun", "क्षितिज", "Mia 🦄", "Zoe\u0308"])
def test_the_bundled_fonts_are_enough_for(name, folder):
    assert can_draw(name)


@pytest.mark.parametrize("name", ["王伟", "Li 娜", "محمد", "🦄", "\ue000", "\u200d"])
def test_a_bare_system_cannot_draw(name, folder):
    assert not can_draw(name)


def test_letters_with_no_font_become_question_marks_and_signs_are_left_out(folder):
    assert drawable("王伟 and Mia🦄") == "?? and Mia"


def test_a_word_stays_in_one_font_if_any_has_it_all(folder):
    font("王").save(folder / "a.ttf")
    font("李").save(folder / "b.ttf")
    (folder / "deeper").mkdir()
    font("王伟").save(folder / "deeper" / "whole.TTF")
    assert files_for("王伟") == ["whole.TTF"]
    assert files_for("王李娜") == ["a.ttf", "b.ttf", None]


def test_the_nearest_weight_is_taken_from_a_collection(folder):
    collection = TTCollection()
    collection.fonts = [font("王", weight) for weight in (300, 400, 700)]
    collection.save(folder / "family.ttc")
    numbers = [font_runs("王", weight=weight)[0].font.number for weight in (400, 500, 900)]
    assert numbers == [1, 1, 2]


def test_fonts_of_boxes_blanks_or_pictures_and_damaged_ones_are_passed_over(folder):
    font("王\u0378").save(folder / "boxes.ttf")
    font("王", blank=True).save(folder / "blank.ttf")
    font("王", table="sbix").save(folder / "colour.ttf")
    font("王").save(good := folder / "the-only-good-one.ttf")
    whole = good.read_bytes()
    for length in (0, 11, whole.index(b"Test") - 130):
        (folder / f"cut-{length}.ttf").write_bytes(whole[:length])
    (folder / "link.ttf").symlink_to("nowhere")
    assert files_for("王") == [good.name]


@pytest.mark.parametrize(
    ("platform", "expected"),
    [("darwin", "/System/Library/Fonts"), ("win32", "\\Fonts"), ("linux", "/usr/share/fonts")],
)
def test_each_system_has_its_folders(platform, expected, monkeypatch):
    monkeypatch.setattr(system_fonts, "sys", type("sys", (), {"platform": platform}))
    monkeypatch.setattr(system_fonts, "site_data_dir", lambda name, **_: f"/usr/share/{name}")
    assert system_fonts.folders()[0].endswith(expected)


@pytest.mark.skipif(sys.platform != "linux", reason="A kiosk runs Linux.")
def test_a_font_is_found_on_a_kiosks_card(tmp_path, monkeypatch):
    font("𐒀").save(tmp_path / "mine.ttf")
    (tmp_path / "._mine.ttf").write_bytes(b"\0\5\26\7")  # A Mac leaves these on the card.
    monkeypatch.setattr(system_fonts, "site_data_dir", lambda *_, **__: str(tmp_path / "none"))
    monkeypatch.setattr(system_fonts, "ON_THE_CARD", str(tmp_path))
    monkeypatch.setattr(system_fonts, "_installed", system_fonts._installed.__wrapped__)
    assert files_for("𐒀") == ["mine.ttf"]


def test_european_and_vietnamese_names_load_no_shaper():
    program = """
import sys
from beetle_kiosk.screens import picture
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import E_PAPER
from tests.screens.samples import LONG_NAMES, NAMES, begin, commentary, rolled
for names in (NAMES, LONG_NAMES):
    picture.render(commentary.playing(rolled(begin(6, names=names), 6)), Look((400, 300), E_PAPER))
sys.exit(sorted({"uharfbuzz", "fontTools"} & set(sys.modules)) or None)
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=Path(__file__).parents[2])
