"""Open the home page in this computer's browser.

Anyone on a computer can read a program's arguments. So the browser is given a file that only this
user can read, and that leads it on to the link.
"""

import os
import sys
import webbrowser
from pathlib import Path

from beetle_kiosk.home.site import TEMPLATES
from beetle_kiosk.storage import running
from beetle_kiosk.storage.folders import exports_folder, write_whole

_DESKTOPS = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
_NO_BROWSER = "Beetle could not open a web browser. Open one yourself, and type this address:\n\n"
_WARNING_IN_FRONT = 0x10030


def signpost(state: Path) -> Path:
    """Where that file goes. Ubuntu's browsers are snaps, which cannot read the state folder."""
    if sys.platform == "linux" and os.path.isdir(os.path.expanduser("~/snap")):  # noqa: PTH111, PTH112
        return exports_folder(state) / ".open-beetle.html"
    return state / running.FOLDER / "open-beetle.html"


def open_browser(state: Path, link: str) -> None:
    """It may not return until the browser closes. With no desktop, it does nothing."""
    if sys.platform == "linux" and not any(map(os.environ.get, _DESKTOPS)):
        return
    path = signpost(state)
    write_whole(path, TEMPLATES.text("signpost", link=link).encode(), private=True)
    if sys.platform != "win32":
        webbrowser.open(path.as_uri())
    elif not webbrowser.open(str(path)):  # Windows misreads the accents in a file: address.
        from ctypes import windll  # Beetle.exe has no console to show the link in.

        windll.user32.MessageBoxW(None, _NO_BROWSER + link, "Beetle", _WARNING_IN_FRONT)
