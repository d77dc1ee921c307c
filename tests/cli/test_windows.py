"""What only Windows does. `make wine` runs these."""

import subprocess
import sys

import pytest

from beetle_kiosk.cli import run
from beetle_kiosk.storage.folders import exports_folder, state_folder

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="Needs Windows")

CONSOLE = """
import ctypes, msvcrt, sys
from beetle_kiosk.cli import output

sys.stdout = open("CONOUT$", "w")
console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno())), ctypes.c_ulong()
ctypes.windll.kernel32.SetConsoleMode(console, 3)  # As the classic console starts.
output.set_up()
ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode))
sys.exit(mode.value)
"""


def test_no_test_can_reach_the_real_scores_or_documents(tmp_path_factory):
    state = state_folder(None)
    assert all(
        e.is_relative_to(tmp_path_factory.getbasetemp()) for e in (state, exports_folder(state))
    )


@on_windows
def test_the_classic_console_is_asked_to_obey_the_qr_codes_colours():
    command = [sys.executable, "-c", CONSOLE]
    assert subprocess.call(command, creationflags=subprocess.CREATE_NO_WINDOW) == 7


@on_windows
def test_a_pdf_that_is_open_elsewhere_is_called_that_and_is_kept(tmp_path, capsys):
    (pdf := tmp_path / "sheets.pdf").write_text("old")
    with pdf.open() as viewer:
        assert run(["sheets", "--out", str(pdf)]) == 1
        assert "open in another program. Close it" in capsys.readouterr().err
        assert viewer.read() == "old" and list(tmp_path.iterdir()) == [pdf]
