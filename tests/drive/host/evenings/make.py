"""Play random evenings on Beetle 1.0, and record its database and what it made of them.

This runs against commit 8bc80df, and not today's code. With that checked out in OLD:

    PYTHONPATH=OLD/kiosk python tests/drive/host/evenings/make.py FOLDER SEED...
    BEETLE_EVENINGS=FOLDER pytest tests/drive/host/test_migration.py
"""

# isort: skip_file
import json
import lzma
import random
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from dataclasses import fields
from pathlib import Path

import msgspec

from beetle_kiosk.drive.core import actions as do
from beetle_kiosk.drive.core.state import Plan
from beetle_kiosk.drive.host.desk import Desk
from beetle_kiosk.drive.host.store import VERSION
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import load_rules

assert VERSION == 1
GAMES = [load_rules(name) for name in ("classic", "quick", "snowman")]


def any_plan(luck, rules=None):
    scoring = luck.choice(["parts", "parts", "wins"])
    bonus = luck.choice([0, 5, 50]) if scoring == "parts" else 0
    movement = luck.choice(["both", "both", "winners", "none"])
    cards, pace = luck.random() < 0.25, luck.choice([0.0, 0.5, 5.0])
    rules = rules or luck.choice(GAMES)
    return Plan(rules, luck.randint(1, 4), scoring, bonus, movement, cards, pace)


def any_action(luck, drive):
    """Mostly what moves the evening on. Low scores make for many ties."""
    now, size, coin = drive.round, drive.plan.rules.size, luck.random() < 0.5
    player, kiosk = luck.randint(1, drive.listed or 1), luck.choice("abc") * 12
    table, seat = luck.randint(1, len(drive.tables) or 1), luck.randint(1, 4)
    parts = tuple(luck.choice([0, 1, 1, 2]) for _ in range(4))
    sitter = drive.tables[table - 1][seat - 1] if drive.tables else None
    if luck.random() < 0.3:
        number = luck.randint(1, len(drive.past) or 1)
        return luck.choice([
            do.Add(luck.randint(1, 5), coin), do.Rename(player), do.Leave(player), do.Leave(player),
            do.Arrive((player, luck.randint(1, player))), do.Fix(player, luck.random() < 0.7),
            do.Seat(True), do.EvenOut(), do.Swap(player, table, seat, sitter), do.Tea(coin),
            do.Place(kiosk, table * coin, seat), do.Ask(kiosk, table),
            do.Replan(any_plan(luck, drive.plan.rules)),
            do.Correct(number, player, luck.choice([None, 1, size, size]), coin),
        ])  # fmt: skip
    if drive.stage == "doors":
        return do.Seat(coin) if len(drive.here) > 4 else do.Add(luck.randint(2, 16), True)
    if drive.stage == "ready" and coin:
        swap = do.Swap(player, table, seat, sitter)
        return luck.choice([swap, do.Leave(player), do.Fix(player, True), do.EvenOut()])
    if drive.stage == "ready":
        return do.Start(drive.next_number, luck.random() < 0.1)
    if drive.stage == "tally":
        return do.Card(drive.missing[0], luck.randint(0, 1)) if drive.missing else do.Announce()
    if drive.stage == "prizes":
        begin = do.Begin(f"{luck.getrandbits(48):012x}", any_plan(luck), drive.kiosks, drive.asked)
        return begin if luck.random() < 0.15 else do.Settle("first" if coin else "booby")
    whole = tuple(size if at == seat else count for at, count in enumerate(parts, 1))
    if drive.stage == "playing":
        call = do.Call(now.attempt, table, seat, whole)
        return luck.choice([do.Stop(now.attempt), do.Claim(now.attempt, player)] * 2 + [call])
    table = now.table_of[drive.missing[0]] if drive.missing else table
    seats = now.tables[table - 1] if table <= len(now.tables) else ()
    typed = tuple(n if p in drive.here else None for p, n in zip(seats, parts, strict=False))
    return luck.choice([
        do.FalseCall(now.attempt, luck.choice([None, player, *now.winners])),
        *[do.Claim(now.attempt, player, luck.random() < 0.2)] * 2,
        *[do.Tally(now.attempt, table, parts, coin)] * 3,
        *[do.Score(now.attempt, table, typed, tuple(map(now.parts.get, seats)))] * 4,
        *[do.Finish(now.attempt)] * 4,
    ])  # fmt: skip


def from_a_form(action):
    """As a page makes it: with no field that holds its default, which is then not stored."""
    unsaid = {each.name for each in fields(action) if getattr(action, each.name) == each.default}
    said = {key: value for key, value in msgspec.to_builtins(action).items() if key not in unsaid}
    return msgspec.convert(said, type(action))


def seen(now):
    found = {"drive": now.drive, "names": now.names, "standings": now.standings}
    found |= {"awards": now.awards, "undo": now.last and now.last.serial}
    return msgspec.to_builtins(found, str_keys=True, order="deterministic")


def evening(seed, folder):
    luck, spent = random.Random(seed), []
    with closing(Desk(folder, GAMES[0], lambda: luck.randint(1, 6))) as manager:
        manager.apply(do.Replan(any_plan(luck)))
        for number in range(luck.randint(150, 450)):
            action, once = any_action(luck, manager.now.drive), luck.choice([None, f"tap {number}"])
            count = action.count if isinstance(action, do.Add) else isinstance(action, do.Rename)
            with suppress(BeetleError):
                names = [f"Zoë {number}.{n}" for n in range(count)]
                manager.apply(from_a_form(action), once=once, names=names)
                spent += [once] if once else []
            while manager.now.last and luck.random() < 0.08:
                manager.undo(manager.now.last.serial)
        with closing(sqlite3.connect(folder / "drive.sqlite3")) as database:
            dump = "\n".join(["PRAGMA user_version = 1;", *database.iterdump()])
        earlier = [seen(manager.earlier(n + 1)) for n in range(manager.count_earlier())]
        undoing = [seen(manager.now)]
        while manager.now.last:
            undoing.append(seen(manager.undo(manager.now.last.serial)))
    return {"database": dump, "spent": spent, "earlier": earlier, "undoing": undoing}


if __name__ == "__main__":
    for seed in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            record = json.dumps(evening(int(seed), Path(folder)))
        Path(sys.argv[1], f"{seed}.json.xz").write_bytes(lzma.compress(record.encode()))
