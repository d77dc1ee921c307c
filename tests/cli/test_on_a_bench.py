"""The whole program on mock pins, through Waveshare's drivers to emulated glass."""

from itertools import cycle

import pytest

from beetle_hardware.epaper.chips import Fault
from beetle_hardware.epaper.models import PANELS
from beetle_hardware.protocols import Refresh
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import E_PAPER
from beetle_kiosk.engine.effects import Quit
from beetle_kiosk.modes.table.scenes import Won
from beetle_kiosk.runtime import voice
from beetle_kiosk.screens.view import View
from tests import needs
from tests.hardware.bench import bench
from tests.journey import PERFECT
from tests.running import run, settle, until
from tests.sound_card import Card


@pytest.mark.parametrize("model", PANELS)
@pytest.mark.sweep(first=2)
def test_the_glass_equals_the_frame_through_a_whole_match(tmp_path, model):
    def drive(loop):
        faces = cycle((1, 3, 2, 1, 3, 2, 4, 2, 5, 6, 6, 4))
        loop.adapters.die = lambda sides: next(faces)
        while not isinstance(loop.kiosk.scene(), Won):
            assert rig.lit() == {"big"}
            rig.tap()
            settle(loop)
            assert (
                rig.chip.glass
                == View(loop.kiosk.scene()).draw(Look(PANELS[model].size, E_PAPER)).image
            )
        assert rig.lit() == set()

    with bench(model, quick=True) as rig:
        run(tmp_path, drive, model, rounds=1, rules="quick")
    assert Refresh.PARTIAL in rig.chip.refreshes and len(rig.chip.refreshes) > 10
    assert (rig.chip.powered, rig.spi.descriptors) == (False, 0)


def test_with_busy_stuck_play_goes_on_and_the_glass_catches_up(tmp_path, caplog, monkeypatch):
    def drive(loop):
        settle(loop)
        rig.chip.fault = Fault.BUSY_STUCK
        rig.tap()
        until(loop, lambda: "BUSY" in loop.kiosk.notice())
        rig.tap()
        until(loop, lambda: len(loop.kiosk.scene().match.rolls) == 2)
        rig.chip.fault = None
        until(loop, lambda: not loop.kiosk.notice())
        settle(loop)
        assert rig.chip.glass == View(loop.kiosk.scene()).draw(Look((800, 480), E_PAPER)).image

    monkeypatch.setattr("beetle_kiosk.screens.painter.FIRST_RETRY", 0.05)
    with bench(quick=True) as rig:
        run(tmp_path, drive)
    assert "BUSY" in caplog.text


@needs.unix
def test_shutting_down_leaves_the_panel_white_and_asks_logind(tmp_path, monkeypatch):
    (busctl := tmp_path / "busctl").write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/asked')
    busctl.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("beetle_kiosk.cli.play.GOODBYE_SECONDS", 0)
    with bench(quick=True) as rig:
        run(tmp_path, lambda loop: settle(loop) or Quit(power_off=True))
    assert (rig.chip.glass.getextrema(), rig.chip.powered) == ((255, 255), False)
    assert (tmp_path / "asked").read_text().endswith("login1.Manager PowerOff b false\n")


def test_the_shout_comes_out_of_the_mixer(tmp_path, monkeypatch):
    from beetle_hardware.sdl import pygame

    card = Card(tmp_path / "card")
    card.plug_in()
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(card.file))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")

    def drive(loop):
        faces = iter(PERFECT)
        loop.adapters.die = lambda sides: next(faces)
        for _ in PERFECT:
            rig.tap()
        settle(loop)
        shout, fanfare = (
            pygame.mixer.Sound(c).get_raw() for c in voice.clips("shout-beetle", "fanfare")
        )
        until(loop, lambda: (shout + fanfare)[len(shout) // 4 * 2 :] in card.file.read_bytes())

    with bench(quick=True) as rig:
        run(tmp_path, drive, players=1, computer=False, volume=10)
