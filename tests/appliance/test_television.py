"""A kiosk whose television is off."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from PIL import Image

from beetle_hardware import late_window, video
from beetle_hardware.protocols import NoDisplay
from beetle_hardware.sdl import pygame
from beetle_kiosk.engine.settings import Settings
from beetle_kiosk.runtime import service
from beetle_kiosk.runtime.devices import Devices
from beetle_kiosk.runtime.inbox import Inbox


@pytest.fixture
def television(machine, monkeypatch):
    television = SimpleNamespace(
        works=False, asked=0, socket=machine.write("card0-HDMI-A-1/status")
    )
    television.folder = machine.root
    start = video.start

    def start_if_on():
        television.asked += 1
        if not television.works:
            raise NoDisplay("There is no display to open a window on.")
        start()

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(video, "start", start_if_on)
    monkeypatch.setattr(late_window, "SOCKETS", machine.root)
    monkeypatch.setattr(late_window, "RETRY_SECONDS", 0)
    return television


def test_a_service_plays_on_and_shows_its_picture_when_the_screen_comes(television, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", "unused")
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    monkeypatch.setattr(service, "notify", lambda state: told.append((state, television.asked)))
    told = []
    with ExitStack() as opened:
        devices = Devices(Settings(screen="fullscreen"), Inbox(), opened, television.folder)
        devices.open().stop(blank=False)
        (window,) = devices.lamps
        window.show(Image.new("RGB", window.size, "red"))
        television.socket.write_text("disconnected\n")
        window.poll()
        assert television.asked == 1

        television.socket.write_text("connected\n")
        window.poll()  # It is still warming up.
        television.works = True
        window.poll()
        screen = pygame.display.get_surface()
        assert window.size == screen.size
        red, green, _, _ = screen.get_at(screen.get_rect().center)
        assert red > 240 and green == 0
    longer, usual = "WATCHDOG_USEC=180000000", "WATCHDOG_USEC=30000000"
    assert told == [(longer, 1), (usual, 2), (longer, 2), (usual, 3)]


def test_a_person_at_a_terminal_is_told_instead(television):
    with ExitStack() as opened, pytest.raises(NoDisplay):
        Devices(Settings(screen="fullscreen"), Inbox(), opened, television.folder).open()
