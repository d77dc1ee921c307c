"""The rows of the organiser's menu at a table."""

from beetle_kiosk.engine.menu_row import Choice, Command, MenuRow
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.settings import Changes, keys_in
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.overlays.rows import COLLECTION, MORE, NAMES, NEW_GAME, rules_row, settings_rows


def _players(plan: KioskPlan) -> dict[str, Changes]:
    named = {f"{len(plan.names)}, named": plan.names} if plan.names else {}
    numbers = {str(n): n for n in range(1, MOST_SEATS + 1)}
    values = {**named, "Join by pressing": (), **numbers}
    return {name: {"players": value} for name, value in values.items()}


PLAYERS = Choice(
    "Players",
    lambda plan: "Set a number, or let each player press to join.",
    _players,
    lambda settings: f"{len(settings.named)}, named",
)
RESUME = Command(
    "resume",
    "Resume last game",
    "Go back to the last game that was left unfinished.",
    offered=lambda plan, scene, shelved: shelved is not None,
)
REMOVE = Command(
    "remove",
    "Remove a player",
    "Take away the last player who joined.",
    offered=lambda plan, scene, shelved: any(each.name == "remove" for each in scene.actions),
)
ROWS: tuple[MenuRow, ...] = (
    *(NEW_GAME, REMOVE, RESUME, rules_row(timed=True), PLAYERS, NAMES),
    *settings_rows("rounds", "volume"),
    COLLECTION,
    MORE,
    *settings_rows(*(key for key in keys_in("game", "picture") if key != "rounds")),
)
