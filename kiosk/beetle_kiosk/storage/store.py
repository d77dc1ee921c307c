"""The kiosk's store: matches, beetles, counters and choices. Play goes on when the disk fails."""

import logging
import sqlite3
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from beetle_kiosk.engine.effects import (
    BeginMatch,
    Choose,
    Collect,
    Count,
    Erase,
    Remember,
    Rename,
    Resume,
    Save,
    Shelve,
    StoredEffect,
)
from beetle_kiosk.game.collected import Collected, makers_leaving
from beetle_kiosk.game.match import Match
from beetle_kiosk.overlays.collection_page import ERASING
from beetle_kiosk.storage import archive, crayons, writing
from beetle_kiosk.storage.collection import Collection
from beetle_kiosk.storage.database import SAVE_ERRORS, Database, Supplanted
from beetle_kiosk.storage.reclaiming import bring_back
from beetle_kiosk.storage.writing import Held

log = logging.getLogger(__name__)

RULES_FOR = "rules for "
"""With a mode's name after it, a key among the menu's choices."""
MENU, LAST_GOOD = "menu", "last good settings"
ERASED_PLAYERS = "erased players"
"""The checksum of the settings file's players, when their names were last erased."""


class Store:
    """The kiosk's stored state. Changes gather until `commit`. With no folder, it is in memory."""

    def __init__(
        self, folder: Path | None, clock_is_set: Callable[[], bool] = lambda: True
    ) -> None:
        self.folder, self._clock_is_set = folder, clock_is_set
        self.fault = ""
        """Why nothing is being saved. With none, all that was committed is on the disk."""
        self._database = Database(folder, archive.FORMAT)
        self._news = ""
        with suppress(*SAVE_ERRORS):  # The next start tries again.
            self._news = bring_back(self._database, folder) if folder else ""
        self.keeps_copies = self._database.keeps_copies()
        """Whether an erasure would delete what a restore or a repair kept."""
        self.counters = archive.counters(self._database.memory)
        self.memory = archive.memory(self._database.memory)
        self._newest = archive.newest(self._database.memory)
        self.collection: tuple[Collected, ...] = ()
        self._crayons = crayons.Watcher(folder) if folder else None
        self._hold(Collection.read(self._database.memory, folder))
        self._saved_beetles = self._beetles
        self._mode = self._asked = ""
        self._current: Held | None = None
        self._shelf: Held | None = None
        self._unsaved: dict[int, Held] = {}
        self._unsaved_counters: set[str] = set()
        self._unsaved_memory: set[str] = set()
        self._erased_names: set[str] = set()
        self._erased_codes: set[str] = set()
        """Those of the sketches on the beetles that are being erased."""
        self._erasing_all = False
        self._round_ended = False

    def take_up(self, mode: str, asked: str) -> Match | None:
        """Play under these settings from now on. Returns the match that they left unfinished."""
        # Only a checksum is stored, as the settings may name the players. Old rows have the text.
        self._mode, self._asked = mode, f"{zlib.crc32(asked.encode()):08x}"
        self._current = self._latest("state = 'playing' AND asked IN (?, ?)", self._asked, asked)
        self._shelf = self._top_of_shelf()
        return self._current.match if self._current else None

    @property
    def shelved(self) -> Match | None:
        return self._shelf.match if self._shelf else None

    def apply(self, effect: StoredEffect) -> None:
        match effect:
            case BeginMatch(match):
                self._shelve(resumable=True)
                self._newest += 1
                started = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}" if self._clock_is_set() else ""
                self._play(Held(self._newest, match, "playing", started))
            case Save(match) if self._current:
                self._play(replace(self._current, match=match))
            case Rename(match, beetles) if self._current:
                self._current = replace(self._current, match=match)
                self._change(replace(self._current, renamed=True))
                self._hold(self._beetles.renamed(beetles))
            case Shelve(resumable):
                self._shelve(resumable)
            case Resume() if shelf := self._shelf:
                self._shelf = None
                self._shelve(resumable=True)
                self._play(shelf)
                self._shelf = self._shelf or self._top_of_shelf()
            case _:
                self._apply_to_the_rest(effect)

    def _apply_to_the_rest(self, effect: StoredEffect) -> None:
        match effect:
            case Collect():
                self._hold(self._beetles.adding(effect))
            case Erase(name):
                self._erase(name)
            case Count(name, by):
                self.counters[name] = self.counters.get(name, 0) + by
                self._unsaved_counters.add(name)
            case Remember(key, value):
                self.memory[key] = value
                self._unsaved_memory.add(key)
            case Choose(choices, mode):
                if mode and "rules" in choices:
                    choices = {**choices, RULES_FOR + mode: choices["rules"]}
                self.apply(Remember(MENU, {**self.memory.get(MENU, {}), **choices}))

    def keep(self, effects: Sequence[StoredEffect]) -> None:
        """Apply and commit as one. After an unexpected fault the flow goes back, so we do too."""
        held = self._current, self._shelf, dict(self._unsaved)
        values = dict(self.counters), dict(self.memory)
        beetles = self._beetles
        try:
            for effect in effects:
                self.apply(effect)
            self.commit()
        except Exception:
            self._current, self._shelf, self._unsaved = held
            self.counters, self.memory = values
            self._hold(beetles)
            self._erased_names, self._erased_codes, self._erasing_all = set(), set(), False
            self._unsaved_counters &= self.counters.keys()
            self._unsaved_memory &= self.memory.keys()
            raise

    def commit(self) -> None:
        try:
            self._database.save(self._write, self._reached())
            self.fault = ""
        except SAVE_ERRORS as error:
            self._database.hold(self._write, self._reached())
            self._fail(error)
        changed = self._unsaved.values()
        self._round_ended |= any(h.match.round.winners or h.state != "playing" for h in changed)
        self._unsaved, self._unsaved_counters, self._unsaved_memory = {}, set(), set()
        if self._erased_names or self._erased_codes or self._erasing_all:
            self._erased_names, self._erased_codes, self._shelf = set(), set(), self._top_of_shelf()
        self._saved_beetles, self._erasing_all = self._beetles, False

    def tend(self) -> None:
        """Between presses: catch up with a disk that has come right, and checkpoint each round."""
        try:
            self._database.sync()
            self._finish_erasing()
            self.fault = ""
        except SAVE_ERRORS as error:
            self._fail(error)
        if self._crayons and self._crayons.tend():
            self._hold(self._beetles.with_crayons(self.folder))
        if self._round_ended:
            self._round_ended = False
            self._database.checkpoint()

    def take_news(self) -> str:
        """What was or was not brought back after damage. It is given once."""
        recovery, self._database.recovery = self._database.recovery, None
        if recovery:
            log.warning("%s", recovery)
            self.keeps_copies = self._database.keeps_copies()
        news, self._news = self._news, ""
        return str(recovery or news)

    def close(self) -> None:
        self.commit()
        with suppress(*SAVE_ERRORS):  # The next start takes it up.
            self._finish_erasing()
        self._database.close()

    def _hold(self, beetles: Collection) -> None:
        erased = self.memory.get(ERASING) or []
        self._beetles = beetles.without([each for each in beetles.coloured if each.id in erased])
        self.collection = self._beetles.everything()

    def _erase(self, name: str | None) -> None:
        erased = [each for each in self.collection if name in (None, each.id)]
        self._erased_names |= makers_leaving(self.collection, erased)
        codes = _codes(self.collection)
        self._hold(self._beetles.without(erased))
        self._erased_codes |= codes - _codes(self.collection)
        files = {each.id for each in erased if each.coloured}
        if name is None:
            self._erased_names |= archive.names(self._database.memory)
            self._erasing_all = True
            files = crayons.names(self.folder) if self.folder else set()
            self._erase_players()
        self.apply(Remember(ERASING, [*(self.memory.get(ERASING) or []), *files]))

    def _erase_players(self) -> None:
        """The settings file is not ours to write, so its names are overruled as by the menu."""
        for key in (MENU, LAST_GOOD):
            settings = self.memory.get(key) or {}
            if (names := settings.get("players")) and not isinstance(names, int):
                self.apply(Remember(key, {**settings, "players": ()}))
                if key == LAST_GOOD:
                    self.apply(Remember(ERASED_PLAYERS, checksum(names)))
                    self.apply(Choose({"players": ()}))

    def _finish_erasing(self) -> None:
        if (names := self.memory.get(ERASING)) is not None:
            if self.folder:
                crayons.remove(self.folder, names)
            self._database.purge()
            self.keeps_copies = False
            self.keep([Remember(ERASING, None)])

    def _play(self, held: Held) -> None:
        self._current = self._change(
            replace(held, state="finished" if held.match.winners else "playing")
        )

    def _shelve(self, resumable: bool) -> None:
        left, self._current = self._current, None
        if left and left.state != "finished":
            if resumable and left.match.rolls:
                self._shelf = self._change(replace(left, state="shelved"))
            else:
                self._change(replace(left, state="abandoned"))

    def _change(self, held: Held) -> Held:
        self._unsaved.pop(held.id, None)  # So that they stay in the order of their changes.
        self._unsaved[held.id] = held
        return held

    def _top_of_shelf(self) -> Held | None:
        """What has yet to be saved is out of date in the database, and so is passed over."""
        taken = [*self._unsaved, self._current.id if self._current else 0]
        return self._latest(
            "state IN ('playing', 'shelved') AND mode = ?"
            " AND EXISTS (SELECT 1 FROM rolls WHERE match = id)"
            f" AND id NOT IN ({', '.join('?' * len(taken))})",
            self._mode,
            *taken,
        )

    def _latest(self, condition: str, *values: object) -> Held | None:
        clause = f"WHERE {condition} ORDER BY moved DESC"
        entry = next(archive.entries(self._database.memory, clause, *values), None)
        return Held(entry.id, entry.match, "playing", entry.started) if entry else None

    def _reached(self) -> str:
        match = self._current.match if self._current else None
        if not (match and match.round.rolls):
            return ""
        return f"roll {len(match.round.rolls)} of round {len(match.rounds)}"

    def _write(self, database: sqlite3.Connection) -> None:
        for held in self._unsaved.values():
            writing.match(database, held, self._mode, self._asked)
        if any(held.state != "playing" for held in self._unsaved.values()):
            writing.prune(database)
        if self._erased_names:
            playing = self._current and self._current.state == "playing" and self._current.id
            writing.erase_names(database, self._erased_names, but=playing or 0)
        if codes := self._erased_codes:
            writing.erase_sketches(database, codes.__contains__)
        if self._erasing_all:
            writing.erase_sketches(database, lambda code: True)
            writing.erase_asked(database, self._current.id if self._current else 0, self._asked)
        if self._beetles is not self._saved_beetles:
            self._beetles.write(database, self._saved_beetles)
        writing.counters(database, {key: self.counters[key] for key in self._unsaved_counters})
        writing.memory(database, {key: self.memory[key] for key in self._unsaved_memory})

    def _fail(self, error: Exception) -> None:
        if not self.fault:
            log.error("Scores are not being saved in %s (%s).", self.folder, error)
        why = error if isinstance(error, Supplanted) else "the disk is full or cannot be written to"
        what = (
            "Scores" if self.memory.get(ERASING) is None else "Erasing is not finished, and scores"
        )
        self.fault = f"{what} are not being saved: {why}."


def checksum(players: object) -> int:
    return zlib.crc32(msgspec.json.encode(players))


def _codes(beetles: Sequence[Collected]) -> set[str]:
    return {sketch.code for each in beetles for sketch in each.recipe.sketches}
