"""Gather the faults of a kiosk that runs as a service, where nobody reads standard error."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from beetle_hardware.pins import PinMap
from beetle_hardware.protocols import HardwareError
from beetle_kiosk.engine.settings import SETTINGS, Settings
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.modes import mode_for
from beetle_kiosk.runtime import periodic, service, voice
from beetle_kiosk.runtime.devices import Devices
from beetle_kiosk.runtime.faults import FaultLamp, FaultNote
from beetle_kiosk.runtime.loop import Loop
from beetle_kiosk.runtime.sound import open_speaker
from beetle_kiosk.runtime.wifi import WifiWatch
from beetle_kiosk.settings.sources import Sources

ALARM_SECONDS = 6


def watch(loop: Loop, devices: Devices, sources: Sources) -> None:
    """Keep the note and the lamp up to date. A kiosk may be silent on purpose, and not blink."""
    note, inbox = _note(sources), loop.adapters.inbox
    wifi = WifiWatch(inbox.post, inbox.clock)
    if devices.browser or mode_for(devices.settings).joins_drive:
        loop.adapters.periodic.append(wifi)

    def job() -> None:
        kiosk = loop.kiosk
        heard = kiosk.shown_plan().settings.volume > 0
        unshown = devices.screen_fault(), devices.sound_fault() * heard
        note.update([*kiosk.faults(), *unshown, wifi.fault])
        if devices.fault_lamp:
            # The organiser's test has the lamps to itself.
            devices.fault_lamp.tick(not kiosk.overlay and any(each.clip for each in kiosk.notices))

    loop.adapters.periodic.append(job)


@contextmanager
def refusal_reported(latest: Callable[[], Sources]) -> Iterator[None]:
    """Report what stops a start, by the settings as far as they had been read."""
    try:
        yield
    except (BeetleError, HardwareError, OSError) as error:
        if service.supervised():
            sources = latest()
            _note(sources).update([f"Beetle cannot start. {error}", sources.fault], final=True)
            if folder := os.environ.get("RUNTIME_DIRECTORY"):
                with suppress(BeetleError, HardwareError, OSError):
                    _alarm(sources.settings(), Path(folder, "refusal-spoken"))
        raise


def _note(sources: Sources) -> FaultNote:
    layers = (sources.file, sources.options)
    secrets = (each.get(key) or "" for each in layers for key in SETTINGS if SETTINGS[key].secret)
    return FaultNote(sources.folder, secrets)


def _alarm(settings: Settings, spoken: Path) -> None:
    """Blink at each refusal, but speak only once until the Pi is restarted.

    The first is passed over, as SPI and the pins can be a few seconds late at boot.
    """
    if not (refused := spoken.with_name("refused")).exists():
        refused.touch()
        return
    with ExitStack() as opened:
        lamp = None
        if settings.buttons == "gpio":
            from beetle_hardware.gpio import Buttons

            with suppress(HardwareError):  # The pins may be what is wrong.
                pins = PinMap(settings.button_pin, settings.lamp_pin, organiser=None)
                lamp = FaultLamp(opened.enter_context(closing(Buttons(pins, lambda _: None))))
        if not (periodic.quiet_now(settings.quiet_hours) or spoken.exists()):
            speaker = opened.enter_context(closing(open_speaker(settings.sound_card)))
            speaker.set_volume(voice.loudness(settings.volume))
            speaker.say(voice.clips("cannot-start"))
            speaker.wait()
            if speaker.available:
                spoken.touch()
        for _ in range(ALARM_SECONDS):
            if lamp:
                lamp.tick(faulty=True)
            time.sleep(1)
