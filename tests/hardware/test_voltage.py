"""The panel's high voltage, as the emulated chip sees it through the real drivers."""

import errno
import random
import threading

import pytest
from PIL import Image

from beetle_hardware.epaper.chips import Fault
from beetle_hardware.epaper.emulator import Emulator
from beetle_hardware.protocols import Refresh
from beetle_kiosk.screens.painter import Frame, Painter
from beetle_kiosk.screens.refresh_policy import DAY, VOLTAGE_OFF_AFTER
from tests.fakes import FakeClock
from tests.hardware.easel import Easel
from tests.hardware.test_panel import BIG, OLD, SMALL, listen, stock_driver

LIMIT = 5.0
FLOOR = 0.096 + 0.44


@pytest.fixture
def big():
    """The 4.2" chip switches its voltage off after each refresh, so this is the one at risk."""
    return Emulator(BIG, clock=FakeClock())


@pytest.mark.parametrize(("model", "idle"), [(BIG, 20), (OLD, 20), (SMALL, 0)])
def test_what_the_makers_driver_leaves_on(model, idle):
    rig = Emulator(model, clock=FakeClock())
    epd = stock_driver(rig)
    epd.init()
    epd.Clear()
    rig.clock.sleep(20)
    assert rig.chip.high_voltage == bool(idle)
    epd.sleep()
    assert not rig.chip.high_voltage
    assert rig.chip.longest_idle_voltage == pytest.approx(idle, abs=0.1)


@pytest.mark.parametrize(("options", "refreshes", "left_on"), [(0xFC, 1, True), (0xBF, 0, False)])
def test_the_small_chips_voltage_follows_its_update_options(options, refreshes, left_on):
    rig = Emulator(SMALL, clock=FakeClock())
    epd = stock_driver(rig)
    epd.init()
    epd.send_command(0x22)
    epd.send_data(options)
    epd.send_command(0x20)
    rig.clock.sleep(10)
    assert (len(rig.chip.refreshes), rig.chip.high_voltage) == (refreshes, left_on)


def test_a_pause_sends_power_off_and_the_next_roll_is_still_a_partial(big):
    easel = Easel(big)
    easel.show(0, 1)
    heard, resets = listen(big), big.chip.resets
    easel.wait(LIMIT)
    assert heard == [(False, b"\x02")] and not big.chip.high_voltage
    easel.show(2)
    assert heard[1] == (False, b"\x04") and big.chip.resets == resets
    assert big.chip.refreshes[-1] is Refresh.PARTIAL and big.chip.glass == easel.picture(2)


@pytest.mark.parametrize(("pause", "extra"), [(0.1, 0), (3, 0), (5, 0.12), (25, 0.12)])
def test_only_a_roll_after_a_pause_waits_for_the_voltage(big, pause, extra):
    easel = Easel(big)
    easel.show(0, 1)
    easel.wait(pause)
    began = big.clock.now
    easel.show(2)
    assert big.clock.now - began == pytest.approx(FLOOR + extra, abs=0.01)


def test_a_stream_of_unchanged_frames_does_not_hold_it_on(big):
    easel = Easel(big)
    easel.show(0)
    for _ in range(20):
        easel.offer(0)
        easel.painter.step()
        big.clock.sleep(0.4)
    assert not big.chip.high_voltage and big.chip.longest_idle_voltage < LIMIT


def test_the_guards_thread_switches_it_off_while_the_painter_is_drawing(big):
    easel, off, shown = Easel(big), threading.Event(), threading.Event()
    easel.show(0, 1)
    receive = big.spi.receive
    big.spi.receive = lambda data: (receive(data), big.chip.high_voltage or off.set())

    def draw():
        big.clock.sleep(0.02)
        return easel.picture(2 if off.wait(30) else 3)

    big.clock.sleep(VOLTAGE_OFF_AFTER - 0.01)
    easel.painter.show(Frame(draw, shown.set))
    easel.painter.start()
    assert shown.wait(60)
    easel.painter.stop()
    assert big.chip.glass == easel.picture(2) and not easel.reports


