import pytest

from beetle_hardware.epaper.emulator import Emulator
from tests.fakes import FakeClock


@pytest.fixture(params=["epd7in5_V2", "epd4in2_V2"])
def rig(request):
    """The panels that have every kind of refresh."""
    return Emulator(request.param, clock=FakeClock())
