import gc
import os
import sys
from collections import defaultdict
from hashlib import sha1
from itertools import count
from threading import Lock

import psutil
import pytest
import resvg_py
from cachetools import LRUCache, cached
from hypothesis import settings

sys.dont_write_bytecode = False  # Compiling is half of the time that collecting the tests takes.
gc.set_threshold(20_000)  # Most of what the tests make is freed at once, with no collection.

SWEEPING = "BEETLE_SWEEPS" in os.environ
settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=200 if SWEEPING else 25, database=None
)
settings.load_profile("quick")


def pytest_configure(config):
    about = "only so many of its cases are run, and the rest by `make soak ARGS=seeds`"
    config.addinivalue_line("markers", f"sweep(first, every): {about}")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """A quarter of a worker's time goes in waiting for a page, a process or the disk."""
    return (psutil.cpu_count(logical=False) or 1) + 1


def pytest_collection_modifyitems(items):
    cases = defaultdict(count)

    def is_wanted(item):
        if SWEEPING or not (sweep := item.get_closest_marker("sweep")):
            return True
        wanted = range(0, sweep.kwargs.get("first", len(items)), sweep.kwargs.get("every", 1))
        return next(cases[item.function]) in wanted

    items[:] = filter(is_wanted, items)


def pytest_collection_finish():
    gc.freeze()  # Or every full collection walks all the modules and tests again.


@pytest.fixture(autouse=True, scope="session")
def _room_for_art():
    """A kiosk's caches are sized for one screen, and the tests go through dozens.

    This lies beneath the caches of pictures, which still fill and empty as usual.
    """

    def digest(*given, **named):
        return sha1(repr((given, named)).encode()).digest()

    drawings = cached(LRUCache(150e6, len), digest, Lock())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(resvg_py, "svg_to_bytes", drawings(resvg_py.svg_to_bytes))
        yield


@pytest.fixture(autouse=True, scope="session")
def _own_home(tmp_path_factory):
    """No test may read the developer's settings, write their scores or use their sound card."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(home / "config"))
        patch.setenv("XDG_STATE_HOME", str(home / "state"))
        patch.setenv("XDG_DOCUMENTS_DIR", str(home / "Documents"))
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "state"))  # As platformdirs reads.
        patch.setenv("WIN_PD_OVERRIDE_PERSONAL", str(home / "Documents"))
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        for name in ("STATE_DIRECTORY", "NOTIFY_SOCKET"):
            patch.delenv(name, raising=False)
        # Without bytecode, each of a hundred child processes would compile Beetle again.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield
