"""What an organiser does with a laptop. Every server listens on loopback alone."""

import hashlib
import json
import re
import shutil
import socket
import struct
import time
from contextlib import closing, contextmanager
from itertools import takewhile
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from beetle_kiosk.runtime.devices import WINDOW
from beetle_kiosk.tools.card.partition import HOOK
from beetle_kiosk.tools.card.wheels import SYSTEMS
from tests.appliance.trial.machine import expect
from tests.drive.browsing import FRUGAL, PHONE
from tests.wine.pc import SCALE

PATIENCE = 180
HANG_UPS = 50
FOLDERS = """
    cli creatures drawing drive/host drive/player_lists engine files game hardware media runtime
    serving settings storage tools
"""


def eventually(what, holds):
    deadline = time.monotonic() + PATIENCE
    while not (found := holds()) and time.monotonic() < deadline:
        time.sleep(0.5)
    expect(what, found)
    return found


def rolls(pc):
    return len(json.loads(pc.beetle("history", "--json").stdout)["rolls"])


def window(pc):
    def is_drawn():
        shot = pc.picture(found)
        return shot.crop((0, 0, shot.width, shot.height // 2)).getcolors(500) is None

    def press():
        pc.xdotool("windowfocus", found, "key", "--delay", "3000", *["space"] * 3)
        return rolls(pc) >= before + 6

    before = rolls(pc)
    with pc.running("play", "--players", "Zoë,Łukasz,فاطمة") as game:
        found = eventually("a window opens", lambda: pc.windows("^Beetle$"))[0]
        eventually("it has a picture, though there is no sound card", is_drawn)
        eventually("Space rolls the die", press)
        time.sleep(3)
        pc.picture(found).save(pc.shots / "window.png")
        expect(
            "it is as large as the laptop's scale asks",
            pc.picture(found).width == WINDOW[0] * SCALE,
        )
        pc.xdotool("key", "ctrl+q")
        expect("Ctrl+Q ends it", game.wait(PATIENCE) == 0)
        pc.switch_off()
        said = game.stdout.read()
    expect(f"it spoke only of the sound: {said.strip()}", len(said.splitlines()) == 1)


def host(pc):
    port = free_port()
    with pc.running("host", "--bind", f"127.0.0.1:{port}") as program, phone() as page:
        link = first_link(program)
        hang_up("the pages", port)
        hang_up("the broker", port + 1)
        expect("the organiser's page opens", page.goto(link).ok)
        page.screenshot(path=pc.shots / "organiser.png")
        second = pc.beetle("host", "--bind", f"127.0.0.1:{port}", "--state-dir", r"..\second")
        expect("a busy port is called that", "already in use" in second.stdout)
        pc.switch_off()
        expect("nothing was logged", not program.stdout.read())


def browser(pc):
    def tap():
        page.get_by_role("button", name="Roll", exact=True).click()
        return rolls(pc) >= before + 3

    before, words = rolls(pc), ("--screen", "browser", "--bind", "127.0.0.1:0", "--players", "2")
    with pc.running("play", *words) as program, phone() as page:
        link = first_link(program)
        hang_up("the browser screen", urlsplit(link).port)
        page.goto(link)
        eventually("a tap rolls the die", tap)
        time.sleep(3)
        page.screenshot(path=pc.shots / "browser.png")
        pc.switch_off()
        expect("nothing was logged", not program.stdout.read())


def card(pc):
    bootfs = flash_card(pc)
    wifi = ("--wifi", "Łódź", "--wifi-password", "tea and biscuits", "--country", "PL")
    for run in ("a card is prepared", "and prepared again"):
        done = pc.beetle("card", r"C:\bootfs", *wifi)
        expect(f"{run}: {done.stdout.splitlines()[-1]}", done.returncode == 0)
    check_card(bootfs)


def flash_card(pc):
    shutil.rmtree(bootfs := pc.drive / "bootfs", ignore_errors=True)
    bootfs.mkdir()
    (bootfs / "config.txt").write_text("[all]\n")
    (bootfs / "cmdline.txt").write_text("root=/dev/mmcblk0p2 rootwait\n")
    return bootfs


def check_card(bootfs):
    expect("the Pi will run the hook", HOOK[0] in (bootfs / "cmdline.txt").read_text())
    scripts = [each.read_bytes() for each in bootfs.rglob("*.sh")]
    expect("the scripts have Unix's line ends", scripts and b"\r" not in b"".join(scripts))
    wheels = bootfs / "beetle-install/wheels"
    for python in SYSTEMS:
        listed = [line.split() for line in (wheels / f"{python}.txt").read_text().splitlines()]
        whole = all(hashlib.sha256((wheels / n).read_bytes()).hexdigest() == s for s, n in listed)
        for_a_pi = all(name.endswith(("-any.whl", "_aarch64.whl")) for _, name in listed)
        expect(f"{python} has {len(listed)} whole wheels for a Pi", listed and whole and for_a_pi)


def tests(pc):
    folders = (f"tests/{name}" for name in FOLDERS.split())
    done = pc.python("-m", "pytest", "-q", "--tb=short", "-rfE", *folders)
    print(done.stdout)
    expect("the tests pass", done.returncode == 0)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def first_link(program):
    greeting = "".join(takewhile(lambda line: "Ctrl+C" not in line, program.stdout))
    links = re.findall(r"http://127\.0\.0\.1:\S+", greeting)
    expect("it prints a link" if links else greeting, links)
    return links[0]


def hang_up(server, port):
    """Phones on poor Wi-Fi, which reset each connection as it is being accepted."""
    answered = 0
    for _ in range(HANG_UPS):
        with socket.socket() as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            answered += line.connect_ex(("127.0.0.1", port)) == 0
        time.sleep(0.05)
    expect(f"{server} answered {answered} of {HANG_UPS} phones that hung up", answered == HANG_UPS)


@contextmanager
def phone():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FRUGAL)
        with closing(chromium):
            yield chromium.new_context(**PHONE).new_page()
