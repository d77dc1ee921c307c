"""The collection, as people use it."""

import io
import random
from dataclasses import replace

import pytest
from pypdf import PdfReader

from beetle_hardware.inputs import Chosen
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.engine.effects import Collect
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.recipe import Recipe, mixed
from beetle_kiosk.overlays.collection import ERASE, ERASE_ALL, IDLE, Browsing
from beetle_kiosk.overlays.collection_page import CollectionPage
from beetle_kiosk.screens import picture
from beetle_kiosk.storage.store import Store
from tests.gallery.collection import beetles
from tests.journey import ONE_BUTTON, PERFECT, TERMINAL, TOUCH, Journey

MAKERS = ("Zebedee", "Yolanda", "Xerxes")


def opened(folder, equipment, makers=MAKERS):
    table = Journey(folder, equipment)
    won = [Collect(load_rules("classic"), mixed(Recipe(), each), (each,)) for each in makers]
    table.store.keep(won[::-1])
    table.wait(1).send(Chosen("menu"))
    row = [each.label for each in table.scene.rows].index("Our beetles")
    return table.send(Chosen(f"choose {row + 1}"))


def left(table):
    return [each.makers[0] for each in table.store.collection]


def text_of(path):
    (page,) = PdfReader(io.BytesIO(path.read_bytes())).pages
    return " ".join(page.extract_text().split())


def test_a_winner_is_in_the_collection_after_a_power_cut(tmp_path):
    match = Journey(tmp_path, players="Ann", computer=False).roll(*PERFECT).match
    (beetle,) = Store(tmp_path).collection
    assert (beetle.recipe, beetle.makers) == (match.recipe(0), ("Ann",))


def test_two_buttons_browse_and_erase(tmp_path):
    table = opened(tmp_path, ONE_BUTTON)
    assert (table.scene.title, table.scene.remark) == ("Our beetles: 1 of 3", "Made by Zebedee")
    assert table.press().scene.remark == "Made by Yolanda"
    assert table.said[0] == f"name-{table.scene.name.split()[0].lower()}"
    while table.scene.cursor != ERASE:
        table.press("organiser")
    assert table.hold("organiser", 3).scene.title == "Erase this one?"
    table.wait(1).press("organiser")
    assert not table.press().scene.asking, "the big button says no, wherever the cursor is"
    assert left(table) == list(MAKERS)
    while table.scene.cursor != ERASE:
        table.press("organiser")
    table.hold("organiser", 1).wait(1).press("organiser").hold("organiser", 1)
    assert left(table) == ["Zebedee", "Xerxes"]
    assert not isinstance(table.wait(IDLE).scene, CollectionPage)


def test_a_terminal_browses_and_erases_all(tmp_path):
    table = opened(tmp_path, TERMINAL)
    assert table.lines("previous").scene.words()[2] == "Made by Xerxes"
    assert table.lines("").scene.words()[2] == "Made by Zebedee"
    assert table.lines("erase all").scene.words()[-1] == "Type yes or no"
    assert left(table.lines("", "yes")) == list(MAKERS), "Enter alone is no"
    assert table.lines("erase all", "yes").scene.name == "No beetles yet"
    assert not Store(tmp_path).collection


def test_keys_browse_and_escape_takes_one_step_back(tmp_path):
    table = opened(tmp_path, TOUCH).keys("right", "right", "left", "up", "enter")
    assert (table.scene.title, table.scene.beetle.makers) == ("Erase them all?", ("Yolanda",))
    assert table.keys("escape").scene.title == "Our beetles: 2 of 3"
    assert not isinstance(table.keys("escape").scene, CollectionPage)


def test_the_joining_screen_leads_to_no_eraser(tmp_path):
    table = opened(tmp_path, TOUCH).keys("escape").tap("collection")
    assert [each.name for each in table.scene.buttons] == ["back", "certificate", "poster"]
    assert left(table.send(Chosen("erase all"), Chosen("yes"))) == list(MAKERS)


def test_what_is_printed_names_the_makers_and_is_erased_with_them(tmp_path):
    table = opened(tmp_path, TOUCH).tap("certificate").tap("next").tap("certificate").tap("poster")
    exports = tmp_path / "exports"
    assert table.notice == f"Saved in {exports}"
    (certificate,) = exports.glob(f"*{table.scene.beetle.id}.pdf")
    assert f"{table.scene.name} made by Yolanda" in text_of(certificate)
    assert all(f"by {each}" in text_of(exports / "beetle-poster.pdf") for each in MAKERS)
    (exports / "counters.csv").touch()
    table.tap("erase").tap("yes").wait(1)
    assert not certificate.exists()
    assert len(list(exports.iterdir())) == 2
    table.tap("erase all").wait(1).tap("yes")
    assert [each.name for each in exports.iterdir()] == ["counters.csv"]


@pytest.mark.parametrize("size", [(390, 780), (640, 560), (1280, 720), (480, 800), (2400, 900)])
@pytest.mark.parametrize("camera", [False, True])
@pytest.mark.parametrize("count", [0, 3])
def test_a_second_tap_on_an_eraser_never_says_yes(size, camera, count):
    browsing = Browsing(replace(TOUCH, camera=camera), beetles(count), 0)
    look = Look(size, COLOUR_DISPLAY, touch=True)
    before = dict(picture.arrange(browsing.scene(), look).targets)
    yes = dict(picture.arrange(replace(browsing, asking=ERASE_ALL).scene(), look).targets)["yes"]
    for eraser in ("erase all", *["erase"] * bool(count)):
        assert not yes.overlaps(before[eraser].inset(2))


def test_whatever_is_pressed_only_a_yes_erases():
    luck, table = random.Random(1), opened(None, TOUCH, "ABCDEF")
    for _ in range(600):
        scene, before = table.scene, len(table.store.collection)
        name = luck.choice([each.name for each in scene.actions] + ["big"])
        if "back" in (name, scene.cursor.name) and name in ("back", "choose", "big"):
            continue
        if name == "big" and not before:
            continue
        table.send(Chosen(name))
        agreed = scene.asking and (name == "yes" or (name, scene.cursor.name) == ("choose", "yes"))
        assert (len(table.store.collection) < before) == bool(agreed and before)
