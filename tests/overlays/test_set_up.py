"""Set up from a phone, at the kiosk."""

import logging
import os
import random
from dataclasses import replace
from pathlib import Path

import pytest
import zxingcpp

from beetle_hardware.inputs import Key, Pressed
from beetle_hardware.pi import Hotspot, Network
from beetle_kiosk.cli import play
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.engine.effects import Quit
from beetle_kiosk.engine.knock import LISTENS_FOR, Knock
from beetle_kiosk.engine.plan import Equipment
from beetle_kiosk.overlays.set_up import SetUp
from beetle_kiosk.runtime import service
from beetle_kiosk.runtime.set_up import TABLET_JOINS
from beetle_kiosk.screens.browser.inputs import Controls, Tap
from beetle_kiosk.screens.picture import render
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage.set_up import Exchange
from beetle_kiosk.storage.wishes import Hosting, Wishes
from tests.fake_pi import FakePi
from tests.journey import DESKTOP, TOUCH, Journey
from tests.pi_kiosk import PiKiosk, seen_running

HALL = Network("joined", "Village Hall", "192.168.100.123")
LOOKS = {
    "small": Look((400, 300), E_PAPER),
    "small-upright": Look((400, 300), E_PAPER, rotate=90),
    "large": Look((800, 480), E_PAPER),
    "large-upright": Look((800, 480), E_PAPER, rotate=270),
    "television": Look((1280, 720), COLOUR_DISPLAY),
}


@pytest.fixture
def folder(tmp_path):
    with seen_running(tmp_path, "home", port=8011):
        yield tmp_path


def is_open(kiosk):
    return isinstance(kiosk.loop.kiosk.overlay, SetUp)


def played_with(folder, pi, *given, **options):
    kiosk = PiKiosk(folder, pi, *given, **options).wait(3).press().press()
    kiosk.store.close()
    for wish in ("asked", "asked-own"):
        kiosk.wishes.set(wish, False)
    return PiKiosk(folder, pi, *given, **options)


@pytest.mark.parametrize("name", LOOKS)
def test_both_codes_scan_on_every_screen(folder, name):
    Wishes(folder).set_hotspot(Hotspot("Beetle-4821", "mwmwkqzpmwmw"))
    kiosk = PiKiosk(folder, FakePi()).keep_wifi()
    link = f"http://10.42.0.1:8011{kiosk.path}"
    assert "Password: mwmwkqzpmwmw" in kiosk.scene.words()[1]
    assert kiosk.scene.codes[1].lines == ("10.42.0.1:8011", kiosk.path)
    for label, notice in (("own", ""), ("fault", "Big button is stuck down.")):
        read = scanned(kiosk.scene, name, label, notice)
        assert read == {"WIFI:T:WPA;S:Beetle-4821;P:mwmwkqzpmwmw;;", link}
    kiosk.pi.now = HALL
    assert scanned(kiosk.wait(3).scene, name, "joined") == {
        f"http://192.168.100.123:8011{kiosk.path}"
    }


def scanned(scene, name, label, notice=""):
    picture = render(scene, LOOKS[name], notice)
    if shots := os.environ.get("BEETLE_SHOTS"):
        picture.save(Path(shots, f"set-up-{name}-{label}.png"))
    return {each.text for each in zxingcpp.read_barcodes(picture.convert("L"))}


def test_the_screen_follows_the_network(folder):
    kiosk = PiKiosk(folder, FakePi())
    for network, words in [
        (Network(), "Getting ready"),
        (Network("joining", "Hall"), "Joining “Hall”"),
        (HALL, "must be on the Wi-Fi “Village Hall”"),
        (Network("absent"), "Plug a network cable"),
        (Network("absent", wired="10.0.0.7"), "10.0.0.7:8011"),
    ]:
        kiosk.pi.now = network
        assert words in " ".join(kiosk.wait(3).scene.words())
    kiosk.pi.now = Network()
    assert "taking too long" in kiosk.wait(3).skip(130).scene.message


def test_a_new_kiosk_offers_it_until_it_has_been_played_with(folder):
    kiosk = PiKiosk(folder, FakePi()).keep_wifi()
    assert kiosk.scene.prompt == "Or press the button to play"
    assert not is_open(kiosk.skip(1800))
    kiosk.store.close()
    kiosk = played_with(folder, FakePi()).wait(5)
    assert not is_open(kiosk)
    assert not kiosk.wishes.has("asked")


def test_a_choice_in_the_menu_is_use_too(folder):
    kiosk = PiKiosk(folder, FakePi()).press("organiser").press("organiser")
    kiosk.menu_to("Volume").hold("organiser", 1).store.close()
    assert not is_open(PiKiosk(folder, FakePi()))


def test_a_table_or_a_host_asks_for_nothing_by_itself(tmp_path):
    Wishes(tmp_path / "host").set_hosting(Hosting())
    table = PiKiosk(tmp_path / "table", FakePi(), drive_key="0123456789abcdef01234567")
    for kiosk in (table, PiKiosk(tmp_path / "host", FakePi())):
        assert not is_open(kiosk.wait(3))
        assert not kiosk.wishes.has("asked")


