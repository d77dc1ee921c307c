"""What the flow asks the runtime to do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.rules import Rules

Rows = Iterable[tuple[str | int, ...]]


class Effect:
    """A request to the runtime. It does every Play, then commits what is stored, then the rest."""


@dataclass(frozen=True)
class Play(Effect):
    """A sound that gives nothing away, such as the click."""

    clip: str


@dataclass(frozen=True)
class Say(Effect):
    """Clips to be heard in order, in place of whatever is being said."""

    clips: tuple[str, ...]


class StoredEffect(Effect):
    """An effect that writes to the store. All those of one step are committed together."""


@dataclass(frozen=True)
class BeginMatch(StoredEffect):
    """Start a new match, and shelve any that is unfinished."""

    match: Match


@dataclass(frozen=True)
class Save(StoredEffect):
    """Store the match in play, with its latest rolls."""

    match: Match


@dataclass(frozen=True)
class Shelve(StoredEffect):
    """Put the match aside."""

    resumable: bool = True


@dataclass(frozen=True)
class Resume(StoredEffect):
    """Take up the match that is on the shelf."""


@dataclass(frozen=True)
class Count(StoredEffect):
    """Add to a counter."""

    counter: str
    by: int = 1


@dataclass(frozen=True)
class Remember(StoredEffect):
    """Store a value that JSON can hold."""

    key: str
    value: object


@dataclass(frozen=True)
class Choose(StoredEffect):
    """Store the organiser's choices of settings."""

    choices: Mapping[str, object]
    mode: str = ""
    """The mode that any rules among them are for."""


class Printable:
    """Values that `printing` can make a PDF of."""


@dataclass(frozen=True)
class Collect(StoredEffect):
    """Put a finished beetle in the collection."""

    rules: Rules
    recipe: Recipe
    makers: tuple[str, ...] = ()
    """Empty from an exhibit or a drive, whose names must not stay on a kiosk."""


@dataclass(frozen=True)
class Rename(StoredEffect):
    """Store the match in play with its new names, and put them on the beetles that it has made."""

    match: Match
    beetles: Mapping[Collect, Collect]
    """Each as it was collected, and as it is now."""


@dataclass(frozen=True)
class Erase(StoredEffect):
    """Take a beetle out of the collection, without trace. None takes them all, and every name."""

    id: str | None


@dataclass(frozen=True)
class Export(Effect):
    """Write a file for a person: rows as CSV, a scene as a picture, or a PDF."""

    name: str
    content: Rows | Scene | Printable


@dataclass(frozen=True)
class DeleteExports(Effect):
    """Delete the exported files whose names match, once any that are on their way are written."""

    patterns: tuple[str, ...]
    spared: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Scan(Effect):
    """Cut the creature out of a photo of a colouring sheet, and put it in the collection."""

    photo: Path | bytes = field(repr=False)
    rules: tuple[Rules, ...]
    """Those that the sheet may be for, besides the built-in ones."""


@dataclass(frozen=True)
class Quit(Effect):
    """End the program or, with a `mode`, put it together again as that."""

    power_off: bool = False
    mode: str = ""


@dataclass(frozen=True)
class OpenHome(Effect):
    """Show the home page in this computer's browser."""
