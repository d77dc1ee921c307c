"""Buttons and lamps on a Raspberry Pi's pins."""

import logging
import os
import sys
from collections.abc import Collection
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from gpiozero import Device, DigitalInputDevice, GPIOPinInUse, OutputDevice, PinUnknownPi

from beetle_hardware.inputs import Event, Post, Pressed, Released
from beetle_hardware.pins import PinMap, button_use, lamp_use
from beetle_hardware.protocols import HardwareError

log = logging.getLogger(__name__)

# lgpio reports a level only once it has lasted this long, so more would swallow quick taps.
DEBOUNCE = 0.01
DEVICES = Path("/dev")


def pin_factory() -> Any:
    """gpiozero's pin factory: lgpio, unless GPIOZERO_PIN_FACTORY names another.

    Left alone, gpiozero would fall back to libraries that fail on a Pi 5.
    """
    try:
        if Device.pin_factory is None and "GPIOZERO_PIN_FACTORY" not in os.environ:
            from gpiozero.pins.lgpio import LGPIOFactory

            Device.pin_factory = LGPIOFactory(_header_chip())
        Device.ensure_pin_factory()
    except Exception as error:
        raise _why_no_pins(error) from error
    return Device.pin_factory


def _header_chip() -> int | None:
    """The number of the header's GPIO chip. gpiozero guesses, but on a Pi 5 it varies by kernel."""
    import lgpio

    for device in sorted(DEVICES.glob("gpiochip[0-9]*")):
        number = int(device.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            *_, label = lgpio.gpio_get_chip_info(handle)
            lgpio.gpiochip_close(handle)
            if label.startswith("pinctrl-"):  # Then bcm2835, bcm2711 or rp1.
                return number
    return None


def _why_no_pins(error: Exception) -> HardwareError:
    # pip may install an empty stub for lgpio, which imports but has nothing in it.
    if isinstance(error, ImportError | AttributeError) and "lgpio" in str(error):
        return HardwareError(
            "The GPIO library lgpio is missing or empty",
            "run `sudo apt install python3-lgpio`, "
            "and use a venv made with --system-site-packages and no lgpio of its own.",
        )
    if isinstance(error, OSError) and ".lgd-nfy" in str(error):
        return HardwareError(
            f"lgpio cannot make its pipe in {Path.cwd()}, which is read-only",
            "start from a folder that can be written to, or set LG_WD to one.",
        )
    if isinstance(error, PinUnknownPi):
        return HardwareError("There are no GPIO pins here, as this is not a Raspberry Pi.")
    if chosen := os.environ.get("GPIOZERO_PIN_FACTORY"):
        return HardwareError(
            f"The pins cannot be opened with GPIOZERO_PIN_FACTORY={chosen} ({error})."
        )
    return HardwareError(
        f"The GPIO pins cannot be opened ({error})",
        "run `sudo adduser $USER gpio`, then log in again.",
    )


def claim(kind: Any, pin: int, use: str, factory: Any) -> Any:
    """Open a gpiozero device, or say who has its pin."""
    try:
        return kind(pin, pin_factory=factory)
    except Exception as error:
        if isinstance(error, GPIOPinInUse) or "busy" in str(error).lower():
            raise HardwareError(
                f"GPIO {pin} is needed for {use} but is held by {_holder(factory, pin)}",
                "stop that, or choose another pin.",
            ) from error
        raise HardwareError(f"GPIO {pin} cannot be opened for {use} ({error}).") from error


def _holder(factory: Any, pin: int) -> str:
    try:
        *_, name = sys.modules["lgpio"].gpio_get_line_info(factory._handle, pin)
    except Exception:  # Only lgpio can tell, and the message is useful without it.
        name = ""
    # Every program that uses lgpio goes by "lg".
    if name in ("", "lg"):
        return "another program, perhaps a copy of this one running as a service"
    return f"“{name}”"


class Buttons:
    """The buttons and lamps on GPIO pins. One that starts down posts nothing until let go."""

    def __init__(self, pins: PinMap, post: Post) -> None:
        pins.check(panel=False)
        factory = pin_factory()
        self._post = post
        self._buttons = []  # gpiozero holds them weakly, and a forgotten button stops firing.
        self._lamps = {}
        with ExitStack() as opened:
            for name, pin in pins.buttons.items():
                # gpiozero's Button would add a polling thread, for holds that we never use.
                kind = partial(DigitalInputDevice, pull_up=True, bounce_time=DEBOUNCE)
                button = opened.enter_context(claim(kind, pin, button_use(name), factory))
                button.when_activated = partial(self._report, Pressed(name))
                button.when_deactivated = partial(self._report, Released(name))
                self._buttons.append(button)
            for name, pin in pins.lamps.items():
                lamp = claim(OutputDevice, pin, lamp_use(name), factory)
                self._lamps[name] = opened.enter_context(lamp)
            self._opened = opened.pop_all()

    def light(self, buttons: Collection[str]) -> None:
        for name, lamp in self._lamps.items():
            lamp.value = name in buttons

    def alive(self) -> bool:
        """Whether presses can still arrive. All of them come through one lgpio thread."""
        thread = getattr(sys.modules.get("lgpio"), "_notify_thread", None)
        return bool(self._buttons) and (thread is None or thread.is_alive())

    def close(self) -> None:
        self.light(())
        self._buttons, self._lamps = [], {}
        self._opened.close()

    def _report(self, event: Event) -> None:
        try:
            self._post(event)
        except Exception:  # It would end lgpio's thread, and every button with it.
            log.exception("%s was lost", event)
