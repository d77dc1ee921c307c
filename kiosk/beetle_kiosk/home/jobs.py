"""Slow work on a thread of its own, with its progress on the page."""

import asyncio
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from beetle_hardware.protocols import HardwareError
from beetle_kiosk.errors import BeetleError

log = logging.getLogger(__name__)


class Report(Protocol):
    def __call__(self, step: str, fraction: float | None = None) -> None:
        """Say what is being done and, if it is known, how much of the whole is finished."""


@dataclass(frozen=True)
class Job:
    """How far some work has got. It ends with a `result` or a `fault`, in words for the page."""

    step: str
    fraction: float | None = None
    running: bool = True
    result: str = ""
    fault: str = ""


class Jobs(dict[str, Job]):
    """The latest job of each name."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self.tasks: set[asyncio.Task[None]] = set()

    def start(self, name: str, step: str, work: Callable[[Report], str], kept: float = 0) -> None:
        """Begin `work`, which returns its result. The same job is never run twice at once.

        How it ended is shown until the next, or for the seconds that it is `kept`.
        """
        if name in self and self[name].running:
            raise BeetleError("That is being done already. Wait for it to finish.")
        self._set(name, Job(step))
        self.tasks.add(task := asyncio.create_task(self._run(name, work, kept)))
        task.add_done_callback(self.tasks.discard)

    def refuse_if_busy(self) -> None:
        if busy := [job.step for job in self.values() if job.running]:
            raise BeetleError(f"Beetle is busy, so wait a moment and try again. {busy[0]}")

    def _set(self, name: str, job: Job) -> None:
        self[name] = job
        self._changed()

    def _forget(self, name: str, job: Job) -> None:
        if self.get(name) is job:
            del self[name]
            self._changed()

    async def _run(self, name: str, work: Callable[[Report], str], kept: float) -> None:
        loop, result, fault = asyncio.get_running_loop(), "", ""

        def report(step: str, fraction: float | None = None) -> None:
            loop.call_soon_threadsafe(self._set, name, Job(step, fraction))

        try:
            result = await asyncio.to_thread(work, report)
        except (BeetleError, HardwareError, OSError) as error:
            fault = in_words(error)
        except Exception:
            log.exception("The job called %s failed", name)
            fault = "Something unexpected went wrong, and that was not finished."
        self._set(name, replace(self[name], running=False, result=result, fault=fault))
        if kept:
            loop.call_later(kept, self._forget, name, self[name])


def in_words(error: Exception) -> str:
    if isinstance(error, OSError):
        error = BeetleError(f"{error.filename or 'The computer'}: {error.strerror or error}.")
    # A command's causes follow "beetle:". A file's name or a key keeps its case.
    return re.sub(r"^[a-z]+ ", lambda word: word[0].capitalize(), str(error))
