"""A Pi with its game and its home page, and the phone of an owner who has scanned its screen."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from beetle_kiosk.home import kiosk as pages
from beetle_kiosk.home import server
from tests.fake_pi import FakePi
from tests.home.visiting import Visitor, served
from tests.pi_kiosk import PiKiosk, seen_running

ROUTERS = {"Village Hall": "ladybird-77", "Café <b>": "", "Next door": "not-ours-at-all"}


@contextmanager
def owned(folder, monkeypatch, **options):
    """The owner's phone, which also has the `kiosk`, the `pi` and the page's `quitting`."""
    for module, name in ((pages, "FAREWELL"), (pages, "BLANKING"), (server, "TEND_EVERY")):
        monkeypatch.setattr(module, name, 0.02)
    state, pi, quitting = folder / "state", FakePi(dict(ROUTERS)), asyncio.Event()
    state.mkdir(parents=True, exist_ok=True)
    game, systemd = ExitStack(), ThreadPoolExecutor(1)  # A claim stays on one thread.
    with seen_running(state, "home", port=8011), systemd:

        def start_unit(unit):
            FakePi.start_unit(pi, unit)
            playing = seen_running(state, "play", mode="table", screen="epd7in5_V2")
            systemd.submit(game.enter_context, playing).result()

        def stop_unit(unit):
            FakePi.stop_unit(pi, unit)
            systemd.submit(game.close).result()

        pi.start_unit, pi.stop_unit = start_unit, stop_unit
        start_unit("beetle.service")
        kiosk = PiKiosk(state, pi, **options)
        with served(folder, pi, lambda: shown(kiosk), quitting) as phone:
            phone.kiosk, phone.pi, phone.quitting = kiosk.wait(1), pi, quitting
            yield phone
        stop_unit("beetle.service")


def shown(kiosk):
    """The path of a code, for which the menu is opened if need be."""
    if not kiosk.loop.kiosk.overlay:
        kiosk.press("organiser").menu_to("Set up from a phone").hold("organiser", 1).wait(1)
    return kiosk.keep_wifi().path


def another_phone(owner):
    phone = Visitor(owner.port, f"http://127.0.0.1:{owner.port}{shown(owner.kiosk)}", owner.home)
    owner.kiosk.wait(1)
    return phone
