"""Starts SDL's video, and opens pygame's one window on the right monitor."""

import ctypes
import math
import os

from beetle_hardware.protocols import NoDisplay
from beetle_hardware.sdl import pygame, sdl_function

_USUAL_DPI = 96
_MOST_LINES = 1440  # A finer screen is filled by the graphics chip, from a smaller picture.


def start() -> None:
    if "XDG_RUNTIME_DIR" not in os.environ:
        # Wayland needs that folder. Told so, SDL does not try it, and libwayland prints nothing.
        os.environ.setdefault("XDG_SESSION_TYPE", "unspecified")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(f"There is no display to open a window on ({error}).") from error
    unseen = pygame.display.get_driver() in ("offscreen", "dummy", "evdev")
    if unseen and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise NoDisplay("There is no display to open a window on.")
    if pygame.display.get_driver() == "x11":
        # X takes pixels through shared memory, which is quicker than a detour through OpenGL.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def zoom(monitor: int) -> float:
    """The scale that Windows is set to, such as 1.5. Other systems enlarge a window themselves."""
    dots = ctypes.c_float(_USUAL_DPI)
    if pygame.display.get_driver() == "windows":
        sdl_function("SDL_GetDisplayDPI")(monitor, None, ctypes.byref(dots), None)
    return dots.value / _USUAL_DPI


def fill(monitor: int | None) -> None:
    """Open a full screen on this monitor, or else on the one that has the pointer."""
    sizes = pygame.display.get_desktop_sizes()
    if monitor is None and len(sizes) > 1:
        pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        monitor = current_monitor()
    monitor = _if_plugged_in(monitor)
    # With no window manager, X would leave the smaller picture unenlarged.
    on_x = pygame.display.get_driver() == "x11"
    times = 1 if on_x else math.ceil(min(sizes[monitor]) / _MOST_LINES)
    flags = pygame.FULLSCREEN | (pygame.SCALED if times > 1 else 0)
    pygame.display.set_mode([side // times for side in sizes[monitor]], flags, display=monitor)


def open_window(size: tuple[int, int], corner: tuple[int, int] | None, monitor: int | None) -> None:
    """Open a window at this corner, or else on this monitor, or else where the pointer is."""
    if monitor is None:
        pygame.display.set_mode(size, pygame.RESIZABLE)
    else:
        pygame.display.set_mode(size, pygame.RESIZABLE, display=_if_plugged_in(monitor))
    if corner and any(_areas_shown(pygame.Rect(corner, size))):
        pygame.event.pump()  # SDL allows for the title bar once it has heard how high that is.
        pygame.display.set_window_position(corner)


def current_monitor() -> int:
    """The number of the monitor that shows most of the window."""
    window = pygame.Rect(pygame.display.get_window_position(), pygame.display.get_window_size())
    areas = _areas_shown(window)
    return areas.index(max(areas))


def _if_plugged_in(monitor: int | None) -> int:
    return monitor if monitor and monitor < pygame.display.get_num_displays() else 0


def _areas_shown(window: pygame.Rect) -> list[int]:
    sizes = pygame.display.get_desktop_sizes()
    parts = (_bounds(monitor, size).clip(window) for monitor, size in enumerate(sizes))
    return [part.width * part.height for part in parts]


def _bounds(monitor: int, size: tuple[int, int]) -> pygame.Rect:
    # pygame gives only a monitor's size. A hidden window of that size, centred, gives its corner.
    centred = pygame.WINDOWPOS_CENTERED | monitor
    probe = pygame.Window(size=size, position=(centred, centred), hidden=True, borderless=True)
    try:
        return pygame.Rect(probe.position, size)
    finally:
        probe.destroy()
