"""Whoever comes, and whatever they do to the buttons."""

import os
import random
import re
import tomllib
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import ImageChops, ImageStat

from beetle_hardware.inputs import Clicked, Key, Pressed, Released
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import layout_text
from beetle_kiosk.modes import exhibit
from beetle_kiosk.modes.exhibit.drawing import instruction, invitation, signs
from beetle_kiosk.modes.exhibit.scenes import ExhibitScene, Invitation, Placing
from beetle_kiosk.screens import picture
from beetle_kiosk.storage.writing import MOST_MATCHES
from tests.modes.exhibit.samples import Stepper, museum, pages
from tests.screens.samples import CASTLE

LINES = Path(__file__).parents[3] / "assets/workshop/sounds/lines"
LANGUAGES = ("en", "cy", "fr", "de", "es")
PANEL = Look((800, 480), E_PAPER)
PRESSES = int(os.environ.get("BEETLE_PRESSES", "2000"))


def test_no_run_of_presses_holds_and_waits_escapes_or_sticks(tmp_path, seed=1, steps=PRESSES):
    luck = random.Random(seed)
    kiosk = museum(tmp_path, seed=seed, screen="epd7in5_V2")
    kiosk.adapters.periodic.clear()
    buttons, seen = ["big"] * 6 + ["volume", "seat-1"], set()
    for step in range(1, steps + 1):
        button, chance = luck.choice(buttons), luck.random()
        if chance < 0.75:
            kiosk.press(button, then=luck.choice([0, 0.1, 0.6, 0.6, 0.6]))
        elif chance < 0.9:  # Left down, let go twice, or two at once.
            stray = [Pressed(button), Released(button), Key("space"), Key("v", "v"), Clicked(9, 9)]
            kiosk.send(luck.choice(stray))
        elif chance < 0.92:
            kiosk.hold(button, luck.choice([1, 11, 45, 70]))
        elif chance < 0.96:
            kiosk.wait(luck.choice([3, 5, 39.9, 40, 59.9, 60]))
        else:
            kiosk.glass.instant = luck.random() < 0.8
        assert isinstance(kiosk.scene, ExhibitScene) and not kiosk.loop.quit
        seen.add(type(kiosk.scene))
        if step % 250 == 0:
            kiosk.send(*map(Released, set(buttons))).wait(110)
            assert isinstance(kiosk.scene, Invitation) and not kiosk.notice
            assert (kiosk.speaker.volume, "big" in kiosk.lit) == (0.8**2, True)
    counters, matches = kiosk.store.counters, kiosk.stored()
    assert len(seen) == 6
    for counter, won in (("games", True), ("walk-aways", False)):
        kept = sum(bool(match.winners) == won for match in matches)
        assert kept == min(counters[counter], MOST_MATCHES) > 10


def test_a_visitor_who_can_only_hear_finishes(tmp_path):
    """They press only when the voice has asked, and once dawdle until the warning."""
    kiosk = museum(tmp_path)
    for turn in range(200):
        if "you-took" in kiosk.said:
            break
        asked = kiosk.said[-1].startswith("press-to")
        kiosk.press(then=45 if turn == 3 else 6) if asked else kiosk.wait(1)
    (match,) = kiosk.stored()
    assert match.winners and kiosk.said[1] == f"number-{len(match.rolls)}"


def test_a_visitor_who_can_only_see_pictures_finishes(tmp_path, monkeypatch):
    """They press only when the hand is on the screen, and each press changes the picture."""
    kiosk, look, drawn = museum(tmp_path, seed=4), Look((400, 300), E_PAPER), []
    monkeypatch.setattr(
        instruction, "put_sign", lambda canvas, box, *all: box.w and drawn.extend(all)
    )
    monkeypatch.setattr(
        invitation, "sign", lambda *made: drawn.append(made[0]) or signs.sign(*made)
    )
    last = None
    for turn in range(200):
        if isinstance(kiosk.scene, Placing):
            break
        drawn.clear()
        region = Region.whole(look)
        picture.lay_out(kiosk.scene, region)
        tile = region.tiles[0][0]
        tile.paint(Canvas(tile.size, E_PAPER), *tile.values)
        assert region.tiles != last
        last = region.tiles
        kiosk.press(then=45 if turn == 3 else 3.5) if signs.HAND in drawn else kiosk.wait(5)
    assert isinstance(kiosk.scene, Placing) and kiosk.stored()[0].winners


def plain(text):
    return re.findall(r"[a-z]+|\d+", text.lower().replace("a hundred", "100").replace("one ", "1 "))


@pytest.mark.parametrize("rules", ["quick", "cootie", "snowman"])
def test_every_word_that_is_said_is_recorded_and_captioned(tmp_path, rules):
    script = {}
    for file in LINES.glob("*.toml"):
        script |= tomllib.loads(file.read_text("utf-8"))
    kiosk, luck, heard = museum(tmp_path, rules=rules), random.Random(1), 0
    for _ in range(350):
        chance = luck.random()
        kiosk.wait(41) if chance < 0.02 else kiosk.press("volume" if chance < 0.05 else "big")
        if len(kiosk.speaker.said) == heard:
            continue
        heard, shown = len(kiosk.speaker.said), plain(" ".join(kiosk.scene.words()))
        for clip in set(kiosk.said) - {"rattle", "fanfare"}:
            line = script[clip] if isinstance(script[clip], str) else script[clip]["text"]
            said = [clip[7:]] if clip.startswith("number-") else plain(line)
            assert set(said) <= set(shown), (clip, kiosk.scene.words())
    assert kiosk.store.counters["games"] > 2


def test_every_line_has_its_clip():
    sounds = LINES.parents[2] / "beetle_assets/sounds"
    for file in ("exhibit.toml", "classroom.toml"):
        names = tomllib.loads((LINES / file).read_text("utf-8"))
        assert [name for name in names if not (sounds / f"{name}.ogg").is_file()] == []


def every_line(code):
    """Scenes that between them show each long line of a language where it goes."""
    settings = {"languages": (code, *sorted(set(LANGUAGES) - {code}))}
    made, words = (
        dict(pages(visitors=0, **settings)),
        Stepper(exhibit, "quick", **settings).mode.words,
    )
    growing = made["first-roll"]
    yield from (made[name] for name in ("invitation", "warning", "first-visitor"))
    yield replace(growing, now=replace(growing.now, wanted=(2, 3, 4, 5, 6)))
    for key in words.lines:
        text = words.text(key, count=100, total=100)
        if key.endswith("-name"):
            name, label, liberty = (
                words.text(key[:-4] + end) for end in ("name", "label", "liberty")
            )
            yield replace(made["label"], name=name, label=label, liberty=liberty)
        elif key.startswith(("specimen", "fact")) and not key.endswith(("label", "liberty")):
            yield replace(growing, now=replace(growing.now, fact=text))
        elif key.startswith(("no-", "got-", "parts-")):
            yield replace(growing, now=replace(growing.now, result=text))
        elif key.startswith(("this-", "hardly-")):
            yield replace(
                made["placing"], chance=text, among=words.text("you-beat", count=99, total=100)
            )


@pytest.mark.parametrize(("rotate", "codes"), [(0, LANGUAGES), (90, ["cy"])])
def test_captions_have_capitals_24_pixels_high_on_the_panel(rotate, codes):
    class Spy(Canvas):
        def text(self, box, words, face, size, colour=None, align="centre", lines=1):
            made = self.fit(box, words, face, size, align, lines)
            capital = layout_text("H", face, made.size, (400, 400), 1, "left", False)
            heights[words] = min(heights.get(words, 99), capital.box.h * made.whole)

    scenes = [scene for code in codes for scene in every_line(code)]
    scenes += [
        next(
            pages(
                languages=("cy", "en"),
                title="Hanes naturiol lwc ac amynedd / A natural history of luck and patience",
            )
        )[1]
    ]
    heights, tiles = {}, set()
    for scene in scenes:
        region = Region.whole(Look(PANEL.size, E_PAPER, rotate=rotate))
        picture.lay_out(scene, region)
        tiles |= {tile for tile, _ in region.tiles if "exhibit" in tile.paint.__module__}
    for tile in tiles:
        tile.paint(Spy(tile.size, E_PAPER), *tile.values)
    small = [words for words, high in heights.items() if high < 24]
    assert [words for words in small if not re.fullmatch(r"|V|L|\w+ 1", words)] == []
    assert len(heights) > 60 * len(codes)


def test_nothing_flashes_however_fast_the_button_is_hit():
    """WCAG counts a flash when brightness swings by a tenth over a quarter of the view."""
    stepper, look = Stepper(exhibit, "classic"), Look((400, 300), COLOUR_DISPLAY)
    invitation = stepper.mode.scene()
    stirring = [picture.render(invitation, look, age=frame / 8) for frame in range(16)]
    scenes = [stepper.press() for _ in range(12)]
    rolling = [picture.render(scene, look, age=age) for scene in scenes for age in (0, 0.2, 0.5)]
    for one, other in (*pairwise(stirring), *pairwise(rolling)):
        changed = ImageChops.difference(one, other).convert("L").point(lambda by: by > 25)
        assert ImageStat.Stat(changed).mean[0] < 0.25


def test_every_page_can_be_drawn_with_a_notice_and_in_motion():
    looks = Look((400, 300), COLOUR_DISPLAY), Look((400, 300), E_PAPER, rotate=270)
    for rules, look in zip(("snowman", CASTLE), looks, strict=True):
        for _, scene in pages(rules, visitors=3):
            for age in (None, 0.1, 0.5) if look.medium.colour else (None,):
                assert (
                    picture.render(scene, look, "Big button is stuck down.", age).size == look.size
                )
            picture.prewarm(scene, look)
