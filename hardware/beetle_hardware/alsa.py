"""Two things that pygame cannot ask of ALSA, the sound library of Linux."""

import ctypes
import os
from functools import cache

_PLAYBACK, _NO_WAITING = 0, 1


@cache
def _library() -> ctypes.CDLL | None:
    """libasound, cached, as SDL would unload it after each failed try and leak 100 kB."""
    try:
        return ctypes.CDLL("libasound.so.2")
    except OSError:
        return None


def hush() -> None:
    """Silence ALSA, whose eight lines at each failed try would fill the journal and terminal."""
    if library := _library():
        # Any C function that does nothing will serve. A Python one could deadlock SDL's threads.
        library.snd_lib_error_set_handler(library.snd_asoundlib_version)


def refuses(device_name: str = "") -> bool:
    """Whether this device, or else the one that SDL would open, is not to be had."""
    if not (library := _library()):
        return False
    device = ctypes.c_void_p()
    name = os.fsencode(device_name or os.environ.get("AUDIODEV", "default"))
    if library.snd_pcm_open(ctypes.byref(device), name, _PLAYBACK, _NO_WAITING) < 0:
        return True
    library.snd_pcm_close(device)
    return False
