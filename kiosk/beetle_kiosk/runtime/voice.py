"""Find the recording for a clip's name. Users' own parts and shouts get the nearest thing."""

import logging
import re
import threading
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from beetle_assets import SOUNDS
from beetle_kiosk.engine import speech
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.rules import Rules

log = logging.getLogger(__name__)

INSTANT = ("click", "rattle", "inked", *(f"tone-{seat}" for seat in range(1, 7)))
"""Kept decoded, so that they sound the moment a button goes down."""

_ANY_SHOUT = "shout-finished"
_STAND_INS = {"parts?-.+": "part-new", "no-.+-yet": "not-yet", "shout-.*": _ANY_SHOUT}
"""For the names that are made from a rules file's words."""
_FIRST_RECORDING_SECONDS = 1.0

_decoded: dict[str, Path | None] = {}
"""A mode's recordings, each with its playable copy once there is one."""


def prepare(
    recordings: Sequence[str], report: Callable[[str], None] = log.warning
) -> threading.Thread:
    """Decode recordings in the background, as there may be hundreds. Until then each is mute.

    It waits a moment for the first, which is about to be said.
    """
    from beetle_kiosk.media.recording import decode_each

    _decoded.update(dict.fromkeys(recordings))
    begun = threading.Event()

    def decode() -> None:
        for name, made in decode_each(recordings):
            if isinstance(made, Path):
                _decoded[name] = made
            else:
                report(str(made))
            begun.set()

    thread = threading.Thread(target=decode, name="recordings", daemon=True)
    thread.start()
    begun.wait(_FIRST_RECORDING_SECONDS)
    return thread


@cache
def _recorded() -> dict[str, Path]:
    return {path.stem: path for path in SOUNDS.glob("*.ogg")}


def clips(*names: str) -> list[Path]:
    return [path for name in names if name and (path := _clip(name))]


def loudness(volume: int) -> float:
    """The speaker's level for a volume of 0 to 10, in steps that are even to the ear."""
    return (volume / 10) ** 2


def shout_clip(rules: Rules) -> Path:
    """The clip for the rules' shout: an Ogg file or, for a user's own recording, a WAV file."""
    return clips(speech.shout(rules))[0]


def _clip(name: str) -> Path | None:
    if name in _decoded:
        if (copy := _decoded[name]) and not copy.exists():  # Old temporary files are swept away.
            prepare([name, *(each for each in _decoded if each != name and _decoded[each])])
        return _decoded[name]
    if name in (recorded := _recorded()):
        return recorded[name]
    if Path(name).is_absolute():
        return _own(Path(name)) or recorded[_ANY_SHOUT]
    singular = re.sub("^parts-", "part-", name)
    stand_ins = (clip for pattern, clip in _STAND_INS.items() if re.fullmatch(pattern, name))
    for each in (singular, *stand_ins):
        if each in recorded:
            return recorded[each]
    # Play goes on without it, and the tests make this warning an error.
    warnings.warn(f"There is no clip called {name!r}.", stacklevel=1)
    return None


def _own(path: Path) -> Path | None:
    """A user's recording, unless it has been lost or spoilt since the match was stored."""
    from beetle_kiosk.media.recording import as_wav

    try:
        return as_wav(path)
    except (BeetleError, OSError) as error:
        log.warning("The usual shout is played instead. %s", error)
        return None
