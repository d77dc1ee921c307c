"""Hold a child process to an eighth of a core, as a stand-in for a Raspberry Pi Zero 2 W.

It is stopped after each few milliseconds of CPU, for seven times as long. So any one short delay
is rough, and threads share the eighth, where a Pi would give each its own slow core. The card,
the memory and the radio are as quick as ever. Linux only.
"""

import ctypes
import os
import signal
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

SHARE = 1 / 8
_GLANCE = 0.001  # Seconds between looks at a running process, and the most CPU that it can save up.


@contextmanager
def throttled(command, share=SHARE, **options):
    """A `Popen` that is held back until the block ends. Its own children are not."""
    with subprocess.Popen(command, **options) as child:
        try:
            with held(child.pid, share):
                yield child
        except BaseException:
            child.kill()
            raise


@contextmanager
def held(pid, share=SHARE):
    """Hold back a process that the benchmark has started, until it or the block ends."""
    done, clock, process = threading.Event(), _cpu_clock(pid), os.pidfd_open(pid)
    holder = threading.Thread(target=_hold, args=(process, clock, share, done), daemon=True)
    holder.start()
    try:
        yield
    finally:
        done.set()
        holder.join()
        os.close(process)


def _cpu_clock(pid):
    clock = ctypes.c_int()
    if error := ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise OSError(error, os.strerror(error))
    return clock.value


def _hold(process, clock, share, done):
    with suppress(OSError):  # It has ended.
        then, used, credit = time.monotonic(), time.clock_gettime(clock), 0.0
        while not done.is_set():
            time.sleep(_GLANCE)
            now, using = time.monotonic(), time.clock_gettime(clock)
            credit = min(credit + (now - then) * share - (using - used), _GLANCE)
            then, used = now, using
            if credit < 0:
                signal.pidfd_send_signal(process, signal.SIGSTOP)
                time.sleep(-credit / share)
                signal.pidfd_send_signal(process, signal.SIGCONT)
