"""Programs, and things of the system's, that some tests need."""

import os
import shutil

import pytest

unix = pytest.mark.skipif(os.name != "posix", reason="needs Unix's sockets, shell or links")
removing_open_files = pytest.mark.skipif(os.name == "nt", reason="Windows removes no open file")


def program(name, hint):
    """The program's path. Without it a test is skipped, except in CI, where nothing may be."""
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin:/sbin")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name}: {hint}")
    return found
