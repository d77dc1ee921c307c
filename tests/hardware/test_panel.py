import errno
import subprocess
import sys

import pytest
from gpiozero import LED
from PIL import Image

from beetle_hardware.epaper.chips import Fault
from beetle_hardware.epaper.driver import load_driver
from beetle_hardware.epaper.emulator import Emulator, emulated_panel
from beetle_hardware.epaper.panel import WavesharePanel
from beetle_hardware.pins import PinMap
from beetle_hardware.protocols import HardwareError, Refresh
from tests.bench.stock import StockConfig
from tests.fakes import FakeClock
from tests.hardware.bench import bench
from tests.hardware.pictures import noise

PARTIAL, FAST, FULL = Refresh.PARTIAL, Refresh.FAST, Refresh.FULL
BIG, SMALL, OLD = "epd7in5_V2", "epd4in2_V2", "epd7in5_V2_old"


def as_done(rig, *refreshes):
    """The old panel has no fast refresh."""
    return [FULL if each is FAST and rig.model == OLD else each for each in refreshes]


def stock_driver(rig):
    """The maker's driver used directly, with time passing while it spins on BUSY."""
    config = StockConfig(rig)
    read = config.digital_read
    config.digital_read = lambda pin: rig.clock.sleep(0.01) or read(pin)
    return load_driver(rig.model, config)


def listen(rig):
    """Every transfer as (DC, bytes), less the status polls, whose number depends on timing."""
    heard, receive = [], rig.spi.receive

    def tap(data):
        transfer = rig.factory.pin(rig.pins.dc).state, data
        if transfer != (False, b"\x71"):
            heard.append(transfer)
        receive(data)

    rig.spi.receive = tap
    return heard


def test_the_wire_carries_just_what_the_makers_own_calls_send(rig):
    stock = Emulator(rig.model, clock=FakeClock())
    theirs, ours = listen(stock), listen(rig)
    pictures = [noise(rig.chip.SIZE, seed) for seed in range(4)]
    epd = stock_driver(stock)
    a, b, c, d = (epd.getbuffer(picture) for picture in pictures)
    epd.init()
    epd.display(a)
    if rig.model != SMALL:
        epd.init_part()
        epd.send_command(0x10)  # Our one addition repeats what `display` put there.
        epd.send_data2(theirs[theirs.index((False, b"\x10")) + 1][1])
        epd.display_Partial(b, 0, 0, 800, 480)
        epd.display_Partial(c, 0, 0, 800, 480)
        epd.init() if rig.model == OLD else epd.init_fast()
        epd.display(d)
    else:
        epd.display_Partial(b)
        epd.display_Partial(c)
        epd.init_fast(epd.Seconds_1_5S)
        epd.display_Fast(d)
    epd.sleep()

    panel = rig.panel()
    for picture, refresh in zip(pictures, (FULL, PARTIAL, PARTIAL, FAST), strict=True):
        panel.show(picture, refresh)
    panel.sleep()

    assert ours == theirs
    assert rig.chip.resets == stock.chip.resets
    assert rig.chip.glass == stock.chip.glass == pictures[-1]


@pytest.mark.parametrize("first", Refresh)
@pytest.mark.parametrize("second", Refresh)
def test_any_refresh_may_follow_any_other(rig, first, second):
    panel = rig.panel()
    for seed, refresh in enumerate((FAST, first, second)):
        panel.show(noise(panel.size, seed), refresh)
        assert rig.chip.glass == noise(panel.size, seed)
    assert list(rig.chip.refreshes) == as_done(rig, FAST, first, second)


def test_a_reset_pulse_that_a_busy_pi_stretches_garbles_nothing(rig, monkeypatch):
    sleep = rig.clock.sleep
    monkeypatch.setattr(rig.clock, "sleep", lambda seconds: sleep(seconds + 0.02))
    panel = rig.panel()
    for seed, refresh in enumerate((FULL, PARTIAL, FAST, PARTIAL, PARTIAL)):
        panel.show(noise(panel.size, seed), refresh)
        assert rig.chip.glass == noise(panel.size, seed)


