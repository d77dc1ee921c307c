"""What the kiosk can be. Each folder is one mode, and is listed here."""

from beetle_kiosk.engine.mode import Mode
from beetle_kiosk.engine.settings import Settings
from beetle_kiosk.modes import classroom, drive_table, exhibit, table

ALL_MODES = table.MODE, exhibit.MODE, classroom.MODE, drive_table.MODE
MODES = {mode.name: mode for mode in ALL_MODES if not mode.joins_drive}


def mode_for(settings: Settings) -> Mode:
    """The mode that is set or, with a drive's key, its namesake that joins a drive, if any."""
    joining = (mode for mode in ALL_MODES if mode.joins_drive and settings.drive_key)
    return next((mode for mode in joining if mode.name == settings.mode), MODES[settings.mode])