def test_only_a_pi_has_the_row_and_each_opening_has_its_own_code(folder):
    laptop = Journey(folder / "laptop").press("organiser")
    assert "Set up from a phone" not in [row.label for row in laptop.scene.rows]
    kiosk, paths = played_with(folder, FakePi()), set()
    for _ in range(2):
        kiosk.press("organiser").menu_to("Set up from a phone").hold("organiser", 1).wait(1)
        paths.add(kiosk.keep_wifi().path)
        assert not is_open(kiosk.press().wait(1))
    assert len(paths) == 2


@pytest.mark.parametrize(
    ("equipment", "mode", "press"),
    [
        (Equipment(), "table", lambda kiosk: kiosk.press(then=0.3)),
        (Equipment(buttons=("big",)), "classroom", lambda kiosk: kiosk.press(then=0.3)),
        (DESKTOP, "exhibit", lambda kiosk: kiosk.send(Key("space")).wait(0.4)),
        (replace(TOUCH, touch=True), "exhibit", lambda kiosk: kiosk.press(then=0.2)),
    ],
)
def test_a_lone_button_opens_it_only_just_after_switching_on(folder, equipment, mode, press):
    def knock():
        for _ in range(3):
            for _ in range(5):
                press(kiosk)
            kiosk.wait(2)
        return is_open(kiosk)

    kiosk = played_with(folder, FakePi(), equipment, mode=mode)
    kiosk.skip(joining := TABLET_JOINS * equipment.touch)
    assert not is_open(kiosk.hold("big", 3.5).wait(1).hold("big", 12).wait(2))
    assert knock()
    assert not is_open(kiosk.wait(3).press())
    kiosk.store.close()
    kiosk = PiKiosk(folder, FakePi(), equipment, mode=mode).skip(LISTENS_FOR + joining)
    assert not knock()


def test_a_tablet_has_a_wifi_once_its_password_is_known_unless_it_is_a_table(folder):
    def wants_one(equipment, **options):
        (kiosk := PiKiosk(folder, FakePi(), equipment, **options)).store.close()
        return kiosk.wishes.has("tablet")

    tablet = replace(TOUCH, touch=True)
    assert [wants_one(tablet), wants_one(tablet), wants_one(Equipment())] == [False, True, False]
    assert not wants_one(tablet, drive_key="0123456789abcdef01234567")


def test_a_tablet_with_no_menu_can_knock_and_put_the_codes_away(folder):
    def page():
        (controls := Controls(menu=False)).offer(kiosk.loop.kiosk.actions())
        return controls

    def tap(point=None):
        for event in page().events(Tap("big", point)):
            kiosk.send(event)
        kiosk.wait(0.4)

    Wishes(folder).set_hosting(Hosting())
    kiosk = PiKiosk(folder, FakePi(), replace(TOUCH, touch=True), drive_key="0a" * 12)
    assert page().describe((), kiosk.scene.press_label)["big"] == "Wait"
    for number in range(1, 16):
        tap()
        kiosk.wait(2 * (number % 5 == 0))
    assert kiosk.keep_wifi().scene.codes
    tap((400, 900))
    assert not is_open(kiosk) and not page().describe((), kiosk.scene.press_label)["big"]


def test_players_do_not_knock_by_chance():
    luck, opened = random.Random(1), 0
    for _ in range(500):
        knock, time, pace = Knock(LISTENS_FOR), 0.0, luck.uniform(0.2, 2)
        while knock:
            time += 0.1 + luck.expovariate(1 / pace)
            opened += knock.deadline <= time
            knock = knock.hearing(Pressed("big"), time)
    assert opened == 0


@pytest.mark.parametrize(
    "press",
    [
        lambda kiosk: kiosk.press(),
        lambda kiosk: kiosk.send(Key("enter")).wait(0.6),
        lambda kiosk: kiosk.tap("big"),
    ],
)
def test_a_network_that_keeps_phones_away_can_be_left_with_one_button(folder, press):
    kiosk = played_with(folder, FakePi(now=HALL))
    for again in (False, True):
        kiosk.press("organiser").menu_to("Set up from a phone").hold("organiser", 1).wait(4)
        assert press(press(kiosk)).scene.title == "Did the page not open?"
        (press(kiosk.wait(3)) if again else kiosk).wait(13).keep_wifi()
        assert kiosk.wishes.has("asked-own") == is_open(kiosk) == again
    assert len(kiosk.scene.codes) == 2


def test_the_real_command_offers_it_on_a_pi(tmp_path, monkeypatch):
    def run(loop):
        logging.getLogger("beetle_kiosk").warning("The panel is slow.")
        loop.handle(loop.adapters.inbox.clock(), None)
        seen.append(loop.kiosk.scene().title)
        return Quit()

    seen = []
    Wishes(tmp_path).set("asked")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(service, "this_pi", FakePi)
    play.play(Sources({"screen": "window", "state_dir": str(tmp_path)}), run)
    assert seen == ["Set up from a phone"]
    assert Exchange(tmp_path).showing().log[-1].endswith("The panel is slow.")
