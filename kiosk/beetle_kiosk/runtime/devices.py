"""Open the real screen and buttons that the settings ask for. Nothing here falls back to a fake."""

import logging
import sys
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PIL.Image import Image

from beetle_hardware.epaper.models import PANELS
from beetle_hardware.protocols import Lamps, NoDisplay
from beetle_kiosk.drawing.fonts import can_draw, font_file
from beetle_kiosk.engine.actions import MENU, NEW, SEAT_KEYS
from beetle_kiosk.engine.plan import Equipment
from beetle_kiosk.engine.settings import Settings
from beetle_kiosk.modes import mode_for
from beetle_kiosk.runtime import service
from beetle_kiosk.runtime.faults import FaultLamp
from beetle_kiosk.runtime.inbox import Inbox
from beetle_kiosk.screens.paper import PaperScreen
from beetle_kiosk.screens.view import Screen

if TYPE_CHECKING:
    from beetle_hardware.late_window import LateWindow
    from beetle_hardware.terminal import Terminal
    from beetle_hardware.usb_input import UsbInput
    from beetle_hardware.window import Window
    from beetle_kiosk.runtime.browser import Browser
    from beetle_kiosk.runtime.loop import Loop

log = logging.getLogger(__name__)

HELP = "Enter is the button. Or type menu, new or quit, then Enter."
WINDOW, AROUND_A_PANEL = (1200, 720), (900, 680)


@lru_cache(1)
def _reader(inbox: Inbox) -> "Terminal":
    """A terminal cannot stop reading, so a kiosk that is put together again keeps its first."""
    from beetle_hardware.terminal import Terminal

    return Terminal(inbox.post)


