"""Put a language together: the museum's lines over the built-in ones, and their recordings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from beetle_kiosk.engine.speech import Clips
from beetle_kiosk.game import words as english
from beetle_kiosk.game.recipe import beetle_part
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.exhibit import words_file
from beetle_kiosk.modes.exhibit.gallery import Specimen
from beetle_kiosk.modes.exhibit.words import Forms, Words, is_english, key_of, recording_script
from beetle_kiosk.modes.exhibit.words_file import FOR_RULES, FOR_SPECIMENS, shipped

_ENGLISH_CLIPS = {
    "to-go-one": ("one-to-go",),
    "you-took-one": ("you-took", "one-roll"),
    "you-took-2": ("rolls-taken",),
    "you-beat-2": ("out-of",),
    "you-beat-3": ("visitors",),
}
"""Every other built-in recording has the name that the script gives it."""
_NOT_SOUND = (".txt", ".toml", ".ini", ".db")


@dataclass(frozen=True)
class Needs:
    """What each language must have lines for."""

    rules: Rules
    on_offer: Sequence[Rules]
    """All that the menu can choose."""
    specimens: Sequence[Specimen]
    built_in: Sequence[Specimen]
    """Those of the specimens that the built-in lines describe."""
    title: str | None
    refused: tuple[str, ...]
    """How the names of refused specimens' lines begin. The fault is not in those lines."""


def entries(folder: Path | None) -> dict[str, Path]:
    """A folder's files by their names in small letters, less a .txt that Notepad has added."""
    try:
        paths = sorted(folder.iterdir()) if folder else []
    except OSError:
        return {}
    names = (path.name.lower().replace(".toml.txt", ".toml") for path in paths)
    return {name: path for name, path in zip(names, paths, strict=True) if name[0] not in ".~"}


def read_language(code: str, folder: Path | None, needs: Needs, faults: list[str]) -> Words:
    """One language, with the museum's lines from `folder` over the built-in, or else English."""
    files, usual = entries(folder), _usual(code, needs)
    path, before = files.get(f"{code}.toml"), len(faults)
    own = words_file.read_lines(path, code, _possible(needs), needs.refused, faults) if path else {}
    titled: dict[str, Forms] = {"title": {"other": needs.title}} if needs.title else {}
    lines = usual | titled | own
    where = path or Path(folder or "words", f"{code}.toml")
    if not (path or shipped(code)):
        built_in = "en, cy, fr, de and es"
        faults.append(f"There is no {where}, and the built-in languages are only {built_in}.")
    elif missing := [key for key in _needed(needs) if key not in lines]:
        told = " ".join(faults[before:])  # A line that is broken is not also missing.
        readable = not path or own or not told
        untold = (key for key in dict.fromkeys(missing) if not re.search(rf": {key}[ .]", told))
        faults += [f"{where}: {key} is missing." for key in untold if readable]
    script, voice = recording_script(lines), dict[str, Clips]()
    if is_english(code):  # The built-in voice says only the words that it was made from.
        same = recording_script({key: usual[key] for key in usual if lines[key] == usual[key]})
        voice = {name: _ENGLISH_CLIPS.get(name, (name,)) for name in same}
    voice |= _recordings(files.get(code), script, needs.refused, faults)
    stopgaps = {key: shipped("en")[key] for key in _general() if key not in lines}
    stopgaps["language"] = {"other": code}
    return Words(code, stopgaps | lines, words_file.plurals(code), voice)


def is_used(key: str, rules: Rules) -> bool:
    """Whether the exhibit needs a line. One about another game's part or shout, it does not."""
    waits = {key_of(f"no {need} yet") for part in rules.parts for need in part.needs}
    facts = {f"fact-{beetle_part(part.name)}" for part in rules.parts}
    of_a_game = FOR_RULES.fullmatch(key) or key.startswith("fact-")
    return not of_a_game or key in {*_for_rules(rules), *waits, *facts}


def _general() -> list[str]:
    """The lines that every language needs. An arrow can stand in for next-button."""
    return [
        key
        for key in shipped("en")
        if not (FOR_RULES.fullmatch(key) or FOR_SPECIMENS.fullmatch(key) or key == "next-button")
        or key in ("part-new", "shout-finished")
    ]


def _needed(needs: Needs) -> Iterator[str]:
    yield from _general()
    yield from _for_rules(needs.rules)
    for specimen in needs.specimens:
        yield from map(specimen.key, ("name", "label"))
        for part in (beetle_part(part.name) for part in needs.rules.parts):
            own = key_of(specimen.key(part))
            yield own if own in shipped("en") or specimen not in needs.built_in else f"fact-{part}"


def _possible(needs: Needs) -> list[str]:
    parts = {beetle_part(part.name) for rules in needs.on_offer for part in rules.parts}
    lines = ("name", "label", "liberty", *parts)
    return [key_of(each.key(line)) for each in needs.specimens for line in lines]


def _for_rules(rules: Rules) -> dict[str, str]:
    """The lines that a rule set needs, with the English that its file gives."""
    lines = {key_of(f"shout {rules.shout}"): rules.shout}
    for part in rules.parts:
        several = part.count > 1 and part.per_roll > 1
        if several:
            lines[key_of(f"parts {part.name}")] = f"{english.called(part).capitalize()}!"
        if not several or part.count % part.per_roll == 1:
            lines[key_of(f"part {part.name}")] = f"{english.one_piece(part).capitalize()}!"
    return lines


def _usual(code: str, needs: Needs) -> dict[str, Forms]:
    """The built-in lines that apply. No specimen is left with another's words."""
    described = tuple(each.key("") for each in needs.built_in)
    lines = {
        key: forms
        for key, forms in shipped(code).items()
        if not key.startswith("specimen-") or key.startswith(described)
    }
    for rules in needs.on_offer if is_english(code) else ():
        plural = {key_of(f"parts {part.name}") for part in rules.parts if part.plural}
        made = _for_rules(rules) | {
            key_of(f"no {part.name} yet"): english.lacking(part).capitalize()
            for part in rules.parts
            if any(part.name in other.needs for other in rules.parts)
        }
        lines |= {key: {"other": made[key]} for key in made if key not in lines or key in plural}
    return lines


def _recordings(
    folder: Path | None, script: Mapping[str, str], refused: tuple[str, ...], faults: list[str]
) -> dict[str, Clips]:
    found: dict[str, Clips] = {}
    for path in entries(folder).values():
        if path.suffix.lower() in _NOT_SOUND or path.is_dir():
            continue
        if (name := key_of(path.stem)) in found:
            faults.append(f"{path} is a second recording of {name}: keep one.")
        elif name in script or name.removeprefix("number-").isdecimal():
            found[name] = (str(path),)
        elif not name.startswith(refused):
            faults.append(f"{path} is not in the script{words_file.near_miss(name, script)}")
    return found
