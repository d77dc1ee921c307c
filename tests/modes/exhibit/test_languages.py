"""Visitors who read another language, and what they hear."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from babel import Locale

from beetle_kiosk.engine.events import Notice
from beetle_kiosk.files.rules import BUILT_IN
from beetle_kiosk.modes import exhibit
from beetle_kiosk.modes.exhibit import days, words_file
from beetle_kiosk.modes.exhibit.scenes import Invitation, Placing, SpecimenLabel
from beetle_kiosk.modes.exhibit.words import FORMS, Words, recording_script
from tests.journey import TERMINAL, TOUCH
from tests.modes.exhibit.samples import PERFECT, PLINTH, Stepper, museum

THREE_BUTTONS = replace(PLINTH, buttons=(*PLINTH.buttons, "language"))
SHIPPED = ("en", "cy", "fr", "de", "es")
LINES = Path(__file__).parents[3] / "assets/workshop/sounds/lines"


def wales(folder, equipment=THREE_BUTTONS):
    return museum(folder, equipment, languages=["cy", "en"])


def heard(kiosk):
    return {clip.stem for clips in kiosk.speaker.said for clip in clips}


@pytest.mark.parametrize("rules", BUILT_IN)
def test_the_built_in_languages_have_every_line_of_every_game(rules):
    assert Stepper(exhibit, rules, languages=SHIPPED).mode.gallery.faults == ()


@pytest.mark.parametrize("code", SHIPPED)
def test_each_built_in_file_passes_a_curators_checks(code):
    faults = []
    lines = words_file.read_lines(words_file.shipped_file(code), code, (), (), faults)
    assert (faults, lines.keys()) == ([], words_file.shipped("en").keys())


def test_the_english_voice_says_what_the_words_file_shows():
    def plain(text):
        return re.findall(r"\w+", text.lower().replace("a hundred", "100").replace("one ", "1 "))

    made = {}
    for file in LINES.glob("*.toml"):
        made |= tomllib.loads(file.read_text("utf-8"))
    made = {name: line if isinstance(line, str) else line["text"] for name, line in made.items()}
    words = Stepper(exhibit, "quick").mode.words
    for name, text in recording_script(words_file.shipped("en")).items():
        if not name.startswith("number-"):
            assert plain(" ".join(made[clip] for clip in words.voice[name])) == plain(text), name


@pytest.mark.parametrize("code", ["cy", "fr", "pl", "ar", "ru", "ja", "pt-br", "pt-pt"])
def test_plural_forms_agree_with_babel(code):
    words = Words(code, {"n": {form: form for form in FORMS}}, words_file.plurals(code), {})
    rule = Locale.parse(code, sep="-").plural_form
    assert [words.text("n", count=n) for n in range(1300)] == [rule(n) for n in range(1300)]


def test_welsh_counts_mutate():
    words = Stepper(exhibit, "quick", languages=("cy",)).mode.words
    counted = [words.text("you-took", count=n).split(" ", 2)[2] for n in (1, 2, 3, 6, 22)]
    assert counted == ["1 tafliad", "2 dafliad", "3 thafliad", "6 thafliad", "22 tafliad"]


def test_a_language_with_no_recordings_has_only_effects(tmp_path):
    kiosk = wales(tmp_path)
    assert kiosk.scene.words()[:2] == ("Adeiladu chwilen", "Build a beetle")
    kiosk.press("volume").roll(2).wait(45).press().hold("big", 11).wait(1)
    kiosk.send(Notice("store", "The disk is full.", "not-saving"), Notice("settings", "Oops."))
    assert kiosk.notice == "Nid yw’r sgoriau’n cael eu cadw Staff: mae neges yn y ddewislen"
    assert kiosk.finish().scene.took.startswith("Cymeroch chi")
    assert heard(kiosk) == {"rattle", "fanfare"}
    assert kiosk.press("organiser").notice == "The disk is full. Oops."


@pytest.mark.parametrize("ending", ["walks away", "finishes", "plays again", "never starts"])
def test_each_visit_starts_in_the_first_language(tmp_path, ending):
    kiosk = wales(tmp_path).press("language")
    assert kiosk.said == ["language", "press-to-roll"]
    if ending in ("finishes", "plays again"):
        assert kiosk.finish().scene.took == "You took 7 rolls"
    kiosk.roll(1) if ending in ("walks away", "plays again") else None
    kiosk.wait(0 if ending == "plays again" else 61)
    assert kiosk.scene.prompt == "Pwyswch y botwm i daflu’r dis"


def test_a_language_chosen_on_the_last_visitors_ending_is_kept(tmp_path):
    kiosk = wales(tmp_path).finish().press("language").roll(1)
    assert kiosk.scene.now.result == "The body!"


def test_changing_language_mid_visit_neither_rolls_nor_throws_the_die_again(tmp_path):
    kiosk = wales(tmp_path).roll(1)
    before = kiosk.scene
    after = kiosk.press("language").scene
    assert (before.now.result, after.now.result) == ("Y corff!", "The body!")
    assert (after.moment, after.now.count) == (before.moment, 1)
    assert "specimen-ladybird-body" in kiosk.said


@pytest.mark.parametrize("size", [(1280, 720), (480, 800)])
def test_a_tap_chooses_a_language_and_does_not_roll(tmp_path, size):
    kiosk = museum(tmp_path, replace(TOUCH, touch=True), languages=SHIPPED)
    kiosk.glass.look = replace(kiosk.glass.look, size=size, finger=72)
    assert min(min(box.size) for _, box in kiosk.glass.targets()) >= 72
    assert (kiosk.scene.volume.key, kiosk.scene.languages.key) == ("", "")
    assert (kiosk.tap("de").scene.titles, kiosk.stored()) == (("Bau einen Käfer",), [])
    assert kiosk.roll(1).tap("next language").scene.now.result == "¡El cuerpo!"


@pytest.mark.parametrize(("screen", "caps"), [("window", ("V", "L")), ("fullscreen", ("", ""))])
def test_keys_are_shown_only_where_there_is_a_keyboard_to_hand(tmp_path, screen, caps):
    scene = museum(tmp_path, TOUCH, screen=screen, languages=SHIPPED).scene
    assert (scene.volume.key, scene.languages.key) == caps


def test_a_terminal_takes_a_languages_code(tmp_path):
    kiosk = museum(tmp_path, TERMINAL, screen="terminal", languages="en, fr").lines("fr")
    assert kiosk.scene.titles == ("Construisez un scarabée", "Build a beetle")


def test_each_fact_is_read_once_and_the_label_comes_before_the_odds(tmp_path):
    kiosk = museum(tmp_path).roll(1, 3)
    assert kiosk.said[2:4] == ["parts-leg", "specimen-ladybird-leg"]
    assert "specimen-ladybird-leg" not in kiosk.roll(3).said
    assert "knees" in kiosk.roll(3).scene.now.fact
    assert kiosk.roll(2, 4, 5, 6).said[-1] == "fact-tail" and "made up" in kiosk.scene.fact
    label = kiosk.until(SpecimenLabel).scene
    assert (label.name, label.latin) == ("Seven-spot ladybird", "Coccinella septempunctata")
    assert isinstance(kiosk.wait(3).press().scene, Placing)


def test_specimens_take_turns_and_wander_with_no_name(tmp_path):
    kiosk, names = museum(tmp_path, TOUCH), []
    for _ in range(7):
        names.append(kiosk.roll(*PERFECT).until(SpecimenLabel).scene.name.split()[-1])
        kiosk.until(Placing).wait(3)
    assert names == ["ladybird", "beetle", "scarab", "longhorn", "weevil", "beetle", "ladybird"]
    assert {(each.makers, each.recipe.styles) for each in kiosk.store.collection} == {((), ())}
    assert len(kiosk.until(Invitation).scene.wanderers) == 6


def test_every_ending_is_counted_for_the_report_in_its_language(tmp_path):
    kiosk = wales(tmp_path).finish().wait(61).press("language").roll(1).wait(61)
    kiosk.roll(1).keys("new").roll(1)
    kiosk = wales(tmp_path).wait(61)
    total = days.stored(kiosk.store.memory)
    assert [(day.endings, day.languages, day.median) for day in total] == [
        ({"finished": 1, "walk-away": 1, "cut short": 2}, {"cy": 3, "en": 1}, 4),
    ]


def test_the_menu_saves_the_report_and_the_visit_goes_on(tmp_path):
    kiosk = wales(tmp_path).finish().roll(1).press("organiser").menu_to("Visitor report")
    assert kiosk.hold("organiser", 1).wait(1).scene.now.count == 1
    saved = {path.suffix: path for path in tmp_path.rglob("visits*")}
    assert "language cy" in saved[".csv"].read_text("utf-8-sig")
    assert saved[".pdf"].read_bytes().startswith(b"%PDF")
