"""All that a real-dice table's page may show. Its template gets this, and not the drive."""

from dataclasses import dataclass, replace
from typing import Literal

from beetle_kiosk.drive.host import bulletins
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.referee import explaining
from beetle_kiosk.drive.referee.state import Drive, DriveRound
from beetle_kiosk.drive.web.round_view import Sketch
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.drive_table import script
from beetle_kiosk.modes.drive_table.scenes import SeatingPlan
from beetle_kiosk.protocol.messages import Assignment, Hall

Screen = Literal["poster", "seating", "rolling", "stopped"]


@dataclass(frozen=True)
class DiceSeat:
    name: str
    parts: int | None
    """As entered, or as last heard from the kiosk or phone that this table began the round on."""
    won: bool
    barred: bool
    left: bool


@dataclass(frozen=True)
class DiceView:
    table: int
    hall: Hall
    rules: Rules
    screen: Screen
    scene: Scene | None = None
    """Between rounds: what a kiosk on this table would show."""
    seats: tuple[DiceSeat | None, ...] = ()
    headline: str = ""
    advice: str = ""
    may_name: bool = False
    """This table stopped the hall, and has yet to say who called."""
    may_resume: bool = False
    """This table has pressed its button and has no winner, so it can take that back."""
    takes_scores: bool = False
    saved: bool = False
    drawn: tuple[Sketch, ...] = ()
    """What each player has to draw, at a table that has changed to real dice in this round."""


def dice_view(now: Snapshot, table: int, place: Assignment) -> DiceView:
    drive, hall, round_ = now.drive, bulletins.hall(now), now.drive.round
    view = DiceView(table, hall, drive.plan.rules, "poster")
    if not (round_ and table <= len(round_.tables) and any(round_.tables[table - 1])):
        scene = script.between(hall, place)[0]
        return replace(
            view, screen="seating" if isinstance(scene, SeatingPlan) else "poster", scene=scene
        )
    view = replace(view, seats=_seats(now, round_, table))
    if drive.stage == "playing":
        return replace(view, screen="rolling")
    ours = drive.stage == "stopped" and round_.stopped_by == table
    won_here = any(each and each.won for each in view.seats)
    needed = bool(round_.number and drive.plan.needs_parts)
    return replace(
        view,
        screen="stopped",
        headline=script.winners(hall).caption,
        advice=_advice(drive, round_, table),
        may_name=ours and bool(round_.number) and drive.seats_known and not round_.finishers,
        may_resume=table in round_.shouts and (ours or (bool(view.seats) and not won_here)),
        takes_scores=needed and drive.stage == "scoring",
        saved=table in round_.checked and not set(round_.tables[table - 1]) & set(drive.missing),
    )


def _seats(now: Snapshot, round_: DriveRound, table: int) -> tuple[DiceSeat | None, ...]:
    if not now.drive.seats_known:
        return ()
    return tuple(
        DiceSeat(
            now.name(player),
            round_.known_parts.get(player),
            player in round_.winners,
            player in round_.barred,
            player not in now.drive.here,
        )
        if player
        else None
        for player in round_.tables[table - 1]
    )


def _advice(drive: Drive, round_: DriveRound, table: int) -> str:
    won_here = any(round_.table_of.get(player) == table for player in round_.winners)
    if not round_.number:
        return "A practice has no scores."
    if table in round_.shouts and round_.stopped_by != table and not won_here:
        return "The hall had just stopped when you pressed. Tell the organiser if you were first."
    if round_.doubts.get(table) == "silent":
        return "These are from before you changed to real dice. Add any parts drawn since."
    if drive.plan.cards:
        return f"Write your score on your card. {explaining.moving(drive.plan)}."
    return "Count your parts." if drive.plan.needs_parts else "There is nothing to count."
