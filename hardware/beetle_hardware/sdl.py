"""pygame, set up for a kiosk, and a way to ask SDL what pygame cannot."""

import ctypes
import os
import sys
from functools import cache
from typing import Any

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # SDL would swallow SIGTERM.
os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
# Or Windows enlarges the window's pixels, and blurs them, on most laptops.
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")

import pygame

__all__ = ["is_trackpad", "pygame", "sdl_function", "sdl_text"]

_MOUSE_AS_TOUCH = -1  # The device that SDL names for a Mac's trackpad.
_DIRECT = 0  # A touch screen. The kinds above it are trackpads.


@cache
def sdl_function(name: str) -> Any:
    """A C function of pygame's own SDL or SDL_mixer. Other threads go on while it runs."""
    library = pygame.mixer.__file__
    if sys.platform == "win32":  # It does not search the libraries that a module has loaded.
        library = "SDL2_mixer.dll" if name.startswith("Mix_") else "SDL2.dll"
    return getattr(ctypes.CDLL(library), name)


def sdl_text(name: str) -> str:
    """Call an SDL function that returns a string."""
    function = sdl_function(name)
    function.restype = ctypes.c_char_p
    return str(function() or b"", "utf-8", "replace")


def is_trackpad(touch_id: int) -> bool:
    """Whether this device's fingers move a pointer, and so are nowhere on the screen."""
    kind = sdl_function("SDL_GetTouchDeviceType")
    return touch_id == _MOUSE_AS_TOUCH or bool(kind(ctypes.c_int64(touch_id)) > _DIRECT)
