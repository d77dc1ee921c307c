"""The collection: finished beetles from the database, with the coloured ones from their folder."""

import heapq
import logging
import secrets
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from beetle_kiosk.engine.effects import Collect
from beetle_kiosk.game.collected import Collected, overflow
from beetle_kiosk.storage import crayons

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Collection:
    """The finished and the coloured beetles, each newest first."""

    finished: tuple[Collected, ...] = ()
    coloured: tuple[Collected, ...] = ()

    @classmethod
    def read(
        cls, database: sqlite3.Connection, state: Path | None, mending: bool = True
    ) -> "Collection":
        return cls(tuple(_rows(database, state))).with_crayons(state, mending)

    def with_crayons(self, state: Path | None, mending: bool = True) -> "Collection":
        found = crayons.read(state, mending) if state else []
        return replace(self, coloured=tuple(sorted(found, key=_made, reverse=True)))

    def everything(self) -> tuple[Collected, ...]:
        return tuple(heapq.merge(self.coloured, self.finished, key=_made, reverse=True))

    def adding(self, won: Collect) -> "Collection":
        """With one more beetle. The same one by the same makers keeps its certificate's id."""
        new = Collected(secrets.token_hex(6), crayons.timestamp(), **vars(won))
        same = {each.id for each in self.finished if _alike(each, new)}
        others = (each for each in self.finished if each.id not in same)
        every = [replace(new, id=min(same, default=new.id)), *others]
        oldest = {each.id for each in overflow(every)}
        return replace(self, finished=tuple(each for each in every if each.id not in oldest))

    def renamed(self, beetles: Mapping[Collect, Collect]) -> "Collection":
        """With new makers or drawings. One that is drawn back into its original is not kept."""
        recipes = [each.recipe for each in beetles]  # They are slow to hash, but quick to compare.

        def amended(each: Collected) -> Collected | None:
            if each.recipe not in recipes:
                return each
            now = beetles.get(Collect(each.rules, each.recipe, each.makers), each)
            new = replace(each, recipe=now.recipe, makers=now.makers)
            is_copy = new.recipe != each.recipe and any(_alike(new, b) for b in self.finished)
            return None if is_copy else new

        return replace(self, finished=tuple(filter(None, map(amended, self.finished))))

    def without(self, erased: Sequence[Collected]) -> "Collection":
        finished, coloured = (
            tuple(each for each in kind if not any(map(each.goes_with, erased)))
            for kind in (self.finished, self.coloured)
        )
        return Collection(finished, coloured)

    def write(self, database: sqlite3.Connection, saved: "Collection") -> None:
        """Make the table hold the finished beetles, by the fewest changes."""
        stored = {name for (name,) in database.execute("SELECT id FROM collection")}
        made = {each.id: each.made for each in saved.finished}
        gone = stored - {each.id for each in self.finished if each.made == made.get(each.id)}
        database.executemany("DELETE FROM collection WHERE id = ?", [(name,) for name in gone])
        before = {each.id: each for each in saved.finished}
        renamed = [each for each in self.finished if before.get(each.id, each) != each]
        database.executemany(
            "UPDATE collection SET beetle = ? WHERE id = ?",
            [(msgspec.json.encode(each).decode(), each.id) for each in renamed],
        )
        new = [each for each in reversed(self.finished) if each.id in gone or each.id not in stored]
        database.executemany(
            "INSERT INTO collection (id, beetle) VALUES (?, ?)",
            [(each.id, msgspec.json.encode(each).decode()) for each in new],
        )


def _rows(database: sqlite3.Connection, state: Path | None) -> Iterator[Collected]:
    query = "SELECT CAST(beetle AS BLOB) FROM collection ORDER BY number DESC"
    for (stored,) in database.execute(query).fetchall():
        try:
            beetle = msgspec.json.decode(stored, type=Collected)
        except (ValueError, TypeError, msgspec.DecodeError) as error:
            log.warning("A beetle in the collection is damaged, and is passed over (%s).", error)
            continue
        if state and beetle.recipe.skin:
            skin = crayons.skin_path(state, Path(beetle.recipe.skin).stem)
            beetle = replace(beetle, recipe=replace(beetle.recipe, skin=skin))
        yield beetle


def _alike(a: Collected, b: Collected) -> bool:
    same = a.makers == b.makers and a.recipe == b.recipe
    return same and (a.rules.art, a.rules.whole) == (b.rules.art, b.rules.whole)


def _made(beetle: Collected) -> str:
    return beetle.made
