import asyncio
import inspect

import pytest

from beetle_kiosk.drive.host import manager
from beetle_kiosk.drive.host.phones import scheduler
from beetle_kiosk.drive.referee import state
from beetle_kiosk.modes.drive_table import table


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(manager, "COUNTDOWN", 0.2)
    monkeypatch.setattr(table, "HALT", 0.3)
    monkeypatch.setattr(scheduler, "GATHER", 0.01)
    monkeypatch.setattr(state, "PAPER_PACE", 0.01)
    monkeypatch.setattr(state, "KIOSK_PACE", 0.01)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Tests here may be coroutines."""
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    asyncio.run(test(*(pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters)))
    return True
