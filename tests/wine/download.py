"""The zip that `make windows` builds, as someone with no terminal meets it."""

import shutil
import sys
from functools import cache
from zipfile import ZipFile

from tests.appliance.trial.machine import expect, host, say
from tests.bench.released import PROJECT
from tests.wine.parts import PATIENCE, eventually
from tests.wine.pc import HOME

FOLDER = "Käfer & Żuk (1)"
ON_DISK, ON_STICK = rf"{HOME}\Downloads\{FOLDER}", rf"F:\{FOLDER}"
READ_WINDOW = """
from ctypes import *
window, words = windll.user32.FindWindowW("#32770", "Beetle"), create_unicode_buffer(4000)
windll.user32.SendMessageW(windll.user32.GetDlgItem(window, 0xFFFF), 0xD, len(words), words)
open(1, "wb").write(words.value.encode())
"""
IMPORT_ALL = """
import pkgutil, beetle_kiosk
for each in pkgutil.walk_packages(beetle_kiosk.__path__, "beetle_kiosk."):
    each.name.endswith("__main__") or __import__(each.name)
"""


@cache
def unpack(pc):
    say(host(sys.executable, "-m", "windows", cwd=PROJECT).splitlines()[-1])
    shutil.rmtree(top := pc.downloads / FOLDER, ignore_errors=True)
    with ZipFile(PROJECT / "dist/Beetle-Windows.zip") as zipped:
        zipped.extractall(top)
    files = [each.name for each in top.iterdir() if each.is_file()]
    expect("there is one thing to double-click", files == ["Beetle.exe"])
    pc.plug_in("f", pc.root / "stick")
    return top


def faults(pc):
    top = unpack(pc)
    (alone := pc.home / "Temp1_Beetle-Windows.zip").mkdir(exist_ok=True)
    shutil.copy(top / "Beetle.exe", alone)
    is_told(pc, "inside-the-zip", "Extract All", rf"{HOME}\{alone.name}\Beetle.exe")
    beetle = rf"{ON_DISK}\Beetle.exe"
    is_told(pc, "read-only", r"F:\Żuk", beetle, "--state-dir", r"F:\Żuk")
    for lost, words in (("python313.dll", "0xc0000135"), ("DLLs/_socket.pyd", "'_socket'")):
        file = top / "program" / lost
        hidden = file.rename(file.with_suffix(".lost"))
        is_told(pc, f"no-{file.stem}", words, beetle)
        hidden.rename(file)
    set_browser(pc, "uninstalled.exe")
    program = pc.double_click(beetle)
    read_window(pc, "no-browser", "http://127.0.0.1:")
    pc.switch_off()
    program.wait(PATIENCE)
    done = pc.run(rf"{ON_STICK}\program\python.exe", "-c", IMPORT_ALL)
    expect(f"nothing that Beetle imports was trimmed {done.stdout}", done.returncode == 0)
    owl = rf"{HOME}\beetle\docs\example\owl.toml"
    done = pc.run("cmd", "/c", "call", rf"{ON_STICK}\program\beetle", "rules", owl)
    said = done.stdout.splitlines()[-1]
    expect(f"a terminal checks an owl's art and recording: {said}", done.returncode == 0)


def is_told(pc, fault, words, *command):
    program = pc.double_click(*command)
    read_window(pc, fault, words)
    expect("OK closes it", program.wait(PATIENCE) == 1)


def read_window(pc, fault, words):
    (window,) = eventually(f"{fault}: a window opens", pc.windows)
    said = pc.python("-c", READ_WINDOW).stdout
    pc.picture(window).save(pc.shots / f"zip-{fault}.png")
    expect(f"it says {said!r}", words in said)
    pc.xdotool("windowfocus", window, "key", "Return")


def set_browser(pc, command):
    """Choose the program that opens a web page."""
    keys = {r"HKCR\.html": "page", r"HKCR\page\shell\open\command": f'{command} "%1"'}
    for key, value in keys.items():
        pc.run("reg", "add", key, "/ve", "/f", "/d", value).check_returncode()
