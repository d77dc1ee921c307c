"""The migration from version 1, which stored actions and not their outcomes.

The outcomes are worked out once, by the rules of Beetle 1.0. Those rules are frozen in this
package, which imports nothing of today's referee: never mend them. They make no refusals, since
only accepted actions were stored.
"""

import json
import sqlite3

from beetle_kiosk.drive.host.patches import JsonObject, difference
from beetle_kiosk.drive.host.version_1.rules import KINDS, Action

_UNDO = {"Ask": "passes", "Tally": "passes", "Call": "stops"}
_DEFAULTS: dict[str, JsonObject] = {
    "Begin": {"kiosks": {}, "asked": {}},
    "Add": {"here": False},
    "Seat": {"shuffle": False},
    "Swap": {"sitter": None},
    "Start": {"practice": False},
    "Claim": {"joint": False},
    "FalseCall": {"player": None},
    "Score": {"replaces": []},
    "Correct": {"parts": None, "won": False},
    "Card": {"replaces": None},
    "Place": {"asked": 0},
}
"""An action that came from a page was stored without the fields that its form left out."""


def store_outcomes(database: sqlite3.Connection) -> None:
    """Fill `steps` from `actions`."""
    drive: JsonObject = {}
    beginning = 0
    rows = database.execute(
        "SELECT serial, kind, fields, faces, once, stands FROM actions ORDER BY serial"
    )
    for serial, kind, fields, faces, once, stands in rows:
        (name, rule), patch = KINDS[kind], None
        if stands:
            if kind == "Begin":
                drive, beginning = {}, serial
            given = _DEFAULTS.get(kind, {}) | json.loads(fields)
            after = drive | rule(drive, Action(serial=serial, die=iter(faces), **given))
            after = _with_later_fields(after)
            drive, patch = after, json.dumps(list(difference(drive, after)), separators=(",", ":"))
        database.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)",
            (serial, beginning, name, fields, _UNDO.get(kind, "takes"), patch, once),
        )


def _with_later_fields(drive: JsonObject) -> JsonObject:
    """Those whose defaults do not say what version 1 meant."""
    plan, now = drive["plan"], drive["round"]
    lost = plan["cards"] and drive["past"] and plan["movement"] != "none"
    if lost and now:
        now = now | {"roaming": sorted(p for table in now["tables"] for p in table if p)}
    return drive | {"round": now, "roaming": drive["here"] if lost else [], "no_card_is_nil": True}
