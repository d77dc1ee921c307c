"""Programs on a desktop: each is a child process, which outlives a home page that is killed."""

import asyncio
import subprocess
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home.programs import NAMES, Name, Program
from beetle_kiosk.runtime.spawning import spawn
from beetle_kiosk.storage import running

STOP_SECONDS, KILL_SECONDS = 10.0, 2.0
DIED = "It stopped unexpectedly. What was played has been kept, so start it again."
_PLAINLY = {
    "Something unexpected": DIED,
    "already in use": "Another program is in its way, perhaps a second Beetle. Close that, or "
    "restart the computer, and try again.",
    "no display": "This computer has no screen to open a window on. Try a tablet or phone.",
}
"""What to say in place of a fault that was worded for a terminal."""


@dataclass(frozen=True)
class _Child:
    process: "subprocess.Popen[bytes]"
    options: Mapping[str, str | bool]


class Children:
    """The programs on one state folder, including any that somebody else started."""

    def __init__(self, state: Path, config: Path) -> None:
        self._state, self._config = state, config
        self._children: dict[Name, _Child] = {}
        self._last: dict[Name, Program] = defaultdict(Program)
        self._stopping: set[Name] = set()
        self._turns: dict[Name, asyncio.Lock] = defaultdict(asyncio.Lock)

    def look(self) -> Mapping[Name, Program]:
        return {name: self._look(name) for name in NAMES}

    async def start(self, name: Name, **options: str | bool) -> None:
        async with self._turns[name]:
            if self._look(name).alive:
                return
            config = self._config if name == "play" and self._config.exists() else None
            self._file(name, "log").parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._file(name, "log").open("wb") as log:
                process = spawn(name, {**options, "state-dir": self._state, "config": config}, log)
            self._children[name] = _Child(process, options)

    async def stop(self, name: Name) -> None:
        async with self._turns[name]:
            self._stopping.add(name)
            try:
                await self._stop(name)
                self._last[name] = Program()
            finally:
                self._stopping.discard(name)

    async def restart(self, name: Name) -> None:
        if (program := self._look(name)).alive:
            options = dict(child.options if (child := self._children.get(name)) else {})
            if name == "play" and (now := program.status):  # Its menu may have changed the mode.
                screen = "window" if now.screen == "terminal" else now.screen
                options |= {"mode": now.mode, "screen": screen}
            await self.stop(name)
            await self.start(name, **{key: value for key, value in options.items() if value != ""})

    async def close(self) -> None:
        await asyncio.gather(*map(self.stop, [*self._children]), return_exceptions=True)

    def _look(self, name: Name) -> Program:
        last, child = self._last[name], self._children.get(name)
        ended = child.process.poll() if child else None
        if ended is not None:
            del self._children[name]
            child = None
        claimed = running.is_running(self._state, name)
        status = running.status(self._state, name)
        if claimed and (status or not child):
            program = Program("running", status)
        elif child:
            mode, screen = (str(child.options.get(key, "")) for key in ("mode", "screen"))
            program = Program("starting", running.Status(mode, screen))
        elif ended:
            program = self._explained(name)
        elif last.alive:  # One that stops cleanly takes its status away.
            program = Program(fault=DIED if status and status == last.status else "")
        else:
            program = last
        self._last[name] = program
        stopping = program.alive and name in self._stopping
        return replace(program, stage="stopping") if stopping else program

    def _explained(self, name: Name) -> Program:
        """A program's last message says why it ended, unless it was killed."""
        said = ""
        with suppress(OSError):
            said = self._file(name, "log").read_text("utf-8", "replace")[-4000:]
        cause = f"\n{said}".rpartition("\nbeetle: ")[2].strip()
        plainly = next((words for key, words in _PLAINLY.items() if key in cause), None)
        if plainly or self._last[name].stage == "running" or "beetle: " not in said:
            return Program(fault=plainly or DIED, detail=cause)
        return Program(fault=cause)

    async def _stop(self, name: Name) -> None:
        give_up = time.monotonic() + STOP_SECONDS
        while (program := self._look(name)).alive:
            if time.monotonic() > give_up + KILL_SECONDS:
                raise BeetleError("It will not stop from here. Close it where it was started.")
            if time.monotonic() > give_up:  # All that matters was saved as it happened.
                self._kill(name, program)
            else:
                with suppress(OSError):  # Again and again, as one that is starting clears it.
                    running.ask_to_stop(self._state, name)
            await asyncio.sleep(0.05)

    def _kill(self, name: Name, program: Program) -> None:
        import psutil

        if child := self._children.get(name):
            child.process.kill()
        elif program.status:
            with suppress(psutil.Error, OSError):
                # The status may be left from a crash, with its number now another program's.
                process = psutil.Process(program.status.pid)
                if process.create_time() < self._file(name, "json").stat().st_mtime + 1:
                    process.kill()

    def _file(self, name: Name, kind: str) -> Path:
        return self._state / running.FOLDER / f"{name}.{kind}"
