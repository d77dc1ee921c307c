"""Choose between a database and its second copy, and say what was or was not brought back."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from beetle_kiosk.game.words import counted
from beetle_kiosk.storage.checking import Contents, Verdict, examine
from beetle_kiosk.storage.formats import Format
from beetle_kiosk.storage.ledger import Ledger, read_note

Cause = Literal["damaged", "missing", "unconverted", "from another state folder", "restored"]
"""What the main file was. A `restored` one is used, though its second copy is of other games."""


def copy_of(path: Path) -> Path:
    return path.with_name(f"copy-of-{path.name}")


def note_of(path: Path) -> Path:
    return path.with_suffix(".last-save")


@dataclass(frozen=True)
class Recovery:
    """A repair and its outcome. As text, it is the notice for the user."""

    title: str
    cause: Cause
    restored: Ledger | None
    latest: Ledger | None
    """The last save that is known to have been made."""
    certain: bool = False
    """Whether there can have been none after that."""
    doubtful: bool = False
    set_aside: str = ""

    @property
    def lost(self) -> int:
        return self.latest.saves - self.restored.saves if self.latest and self.restored else 0

    @property
    def is_whole(self) -> bool:
        return bool(self.restored and self.latest and not self.lost)

    def __str__(self) -> str:
        kept = self.set_aside or "it was"
        if self.cause == "restored":
            return f"{self.title} did not match its second copy, which is kept as {kept}."
        if self.cause == "unconverted" and not self.restored:
            return (
                f"{self.title} could not be converted from Beetle 1.0, and is kept as {kept}. "
                "The fault may be this Beetle’s: keep that file, and report it."
            )
        where = f", and is kept as {self.set_aside}" if self.set_aside else ""
        doubt = " Something in it has changed: check the names and scores." if self.doubtful else ""
        return f"{self.title} was {self.cause}{where}. {self._outcome()}{doubt}"

    def _outcome(self) -> str:
        last = self.latest.reached if self.latest else ""
        if not self.restored:
            return f"Nothing could be brought back{last and f': it had got to {last}'}."
        reached = self.restored.reached
        back = f"It was brought back{reached and f' up to {reached}'}."
        if self.lost:
            return f"{back} Lost: {counted(self.lost, 'later change')}{last and f', up to {last}'}."
        if not self.latest:
            return f"{back} Anything later is lost."
        return f"{back} Nothing was lost." if self.certain and not self.doubtful else back


@dataclass(frozen=True)
class Survey:
    """What a folder holds."""

    kind: Format
    main: Verdict
    copy: Verdict
    note: Ledger | None

    @classmethod
    def of(cls, folder: Path, kind: Format) -> "Survey":
        path = folder / kind.file
        # In the reverse of the order of writing, so that a save in between is not taken for a loss.
        note = read_note(note_of(path))
        copy = examine(copy_of(path), kind, note)
        return cls(kind, examine(path, kind, note, copy.contents), copy, note)

    @property
    def error(self) -> Exception | None:
        """Why a file cannot be read, if it may hold more than is known."""
        return self.main.error or (None if self.main.contents else self.copy.error)

    @property
    def stranger(self) -> Verdict | None:
        """Of two files that do not belong together, the one that the note does not vouch for."""
        if not (self.main.contents and self.copy.contents):
            return None
        main, copy, note = self.main.contents.ledger, self.copy.contents.ledger, self.note
        if not main.writer:  # It is the whole of a backup of version 1.
            return self.copy
        if main.identity != copy.identity:
            return self.copy if note and note.identity == main.identity else self.main
        # Two folders that began as one have the same identity, but are saved by different runs.
        if note and note.saves == copy.saves <= main.saves:
            return None if main.writer in (copy.writer, note.writer) else self.main
        return None

    @property
    def best(self) -> Contents | None:
        files = (each for each in (self.main, self.copy) if each is not self.stranger)
        found = [each.contents for each in files if each.contents]
        return max(found, key=lambda each: (not each.doubtful, each.ledger.saves), default=None)

    @property
    def cause(self) -> Cause:
        """What is wrong with the main file, given that something is."""
        if self.stranger:
            return "restored" if self.stranger is self.copy else "from another state folder"
        if self.main.unconverted:
            return "unconverted"
        return "damaged" if self.main.damaged or self.main.contents else "missing"

    @property
    def recovery(self) -> Recovery | None:
        best, note = self.best, self.note
        if best and note and not (_related(note, best.ledger) and note.saves >= best.ledger.saves):
            note = None
        if self.error or not (best or note or self.cause != "missing" or self.copy.damaged):
            return None
        behind = best and note and note.saves > best.ledger.saves
        if best and best is self.main.contents and not (best.doubtful or behind or self.stranger):
            return None
        return Recovery(
            self.kind.title,
            self.cause,
            best.ledger if best else None,
            note,
            certain=self.kind.flush_copy,
            doubtful=bool(best and best.doubtful),
        )

    def close(self, but: sqlite3.Connection | None = None) -> None:
        for each in (self.main.contents, self.copy.contents):
            if each and each.database is not but:
                each.database.close()


def _related(other: Ledger, main: Ledger) -> bool:
    """A file of version 1, or another database altogether, was put there on purpose."""
    return main.identity == other.identity and bool(main.writer)
