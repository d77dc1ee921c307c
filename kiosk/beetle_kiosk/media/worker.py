"""A child process for work on users' drawings and recordings, with limits on time and memory.

A few hundred bytes of SVG can make the native library that draws them crash, hang or take every
byte of memory, and no check of the file finds all the ways. Here only the child is lost.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from time import process_time, thread_time
from typing import IO, ParamSpec, TypeVar, cast

from beetle_kiosk.errors import BeetleError

P = ParamSpec("P")
T = TypeVar("T")

MOST_MEGABYTES = 110
_STUCK_SECONDS = 25  # For a job that waits, and so uses no processor time.
_QUERY_INFORMATION = 0x800  # The right to ask Windows about a thread.
_SLOWEST = 8  # A slow machine gets up to this many times as long.


class WorkerStopped(Exception):
    """The job took too long or too much memory, or it crashed."""


@dataclass
class Allowance:
    """The seconds of a laptop's processor that are left for some jobs."""

    seconds: float


class Worker:
    """A child process that runs one job at a time, for any thread. It starts when needed."""

    def __init__(self, megabytes: int = MOST_MEGABYTES) -> None:
        self._megabytes = megabytes
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.RLock()

    def run(self, time: Allowance, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The job's result or its BeetleError. What it takes comes off the allowance."""
        with self._lock:
            child = self._running()
            try:
                _send((max(time.seconds, 0.001), job, args, kwargs), cast(IO[bytes], child.stdin))
                answers = cast(IO[bytes], child.stdout)
                with _watched(child, *pickle.load(answers)):
                    answer, spent = pickle.load(answers)
            except BaseException as error:
                self.close()  # Its answer would be taken for the next job's.
                if isinstance(error, OSError | EOFError | pickle.UnpicklingError):
                    raise WorkerStopped from error
                raise
        time.seconds -= spent
        if isinstance(answer, BeetleError):
            raise answer
        return cast(T, answer)

    def close(self) -> None:
        with self._lock:
            child, self._child = self._child, None
            if child:
                with suppress(OSError), child:
                    child.kill()

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._child is None or self._child.poll() is not None:
            self.close()
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(self._megabytes)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # Each reserves memory.
                start_new_session=True,  # Ctrl+C is for the parent. The child ends with its pipe.
            )
        return self._child


@contextmanager
def _watched(child: "subprocess.Popen[bytes]", thread_id: int, deadline: float) -> Iterator[None]:
    """End the child if its job's processor time passes the deadline. Windows has no such timer."""
    done = threading.Event()
    if sys.platform == "win32":
        from ctypes import byref, c_uint64, c_void_p, windll

        def watch() -> None:
            thread = c_void_p(windll.kernel32.OpenThread(_QUERY_INFORMATION, False, thread_id))
            _, _, kernel, user = times = [c_uint64() for _ in range(4)]
            while not done.wait(0.05):
                windll.kernel32.GetThreadTimes(thread, *map(byref, times))
                if (kernel.value + user.value) / 1e7 > deadline:
                    child.kill()
            windll.kernel32.CloseHandle(thread)

        threading.Thread(target=watch, name="worker's time", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _serve() -> None:
    _limit_memory(int(sys.argv[1]))
    slowness = _slowness()
    while True:  # Until the pipe is closed, and this raises.
        seconds, job, args, kwargs = pickle.load(sys.stdin.buffer)
        start = process_time()
        deadline = thread_time() + seconds * slowness
        _send((threading.get_native_id(), deadline), sys.stdout.buffer)
        _limit_time(seconds * slowness)
        try:
            answer = job(*args, **kwargs)
        except BeetleError as error:
            answer = error
        _lift_time_limit()
        if sys.platform == "win32" and thread_time() > deadline:
            return  # It ended between two of the parent's looks.
        _send((answer, (process_time() - start) / slowness), sys.stdout.buffer)


def _limit_memory(megabytes: int) -> None:
    """Limit this process's memory. Only Linux enforces it."""
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, megabytes)):
            with suppress(OSError, ValueError):
                resource.setrlimit(kind, (most * 2**20, most * 2**20))


def _limit_time(seconds: float) -> None:
    """Set timers that end the process without running Python, which a stuck library prevents."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    faulthandler.dump_traceback_later(_STUCK_SECONDS, exit=True)


def _lift_time_limit() -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, 0)
    faulthandler.cancel_dump_traceback_later()


def _slowness() -> float:
    """How many times slower than a laptop this is, so that a Pi accepts the same files."""
    start = process_time()
    sum(range(200_000))
    return min(max(1, (process_time() - start) / 0.008), _SLOWEST)


if __name__ == "__main__":
    _serve()
