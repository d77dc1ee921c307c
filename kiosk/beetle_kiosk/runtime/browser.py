"""The browser as `beetle play`'s screen: its server, its keys, and how its link is made known."""

import logging
import secrets
import socket
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

import click

from beetle_hardware.inputs import Post
from beetle_kiosk.engine.settings import Settings
from beetle_kiosk.modes import mode_for
from beetle_kiosk.runtime import service, voice
from beetle_kiosk.runtime.loop import Loop
from beetle_kiosk.runtime.waiting import Waiting
from beetle_kiosk.serving import addresses
from beetle_kiosk.serving.keys import Keyring
from beetle_kiosk.serving.qr import qr_code
from beetle_kiosk.storage.folders import exports_folder, write_whole

log = logging.getLogger(__name__)

PORT = 8012
LINK_FILE = "browser-link.html"
LOOK_EVERY = 5
"""Seconds between looks at this computer's address, which a Pi gets after it has started."""


def link(host: str, port: int, secret: str) -> str:
    return f"{addresses.origin(host, port)}/{secret}/"


class Browser:
    """A server that runs until `opened` closes."""

    def __init__(self, settings: Settings, folder: Path, post: Post, opened: ExitStack) -> None:
        from beetle_kiosk.screens.browser.server import serving  # Slow to import.

        self._mode, self._folder, self._post = mode_for(settings), folder, post
        self._keys = Keyring(folder)
        self._bound, port = addresses.split(settings.bind or "", None, PORT)
        self.menu = not (self._mode.unattended or self._mode.joins_drive)
        secret = settings.link_key or self._key("browser")
        self._server = opened.enter_context(serving(self._bound, port, secret, post, self.menu))
        self._guest_key = self._key("guests") if self._mode.code.guest_page else ""
        self.screen = self._server.screen
        self.screen.preload(voice.clips(*voice.INSTANT))
        self._hosts = addresses.reachable(self._bound)
        self._seconds = 0

    def guest_link(self) -> str:
        origin = addresses.origin(self._hosts[0], self._server.port)
        return f"{origin}/join/{self._guest_key}" if self._guest_key else ""

    @property
    def place(self) -> tuple[str, int, dict[str, str]]:
        """The address and port that it listens on, and its link's path."""
        return self._bound, self._server.port, {"screen": f"/{self._server.key}/"}

    def begin(self, loop: Loop) -> None:
        """Let guests in, and make the link known."""
        from beetle_kiosk.screens.browser.server import Guests

        if (page := self._mode.code.guest_page) and not isinstance(loop.kiosk.state, Waiting):

            def answer(form: Mapping[str, str] | None) -> Mapping[str, object]:
                values, event = page(loop.kiosk.state, form, secrets.token_hex(8))
                if event:
                    self._post(event)
                return values

            self._server.guests = Guests(self._guest_key, answer)
        loop.adapters.periodic += self._follow_address, self._keys.tend
        self._announce()

    def _key(self, holder: str) -> str:
        """The link's key, short enough to type. If it cannot be stored, it lasts for this run."""
        try:
            return self._keys.key(holder, must_save=False)[:16]
        except OSError as error:
            log.warning("The link is for this run only, as its key cannot be read (%s).", error)
            return secrets.token_hex(8)

    def _follow_address(self) -> None:
        self._seconds += 1
        if self._seconds % LOOK_EVERY == 0:
            before, self._hosts = self._hosts, addresses.reachable(self._bound)
            if self._hosts[0] != before[0]:
                self._announce()

    def _announce(self) -> None:
        if service.supervised():  # Its output is a log, which others may read.
            self._save_link()
        else:
            self._print_link()

    def _link(self, host: str) -> str:
        return link(host, self._server.port, self._server.key)

    def _print_link(self) -> None:
        first, *others = self._hosts
        lines = [qr_code(self._link(first))]
        lines += ["Scan this with a phone or tablet, or open:", "", f"  {self._link(first)}", ""]
        if others:
            lines.append(f"If it cannot connect, try {' or '.join(others)} in the link.")
        if first == "127.0.0.1" and self._bound == addresses.EVERYWHERE:
            lines.append("This computer is on no network. For another device, join one.")
        click.echo("\n".join([*lines, "Ctrl+C stops Beetle, and loses nothing."]))

    def _save_link(self) -> None:
        """Save the link for the card. A name outlasts an address, but not every device finds it."""
        from beetle_kiosk.screens.browser.server import TEMPLATES

        hosts = self._hosts
        if self._bound in (addresses.EVERYWHERE, "::"):
            named = f"{socket.gethostname().partition('.')[0]}.local"
            hosts = [*(each for each in hosts if not addresses.is_loopback(each)), named]
        page = TEMPLATES.text("link", links=[*map(self._link, hosts)])
        try:
            write_whole(exports_folder(self._folder) / LINK_FILE, page.encode())
        except OSError as error:
            log.error("The browser's link could not be saved: %s", error)
