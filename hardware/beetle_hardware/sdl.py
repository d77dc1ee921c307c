"""pygame, set up for a kiosk, and a way to ask SDL what pygame cannot."""

import ctypes
import os
from functools import cache
from typing import Any

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # SDL would swallow SIGTERM.
os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")

import pygame

__all__ = ["is_trackpad", "pygame", "sdl_function"]

_MOUSE_AS_TOUCH = -1  # The device that SDL names for a Mac's trackpad.
_DIRECT = 0  # A touch screen. The kinds above it are trackpads.


@cache
def sdl_function(name: str) -> Any:
    """A C function of pygame's own SDL. It is None on Windows, where it cannot be found so."""
    return getattr(ctypes.CDLL(pygame.display.__file__), name, None)


def is_trackpad(touch_id: int) -> bool:
    """Whether this device's fingers move a pointer, and so are nowhere on the screen."""
    kind = sdl_function("SDL_GetTouchDeviceType")  # On Windows, only screens report fingers.
    return touch_id == _MOUSE_AS_TOUCH or bool(kind and kind(ctypes.c_int64(touch_id)) > _DIRECT)
