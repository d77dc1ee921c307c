import gc

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    gc.freeze()  # Or every full collection walks all the modules and tests again.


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
