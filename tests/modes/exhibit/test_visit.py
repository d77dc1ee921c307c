"""A visit to the museum, on the real loop and store."""

from dataclasses import replace

import pytest

from beetle_kiosk.engine.events import Seen
from beetle_kiosk.engine.plan import Equipment
from beetle_kiosk.engine.speech import number
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.odds import Curve
from beetle_kiosk.modes import exhibit
from beetle_kiosk.modes.exhibit import book, script
from beetle_kiosk.modes.exhibit.flow import CUT_SHORT
from beetle_kiosk.modes.exhibit.scenes import (
    Growing,
    Grown,
    Invitation,
    Placing,
    SpecimenLabel,
    StillThere,
)
from tests.journey import DESKTOP, TOUCH
from tests.modes.exhibit.samples import PERFECT, Stepper, finish, museum, odds
from tests.screens.samples import CASTLE


def test_the_first_press_is_the_first_roll_and_is_stored(tmp_path):
    kiosk = museum(tmp_path, title="Bug lab")
    assert kiosk.scene.words() == ("Bug lab", "Press the button to roll")
    kiosk.roll(1)
    assert kiosk.scene.words() == (
        "Roll 1: 1. The body!",
        "Red with black spots is a warning: it tastes horrible!",
        "12 parts to go",
        "You need 2, 3 or 6",
        "Press the button to roll",
    )
    (match,) = kiosk.stored()
    assert (match.setup.rules.name, [roll.face for roll in match.rolls]) == ("Quick Beetle", [1])


def test_it_warns_at_40_seconds_and_resets_20_later(tmp_path):
    kiosk = museum(tmp_path).press(then=39.9)
    assert isinstance(kiosk.scene, Growing)
    assert isinstance(kiosk.wait(0.1).scene, StillThere)
    assert kiosk.said == ["still-there", "ends-soon", "press-to-carry-on"]
    assert isinstance(kiosk.wait(19.9).scene, StillThere)
    assert isinstance(kiosk.wait(0.1).scene, Invitation)
    assert (kiosk.store.counters["walk-aways"], kiosk.store.counters.get("games")) == (1, None)
    assert kiosk.finish().scene.earlier == ()


def test_the_press_that_answers_the_warning_does_not_roll(tmp_path):
    kiosk = museum(tmp_path).roll(1).wait(50).press(then=39)
    assert (kiosk.scene.now.count, kiosk.scene.now.result) == (1, "Welcome back!")
    assert kiosk.roll(2).scene.now.count == len(kiosk.stored()[0].rolls) == 2


def test_the_ending_shouts_says_the_count_and_places_it(tmp_path):
    kiosk = museum(tmp_path)
    for wasted in (30, 0, 20):
        kiosk.finish(*[2] * wasted)
    kiosk.roll(*[2] * 14, *PERFECT)
    assert (kiosk.scene.words()[:2], kiosk.said[1]) == (
        ("Beetle!", "You took 21 rolls"),
        "shout-beetle",
    )
    scene = kiosk.until(Placing).scene
    assert kiosk.said[:3] == ["you-took", "number-21", "rolls-taken"]
    assert (scene.earlier, scene.among) == ((37, 7, 27), "You beat 2 out of 3 visitors")
    assert (
        scene.chance == f"{scene.curve.within(21) * 100:.0f} in 100 games are this quick or quicker"
    )
    assert isinstance(kiosk.wait(60).scene, Invitation)
    assert (kiosk.store.counters["games"], kiosk.store.counters.get("walk-aways")) == (4, None)


def test_hammering_cannot_skip_an_ending_that_is_slow_to_appear(tmp_path):
    kiosk = museum(tmp_path)
    kiosk.glass.instant = False
    kiosk.roll(*PERFECT)
    for page, stays in ((Grown, 4.5), (SpecimenLabel, 3), (Placing, 3)):
        for _ in range(10):
            kiosk.press()
        kiosk.send(Seen(kiosk.scene)).wait(stays - 0.7).press()
        assert isinstance(kiosk.scene, page) and "big" not in kiosk.lit
        kiosk.wait(0.1).press()
    assert kiosk.scene.now.count == 1


@pytest.mark.parametrize("ending", ["walks away", "finishes", "never starts"])
def test_the_volume_is_shown_and_resets_after_the_visit(tmp_path, ending):
    kiosk = museum(tmp_path, volume=5)
    usual = kiosk.speaker.volume
    assert [kiosk.press("volume").scene.volume.level for _ in range(4)] == [6, 8, 10, 2]
    assert kiosk.said == ["volume", "number-2", "press-to-roll"]
    assert kiosk.wait(3).scene.volume.level is None
    kiosk.finish() if ending == "finishes" else kiosk.roll(*[1] * (ending == "walks away")).wait(9)
    assert 0 < kiosk.speaker.volume < usual
    kiosk.press() if ending == "finishes" else kiosk.wait(55)
    assert kiosk.speaker.volume == usual


