"""Read and check one words file. A fault loses only its own line."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from beetle_assets import GALLERY
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import values
from beetle_kiosk.files.text import parse_toml, read_toml_text, shortened, suggestion
from beetle_kiosk.game.words import listed
from beetle_kiosk.modes.exhibit.words import FORMS, PLACEHOLDER, Forms, key_of

VERSION = 1
FOR_RULES = re.compile("parts?-.+|no-.+-yet|shout-.+")
"""Lines whose names come from a rules file."""
FOR_SPECIMENS = re.compile("(specimen|fact)-.+")
_LONGEST = {"specimen-.+-name|language|axis": 40, FOR_SPECIMENS.pattern: 110, ".*": 80}
_NEEDED = re.compile("specimen-.+-(name|label)")


def read_table(path: Path) -> dict[str, Any]:
    """A gallery's TOML file, less its version."""
    table = parse_toml(read_toml_text(path), path)
    for key in [key for key in table if key_of(key) == "version"]:
        if str(table.pop(key)).strip() != str(VERSION):
            raise BeetleError(f"{path}: this Beetle reads version {VERSION} of it: upgrade Beetle.")
    return table


@cache
def shipped(code: str) -> dict[str, Forms]:
    """The built-in lines, which for most languages are none."""
    path = shipped_file(code)
    return dict(_flat(read_table(path))) if path else {}


def shipped_file(code: str) -> Path | None:
    path = GALLERY / "words" / f"{code.partition('-')[0]}.toml"
    return path if path.is_file() else None


def plurals(code: str) -> str:
    """As `Words.plurals`. A language that Unicode does not list counts as English does."""
    table = read_table(GALLERY / "plurals.toml")
    wanted = (code, code.partition("-")[0], "en")
    return next(forms for each in wanted for forms in table if each in table[forms].split())


def read_lines(
    path: Path, code: str, own: Collection[str], refused: tuple[str, ...], faults: list[str]
) -> dict[str, Forms]:
    """The lines that are right. `own` names those that this gallery's specimens can have.

    A name that begins with one of `refused` is taken on trust.
    """
    try:
        table = read_table(path)
    except BeetleError as error:
        faults.append(str(error))
        return {}
    lines: dict[str, Forms] = {}
    known = [*shipped("en"), *own]
    for key, forms in _flat(table):
        try:
            if key in lines:
                raise BeetleError(f"{key} is given twice.")
            if not (key in known or FOR_RULES.fullmatch(key) or key.startswith(refused)):
                raise BeetleError(f"{shortened(key)} is not a line{_hint(key, known)}")
            lines[key] = _checked(key, forms, code)
        except BeetleError as error:
            faults.append(f"{path}: {error}")
    return lines


def _hint(key: str, known: Collection[str]) -> str:
    if any(key.endswith(f"-{each}") for each in known if "-" in each):
        return ": move it above the first [heading]."
    found = re.fullmatch("(specimen-(.+)-).+", key)
    if found and not any(each.startswith(found[1]) for each in known):
        return f": gallery.toml has no [specimen.{shortened(found[2])}]."
    return near_miss(key, known)


def near_miss(word: str, known: Collection[str]) -> str:
    """The end of a sentence that suggests a name. There are too many to list them all."""
    hint = suggestion(word, known)
    return hint if hint.endswith("?") else "."


def _flat(table: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, Any]]:
    for typed, value in table.items():
        key = key_of(f"{within} {typed}")
        if not isinstance(value, dict):
            yield key, {"other": value}
        elif any(key_of(each) in FORMS for each in value):
            yield key, {key_of(form): text for form, text in value.items()}
        else:
            yield from _flat(value, key)


def _checked(key: str, typed: Mapping[str, object], code: str) -> Forms:
    wanted = set(PLACEHOLDER.findall(shipped("en").get(key, {}).get("other", "")))
    if list(typed) == ["other"]:
        return {"other": _text(key, key, typed["other"], wanted, wanted)}
    if "count" not in wanted:
        raise BeetleError(f'{key} counts nothing, so write it as {key} = "…".')
    counts = plurals(code)[key != "you-beat" :]  # No other line counts to zero.
    numbers = {form: counts.count(str(place)) for place, form in enumerate(FORMS)}
    used = [form for form in FORMS if numbers[form]]
    for form in (*typed, *used):
        if form not in (*used, "zero", "other") or form not in typed:
            fault = "is never used" if form in typed else "is missing"
            raise BeetleError(f"{key}.{form} {fault}: the forms of {code} are {listed(used)}.")
    # A form that is for one number alone may spell that number out.
    return {
        form: _text(
            key, f"{key}.{form}", typed[form], wanted, wanted - {"count" * (numbers[form] == 1)}
        )
        for form in used
    }


def _text(key: str, name: str, typed: object, allowed: set[str], needed: set[str]) -> str:
    if FOR_SPECIMENS.fullmatch(key) and not _NEEDED.fullmatch(key) and not str(typed).strip():
        return ""  # The museum has nothing to say of that part.
    longest = next(most for names, most in _LONGEST.items() if re.fullmatch(names, key))
    text = values.text(longest)(name, typed)
    text = re.sub(r"\{ ?(\w+) ?\}", lambda found: f"{{{found[1].lower()}}}", text)
    for found in re.findall(r"\{\w*\}|[{}]", text):
        if found[1:-1] not in allowed:
            takes = listed([f"{{{each}}}" for each in sorted(allowed)] or ["none"])
            raise BeetleError(f"{name} has {found}, and its placeholders are: {takes}.")
    if lacking := sorted(needed - set(PLACEHOLDER.findall(text))):
        raise BeetleError(f"{name} must have {{{lacking[0]}}} where the number goes.")
    return text