def test_sleep_wake_draw_keeps_the_picture_and_one_descriptor(rig):
    panel = rig.panel()
    for seed in range(4):
        panel.show(noise(panel.size, seed), PARTIAL)
        assert rig.chip.glass == noise(panel.size, seed)
        assert panel.sleep()
        assert (rig.chip.asleep, rig.chip.powered, rig.spi.descriptors) == (True, False, 1)
    assert list(rig.chip.refreshes) == as_done(rig, FAST) * 4
    panel.close()
    assert rig.spi.descriptors == 0


def test_the_makers_pause_comes_before_the_power_cut_but_not_before_a_wake(rig):
    panel = rig.panel()
    panel.show(noise(panel.size, 0), FAST)
    began = rig.clock.now
    assert not panel.sleep(lambda: rig.clock.now > began + 0.3)
    assert rig.chip.asleep and rig.chip.powered
    panel.show(noise(panel.size, 1), PARTIAL)
    assert rig.chip.glass == noise(panel.size, 1)
    assert rig.clock.now - began < 0.3 + 0.5 + rig.chip.WAVEFORM[rig.chip.refreshes[-1]]

    began = rig.clock.now
    panel.sleep()
    assert rig.clock.now - began >= 2.0


def test_a_prepared_partial_adds_nothing_to_wire_and_waveform():
    rig = Emulator(BIG, clock=FakeClock())
    panel = rig.panel()
    panel.show(noise(panel.size, 0), FAST)
    panel.prepare()
    resets = rig.chip.resets
    took = []
    for seed in range(1, 6):
        rig.clock.sleep(0.5)
        began = rig.clock.now
        panel.show(noise(panel.size, seed), PARTIAL)
        took.append(rig.clock.now - began)
    assert rig.chip.resets == resets
    assert took == pytest.approx([0.096 + 0.44] * 5, abs=0.01)


@pytest.mark.parametrize("waveform", [0.41, 0.425, 0.44, 0.455])
def test_the_end_of_the_very_first_partial_is_noticed_promptly(waveform):
    rig = Emulator(BIG, clock=FakeClock())
    rig.chip.WAVEFORM = {**rig.chip.WAVEFORM, PARTIAL: waveform}
    panel = rig.panel()
    panel.show(noise(panel.size, 0), FAST)
    panel.prepare()
    began = rig.clock.now
    panel.show(noise(panel.size, 1), PARTIAL)
    assert rig.clock.now - began < 0.096 + waveform + 0.011


def test_grey_is_cut_hard_and_never_dithered(rig):
    panel = rig.panel()
    panel.show(Image.new("RGB", panel.size, "#909090"), FAST)
    assert rig.chip.glass.getextrema() == (255, 255)


@pytest.mark.parametrize("mid_game", [False, True])
@pytest.mark.parametrize("fault", Fault)
def test_a_busy_fault_cuts_the_power_within_ten_seconds(rig, fault, mid_game):
    panel = rig.panel()
    if mid_game:
        panel.show(noise(panel.size, 0), FULL)
    rig.chip.fault, began = fault, rig.clock.now
    with pytest.raises(HardwareError, match=r"BUSY.*cable.*`screen`"):
        panel.show(noise(panel.size, 1), PARTIAL)
    assert rig.clock.now - began < 10
    assert not rig.chip.powered

    rig.chip.fault = None
    panel.show(noise(panel.size, 2), PARTIAL)
    assert rig.chip.glass == noise(panel.size, 2)


def test_the_wrong_model_names_the_setting_and_the_cable(rig):
    other = BIG if rig.model == SMALL else SMALL
    panel = WavesharePanel(other, rig.pins, spi=rig.spi, factory=rig.factory, clock=rig.clock)
    with pytest.raises(HardwareError, match=r"cable.*`screen`"):
        panel.show(noise(panel.size, 0), FULL)


