"""`beetle card`: make a flashed card into one that installs Beetle when a Pi starts from it."""

import re
import sys
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path

import click

from beetle_hardware.epaper.models import PANELS
from beetle_kiosk.cli import options, places
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import values
from beetle_kiosk.messages import safe
from beetle_kiosk.runtime import browser
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.settings.reading import WORDS
from beetle_kiosk.tools.card import kiosk_set, preparing
from beetle_kiosk.tools.card.partition import EXPORTS, BootPartition
from beetle_kiosk.tools.card.wifi import WifiNetwork, country_code

SCREENS = ("hdmi", *preparing.SCREENS)
PASSWORD_VARIABLE = "BEETLE_WIFI_PASSWORD"


# click would quote a stray word, which may be part of a password that was typed without quotes.
@click.command("card", context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option("--mode", metavar="|".join(WORDS["mode"]), help="What the kiosk starts as.")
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
@click.option(
    "--host", is_flag=True, help="Make it a drive's host, on --wifi or else on a Wi-Fi of its own."
)
@click.option(
    "--drive",
    is_flag=True,
    help="Make it a table, with the key and Wi-Fi of the host's card that was made here.",
)
@options.settings("drive")
@places.option
def command(
    path: Path,
    screen: str | None,
    wifi: str | None,
    wifi_password: str | None,
    wifi_hidden: bool,
    wifi_wpa3: bool,
    country: str | None,
    host: bool,
    drive: bool,
    state_dir: Path | None,
    **typed: object,
) -> None:
    """Make a flashed card install Beetle, or upgrade it, when the Pi is next plugged in.

    PATH is the card's bootfs drive. Scores and other settings on a used card are kept.
    """
    _refuse_stray_words(wifi_password)
    card = BootPartition.at(path)
    changes = options.given(typed)
    if host + drive + ("drive_key" in changes) > 1:
        raise BeetleError("--host, --drive and --drive-key each say what it is to be: keep one.")
    if "drive_key" in changes:
        changes["drive_key"] = _drive_key(changes["drive_key"])
    if screen is not None:
        screen = values.choice(SCREENS)("--screen", screen).replace("hdmi", "fullscreen")
        changes["screen"] = screen
    country = "" if country is None else country_code(country)
    if wifi is not None or host:
        country = country or _country_on(card)
    network = _network(wifi, wifi_password, wifi_hidden, wifi_wpa3)
    choices = preparing.Choices(changes, network, country)
    folder = places.for_drives(state_dir)
    if host:
        choices = kiosk_set.for_host(choices, folder)
    elif drive or (_is_numbered_with_no_key(card, changes) and kiosk_set.remembered(folder)):
        choices = kiosk_set.for_table(choices, folder)
    said: set[str] = set()

    def report(step: str, _: float | None) -> None:
        if step not in said:
            said.add(step)
            click.echo(step)

    click.echo("\n".join(_lines(preparing.prepare(card, choices, report), choices)))


def _is_numbered_with_no_key(card: BootPartition, changes: Mapping[str, object]) -> bool:
    keys = {*settings_file.salvage(card.settings), *changes}
    return "table" in changes and "drive_key" not in keys and not preparing.summary(card).hosts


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
    if card.country:
        return country_code(card.country)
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


def _lines(summary: preparing.Summary, choices: preparing.Choices) -> Iterator[str]:
    chosen = summary.settings
    screen = chosen.get("screen", "not set")
    if screen in PANELS:
        yield f"  Screen: e-paper, {screen}. For a television, run this with --screen hdmi."
    else:
        yield f"  Screen: {'HDMI' if screen == 'fullscreen' else screen}"
    if "mode" in chosen:
        yield f"  Mode: {chosen['mode']}"
    yield from _about_wifi(choices)
    if summary.hosts:
        yield f"  Drive: the host, and table {chosen.get('table', 1)}. Your link is in its menu."
        yield "  For each other table, put in a card and run this with --drive, or --table 2."
    if "drive_key" in chosen:
        yield f"  Drive: table {chosen.get('table', 'to be set at the host')}"
    yield from _warnings(summary)
    yield "Eject the card, put it in the Pi, and plug in. It installs itself."
    if own := summary.tablets_wifi:
        yield f"With no network, it makes the Wi-Fi {own.name}. Keep its password: {own.password}"
    if summary.link:
        yield f"Then open {summary.link} on the tablet."
    if screen == "browser":
        yield f"The Pi saves its link on the card, in {EXPORTS}/{browser.LINK_FILE}."


def _about_wifi(choices: preparing.Choices) -> Iterator[str]:
    network = choices.network
    if network and network.preferred:
        yield f"  Wi-Fi: {safe(network.name)}, as on the host's card."
    elif network:
        yield f"  Wi-Fi: {safe(network.name)}. It will not work if it asks for a user name."
    if network and network.wpa3:
        yield "  A Zero has no WPA3. It needs the password itself, so the card holds that."
    if choices.host and (own := choices.host.own_wifi):
        yield f"  Wi-Fi: its own, {own.name}. Its screen will show the password."


def _warnings(summary: preparing.Summary) -> Iterator[str]:
    chosen = summary.settings
    if summary.mistake:
        yield f"Mend the settings first. {summary.mistake}"
    if "table" in chosen and "drive_key" not in chosen and not summary.hosts:
        yield "This kiosk has a table's number, but joins no drive without --drive-key or --drive."
    if "drive_key" in chosen and chosen.get("mode", "table") != "table":
        yield "This kiosk has a drive's key, but joins no drive without --mode table."
    if summary.lacks:
        yield f"{summary.lacks}: a cable, Wi-Fi set in Imager, or --wifi."
