"""`beetle card`: make a flashed card into one that installs Beetle when a Pi starts from it."""

import re
import secrets
import sys
import tempfile
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from beetle_hardware.epaper.models import PANELS
from beetle_kiosk.cli import options
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import values
from beetle_kiosk.files.text import read_to_edit
from beetle_kiosk.messages import safe
from beetle_kiosk.runtime import browser
from beetle_kiosk.serving import addresses
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.settings.reading import WORDS
from beetle_kiosk.storage.folders import write_whole
from beetle_kiosk.tools.card import settings, wheels
from beetle_kiosk.tools.card.partition import BootPartition, turn_on_spi
from beetle_kiosk.tools.card.wifi import WifiNetwork, country_code

SCREENS = ("hdmi", *(name for name in WORDS["screen"] if name not in ("window", "terminal")))
PASSWORD_VARIABLE = "BEETLE_WIFI_PASSWORD"


# click would quote a stray word, which may be part of a password that was typed without quotes.
@click.command("card", context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--screen", metavar="|".join(SCREENS), help='The screen. A new card has the 7.5" panel.'
)
@click.option(
    "--wifi",
    metavar="NAME",
    help="A Wi-Fi network to join. One that asks for a user name, as a school's does, will not do.",
)
@click.option(
    "--wifi-password",
    metavar="PASSWORD",
    envvar=PASSWORD_VARIABLE,
    help=f'Leave this out to be asked, or set {PASSWORD_VARIABLE}. "" is for an open network.',
)
@click.option("--wifi-hidden", is_flag=True, help="The network hides its name.")
@click.option("--wifi-wpa3", is_flag=True, help="The network takes WPA3 alone, which a Zero lacks.")
@click.option("--country", metavar="CODE", help="The Wi-Fi's country, such as GB or US.")
@options.settings("drive")
def command(
    path: Path,
    screen: str | None,
    wifi: str | None,
    wifi_password: str | None,
    wifi_hidden: bool,
    wifi_wpa3: bool,
    country: str | None,
    **typed: object,
) -> None:
    """Make a flashed card install Beetle, or upgrade it, when the Pi is next plugged in.

    PATH is the card's bootfs drive. Scores and other settings on a used card are kept.
    """
    _refuse_stray_words(wifi_password)
    card, clone = BootPartition.at(path), wheels.find_clone()
    changes = options.given(typed)
    if "drive_key" in changes:
        changes["drive_key"] = _drive_key(changes["drive_key"])
    if screen is not None:
        screen = values.choice(SCREENS)("--screen", screen).replace("hdmi", "fullscreen")
        changes["screen"] = screen
    if screen == "browser" and not card.has_started:  # A kiosk in use keeps the link that it has.
        given = settings_file.salvage(card.settings)
        changes["link_key"] = given.get("link_key") or secrets.token_hex(8)
    country = "" if country is None else country_code(country)
    if wifi is not None:
        country = country or _country_on(card)
    network = _network(wifi, wifi_password, wifi_hidden, wifi_wpa3)
    used = card.settings.is_file() and card.settings.stat().st_size > 0
    text = read_to_edit(card.settings if used else clone / "systemd" / "beetle.toml")

    with tempfile.TemporaryDirectory() as scratch:
        files = wheels.gather(clone, Path(scratch), click.echo)
        card.check_room(files)
        click.echo("Writing the card.")
        card.put_installer(clone, files)
    if changes or not used:
        write_whole(card.settings, settings.changed(text, changes))
    card.put_wifi(network, country)
    turn_on_spi(card.path / "config.txt")  # Now, so that the panel works for the installer.
    card.call_hook()
    click.echo("\n".join(_report(card, network)))


def _refuse_stray_words(password: str | None) -> None:
    context = click.get_current_context()
    if not context.args:
        return
    words = [*context.args, str(context.params["path"])]
    unknown = [word.partition("=")[0] for word in words if word.startswith("--")]
    if unknown and password is None:
        known = [name for option in context.command.params for name in option.opts]
        raise click.NoSuchOption(unknown[0], possibilities=get_close_matches(unknown[0], known))
    raise click.UsageError(
        "beetle card was given a word that it does not know. Check each option's spelling, and "
        "put quotes round a name, a password or a path that has spaces."
    )


