"""The form of choices for a sheet: what it offers, and the printout that it asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any, cast, get_args

from beetle_kiosk.drive.host import printouts, results
from beetle_kiosk.drive.player_lists import read_list
from beetle_kiosk.drive.referee import state
from beetle_kiosk.drive.referee.state import Movement, Plan, insist
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.setup import Scoring
from beetle_kiosk.home import records
from beetle_kiosk.home.site import Home
from beetle_kiosk.serving.addresses import PORT
from beetle_kiosk.tools.printing import KINDS
from beetle_kiosk.tools.printing.details import TableLink
from beetle_kiosk.tools.printing.printout import Printout

Form = Mapping[str, str]

_THUMBNAIL_PIXELS = 420
_EXAMPLE = TableLink("Only an example", "BCDF-GHJK")
_keys = Lock()
"""Or a preview and a download might each make the folder's first key."""


@dataclass(frozen=True)
class Order:
    """What a form asks for."""

    printout: Printout
    file_name: str
    warnings: Sequence[str]
    tables: int
    """How many signs there are if that box is left empty."""


def offers(home: Home, for_a_drive: bool) -> dict[str, Any]:
    """The values for the form's template. A drive's sheets start from its settings, if any."""
    kiosk = records.plan(home)
    games, game = kiosk.rule_sets, kiosk.settings.rules
    plan = (for_a_drive and records.coming(home.state)) or Plan(games[game])
    if plan.rules != games[game]:
        game = next((name for name, rules in games.items() if rules == plan.rules), game)
    return {"games": games, "game": game, "plan": plan, "limits": state}


def thumbnail(kind: str) -> bytes:
    made = printouts.sheets(Plan(load_rules("classic")), [kind], tables=1, links=[_EXAMPLE])
    return made.svg(_THUMBNAIL_PIXELS).encode()


def read(home: Home, kinds: Sequence[str], form: Form) -> Order:
    plan, (names, doubts) = _plan(home, form), _names(form.get("names", ""))
    tables = number(form, "tables", usual := printouts.usual_tables(names))
    host = home.programs.look()["host"].status
    with _keys:
        printout, warnings = printouts.sheets_ahead(
            plan,
            kinds,
            form.get("paper", "a4"),
            tables,
            names,
            home.state,
            (host and host.port) or PORT,  # One that is starting has none yet.
        )
    what = "sheets" if kinds[1:] else KINDS[kinds[0]]
    return Order(printout, results.file_name(plan, what, ".pdf"), [*doubts, *warnings], usual)


def number(form: Form, name: str, usual: int) -> int:
    typed = form.get(name, "").strip() or str(usual)
    insist(typed.isdecimal() and len(typed) < 10, f"The {name} must be a whole number.")
    return int(typed)


def _plan(home: Home, form: Form) -> Plan:
    kiosk = records.plan(home)
    game, scoring = form.get("game", kiosk.settings.rules), form.get("scoring", "parts")
    movement = form.get("movement", "both")
    known = game in kiosk.rule_sets and scoring in get_args(Scoring)
    insist(
        known and movement in get_args(Movement),
        "That choice is not on offer: open the page again.",
    )
    return Plan(
        kiosk.rule_sets[game],
        number(form, "rounds", Plan.rounds),
        cast(Scoring, scoring),
        number(form, "bonus", 0) if scoring == "parts" else 0,
        cast(Movement, movement),
        title=" ".join(form.get("title", "").split()),
        date=form.get("date", ""),
        prizes=number(form, "prizes", Plan.prizes),
    )


def _names(typed: str) -> tuple[Sequence[str], list[str]]:
    """The names in a typed or pasted list, and a sentence for each line that needs a look."""
    if not typed.strip():
        return (), []
    found = read_list(typed, "The list of names")
    insist(found.names, "The names cannot be picked out of that list: give one on each line.")
    return found.names, [
        f"{'Check' if line.taken else 'Left out'} “{line.text}”. {line.why}"
        for line in found.lines
        if line.why
    ]
