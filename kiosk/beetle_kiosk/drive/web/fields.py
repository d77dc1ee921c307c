"""A form's fields: reading them as people type them, and merging them with what is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass, replace
from typing import TypeVar

import msgspec
from multidict import MultiDict

from beetle_kiosk.drive.referee.state import Refused, insist

T = TypeVar("T")
Fields = MultiDict[str]
Stored = Mapping[str, Sequence[object]]
"""What a form's boxes would show now, by name. None is an empty box."""


class Clash(Refused):
    """A box was edited here while its stored value was changed from somewhere else."""

    def __init__(self, stored: Mapping[str, Sequence[str]]) -> None:
        super().__init__("That has just been changed on another phone: look again.")
        self.stored = stored


def clashes(saw: str, mine: str, theirs: str) -> bool:
    """Whether a box has been changed here and elsewhere, to different values."""
    return mine != saw and _read(theirs) not in (_read(saw), _read(mine))


def merge(fields: Fields, stored: Stored) -> Fields:
    """A three-way merge. Beside each box, a page sends `saw.NAME`: what it held before the edit.

    A box that was left alone takes the stored value, so a form never reverts another phone's work.
    """
    texts = {name: [_shown(value) for value in values] for name, values in stored.items()}
    merged = fields.copy()
    for name, values in texts.items():
        if not (seen := fields.getall(f"saw.{name}", [])):
            continue
        typed = merged.popall(name, [])
        insist(len(typed) == len(seen) == len(values), "That form is out of date: look again.")
        for mine, saw, theirs in zip(typed, seen, values, strict=True):
            if clashes(saw, mine, theirs):
                raise Clash(texts)
            merged.add(name, theirs if mine == saw else mine)
    return merged


def _shown(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def filled(fields: Fields) -> dict[str, object]:
    """The fields that are not empty, with numbers as numbers."""
    return {key: _read(fields[key]) for key in fields if fields[key].strip()}


def convert(typed: object, kind: type[T]) -> T:
    return build(_read(typed), kind)


def build(value: object, kind: type[T]) -> T:
    try:
        built = msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refused("Something is missing, or is not a whole number: look again.") from error
    # msgspec leaves a dataclass's defaults unset, and would then store it without them.
    return replace(built) if is_dataclass(built) and not isinstance(built, type) else built


def _read(value: object) -> object:
    """Numbers as people type them: " 07" is 7, and an empty box is nothing."""
    if isinstance(value, dict):
        return {key: _read(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_read(each) for each in value]
    word = str(value).strip()
    return int(word) if word.isdecimal() and len(word) < 10 else word or None