def break_at_random(rig, dice):
    """A fault that begins some way into whatever the panel does next."""
    receive, left = type(rig.chip).receive, dice.choice([0, 1, 2, 5, 20, 40])
    fault = dice.choice([*Fault, OSError(errno.EIO, "Input/output error")])

    def count_down(data):
        nonlocal left
        receive(rig.chip, data, rig.factory.pin(rig.pins.dc).state)
        if (left := left - 1) == -1:
            rig.chip.fault, rig.spi.error = (
                (fault, None) if isinstance(fault, Fault) else (None, fault)
            )

    rig.spi.receive = count_down
    return fault


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.sweep(every=3)
def test_it_is_never_idle_for_five_seconds_whatever_the_timing(rig, seed):
    dice = random.Random(seed)
    if seed % 2:  # Some boards have no PWR wire.
        rig.factory.pin(rig.pins.pwr).written = None
        rig.chip.power(True)
    easel, sound = Easel(rig, dice.choice([0, 1, 5, 50])), rig.spi.receive
    faults = []
    for _ in range(dice.randint(20, 50)):
        if dice.random() < 0.15:
            faults.append(break_at_random(rig, dice))
        elif dice.random() < 0.5:
            rig.chip.fault, rig.spi.error, rig.spi.receive = None, None, sound
        slow = [dice.choice([0, 0, 0, dice.uniform(0, 9)]) for _ in range(2)]
        flags = {flag: dice.random() < 0.2 for flag in ("urgent", "resting", "brink")}
        easel.offer(picture := dice.randrange(4), *slow, **flags)
        healthy = rig.spi.receive is sound
        pause = dice.choice([0, dice.uniform(0, 6), dice.uniform(2.9, 3.6), 31, healthy * DAY])
        easel.wait(pause)
        assert rig.chip.longest_idle_voltage < LIMIT
        # BUSY that falls silent in mid-refresh looks like the end of one.
        if healthy and pause > 30 and Fault.BUSY_SILENT not in faults:
            assert rig.chip.glass == easel.picture(picture)
    easel.offer(9, dice.uniform(0, 9))
    easel.painter.start()
    easel.painter.stop(blank=dice.random() < 0.3)
    rig.clock.sleep(60)
    assert not rig.chip.high_voltage and rig.chip.longest_idle_voltage < LIMIT


def test_a_panel_that_was_warmed_up_takes_its_first_frame_at_once(big):
    easel = Easel(big)
    easel.painter.warm_up()
    easel.clock.sleep(0.3)
    heard = listen(big)
    easel.show(0)
    assert heard[0] == (False, b"\x10") and big.chip.glass == easel.picture(0)


@pytest.mark.parametrize("fault", [None, Fault.BUSY_STUCK])
def test_warming_up_leaves_no_voltage_on_while_the_first_frame_is_slow(big, fault):
    easel, big.chip.fault = Easel(big), fault
    easel.painter.warm_up()
    big.chip.fault = None
    easel.wait(2)
    easel.show(0, drawing=20)
    assert big.chip.longest_idle_voltage < LIMIT and big.chip.glass == easel.picture(0)
    assert easel.refreshes() == [Refresh.FULL] and len(easel.reports) == (2 if fault else 0)


def test_the_first_frame_is_drawn_while_the_panel_is_still_waking(big):
    panel, waking, drawn, overlapped = big.panel(), threading.Event(), threading.Event(), []
    panel.wake = lambda: (waking.set(), overlapped.append(drawn.wait(10)))
    (painter := Painter(panel, print, now=big.clock.monotonic)).start()
    waking.wait()
    painter.show(Frame(lambda: drawn.set() or Image.new("1", panel.size), lambda: None))
    painter.stop()
    assert overlapped == [True]
