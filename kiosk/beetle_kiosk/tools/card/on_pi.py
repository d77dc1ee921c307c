"""What the installer asks of the version that it is installing, as `python -m` on the Pi."""

import sys
from contextlib import closing
from pathlib import Path

from beetle_assets import SOUNDS
from beetle_hardware.epaper.models import PANELS
from beetle_hardware.protocols import HardwareError, Refresh
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import E_PAPER
from beetle_kiosk.engine.settings import Settings, keys_in
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import read_to_edit
from beetle_kiosk.media.recording import wav_bytes
from beetle_kiosk.overlays.scenes import MessageCard
from beetle_kiosk.runtime import wifi
from beetle_kiosk.screens.view import View
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.settings.editing import changed
from beetle_kiosk.storage.folders import write_whole
from beetle_kiosk.tools.card.partition import turn_on_spi

SIGNS = {
    "installing": MessageCard(
        "Beetle is moving in",
        "It is installing itself, which takes a few minutes. The game will start when it is done.",
        prompt="Leave it plugged in",
    ),
    "failed": MessageCard(
        "Beetle could not install",
        "Put the card in a laptop, and read install-log.txt in its beetle-exports folder.",
        prompt="It will try again when next plugged in",
    ),
}


def sign(path: Path, name: str) -> None:
    """Put a sign on the e-paper panel, if the settings name one."""
    from beetle_hardware.epaper.panel import WavesharePanel

    given = settings_file.salvage(path)
    if given.get("screen") not in PANELS:
        return
    wired = Settings(**{key: given[key] for key in ("rotate", *keys_in("pins")) if key in given})
    with closing(WavesharePanel(given["screen"], wired.pins)) as panel:
        view = View(SIGNS[name], rotate=wired.rotate)
        panel.show(view.draw(Look(panel.size, E_PAPER)).image, Refresh.FULL)


def set_screen(path: Path, screen: str) -> None:
    write_whole(path, changed(read_to_edit(path), {"screen": screen}))


def screen(path: Path) -> None:
    print(settings_file.salvage(path).get("screen", ""))


def spi(config: Path) -> None:
    turn_on_spi(config)


def decode_sounds(folder: Path = SOUNDS) -> None:
    """Make the clips that phones are sent, so that a host need not load 20 MB of FFmpeg."""
    for clip in folder.glob("*.ogg"):
        clip.with_suffix(".wav").write_bytes(wav_bytes(clip))


def network_trouble() -> None:
    print(wifi.trouble())


if __name__ == "__main__":
    job, *words = sys.argv[1:]
    try:
        globals()[job.replace("-", "_")](*map(Path, words[:1]), *words[1:])
    except (BeetleError, HardwareError) as error:
        sys.exit(str(error))
