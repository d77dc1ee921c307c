"""Rules whose art and recording have been tried, so that a fault is found before the game."""

from pathlib import Path

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import BUILT_IN, load_rules, locate
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.art import check_art


def load_checked(source: str) -> Rules:
    """Load the rules that a user has named, and check their art and recording."""
    rules = load_rules(found := locate(source, Path()))
    try:
        if rules.art and found not in BUILT_IN:
            check_art(rules)
        if rules.recording:
            from beetle_kiosk.media.recording import check_recording  # Few rules have one.

            check_recording(Path(rules.recording))
    except BeetleError as error:
        raise BeetleError(f"{found}: {error}") from error
    return rules