@pytest.mark.parametrize(
    ("code", "fix"), [(errno.ENOENT, "raspi-config nonint do_spi 0"), (errno.EACCES, "USER spi")]
)
def test_missing_spi_names_the_fix_and_can_be_tried_again(code, fix):
    with bench(quick=True) as rig:
        rig.spi.error = OSError(code, "no")
        with pytest.raises(HardwareError, match=fix):
            WavesharePanel(BIG, PinMap())
        rig.spi.error = None
        panel = WavesharePanel(BIG, PinMap())
        panel.show(noise(panel.size, 0), FULL)
        assert rig.chip.glass == noise(panel.size, 0)


def test_spi_failing_mid_game_is_opened_afresh(rig):
    panel = rig.panel()
    panel.show(noise(panel.size, 0), FULL)
    rig.spi.error = OSError(errno.EIO, "Input/output error")
    with pytest.raises(HardwareError, match="SPI failed"):
        panel.show(noise(panel.size, 1), PARTIAL)
    assert not rig.chip.powered
    rig.spi.error = None
    panel.show(noise(panel.size, 1), PARTIAL)
    assert (rig.chip.glass, rig.spi.descriptors) == (noise(panel.size, 1), 1)


def test_a_held_panel_pin_leaves_nothing_open(rig):
    with LED(rig.pins.pwr, pin_factory=rig.factory), pytest.raises(HardwareError, match=r"18.*PWR"):
        rig.panel()
    assert rig.spi.descriptors == 0
    rig.panel().close()


@pytest.mark.parametrize(
    ("module", "fix"), [("spidev", "python3-spidev"), ("epaper", "pip install .*waveshare-epaper")]
)
def test_a_missing_library_says_what_to_install(monkeypatch, module, fix):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(HardwareError, match=fix):
        WavesharePanel(BIG, PinMap())


def test_the_makers_epdconfig_never_runs_and_nothing_global_is_set():
    script = f"""
import sys, gpiozero
from beetle_hardware.epaper.emulator import emulated_panel
emulated_panel({SMALL!r}, print)
print([name for name in sys.modules if "waveshare" in name or name in ("RPi", "spidev")])
print(gpiozero.Device.pin_factory)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"[]", b"None"]


def test_only_a_whole_screen_refresh_flashes():
    seen = []
    panel = emulated_panel(SMALL, seen.append, clock=FakeClock())
    first, second = noise(panel.size, 0), noise(panel.size, 1)
    panel.show(first, FULL)
    assert len(seen) == 4 and seen[-1] == first
    panel.show(second, PARTIAL)
    assert seen[4:] == [second]


class TestTheEmulatorsKeepTheTraps:
    def test_a_full_after_a_partial_with_no_init_inverts(self):
        rig = Emulator(BIG, clock=FakeClock())
        epd = stock_driver(rig)
        white = bytes(48000)
        epd.init()
        epd.display(white)
        epd.init_part()
        epd.display_Partial(white, 0, 0, 800, 480)
        assert rig.chip.glass.getextrema() == (255, 255)
        epd.display(white)
        assert rig.chip.glass.getextrema() == (0, 0)

    def test_a_partial_after_sleep_garbles(self, rig):
        epd = stock_driver(rig)
        picture = noise(rig.chip.SIZE, 0)
        epd.init()
        epd.Clear()
        epd.sleep()
        if rig.model != SMALL:
            epd.init_part()
            epd.display_Partial(epd.getbuffer(picture), 0, 0, 800, 480)
        else:
            epd.init()
            epd.display_Partial(epd.getbuffer(picture))
        assert rig.chip.refreshes[-1] is PARTIAL
        assert rig.chip.glass != picture
        assert rig.chip.glass.getextrema() == (0, 255)

    def test_a_sleeping_chip_is_deaf(self):
        rig = Emulator(SMALL, clock=FakeClock())
        epd = stock_driver(rig)
        epd.init()
        epd.send_command(0x10)
        epd.send_data(0x01)
        epd.Clear()
        assert not rig.chip.refreshes
