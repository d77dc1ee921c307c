"""A drive and its actions as JSON, and back. A field that a document lacks takes its default."""

from dataclasses import MISSING, dataclass, fields, is_dataclass
from typing import Any, get_type_hints

import msgspec

from beetle_kiosk.drive.host.patches import JsonObject
from beetle_kiosk.drive.referee.actions import Action
from beetle_kiosk.drive.referee.kinds import STORED_NAMES
from beetle_kiosk.drive.referee.state import Drive
from beetle_kiosk.errors import BeetleError


@dataclass(frozen=True)
class DocumentedDrive:
    """A drive with its document. The next outcome converts only what has changed."""

    drive: Drive
    document: JsonObject

    @classmethod
    def of(cls, drive: Drive, last: "DocumentedDrive | None" = None) -> "DocumentedDrive":
        return cls(drive, _updated(drive, last.drive, last.document) if last else _plain(drive))

    @classmethod
    def read(cls, document: JsonObject) -> "DocumentedDrive":
        return cls(_unchecked(Drive, document), document)


def _plain(value: object) -> Any:
    ordered = msgspec.to_builtins(value, str_keys=True, order="deterministic")
    return msgspec.json.decode(msgspec.json.encode(ordered))


def _updated(value: object, old: object, known: Any) -> Any:
    """`value` as JSON, reusing all that it shares with `old`, whose JSON is `known`."""
    if value is old:
        return known
    if isinstance(value, tuple) and isinstance(old, tuple):
        return [*map(_updated, value, old, known), *map(_plain, value[len(old) :])]
    if is_dataclass(value) and type(value) is type(old):
        return {
            name: _updated(new, getattr(old, name), known[name]) if name in known else _plain(new)
            for name, new in ((each.name, getattr(value, each.name)) for each in fields(value))
        }
    return _plain(value)


def _unchecked(kind: Any, stored: Any) -> Any:
    """Build a value without its `__post_init__`, as today's limits must not lock out a drive."""
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return msgspec.convert(stored, kind, str_keys=True)
    built, types = object.__new__(kind), get_type_hints(kind)
    for field in fields(kind):
        if field.name not in stored and field.default_factory is not MISSING:
            value = field.default_factory()
        elif field.name not in stored and field.default is not MISSING:
            value = field.default
        else:
            value = _unchecked(types[field.name], stored[field.name])
        object.__setattr__(built, field.name, value)
    return built


def read_action(name: str, stored: str) -> Action | None:
    """A stored action. None if its kind has been dropped, or its fields no longer fit."""
    kinds = {name: kind for kind, name in STORED_NAMES.items()}
    try:
        return msgspec.json.decode(stored, type=kinds[name])
    except (KeyError, msgspec.ValidationError, BeetleError):
        return None
