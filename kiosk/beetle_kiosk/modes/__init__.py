"""What the kiosk can be. Each folder is one mode, and importing its MODE here is what lists it."""

# ruff: noqa: F401, I001
from beetle_kiosk.modes.table import MODE as TABLE
from beetle_kiosk.modes.exhibit import MODE as EXHIBIT
from beetle_kiosk.modes.classroom import MODE as CLASSROOM
from beetle_kiosk.modes.drive_table import MODE as DRIVE_TABLE

from beetle_kiosk.engine.mode import Mode
from beetle_kiosk.engine.settings import Settings

ALL_MODES = tuple(each for each in globals().values() if isinstance(each, Mode))
MODES = {mode.name: mode for mode in ALL_MODES if not mode.joins_drive}


def mode_for(settings: Settings) -> Mode:
    """With a drive's key, a mode gives way to its namesake that joins a drive, if it has one."""
    joining = (mode for mode in ALL_MODES if mode.joins_drive and settings.drive_key)
    return next((mode for mode in joining if mode.name == settings.mode), MODES[settings.mode])