@pytest.mark.parametrize("rolls", [(), (1,), PERFECT])
def test_the_volume_button_does_not_play_an_animation_again(tmp_path, rolls):
    kiosk = museum(tmp_path).roll(*rolls)
    moment = kiosk.scene.moment
    assert kiosk.press("volume").scene.volume.level
    assert kiosk.scene.moment == moment == kiosk.wait(3).scene.moment


def test_the_slow_refresh_waits_until_the_ending_has_been_read(tmp_path):
    kiosk = museum(tmp_path).finish()
    assert (kiosk.scene.count, kiosk.scene.resting) == (7, False)
    assert kiosk.wait(60).scene.resting


def test_in_the_quiet_hours_the_volume_button_says_that_sound_is_off(tmp_path):
    kiosk = museum(tmp_path)
    usual, kiosk.loop.adapters.quiet = kiosk.speaker.volume, lambda: True
    assert "Sound is off for now" in kiosk.press("volume").scene.words()
    assert kiosk.speaker.volume == 0
    kiosk.loop.adapters.quiet = lambda: False
    assert (kiosk.wait(4).scene.volume.level, kiosk.speaker.volume) == (None, usual)
    assert "Volume 10" in kiosk.press("volume").scene.words()


def test_a_like_roll_tumbles_afresh(tmp_path):
    kiosk = museum(tmp_path).roll(2)
    assert kiosk.scene.moment != kiosk.roll(2).scene.moment


def test_a_key_changes_the_volume_on_a_desktop(tmp_path):
    kiosk = museum(tmp_path, DESKTOP)
    assert kiosk.scene.volume.key == "V"
    assert "Volume 10" in kiosk.keys("v").scene.words()


def test_in_a_terminal_the_enter_after_the_volume_key_does_not_roll(tmp_path):
    kiosk = museum(tmp_path, Equipment(keyboard=True), screen="terminal").lines("v")
    assert (kiosk.speaker.volume, kiosk.stored()) == (1, [])
    assert kiosk.keys("enter").scene.now.count == 1


def test_after_a_power_cut_the_visitor_can_carry_on(tmp_path):
    museum(tmp_path).roll(*PERFECT[:-1])
    kiosk = museum(tmp_path)
    assert (kiosk.scene.now.count, kiosk.said[0]) == (6, "welcome-back")
    assert kiosk.roll(PERFECT[-1]).until(Placing).scene.count == 7
    assert museum(tmp_path).finish().scene.earlier == (7,)


def test_after_a_power_cut_nobody_is_blamed_for_walking_away(tmp_path):
    museum(tmp_path).roll(1)
    kiosk = museum(tmp_path).wait(60)
    assert isinstance(kiosk.scene, Invitation)
    assert (kiosk.store.counters[CUT_SHORT], kiosk.store.counters.get("walk-aways")) == (1, None)
    assert isinstance(museum(tmp_path).scene, Invitation)


def test_the_invitation_stirs_in_colour_and_is_still_on_paper(tmp_path):
    assert museum(tmp_path / "hdmi", TOUCH).wait(35).scene.beat == 3
    assert len(museum(tmp_path / "paper", screen="epd7in5_V2").wait(300).glass.views) == 1


def test_the_book_is_bounded_and_keeps_rule_sets_apart():
    stepper, quick = Stepper(exhibit, "quick"), load_rules("quick")

    def sign(rules, count):
        stepper.memory[book.KEY] = book.sign(rules, count, stepper.now).value

    for count in range(250):
        sign(quick, count)
        sign(replace(quick, sides=7 + count), 9)
    assert book.earlier(replace(quick, name="Renamed"), stepper.now) == tuple(range(150, 250))
    assert book.earlier(load_rules("classic"), stepper.now) == ()
    assert len(stepper.memory[book.KEY]) == book.MOST_RULE_SETS


def test_rules_too_big_for_exact_odds_still_play():
    stepper = Stepper(exhibit, CASTLE)
    finish(stepper)
    scene = odds(stepper)
    assert (scene.curve, scene.chance, scene.count >= CASTLE.size) == (None, "", True)


@pytest.mark.parametrize(
    ("count", "caption"),
    [
        (1, "Hardly any games are this quick or quicker!"),
        (2, "30 in 100 games are this quick or quicker"),
        (4, "20 in 100 games take this long or longer"),
        (9, "Hardly any games take this long or longer!"),
    ],
)
def test_a_count_is_measured_against_the_nearer_end(count, caption):
    words = Stepper(exhibit, "quick").mode.words
    assert script.chance(words, Curve((0, 0.01, 0.29, 0.5, 0.2)), count).caption == caption


def test_long_counts_are_spoken():
    assert number(200) == ("number-2", "hundred")
    assert number(1005) == ("number-1", "thousand", "and", "number-5")
    assert number(123) == ("number-1", "hundred", "and", "number-23")
