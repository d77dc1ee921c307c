"""A folder that stands for a Pi, and the scripts that are installed on one."""

import os
from pathlib import Path

import pytest

from beetle_kiosk.tools.doctor import machine as doctor_machine


class Machine:
    """A folder that stands for a Pi's /, with stand-ins for its programs first on the PATH."""

    def __init__(self, root):
        self.root = root

    def write(self, path, text=""):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def program(self, name, script=""):
        """It takes the place of any that is running, which could not be written to."""
        draft = self.write(
            "bin/new", f'#!/bin/sh\necho {name} "$@" >>"{self.root}/calls"\n{script}\n'
        )
        draft.chmod(0o755)
        draft.replace(draft.with_name(name))

    def calls(self):
        return (self.root / "calls").read_text().splitlines()

    def service(self, state):
        self.program("systemctl", f"echo LoadState=loaded SubState={state}")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    if os.name != "posix":
        pytest.skip("a kiosk runs Linux")
    machine = Machine(tmp_path / "root")
    machine.write("calls")
    machine.program("systemctl", "echo LoadState=not-found SubState=dead")
    monkeypatch.setenv("PATH", f"{machine.root / 'bin'}:{os.environ['PATH']}")
    monkeypatch.setattr(doctor_machine, "ROOT", machine.root)
    return machine


@pytest.fixture
def systemd():
    return Path(__file__).parents[1] / "systemd"
