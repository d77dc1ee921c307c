"""The desktop game, in a Python that has been stripped of what Windows lacks."""

import os
import subprocess
import sys

import pytest

PLAY = """
import os, signal, socket, sys, types
import platformdirs, subprocess  # These pick their own way for each system.
for name in "fcntl grp lgpio pty pwd resource spidev syslog termios tty".split():
    sys.modules[name] = None
for name in "fork getuid geteuid mkfifo sync O_DIRECTORY O_NONBLOCK".split():
    vars(os).pop(name, None)
vars(signal).pop("SIGHUP", None)
vars(socket).pop("AF_UNIX", None)

from beetle_hardware.inputs import Closed
from beetle_kiosk.cli import main
from beetle_kiosk.runtime.loop import Loop
from beetle_kiosk.storage import folders

folders.sys = types.SimpleNamespace(platform="win32")
advance = Loop.advance
Loop.advance = lambda loop: (advance(loop), loop.adapters.inbox.post(Closed()))
main()
"""


@pytest.mark.parametrize("words", ["play --screen window", "play --screen terminal", "doctor"])
def test_nothing_of_unix_is_needed(tmp_path, words):
    env = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-c", PLAY, *words.split(), "--state-dir", tmp_path]
    done = subprocess.run(
        command, env=env, input="", capture_output=True, encoding="utf-8", timeout=60
    )
    assert (done.returncode, done.stderr) == (0, "")
