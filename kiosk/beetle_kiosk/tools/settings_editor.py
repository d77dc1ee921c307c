"""Change the settings file, but only to something that has been checked and works."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from beetle_hardware.protocols import HardwareError
from beetle_kiosk.engine.settings import LENGTH_KEYS
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import (
    MOST_TOML_BYTES,
    decode,
    edited_bytes,
    parse_toml,
    read_to_edit,
)
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.settings.editing import changed, statements
from beetle_kiosk.settings.reading import read_keys
from beetle_kiosk.settings.sources import Sources, edited_keys, overrule_menu, restored
from beetle_kiosk.storage import archive
from beetle_kiosk.storage.folders import write_settings
from beetle_kiosk.storage.store import LAST_GOOD, MENU

EDITING = threading.RLock()
"""Held from reading the file to writing it, so that two devices' changes are both kept."""
Changes = Mapping[str, Any]
"""Values as they go in the file. None takes a key out."""


@dataclass(frozen=True)
class Editor:
    """A settings file, which need not exist yet, and the state folder with the menu's choices."""

    state: Path
    config: Path
    read_memory: Callable[[Path], Mapping[str, Any]] = archive.memory_in
    """It is called several times for one change, and a long history is slow to check."""

    def sources(self) -> Sources:
        """The settings as the next start would find them, or with the file's `fault`."""
        options = {"state_dir": str(self.state)}
        if not self.config.exists():
            return Sources(options).remembering(self._memory())
        read = replace(Sources.read(options, self.config, forgiving=True), emptied=False)
        return read.remembering(self._memory())

    def is_newer_than_the_game(self) -> bool:
        """Whether the file has changed since the game last started."""
        started_on = restored(self._memory().get(LAST_GOOD))
        now = settings_file.read_or_salvage(self.config)
        return now != started_on or bool(edited_keys(self.state))

    def tried(self, changes: Changes) -> Sources:
        """The settings as they would be. Raises BeetleError if they could not be used."""
        return self._draft(changes)[1]

    def check(self, changes: Changes) -> None:
        """`tried`, and then any pictures and recordings that the changes bring into use."""
        sources = self.tried(changes)
        if changes.get("gallery") or "languages" in changes:  # Whichever mode is set for now.
            replace(sources, options={"mode": "exhibit"}, menu={}).checked_plan()
        elif changes.keys() & {"mode", "rules", "gallery"}:
            sources.checked_plan()

    def exhibit_fault(self) -> str:
        """Why the exhibit would not start, as its words may not cover rules chosen for a table."""
        sources = replace(self.sources(), options={"mode": "exhibit"}, forgiving=True)
        is_own = sources.file.keys() & {"gallery", "languages"}
        return next(iter(sources.plan().content.faults), "") if is_own else ""

    def save(self, changes: Changes) -> None:
        with EDITING:
            self.check(changes)
            self._write(self._draft(changes)[0])
            overrule_menu(self.state, changes.keys() & restored(self._memory().get(MENU)))

    def mend(self) -> None:
        """Make a note of each line that is wrong, so that the rest can be used."""
        with EDITING:
            lines = list(statements(read_to_edit(self.config)))
            off = ["\n".join(f"# {each}" for each in line.split("\n")) for line in lines]
            good = [line if line.strip()[:1] in "#" else off[n] for n, line in enumerate(lines)]
            for number in [n for n in range(len(lines)) if good[n] != lines[n]] * 2:
                with suppress(BeetleError):  # Twice, as a line may need one that is below it.
                    trial = [*good[:number], lines[number], *good[number + 1 :]]
                    self._read(edited_bytes("\n".join(trial)))
                    good = trial
            self._write(edited_bytes("\n".join(good)))

    def _write(self, data: bytes) -> None:
        exists = self.config.exists()
        private = not (exists and self.config.stat().st_mode & 0o044)  # It may hold a key.
        write_settings(self.config.resolve(), data, private=private)

    def _draft(self, changes: Changes) -> tuple[bytes, Sources]:
        edits = dict(changes)
        if any(changes.get(key) for key in LENGTH_KEYS):
            edits = dict.fromkeys(LENGTH_KEYS) | edits
        text = read_to_edit(self.config) if self.config.exists() else ""
        data = changed(text or "version = 1\n", edits)
        if len(data) > MOST_TOML_BYTES:
            raise BeetleError(f"{self.config} would be too long: take out some of its notes.")
        return data, self._read(data).remembering(self._memory(), editing=edits)

    def _read(self, data: bytes) -> Sources:
        table = parse_toml(decode(data).replace("\N{NO-BREAK SPACE}", " "), self.config)
        file = read_keys(table, self.config.parent)
        sources = Sources({"state_dir": str(self.state)}, self.config, file)
        try:
            sources.settings()
        except HardwareError as error:
            raise BeetleError(str(error)) from error
        return sources

    def _memory(self) -> dict[str, Any]:
        with suppress(BeetleError):
            return dict(self.read_memory(self.state))
        return {}
