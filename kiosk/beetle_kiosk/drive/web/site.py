"""What every request can reach."""

import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from aiohttp import web
from cachetools import FIFOCache

from beetle_kiosk.drive.host.kiosks import Kiosks
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.phones.choices import Phones
from beetle_kiosk.files.rules import BUILT_IN, load_rules
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.serving.links import private_path

Role = Literal["organiser", "board"]
GATHER = 0.2
"""Seconds between a page's updates, at the least: a hall of kiosks sends its scores all at once."""


@dataclass(frozen=True)
class Site:
    """The running host, as its pages see it."""

    manager: DriveManager
    keys: Mapping[Role, str]
    kiosks: Kiosks
    phones: Phones
    kiosk_key: str
    """It opens the broker, and no page."""
    bound: str
    """The address that the host listens on."""
    rules: Rules | None = None
    """From the command line, for each new drive."""
    boot: str = field(default_factory=lambda: secrets.token_hex(4))
    callers: set[str] = field(default_factory=set)
    """The first other device that got through, once one has."""
    admitted: Counter[Role] = field(default_factory=Counter)
    """How many times each link has been opened."""
    replies: FIFOCache[str, tuple[str, str]] = field(default_factory=lambda: FIFOCache(1000))
    """Each recent form's next page and message, to say again. A message may name players, so it
    is not stored with the form's token."""

    @cached_property
    def roots(self) -> Mapping[Role, str]:
        """The path that each role's pages, and so its cookie, are under."""
        return {role: private_path(key) for role, key in self.keys.items()}

    @cached_property
    def games(self) -> Mapping[str, Rules]:
        """The rules that the settings offer."""
        games = {name: load_rules(name) for name in BUILT_IN}
        if self.rules and self.rules not in games.values():
            games["given"] = self.rules
        return games

    @property
    def version(self) -> str:
        """Tells a page whether it is behind, even across a restart, and whether to forget names."""
        now = self.manager.now
        return f"{self.boot}.{now.version + self.kiosks.version}.{now.erasures}"


SITE = web.AppKey("site", Site)
