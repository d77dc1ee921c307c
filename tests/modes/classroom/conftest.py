import pytest

from beetle_kiosk.tools import exports


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    monkeypatch.setattr(exports, "PICTURE_SIZE", (480, 270))
