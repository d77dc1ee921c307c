"""The doctor's checks. Each opens the real thing, and looks at the system to explain a failure."""

import ctypes
import os
from contextlib import closing
from functools import partial

from gpiozero import InputDevice, OutputDevice

from beetle_hardware import gpio, sound_cards
from beetle_hardware.epaper.emulator import emulated_panel
from beetle_hardware.epaper.epdconfig import real_spi
from beetle_hardware.epaper.models import PANELS
from beetle_hardware.epaper.panel import WavesharePanel
from beetle_hardware.pins import PinMap, button_use, lamp_use
from beetle_hardware.protocols import HardwareError, NoDisplay, Refresh
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import E_PAPER
from beetle_kiosk.engine.settings import Settings
from beetle_kiosk.overlays.scenes import MessageCard
from beetle_kiosk.runtime.sound import open_speaker
from beetle_kiosk.screens.view import View
from beetle_kiosk.tools.doctor import machine
from beetle_kiosk.tools.doctor.looking import Finding, Findings, fault, fault_from

GRAPHICS_LIBRARIES = {
    "libdrm.so.2": "libdrm2",
    "libgbm.so.1": "libgbm1",
    "libEGL.so.1": "libegl1",
    "libGLESv2.so.2": "libgles2",
}


def library(settings: Settings) -> Findings:
    name = type(gpio.pin_factory()).__name__.removesuffix("Factory").lower()
    yield Finding("ok", f"{name} drives the pins of this {machine.model() or 'computer'}.")


def buttons(settings: Settings) -> Findings:
    wiring = settings.pins
    faults = list(_button_faults(wiring))
    listed = ", ".join(str(pin) for pin in wiring.buttons.values())
    yield from faults or [Finding("ok", f"GPIO {listed} can be read, and no button is down.")]


def _button_faults(wiring: PinMap) -> Findings:
    switch = partial(InputDevice, pull_up=True)
    lines = [(switch, pin, button_use(name)) for name, pin in wiring.buttons.items()]
    lines += [(OutputDevice, pin, lamp_use(name)) for name, pin in wiring.lamps.items()]
    for kind, pin, use in lines:
        try:
            with gpio.claim(kind, pin, use, gpio.pin_factory()) as line:
                down = kind is switch and line.is_active
        except HardwareError as error:
            yield fault_from(error)
            continue
        if down:
            yield fault(
                f"GPIO {pin} says that {use} is held down.",
                "Free the button, or move its wire from the switch's NC tab to its NO tab.",
            )


def spi(settings: Settings) -> Findings:
    try:
        with closing(real_spi()) as bus:
            bus.open(0, 0)
    except PermissionError:
        yield fault("This user may not use SPI.", _join("spi"))
    except OSError as error:
        if machine.paths("dev/spidev0.0"):
            yield fault(f"SPI cannot be opened ({error.strerror}).", "Restart the Pi.")
        elif "spi" in machine.switched_on():
            yield fault(
                "SPI is switched on, but there is no /dev/spidev0.0.",
                f"Restart the Pi. If that fails, take other SPI devices out of /{machine.CONFIG}.",
            )
        else:
            yield fault("SPI is off.", "Run `sudo raspi-config nonint do_spi 0`, then restart.")
    else:
        yield Finding("ok", "SPI is on.")


def panel(settings: Settings) -> Findings:
    assert settings.screen
    title = PANELS[settings.screen].title
    if settings.emulate:
        emulated_panel(settings.screen, lambda _: None).close()
        yield Finding("ok", f"The {title} is emulated, and its driver is installed.")
        return
    card = View(MessageCard("The panel works", "The frame should be whole, and the paper clean."))
    with closing(WavesharePanel(settings.screen, settings.pins)) as glass:
        glass.show(card.draw(Look(glass.size, E_PAPER)).image, Refresh.FULL)
    yield Finding("ok", f'The {title} answered, and should now say "The panel works".')


def display(settings: Settings) -> Findings:
    from beetle_hardware.window import Window

    try:
        window = Window("Beetle", lambda _: None, False, ())
    except NoDisplay as error:
        if settings.screen is None:
            yield Finding("not needed", "There is no display, so the game will be in the terminal.")
        else:
            yield fault(str(error), _display_fix())
    else:
        window.close()
        yield Finding("ok", "The game's window opens.")


def _display_fix() -> str:
    if not machine.paths("dev/dri/card*"):
        if machine.model():
            return f"Put `dtoverlay=vc4-kms-v3d` in /{machine.CONFIG}, and restart the Pi."
        return "Run this on a desktop, or use `--screen terminal`."
    if _barred("dev/dri/card*"):
        return _join("video")
    if "connected" not in map(machine.read, machine.paths("sys/class/drm/card*-*/status")):
        return "Plug in the HDMI screen, and switch it on."
    if missing := [package for name, package in GRAPHICS_LIBRARIES.items() if not _loads(name)]:
        return f"Run `sudo apt install {' '.join(missing)}`."
    return "Stop whatever else has the screen, such as a desktop: a kiosk needs Pi OS Lite."


def sound(settings: Settings) -> Findings:
    with closing(open_speaker(settings.sound_card)) as speaker:
        speaker.wait()
        available, card, wrong = speaker.available, speaker.card, speaker.fault
    if available and wrong:
        names = ", ".join(f"{each.name} ({each.kind})" for each in sound_cards.plugged_in())
        yield fault(wrong, f"Plug it in, or set sound_card to one of these: {names}.")
    elif available:
        named = f"The sound card {card.name}" if card else "A sound card"
        yield Finding("ok", f"{named} opens. To hear it, add --test.")
    elif _barred("dev/snd/pcm*p"):
        yield fault("This user may not use the sound card.", _join("audio"))
    else:
        yield fault(
            "No sound card can be opened, so play will be silent.",
            "Plug in a USB speaker or a screen with speakers, or set volume to 0.",
        )


def _barred(pattern: str) -> bool:
    devices = machine.paths(pattern)
    return bool(devices) and not any(os.access(each, os.R_OK | os.W_OK) for each in devices)


def _join(group: str) -> str:
    return f"Run `sudo adduser {os.environ.get('USER', '$USER')} {group}`, then log in again."


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True