@dataclass
class Devices:
    """The opener of the screen and buttons. Each is imported if used, and closes with `opened`."""

    settings: Settings
    inbox: Inbox
    opened: ExitStack
    folder: Path
    equipment: Equipment = field(
        default_factory=lambda: Equipment(power_off=service.supervised(), can_draw=can_draw)
    )
    lamps: list[Lamps] = field(default_factory=list)
    buttons_alive: Callable[[], bool] = lambda: True
    """Whether presses can still arrive."""
    browser: "Browser | None" = None
    usb: "UsbInput | None" = None
    fault_lamp: FaultLamp | None = None
    screen_fault: Callable[[], str] = lambda: ""
    sound_fault: Callable[[], str] = lambda: ""

    def open(self) -> Screen:
        if self.settings.buttons == "gpio":
            self._buttons()
        name = self.settings.screen
        if name in PANELS:
            return self._emulated(name) if self.settings.emulate else self._paper(name)
        if name == "browser":
            return self._browser()
        if name == "terminal":
            return self._text()
        try:
            return self._colour(fullscreen=name == "fullscreen")
        except NoDisplay:
            if name is not None:
                raise
        log.warning("There is no display, so the game is in this terminal.")
        return self._text()

    def _colour(self, fullscreen: bool) -> Screen:
        from beetle_kiosk.screens.colour import ColourScreen

        window = self._window(fullscreen)
        self.equipment = replace(self.equipment, pointer=True, animates=True)
        return ColourScreen(window, self.inbox.post)

    def _browser(self) -> Screen:
        from beetle_kiosk.runtime.browser import Browser
        from beetle_kiosk.screens.browser import EQUIPMENT

        self.browser = browser = Browser(self.settings, self.folder, self.inbox.post, self.opened)
        self.lamps.append(browser.screen)
        if sys.platform == "linux" and service.supervised():
            self._usb()
        self.equipment = replace(
            EQUIPMENT,
            buttons=self.equipment.buttons,
            power_off=self.equipment.power_off,
            camera=browser.menu,
            guest_link=browser.guest_link,
        )
        return browser.screen

    def _buttons(self) -> None:
        from beetle_hardware.gpio import Buttons

        pins = self.settings.pins
        buttons = self.opened.enter_context(closing(Buttons(pins, self.inbox.post)))
        self.fault_lamp = FaultLamp(buttons)
        self.lamps.append(self.fault_lamp)
        self.buttons_alive = buttons.alive
        self.equipment = replace(self.equipment, buttons=tuple(pins.buttons))

    def _paper(self, model: str) -> Screen:
        from beetle_hardware.epaper.panel import WavesharePanel

        panel = self.opened.enter_context(closing(WavesharePanel(model, self.settings.pins)))
        if sys.platform == "linux":
            self.usb = self._usb()
            self.equipment = replace(self.equipment, keyboard=self.usb.has_keyboard)
        if self.settings.buttons == "keyboard" and service.supervised():
            self.equipment = replace(self.equipment, keyboard=True, seat_keys=True)
        elif self.settings.buttons == "keyboard":
            self._terminal()
        return PaperScreen(panel, self.inbox.post, self.settings.partials)

    def _usb(self) -> "UsbInput":
        """USB input, where there is no window. Only a service takes keys, on its own console."""
        from beetle_hardware.usb_input import UsbInput, console_is_ours

        usb = UsbInput(self.inbox.post, lambda: service.supervised() and console_is_ours())
        self.opened.callback(usb.close)
        wired = self.buttons_alive
        self.buttons_alive = lambda: wired() and usb.alive()
        return usb

    def follow_keyboard(self, loop: "Loop") -> None:
        """A job that offers names to type, and shows keys, only while there is a keyboard."""
        plan = loop.kiosk.plan
        if self.usb and plan.equipment.keyboard != self.usb.has_keyboard:
            equipment = replace(plan.equipment, keyboard=self.usb.has_keyboard)
            loop.kiosk = replace(loop.kiosk, plan=replace(plan, equipment=equipment))

    def _emulated(self, model: str) -> Screen:
        from beetle_hardware.epaper.emulator import emulated_panel
        from beetle_kiosk.screens.emulated import EmulatedScreen

        glass: deque[Image] = deque(maxlen=1)
        panel = self.opened.enter_context(closing(emulated_panel(model, glass.append)))
        window = self._window(fullscreen=False, size=AROUND_A_PANEL)
        return EmulatedScreen(panel, self.inbox.post, self.settings.partials, window, glass)

    def _text(self) -> Screen:
        from beetle_kiosk.screens.terminal import TerminalScreen

        self.equipment = replace(self.equipment, can_draw=lambda name: True)
        return TerminalScreen(self._terminal(), self.inbox.post)

    def _terminal(self) -> "Terminal":
        from beetle_hardware.terminal import Terminal

        if self.settings.buttons == "gpio":  # A service has no input, and must not stop for that.
            return Terminal(lambda _: None)
        self.equipment = replace(self.equipment, keyboard=True)
        terminal = _reader(self.inbox)
        terminal.write([HELP])
        return terminal

    def _window(self, fullscreen: bool, size: tuple[int, int] = WINDOW) -> "Window | LateWindow":
        from beetle_hardware.late_window import LateWindow
        from beetle_hardware.window import Window

        mode = mode_for(self.settings)
        controls = ((mode.afresh, NEW.name, ""), (MENU.label, MENU.name, "Esc"))
        font, locked = Path(font_file("noto_sans")), fullscreen and mode.unattended
        open_window = partial(
            Window, "Beetle", self.inbox.post, fullscreen, controls, size, font=font, locked=locked
        )
        window: Window | LateWindow
        try:
            window = open_window()
        except NoDisplay:
            if not (fullscreen and service.supervised()):
                raise
            window = late = LateWindow(service.slow_step()(open_window))
            self.screen_fault = lambda: late.fault
        self.opened.callback(window.close)
        self.lamps.append(window)
        self.equipment = replace(
            self.equipment,
            keyboard=True,
            desktop=not service.supervised(),
            seat_keys=self.settings.buttons == "keyboard",
            key_caps=tuple(window.key_cap(keys[0]) for keys in SEAT_KEYS),
        )
        return window
