import pytest

from tests.drive.browsing import PHONE, chromium
from tests.home.visiting import served


@pytest.fixture
def visitor(tmp_path):
    with served(tmp_path) as visitor:
        yield visitor


@pytest.fixture(scope="module")
def screens():
    """Only one Playwright can run at a time, so it cannot outlast a module."""
    with chromium() as screens:
        yield screens


@pytest.fixture
def page(screens, visitor):
    """A phone on the first screen."""
    screens.phone = screens.phone or screens.open("about:blank", PHONE)
    screens.phone.goto(visitor.link)
    yield screens.phone
    screens.phone.goto("about:blank")