def _drive_key(typed: str) -> str:
    """A slip would otherwise show only on the night, at every table."""
    key = "".join(typed.split()).lower()
    if not re.fullmatch("[0-9a-f]{24}", key):
        raise BeetleError(
            "--drive-key takes the host's key: 24 digits and letters from a to f. Run beetle host, "
            "and copy it from More, Kiosks on the tables, Set up a kiosk."
        )
    return key


def _country_on(card: BootPartition) -> str:
    if code := card.value_of("cfg80211.ieee80211_regdom"):
        return country_code(code)
    raise BeetleError("a Pi's Wi-Fi is off until it knows its country: add --country, as in GB.")


def _network(
    name: str | None, password: str | None, hidden: bool, wpa3: bool
) -> WifiNetwork | None:
    if name is None:
        for option in ("password", "hidden", "wpa3"):
            source = click.get_current_context().get_parameter_source(f"wifi_{option}")
            if source is click.core.ParameterSource.COMMANDLINE:
                raise BeetleError(f"--wifi-{option} goes with --wifi, which names the network.")
        return None
    if password is None:
        if not sys.stdin.isatty():
            raise BeetleError(f"--wifi needs a password: set {PASSWORD_VARIABLE}.")
        ask = "The Wi-Fi's password (or just Enter, if it has none)"
        password = click.prompt(ask, "", hide_input=True, show_default=False, err=True)
    return WifiNetwork(name, password, hidden, wpa3)


def _link(card: BootPartition, chosen: dict[str, Any]) -> list[str]:
    saved = f"The Pi saves its link on the card, in beetle-exports/{browser.LINK_FILE}."
    if card.has_started or "link_key" not in chosen:
        return [saved]
    _, port = addresses.split(chosen.get("bind", ""), None, browser.PORT)
    link = browser.link(f"{card.hostname()}.local", port, chosen["link_key"])
    return [f"Then open {link} on the tablet.", saved]


def _report(card: BootPartition, network: WifiNetwork | None) -> list[str]:
    chosen = settings_file.salvage(card.settings)
    screen = chosen.get("screen", "not set")
    if screen in PANELS:
        lines = [f"  Screen: e-paper, {screen}. For a television, run this with --screen hdmi."]
    else:
        lines = [f"  Screen: {'HDMI' if screen == 'fullscreen' else screen}"]
    if network:
        lines.append(f"  Wi-Fi: {safe(network.name)}. It will not work if it asks for a user name.")
    if network and network.wpa3:
        lines.append("  A Zero has no WPA3. It needs the password itself, so the card holds that.")
    if "drive_key" in chosen:
        lines.append(f"  Drive: table {chosen.get('table', 'to be set at the host')}")
    lines += _warnings(card, chosen)
    lines.append("Eject the card, put it in the Pi, and plug in. It installs itself.")
    if screen == "browser":
        lines += _link(card, chosen)
    return lines


def _warnings(card: BootPartition, chosen: dict[str, Any]) -> Iterator[str]:
    """What is easier to put right while the card is still in the laptop."""
    try:
        settings_file.read(card.settings)
    except BeetleError as error:
        yield f"Mend the settings first. {safe(str(error))}"
    if "table" in chosen and "drive_key" not in chosen:
        yield "This kiosk has a table's number, but joins no drive without --drive-key."
    if card.has_wifi:
        return
    ways = "a cable, Wi-Fi set in Imager, or --wifi"
    if chosen.get("screen") == "fullscreen":
        yield f"This screen needs the internet, this once: {ways}."
    elif chosen.get("screen") == "browser":
        yield f"This screen needs a network: {ways}."
    elif "drive_key" in chosen:
        yield f"A drive's table needs the host's network: {ways}."
