import pytest

from beetle_hardware.epaper.emulator import Emulator
from beetle_hardware.epaper.models import PANELS
from tests.fakes import FakeClock
from tests.sound_card import card, speaker, start  # noqa: F401 - fixtures


@pytest.fixture(params=PANELS)
def rig(request):
    return Emulator(request.param, clock=FakeClock())
