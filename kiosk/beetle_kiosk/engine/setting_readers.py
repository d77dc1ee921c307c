"""Readers for the settings that are more than a number or a word."""

import re

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import values
from beetle_kiosk.game.setup import MOST_SEATS

MOST_NAME = 30
MOST_LANGUAGES = 8

pin = values.whole(2, 27)
_name = values.text(MOST_NAME)


def optional_pin(key: str, value: object) -> int | None:
    """A pin, or None for any of people's words for nothing, since TOML has none."""
    unfitted = str(value).strip().lower() in ("none", "off", "no", "false", "")
    return None if unfitted else pin(key, value)


def players(key: str, value: object) -> tuple[str, ...] | int:
    if isinstance(value, int | float) or re.fullmatch(r"\s*[-+]?[\d.]+\s*", str(value)):
        return values.whole(1, MOST_SEATS)(key, value)
    names = values.several(lambda _, name: _name("a player's name", name))(key, value)
    if len(names) > MOST_SEATS:
        raise BeetleError(f"a table seats up to {MOST_SEATS} players, not {len(names)}.")
    return names


def path(key: str, value: object) -> str:
    """A path as it was typed. `read_keys` then takes it from the settings file's folder."""
    values.text(1000)(key, value)
    return str(value).strip()


def languages(key: str, value: object) -> tuple[str, ...]:
    typed = values.several(values.text(20))(key, value)
    codes = tuple(dict.fromkeys(each.lower().replace("_", "-") for each in typed))
    for code in codes:
        if not re.fullmatch("[a-z]{2,3}(-[a-z0-9]{2,8})*", code):
            raise BeetleError(f'{key} takes codes, such as ["cy", "en"], and not {code!r}.')
    if not 1 <= len(codes) <= MOST_LANGUAGES:
        raise BeetleError(f"{key} must list 1 to {MOST_LANGUAGES} languages, not {len(codes)}.")
    return codes


def link_key(key: str, value: object) -> str:
    if not re.fullmatch("[A-Za-z0-9]{12,40}", word := str(value).strip()):
        raise BeetleError(f"{key} must be 12 to 40 letters and digits, with no spaces.")
    return word


def rotation(key: str, value: object) -> int:
    return int(values.choice(("0", "90", "180", "270"))(key, value))


def hours(key: str, value: object) -> str:
    clock = r"([01]?\d|2[0-3])(?:[:.]([0-5]\d))?"
    found = re.fullmatch(rf"\s*{clock}\s*(?:-|–|to)\s*{clock}\s*", str(value))
    if not found:
        raise BeetleError(f'{key} must look like "17:00-09:30", not {value!r}.')
    return "{:02}:{:02}-{:02}:{:02}".format(*(int(number or 0) for number in found.groups()))


def seat_pins(standard: tuple[int, ...]) -> values.Reader[tuple[int, ...]]:
    def read(key: str, value: object) -> tuple[int, ...]:
        if str(value).lower() == "standard":
            return standard
        pins = values.several(pin)(key, value)
        if len(pins) > MOST_SEATS:
            raise BeetleError(f"{key} takes up to {MOST_SEATS} pins, not {len(pins)}.")
        return pins

    return read
