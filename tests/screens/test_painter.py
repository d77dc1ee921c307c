"""The painter, through the real drivers to the emulated glass."""

import random
import threading
from itertools import groupby

import pytest

from beetle_hardware.epaper.chips import Fault
from beetle_hardware.protocols import Refresh
from beetle_kiosk.screens.painter import STUCK, Frame
from beetle_kiosk.screens.refresh_policy import DAY
from tests.hardware.easel import Easel

PARTIAL, FAST, FULL = Refresh.PARTIAL, Refresh.FAST, Refresh.FULL


@pytest.fixture
def easel(rig):
    """A panel that has had its first refresh."""
    easel = Easel(rig)
    easel.show(0)
    assert easel.refreshes() == [FULL]
    return easel


@pytest.mark.parametrize("partials", [0, 1, 5, 10])
def test_quick_play_gets_the_allowed_partials_then_a_fast_refresh(rig, partials):
    easel = Easel(rig, partials)
    easel.show(*range(1 + 2 * (partials + 1)))
    easel.wait(10)
    assert easel.refreshes() == [FULL] + ([PARTIAL] * partials + [FAST if partials else FULL]) * 2
    assert easel.painter.refreshes == 3 + 2 * partials


def test_cleaning_is_taken_in_a_pause_and_only_when_due(easel):
    easel.show(1, 2, 3, 4)
    easel.wait(20)
    easel.show(5)
    easel.wait(2.5)
    assert easel.refreshes() == [PARTIAL] * 5
    easel.wait(0.6)
    assert easel.refreshes() == [FAST]
    resets = easel.chip.resets
    easel.show(6)
    assert (easel.refreshes(), easel.chip.resets) == ([PARTIAL], resets)


@pytest.mark.parametrize("rolls", range(8))
def test_the_win_shows_at_once_and_the_full_refresh_follows(easel, rolls):
    easel.show(*range(1, rolls + 1))
    easel.show(50, brink=True)
    easel.show(51, urgent=True, resting=True)
    assert easel.refreshes()[-1] is PARTIAL
    easel.wait(25)
    assert easel.refreshes() == [FULL]


def test_joining_on_clean_glass_never_flashes(easel):
    for seed in (1, 2, 3):
        easel.show(seed, resting=True)
        easel.wait(5)
    assert easel.refreshes() == [PARTIAL] * 3


def test_the_panel_sleeps_when_idle_and_wakes_with_the_fast_waveform(easel):
    easel.wait(29)
    assert easel.chip.powered and not easel.chip.asleep
    easel.show(0)  # The same picture is no reason to stay awake.
    easel.wait(1)
    assert easel.chip.asleep and not easel.chip.powered
    easel.show(1, 2)
    assert easel.refreshes() == [FAST, PARTIAL]


def test_an_idle_panel_is_refreshed_daily_and_goes_back_to_sleep(easel):
    easel.wait(3 * DAY + 60)
    assert easel.refreshes() == [FULL] * 3
    assert easel.chip.glass == easel.picture(0) and not easel.chip.powered


@pytest.mark.parametrize("seed", [0, 1])
def test_a_frame_cuts_short_the_drivers_long_sleep(easel, seed):
    sleep = easel.clock.sleep

    def press_once_asleep(seconds):
        sleep(seconds)
        if easel.chip.asleep:
            easel.clock.sleep = sleep
            easel.offer(seed)

    easel.clock.sleep = press_once_asleep
    easel.clock.now += 30
    began = easel.clock.now
    easel.painter.step()
    assert easel.clock.now - began < 0.2
    easel.wait(31)
    assert easel.shown[1:] == [(seed, True)] and not easel.chip.powered


def test_only_the_newest_frame_is_drawn_and_a_repeat_costs_nothing(easel):
    easel.offer(1)
    easel.offer(2)
    easel.show(3, 3)
    assert easel.shown == [(0, True), (3, True), (3, True)]
    assert easel.refreshes() == [PARTIAL]


def test_a_fault_is_told_once_retried_less_and_less_often_and_redrawn_in_full(easel, caplog):
    easel.chip.fault = Fault.BUSY_STUCK
    easel.show(1, 2)
    resets = easel.chip.resets
    easel.wait(122)
    tries = (easel.chip.resets - resets) / 2  # From cold, the driver raises RST twice.
    assert tries == 8  # After 1, 2, 4, 8, 16, 30, 30 and 30 seconds.
    assert len(caplog.messages) == 1 and "BUSY" in caplog.messages[0]
    assert easel.reports == caplog.messages and not easel.chip.powered

    easel.chip.fault = None
    easel.refreshes()
    easel.wait(31)
    assert easel.refreshes() == [FULL]
    assert easel.reports[1:] == [None] and easel.shown[1:] == [(2, True)]


def test_a_frame_that_raises_is_logged_and_the_next_is_shown(easel, caplog):
    easel.painter.show(Frame(lambda: 1 / 0, print))
    easel.wait(0)
    easel.painter.show(Frame(lambda: easel.picture(1), lambda: 1 / 0))
    easel.wait(0)
    easel.show(2)
    assert caplog.text.count("ZeroDivisionError") == 2
    assert easel.shown[-1] == (2, True) and not easel.reports


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.sweep(every=2)
def test_the_glass_equals_the_frame_through_sleeps_wakes_and_faults(rig, seed):
    dice, easel = random.Random(seed), Easel(rig)
    for turn in range(150):
        flags = {flag: dice.random() < 0.15 for flag in ("urgent", "resting", "brink")}
        picture = abs(turn - (dice.random() < 0.1))
        easel.offer(picture, **flags)
        if dice.random() < 0.5:
            easel.wait(0)
        if dice.random() < 0.05:
            rig.chip.fault = dice.choice(list(Fault))
            easel.wait(dice.choice([0, 5, 40]))
            rig.chip.fault = None
            easel.wait(31)
        pause = dice.choice([0] * 8 + [2, 4, 29, 31, DAY])
        easel.wait(pause)
        assert rig.chip.glass == easel.picture(picture)
        assert easel.shown[-1] == (picture, True)
        assert rig.spi.descriptors == 1
        assert pause < 30 or not rig.chip.powered
    runs = [len(list(run)) for kind, run in groupby(easel.refreshes()) if kind is PARTIAL]
    assert max(runs) == 5
    assert len(easel.reports) >= 2 and easel.reports[-1] is None


class TestOnItsThread:
    @pytest.mark.parametrize("blank", [False, True])
    def test_stopping_leaves_the_last_frame_or_white_and_the_panel_asleep(self, easel, blank):
        easel.painter.start()
        easel.offer(1)
        easel.painter.stop(blank)
        if blank:
            assert easel.chip.glass.getextrema() == (255, 255)
        else:
            assert easel.chip.glass == easel.picture(1)
        assert easel.chip.asleep and not easel.chip.powered and not easel.painter.alive()

    def test_showing_never_waits_and_a_stuck_painter_is_not_alive(self, easel):
        drawing, free = threading.Event(), threading.Event()

        def slow():
            drawing.set()
            free.wait(10)
            return easel.picture(1)

        easel.painter.start()
        easel.painter.show(Frame(slow, list))
        assert drawing.wait(10)
        easel.offer(2)
        easel.offer(3)
        assert easel.painter.alive()
        easel.clock.sleep(STUCK + 1)
        assert not easel.painter.alive()
        free.set()
        easel.painter.stop()
        assert easel.shown[1:] == [(3, True)]
