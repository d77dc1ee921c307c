"""Write to the kiosk's database, and keep it within bounds. The caller makes the transaction."""

import sqlite3
from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from beetle_kiosk.game.appearance import Appearance
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.storage import archive

MOST_MATCHES = 500
_NEXT_MOVE = "(SELECT coalesce(max(moved), 0) + 1 FROM matches)"

State = Literal["playing", "shelved", "abandoned", "finished"]
"""A shelved match can be resumed, and an abandoned one cannot."""


@dataclass(frozen=True)
class Held:
    id: int
    match: Match
    state: State
    started: str
    """As in `archive.Entry`."""
    renamed: bool = False
    """Its setup has changed since it was last written."""


def match(database: sqlite3.Connection, held: Held, mode: str, asked: str) -> None:
    """Add the rolls and sketches that the database lacks. Most often, that is the only change."""
    looks = held.match.appearance
    row = (mode, asked, held.state, _json(replace(looks, drawn=())), held.id)
    query = "SELECT mode, asked, state, appearance, id FROM matches WHERE id = ?"
    if database.execute(query, (held.id,)).fetchone() != row:
        database.execute(
            "INSERT INTO matches (mode, asked, state, appearance, id, setup, started, moved)"
            f" VALUES (?, ?, ?, ?, ?, ?, ?, {_NEXT_MOVE})"
            " ON CONFLICT (id) DO UPDATE SET asked = excluded.asked, state = excluded.state,"
            " appearance = excluded.appearance, moved = excluded.moved",
            (*row, _json(held.match.setup), held.started),
        )
    if held.renamed:
        query = "UPDATE matches SET setup = ? WHERE id = ?"
        database.execute(query, (_json(held.match.setup), held.id))
    _sketches(database, held.id, looks)
    (stored,) = database.execute(
        "SELECT count(*) FROM rolls WHERE match = ?", (held.id,)
    ).fetchone()
    database.executemany(
        "INSERT INTO rolls VALUES (?, ?, ?, ?)",
        [
            (held.id, number, roll.seat, bytes(roll.dice))
            for number, roll in enumerate(held.match.rolls[stored:], stored)
        ],
    )


def _sketches(database: sqlite3.Connection, match: int, looks: Appearance) -> None:
    stored = set(database.execute("SELECT * FROM sketches WHERE match = ?", [match]))
    rows = {(match, e.round, e.team, _json(e.sketch.pieces), e.sketch.code) for e in looks.drawn}
    query = "DELETE FROM sketches WHERE (match, round, team, pieces, code) = (?, ?, ?, ?, ?)"
    database.executemany(query, stored - rows)
    database.executemany("INSERT INTO sketches VALUES (?, ?, ?, ?, ?)", rows - stored)


def erase_sketches(database: sqlite3.Connection, erased: Callable[[str], bool]) -> None:
    """Take sketches out of every match, by their code, with any picked beetle that has one."""
    codes = [row for row in database.execute("SELECT code FROM sketches") if erased(*row)]
    database.executemany("DELETE FROM sketches WHERE code = ?", codes)
    query = """SELECT id, appearance FROM matches WHERE appearance LIKE '%"code":%'"""
    for number, stored in database.execute(query).fetchall():
        with suppress(msgspec.DecodeError):
            looks = msgspec.json.decode(stored, type=Appearance)
            picks = tuple(
                Recipe(pick.species) if any(erased(each.code) for each in pick.sketches) else pick
                for pick in looks.picks
            )
            values = _json(replace(looks, picks=picks)), number
            database.execute("UPDATE matches SET appearance = ? WHERE id = ?", values)


def counters(database: sqlite3.Connection, counts: Mapping[str, int]) -> None:
    database.executemany("REPLACE INTO counters VALUES (?, ?)", counts.items())


def memory(database: sqlite3.Connection, values: Mapping[str, object]) -> None:
    rows = [(key, _json(value)) for key, value in values.items()]
    database.executemany("REPLACE INTO memory VALUES (?, ?)", rows)


def erase_names(database: sqlite3.Connection, names: Container[str], but: int) -> None:
    """Call these people by their seats, in every match but one. `asked` may name them too."""
    for number, setup in archive.setups(database):
        players = tuple(
            replace(each, name=f"Player {each.place or seat}")
            if each.kind == "person" and each.name in names
            else each
            for seat, each in enumerate(setup.players, 1)
        )
        if number != but and players != setup.players:
            query = "UPDATE matches SET setup = ?, asked = '' WHERE id = ?"
            database.execute(query, (_json(replace(setup, players=players)), number))


def erase_asked(database: sqlite3.Connection, current: int, asked: str) -> None:
    """Forget the settings of every match but the current one, as they may name anyone."""
    query = "UPDATE matches SET asked = CASE id WHEN ? THEN ? ELSE '' END"
    database.execute(query, (current, asked))


def prune(database: sqlite3.Connection) -> None:
    """Drop the oldest matches of each state, so that walk-aways never push out a finished one."""
    database.execute(
        "DELETE FROM matches WHERE state = 'abandoned'"
        " AND NOT EXISTS (SELECT 1 FROM rolls WHERE match = matches.id)"
    )
    database.executemany(
        "DELETE FROM matches WHERE id IN"
        " (SELECT id FROM matches WHERE state = ? ORDER BY moved DESC LIMIT -1 OFFSET ?)",
        [(state, MOST_MATCHES) for state in ("shelved", "abandoned", "finished")],
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
