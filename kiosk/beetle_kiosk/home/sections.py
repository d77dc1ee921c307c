"""What the first screen offers, in order."""

from collections.abc import Sequence
from dataclasses import dataclass

from aiohttp import web

from beetle_kiosk.home import backup, build, drive, played, printing, settings


@dataclass(frozen=True)
class Section:
    """One picture on the first screen, which leads to /NAME."""

    name: str
    title: str
    blurb: str
    routes: Sequence[web.RouteDef]


SECTIONS = (
    Section("play", "Play", "Roll the dice, and build a beetle.", ()),
    Section("drive", "Run a drive", "A whole hall, run from your phone.", drive.ROUTES),
    Section("lesson", "Lesson", "How many rolls does a beetle take?", ()),
    Section("exhibit", "Exhibit", "One button, for passing visitors.", ()),
    Section("print", "Print", "Score cards, signs and colouring sheets.", printing.ROUTES),
    Section("played", "What has been played", "Beetles, visitors and past drives.", played.ROUTES),
    Section("build", "Build a kiosk", "Put Beetle on a Raspberry Pi.", build.ROUTES),
    Section("settings", "Settings", "Rules, sounds and your own art.", settings.ROUTES),
    Section("backup", "Backup", "Keep everything safe in one file.", backup.ROUTES),
)
