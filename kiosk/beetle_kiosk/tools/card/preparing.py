"""Prepare a card. The command and the home page both do it with `prepare`."""

import secrets
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from beetle_hardware.pi import Hotspot
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import read_to_edit
from beetle_kiosk.protocol.wifi import Wifi
from beetle_kiosk.runtime import browser
from beetle_kiosk.serving import addresses
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.settings.editing import changed
from beetle_kiosk.settings.reading import WORDS
from beetle_kiosk.settings.sources import overrule_menu
from beetle_kiosk.storage import running
from beetle_kiosk.storage.folders import write_whole
from beetle_kiosk.storage.wishes import HOSTING_NOTE, Hosting, Wishes, new_hotspot
from beetle_kiosk.tools.card import packing, wheels
from beetle_kiosk.tools.card.partition import EXPORTS, BootPartition, is_flashed, turn_on_spi
from beetle_kiosk.tools.card.wifi import WifiNetwork

SCREENS = tuple(name for name in WORDS["screen"] if name not in ("window", "terminal"))
WRITING = "Writing the card."


@dataclass(frozen=True)
class HostCard:
    """What makes a card a drive's host."""

    own_wifi: Hotspot | None
    key_file: bytes = field(repr=False)


@dataclass(frozen=True)
class Choices:
    """What is to change on a card. With none, it is only upgraded."""

    settings: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """None takes a setting away."""
    network: WifiNetwork | None = None
    country: str = ""
    host: HostCard | None = None
    offline: bool = False
    """The network is a host's own, which has no internet."""


@dataclass(frozen=True)
class Summary:
    """What a card will be, with whatever is easier to put right while it is in the laptop."""

    settings: Mapping[str, Any] = field(repr=False)
    mistake: str
    """What is wrong with its settings file."""
    lacks: str
    """Why it needs a network, if none is waiting on the card."""
    link: str = field(repr=False)
    """A tablet's link, if that is known before the Pi starts."""
    hosts: bool
    tablets_wifi: Wifi | None
    """What the Pi makes for a tablet when it finds no network, if that is waiting on the card."""


def prepare(card: BootPartition, choices: Choices, report: wheels.Report) -> Summary:
    """Make the card install or upgrade Beetle. It is not touched until all is to hand."""
    with tempfile.TemporaryDirectory() as scratch:
        files = wheels.gather(Path(scratch), report)
        try:
            if BootPartition.at(card.path) != card:  # A download takes minutes.
                raise BeetleError("that is not the card that was there at first. Start again.")
            _write(card, choices, files, report)
        except (BeetleError, OSError) as error:
            again = "Put it in again, and start again. Do not use it in a Pi until then."
            if not is_flashed(card.path):
                raise BeetleError(f"the card was taken out too soon. {again}") from error
            if isinstance(error, OSError):
                cause = error.strerror or error
                raise BeetleError(f"the card could not be written ({cause}). {again}") from error
            raise
    return summary(card, choices.offline)


def _write(
    card: BootPartition, choices: Choices, files: wheels.Wheels, report: wheels.Report
) -> None:
    def advance(fraction: float) -> None:
        (card.path / "cmdline.txt").stat()  # Or we might fill the folder where it was mounted.
        report(WRITING, fraction)

    changes, used = dict(choices.settings), card.is_used
    if changes.get("screen") == "browser" and not card.has_started:  # One in use keeps its link.
        given = settings_file.salvage(card.settings)
        changes["link_key"] = given.get("link_key") or secrets.token_hex(8)
    text = read_to_edit(card.settings if used else packing.KIT / "systemd" / "beetle.toml")
    card.check_room(files)
    card.put_installer(files, advance)
    advance(1)
    if changes or not used:
        write_whole(card.settings, changed(text, changes))
    _put_state(card, choices)
    card.put_wifi(choices.network, choices.country)
    turn_on_spi(card.path / "config.txt")  # Now, so that the panel works for the installer.
    card.call_hook()


def _put_state(card: BootPartition, choices: Choices) -> None:
    """What is chosen now beats whatever was chosen at the kiosk, even if the file is unchanged."""
    overrule_menu(card.state, choices.settings.keys())
    wishes, host, network = Wishes(card.state), choices.host, choices.network
    if choices.settings.keys() & {"mode", "drive_key"}:
        if (key := card.state / "drive" / "kiosk.key").exists():  # It was to be a host.
            (card.state / running.FOLDER / "own-wifi").unlink(missing_ok=True)
            key.unlink()
        for name in ("hosting", "hosts-wifi"):
            write_whole(card.state / running.FOLDER / name, b"")
    if network and network.preferred:
        wishes.set_hosts_wifi(network.name)
        # A Pi that was once the host must not go on to make a Wi-Fi of the same name.
        write_whole(card.state / running.FOLDER / "own-wifi", b"")
    if host:
        write_whole(card.state / "drive" / "kiosk.key", host.key_file)
        if host.own_wifi:
            wishes.set_hotspot(host.own_wifi)
        wishes.set_hosting(Hosting(own_wifi=bool(host.own_wifi)))
    # A tablet cannot show a password until it has joined, so that is made here. A Pi that is
    # already a host keeps the one that its tables have.
    is_chosen = "screen" in choices.settings or not card.has_started
    is_free = not wishes.stored_hotspot() and (host or not _hosts(card))
    if is_chosen and is_free and _is_lone_tablet(settings_file.salvage(card.settings)):
        wishes.set_hotspot(new_hotspot())


def _is_lone_tablet(chosen: Mapping[str, Any]) -> bool:
    return chosen.get("screen") == "browser" and "drive_key" not in chosen


def _hosts(card: BootPartition) -> bool:
    """By what is waiting to be installed, or else by what the Pi last said."""
    signs = card.state / running.FOLDER / "hosting", card.path / EXPORTS / HOSTING_NOTE
    return next((sign.stat().st_size > 0 for sign in signs if sign.is_file()), False)


def summary(card: BootPartition, offline: bool = False) -> Summary:
    chosen, mistake, link = settings_file.salvage(card.settings), "", ""
    try:
        settings_file.read(card.settings)
    except BeetleError as error:
        mistake = str(error)
    if chosen.get("screen") == "browser" and "link_key" in chosen and not card.has_started:
        _, port = addresses.split(chosen.get("bind", ""), None, browser.PORT)
        link = browser.link(f"{card.hostname()}.local", port, chosen["link_key"])
    own = Wishes(card.state).stored_hotspot() if _is_lone_tablet(chosen) else None
    wifi = Wifi(own.name, own.password) if own else None
    hosts, downloads = _hosts(card), chosen.get("screen") == "fullscreen"
    served = (card.has_wifi and not (offline and downloads)) or (hosts and not downloads)
    return Summary(chosen, mistake, "" if served else _need_of_network(chosen), link, hosts, wifi)


def _need_of_network(chosen: Mapping[str, Any]) -> str:
    if chosen.get("screen") == "fullscreen":
        return "This screen needs the internet, this once"
    return "A drive's table needs the host's network" if "drive_key" in chosen else ""
