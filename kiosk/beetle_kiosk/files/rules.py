"""Read and check a rules file."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

import beetle_assets
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import values
from beetle_kiosk.files.text import full_path, parse_toml, read_toml_text, suggestion, tidy_keys
from beetle_kiosk.game.rules import Part, Rules

VERSION = 1
MOST_PARTS = 12
MOST_PIECES = 40
MOST_DICE = 3
MOST_SIDES = 20
BUILT_IN = (
    "classic",
    "british",
    "wings",
    "cootie",
    "head-first",
    "spider",
    "snowman",
    "quick",
    "junior",
)

_name = values.text(20)
_RULES_KEYS: dict[str, values.Reader[Any]] = {
    "name": values.text(40),
    "about": values.text(120),
    "art": values.text(250),
    "shout": values.text(20),
    "recording": values.text(250),
    "dice": values.whole(1, MOST_DICE),
    "sides": values.whole(2, MOST_SIDES),
    "roll_again": values.flag,
}
_PART_KEYS: dict[str, values.Reader[Any]] = {
    "faces": values.several(values.whole(0, 999)),
    "count": values.whole(1, MOST_PIECES),
    "per_roll": values.whole(1, MOST_PIECES),
    "needs": values.several(lambda key, value: _name(key, value).lower()),
    "plural": lambda key, value: values.text(24)(key, value).lower(),
}


def locate(source: str, folder: Path) -> str:
    """A built-in set's own name, or else the full path of a file named from that folder."""
    name = source.strip().lower().replace("_", "-").replace(" ", "-")
    if name in BUILT_IN:
        return name
    path = full_path(source, folder)
    if not path.suffix and not os.path.exists(path):  # noqa: PTH110 - it never raises.
        raise BeetleError(f"There is no rule set or file {source!r}{suggestion(name, BUILT_IN)}")
    return str(path)


def load_rules(source: str) -> Rules:
    """A built-in rule set by name, or a rules file by path. It opens no art or recording."""
    found = locate(source, Path())
    if found in BUILT_IN:
        return _built_in(found)
    path = Path(found)
    table = parse_toml(read_toml_text(path), path)
    try:
        return _with_files(read_rules(table), path.parent)
    except BeetleError as error:
        raise BeetleError(f"{path}: {error}") from error


@cache
def _built_in(name: str) -> Rules:
    text = (beetle_assets.RULES / f"{name}.toml").read_text(encoding="utf-8")
    return read_rules(parse_toml(text, name))


def read_rules(typed: Mapping[str, Any]) -> Rules:
    table = tidy_keys(typed, [*_RULES_KEYS, "parts", "version"])
    if str(table.pop("version", VERSION)) != str(VERSION):
        raise BeetleError(f"this Beetle reads version {VERSION} of the rules format: upgrade it.")
    parts = table.pop("parts", None)
    if "name" not in table:
        raise BeetleError('the rules need a name, such as name = "Beetle", above the parts.')
    if not parts or not isinstance(parts, dict):
        raise BeetleError("the rules need at least one part, such as [parts.body].")
    if len(parts) > MOST_PARTS:
        raise BeetleError(f"there are {len(parts)} kinds of part, and the limit is {MOST_PARTS}.")
    rules = Rules(
        parts=tuple(_part(name, keys) for name, keys in parts.items()),
        **{key: _RULES_KEYS[key](key, value) for key, value in table.items()},
    )
    _check_pieces(rules)
    _check_faces(rules)
    _check_order(rules)
    return rules


def _part(typed_name: str, typed: object) -> Part:
    name = _name("a part's name", typed_name).lower()
    try:
        table = tidy_keys(typed if isinstance(typed, dict) else {}, _PART_KEYS)
        keys = {key: _PART_KEYS[key](key, value) for key, value in table.items()}
    except BeetleError as error:
        raise BeetleError(f"in [parts.{name}], {error}") from error
    faces = tuple(sorted(set(keys.pop("faces", ()))))
    if not faces:
        raise BeetleError(f"no face draws {name}: under [parts.{name}], add faces = [1] or so.")
    return Part(name, faces, **keys)


def _check_pieces(rules: Rules) -> None:
    if rules.size > MOST_PIECES:
        raise BeetleError(f"there are {rules.size} pieces in all, and the limit is {MOST_PIECES}.")
    names = [name for part in rules.parts for name in {part.name, *part.pieces}]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise BeetleError(f"two parts are called {twice}.")


def _check_faces(rules: Rules) -> None:
    for part in rules.parts:
        if strays := [face for face in part.faces if face not in rules.faces]:
            shown = f"{rules.faces[0]} to {rules.faces[-1]}"
            raise BeetleError(f"no roll draws {part.name} on {strays[0]}: the faces are {shown}.")


def _check_order(rules: Rules) -> None:
    needs = {part.name: part.needs for part in rules.parts}
    for part in rules.parts:
        for need in part.needs:
            if need not in needs:
                raise BeetleError(
                    f"{part.name} needs an unknown part, {need}{suggestion(need, needs)}"
                )
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        cycle = " needs ".join(reversed(error.args[1]))
        raise BeetleError(f"these parts form a cycle, so none can be drawn: {cycle}.") from error


def _with_files(rules: Rules, folder: Path) -> Rules:
    """The art and the recording are named from the rules file's folder."""
    if art := rules.art:
        art = str(folder / art) if art.lower().endswith(".svg") else art.lower()
    return replace(rules, art=art, recording=rules.recording and str(folder / rules.recording))
