"""A drive's sheets: checks what was asked for, and gives `printing` the plain values."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from beetle_kiosk.drawing.fonts import can_draw
from beetle_kiosk.drive.host import hall_wifi, results
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.host.names import in_order
from beetle_kiosk.drive.host.phones.links import TableLinks
from beetle_kiosk.drive.referee import explaining
from beetle_kiosk.drive.referee.seating import tables_for
from beetle_kiosk.drive.referee.state import (
    MOST_PLAYERS,
    MOST_TABLES,
    PLACINGS,
    SEATS,
    Drive,
    Plan,
    insist,
)
from beetle_kiosk.game.words import listed
from beetle_kiosk.protocol.wifi import Wifi
from beetle_kiosk.tools.printing import KINDS, PAPERS
from beetle_kiosk.tools.printing.details import CardHolder, DriveDetails, Prizewinner, TableLink

if TYPE_CHECKING:
    from beetle_kiosk.tools.printing.printout import Printout

USUAL_TABLES = 10
"""How many signs to make before any players are known."""
NO_CODES = "The signs have no codes for phones"


def sheets(
    plan: Plan,
    kinds: Sequence[str],
    paper: str = "a4",
    tables: int = USUAL_TABLES,
    holders: Sequence[CardHolder] = (),
    winners: Sequence[Prizewinner] = (),
    links: Sequence[TableLink] = (),
    wifi: Wifi | None = None,
) -> "Printout":
    """A page of each kind, or one for each sign, named card and certificate."""
    insist(kinds and set(kinds) <= set(KINDS), f"Choose from the sheets {listed(list(KINDS))}.")
    insist(paper in PAPERS, f"The paper must be {listed(list(PAPERS), 'or')}.")
    insist(1 <= tables <= MOST_TABLES, f"Signs can be made for 1 to {MOST_TABLES} tables.")
    insist(len(holders) <= MOST_PLAYERS, f"Cards can be made for up to {MOST_PLAYERS:,} players.")
    from beetle_kiosk.tools.printing.assembly import assemble

    details = DriveDetails(
        rules=plan.rules,
        title=_whole(results.title(plan)) or "Beetle Drive",
        date=results.date_in_words(plan),
        rounds=plan.rounds,
        seats=SEATS,
        scoring=explaining.scoring(plan),
        movement=plan.movement,
        tables=tables,
        holders=tuple(each._replace(name=_whole(each.name)) for each in holders) or (CardHolder(),),
        winners=tuple(each._replace(name=_whole(each.name)) for each in winners)
        or (*map(Prizewinner, PLACINGS[: plan.prizes]), Prizewinner("booby")),
        links=tuple(links),
        prizes=plan.prizes,
        wifi=wifi,
    )
    return assemble(details, kinds, PAPERS[paper])


def sheets_ahead(
    plan: Plan,
    kinds: Sequence[str],
    paper: str,
    tables: int | None,
    names: Sequence[str],
    state: Path,
    port: int,
) -> tuple["Printout", list[str]]:
    """Sheets for a drive that no host has yet, with any warnings.

    The codes on the signs will open the host that has this state folder and port.
    """
    warnings = [
        f"No font on this computer has “{words}”. Write it in by hand."
        for words in unprintable(plan, names)
    ]
    if tables is None:
        tables = usual_tables(names)
    links: Sequence[TableLink] = ()
    wifi = hall_wifi.read(folder := state / "drive")
    try:
        if "signs" in kinds and not (
            links := TableLinks(folder).printed(tables, port, wifi.address)
        ):
            warnings.append(f"{NO_CODES}: table links are turned off.")
    except OSError as error:
        warnings.append(f"{NO_CODES}: their key cannot be stored ({error}).")
    holders = [*map(CardHolder, names)]
    return sheets(plan, kinds, paper, tables, holders, links=links, wifi=wifi.shown), warnings


def usual_tables(names: Sequence[str]) -> int:
    return tables_for(len(names)) or USUAL_TABLES


def _whole(name: str) -> str:
    """The name if it can all be printed, and otherwise a blank to write on."""
    return name if can_draw(name) else ""


def unprintable(plan: Plan, names: Iterable[str]) -> list[str]:
    """Whatever the sheets would have to leave out, for want of a font on this computer."""
    rules = plan.rules
    words = (plan.title, rules.name, rules.shout, *(part.name for part in rules.parts), *names)
    return [each for each in words if each and not can_draw(each)]


def card_holders(now: Snapshot) -> list[CardHolder]:
    holders = (CardHolder(name, _first_table(now.drive, p)) for p, name in now.register.items())
    return sorted(holders, key=lambda holder: in_order(holder.name))


def _first_table(drive: Drive, player: int) -> int | None:
    """A player's first table. None if they have no seat yet, or the host cannot know it."""
    rounds = (each for each in drive.past if player in each.players)
    return next(rounds, drive).table_of.get(player)


def prizewinners(now: Snapshot) -> list[Prizewinner]:
    """The winners, once the prizes are announced. An erased name is left to be written in."""
    return [
        Prizewinner(award.prize, now.names.get(player, ""), award.total, len(award.winners) > 1)
        for award in now.awards
        for player in award.winners
    ]
