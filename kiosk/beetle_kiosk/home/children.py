"""Programs on a desktop: each is a child process, which outlives the home page if need be."""

import asyncio
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home.programs import NAMES, Name, Program
from beetle_kiosk.storage import running

STOP_SECONDS = 10.0
DETACHED: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}


class Children:
    """The programs on one state folder, including any that somebody else started."""

    def __init__(self, state: Path, config: Path) -> None:
        self._state, self._config = state, config
        self._children: dict[Name, subprocess.Popen[bytes]] = {}
        self._faults: dict[Name, str] = {}
        self._stopping: set[Name] = set()
        self._turns: dict[Name, asyncio.Lock] = defaultdict(asyncio.Lock)

    def look(self) -> Mapping[Name, Program]:
        return {name: self._look(name) for name in NAMES}

    def _look(self, name: Name) -> Program:
        if (child := self._children.get(name)) and child.poll() is not None:
            if self._children.pop(name).returncode and name not in self._stopping:
                self._faults[name] = self._last_words(name)
            child = None
        claimed = running.is_running(self._state, name)
        if not (claimed or child):
            return Program(fault=self._faults.get(name, ""))
        self._faults.pop(name, None)
        status = running.status(self._state, name) if claimed else None
        if name in self._stopping:
            return Program("stopping", status)
        return Program("starting" if child and not status else "running", status)

    async def start(self, name: Name, **options: str) -> None:
        async with self._turns[name]:
            if self._look(name).alive:
                return
            options["state-dir"] = str(self._state)
            if name == "play" and self._config.exists():
                options["config"] = str(self._config)
            words = [f"--{key}={value}" for key, value in options.items()]
            self._log(name).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._log(name).open("wb") as log:
                self._children[name] = subprocess.Popen(
                    [sys.executable, "-m", "beetle_kiosk", name, *words],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,  # It prints its links there.
                    stderr=log,
                    **DETACHED,
                )

    async def stop(self, name: Name) -> None:
        async with self._turns[name]:
            self._stopping.add(name)
            try:
                await self._stop(name)
            finally:
                self._stopping.discard(name)
                self._faults.pop(name, None)

    async def restart(self, name: Name) -> None:
        if (program := self._look(name)).alive:
            now = program.status
            options = {"mode": now.mode, "screen": now.screen} if now and name == "play" else {}
            await self.stop(name)
            await self.start(name, **options)

    async def _stop(self, name: Name) -> None:
        give_up = time.monotonic() + STOP_SECONDS
        while (program := self._look(name)).alive:
            if time.monotonic() > give_up + 2:
                raise BeetleError("It will not stop from here. Close it where it was started.")
            if time.monotonic() > give_up:  # All that matters was saved as it happened.
                self._kill(name, program)
            elif program.status and not self._log(name).with_suffix(".stop").exists():
                running.ask_to_stop(self._state, name)
            await asyncio.sleep(0.05)

    def _kill(self, name: Name, program: Program) -> None:
        import psutil

        if child := self._children.get(name):
            child.kill()
        elif program.status:
            with suppress(psutil.Error):
                # An older Beetle says nothing of itself, so this may be what a crash left behind.
                process, said = psutil.Process(program.status.pid), self._log(name)
                if process.create_time() < said.with_suffix(".json").stat().st_mtime + 1:
                    process.kill()

    def _log(self, name: Name) -> Path:
        return self._state / running.FOLDER / f"{name}.log"

    def _last_words(self, name: Name) -> str:
        return "It stopped unexpectedly."
