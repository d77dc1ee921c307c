"""Programs on a Pi: each is a systemd unit, which outlives the home page and a power cut."""

import asyncio
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from beetle_hardware.pi import Pi
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home.programs import NAMES, Name, Program
from beetle_kiosk.storage import running
from beetle_kiosk.storage.wishes import Hosting, Wishes

UNITS = {"play": "beetle.service", "host": "beetle-host.service"}
START_SECONDS = 120.0
STUCK = "It has not started, and keeps trying. Restart the kiosk, and look at its health."


class Units:
    """The game, which runs unless it is stopped here, and the host, which runs if wished for."""

    def __init__(
        self, state: Path, config: Path, pi: Pi, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._state, self._config, self._pi, self._clock = state, config, pi, clock
        self._wishes, self._turn = Wishes(state), asyncio.Lock()
        self._playing = True
        self._awaited: dict[Name, float] = {}
        """Since when each has been wanted, and not running."""

    def look(self) -> Mapping[Name, Program]:
        return {name: self._look(name) for name in NAMES}

    async def start(self, name: Name, **options: str | bool) -> None:
        if name not in UNITS:
            raise BeetleError("A rehearsal needs more memory than a kiosk has. Use a laptop.")
        async with self._turn:
            if self._look(name).alive:
                return
            if name == "host":
                own_wifi, rules = bool(options.get("own_wifi")), str(options.get("rules", ""))
                hosting = Hosting(own_wifi, rules, bool(options.get("is_table", True)))
                await asyncio.to_thread(self._wishes.set_hosting, hosting)
            try:
                if mode := options.get("mode"):
                    await asyncio.to_thread(self._save_mode, str(mode))
            finally:  # A mode that is refused must not leave the kiosk dark.
                await self._ask(self._pi.start_unit, name)

    async def stop(self, name: Name) -> None:
        if name not in UNITS:
            return
        async with self._turn:
            if name == "host":
                await asyncio.to_thread(self._wishes.set_hosting, None)
            await self._ask(self._pi.stop_unit, name)

    async def restart(self, name: Name) -> None:
        async with self._turn:
            if self._is_wanted(name):
                await self._ask(self._pi.stop_unit, name)
                await self._ask(self._pi.start_unit, name)

    async def close(self) -> None:
        """Nothing stops. If the game was stopped, systemd starts it as this unit ends."""

    def _is_wanted(self, name: Name) -> bool:
        return self._playing if name == "play" else name == "host" and bool(self._wishes.hosting())

    def _look(self, name: Name) -> Program:
        status = running.is_running(self._state, name) and running.status(self._state, name)
        if status or not self._is_wanted(name):
            self._awaited.pop(name, None)
            return Program("running", status) if status else Program()
        waited = self._clock() - self._awaited.setdefault(name, self._clock())
        return Program("starting") if waited < START_SECONDS else Program(fault=STUCK)

    async def _ask(self, verb: Callable[[str], None], name: Name) -> None:
        await asyncio.to_thread(verb, UNITS[name])
        self._awaited.pop(name, None)
        if name == "play":
            self._playing = verb == self._pi.start_unit

    def _save_mode(self, mode: str) -> None:
        from beetle_kiosk.tools.settings_editor import Editor

        Editor(self._state, self._config).save({"mode": mode})
