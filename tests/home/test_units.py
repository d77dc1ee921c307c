"""The game and the host as a Pi's units."""

import asyncio

import pytest

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home.units import START_SECONDS, STUCK, Units
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.storage.wishes import Wishes
from tests.fake_pi import FakePi


def test_a_mode_is_saved_and_a_wrong_one_leaves_the_game_running(tmp_path):
    units = Units(tmp_path, config := tmp_path / "beetle.toml", pi := FakePi())

    async def change(mode):
        await units.stop("play")
        assert not (pi.units["beetle.service"] or units.look()["play"].alive)
        await units.start("play", mode=mode)

    asyncio.run(change("exhibit"))
    with pytest.raises(BeetleError):
        asyncio.run(change("juggling"))
    assert pi.units["beetle.service"] and settings_file.read(config) == {"mode": "exhibit"}


def test_a_host_is_wanted_through_a_power_cut_until_it_is_stopped(tmp_path):
    now, config = [0.0], tmp_path / "beetle.toml"
    asyncio.run(Units(tmp_path, config, FakePi()).start("host", own_wifi=True))
    units = Units(tmp_path, config, pi := FakePi(), lambda: now[0])
    assert Wishes(tmp_path).hosting().own_wifi and units.look()["host"].stage == "starting"
    now[0] += START_SECONDS
    assert units.look()["host"].fault == STUCK
    asyncio.run(units.stop("host"))
    assert not (Wishes(tmp_path).hosting() or units.look()["host"].fault)
    assert pi.units == {"beetle-host.service": False}
