"""`beetle rehearse`: watch a whole drive of simulated kiosks."""

import asyncio
import tempfile
from contextlib import ExitStack, closing, nullcontext
from dataclasses import replace
from pathlib import Path

import click
import msgspec

from beetle_kiosk.cli.host import run_until_stopped, seen_from_home
from beetle_kiosk.drive.host import descriptors
from beetle_kiosk.drive.host.manager import DriveManager, Snapshot
from beetle_kiosk.drive.referee.actions import Replan
from beetle_kiosk.drive.referee.seating import tables_for
from beetle_kiosk.drive.referee.state import MOST_ROUNDS, SEATS, DriveRound
from beetle_kiosk.drive.rehearsal.organiser import FLAT_OUT, OPEN_TABLE, WATCHED, Rehearsal
from beetle_kiosk.drive.rehearsal.players import cast
from beetle_kiosk.drive.server import hosting, make_site
from beetle_kiosk.drive.web import guard
from beetle_kiosk.drive.web.site import Site
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.words import listed
from beetle_kiosk.serving import addresses
from beetle_kiosk.serving.qr import qr_code
from beetle_kiosk.storage.folders import claim
from beetle_kiosk.tools.printing import PRIZES

MOST_SIMULATED = 400
FILES_A_TABLE = 4
"""Both ends of its connection, and the pair of sockets that wakes its MQTT client."""
OTHER_FILES = 48
"""The host's own, with room for a few browsers."""
LOOPBACK = "127.0.0.1"
TIME_TO_OPEN = 8.0


@click.command()
@click.option(
    "--players", type=click.IntRange(2, MOST_SIMULATED), default=37, help="How many: 37 by default."
)
@click.option(
    "--rounds", type=click.IntRange(1, MOST_ROUNDS), default=12, help="How many: 12 by default."
)
@click.option("--json", "flat_out", is_flag=True, help="Run flat out, and print the results.")
@click.option("--phone", is_flag=True, help="Let a phone on the same Wi-Fi open the links too.")
@click.option("--state-dir", "home", type=Path, hidden=True)  # Where its home page looks for it.
def command(players: int, rounds: int, flat_out: bool, phone: bool, home: Path | None) -> None:
    """Watch a whole drive in the browser, and play at one of its tables. Nothing is kept."""
    _allow_open_files(players)
    with (
        claim(home, "rehearse") if home else nullcontext(),
        tempfile.TemporaryDirectory(prefix="beetle-rehearsal-") as folder,
        closing(DriveManager(Path(folder), load_rules("classic"))) as manager,
    ):
        manager.apply(Replan(replace(manager.now.drive.plan, rounds=rounds, title="A rehearsal")))
        site = make_site(manager, Path(folder), addresses.EVERYWHERE if phone else LOOPBACK)
        run_until_stopped(_run(site, Path(folder), players, not flat_out, home))
        if flat_out:
            if manager.now.drive.stage != "prizes":
                raise click.Abort
            click.echo(msgspec.json.encode(_as_json(manager.now)))


def _allow_open_files(players: int) -> None:
    needed = OTHER_FILES + FILES_A_TABLE * tables_for(players)
    if (allowed := descriptors.allow(needed)) < needed:
        most = max(0, allowed - OTHER_FILES) // FILES_A_TABLE * SEATS
        raise BeetleError(
            f"{players} players need {needed} open files, and the limit here is {allowed}, which is"
            f" enough for {most}. Try fewer, or raise it with `ulimit -n`."
        )


async def _run(site: Site, folder: Path, players: int, watched: bool, home: Path | None) -> None:
    rehearsal = Rehearsal(site, cast(players), WATCHED if watched else FLAT_OUT)
    async with hosting(site, folder, 0) as port:
        with ExitStack() as opened:
            await rehearsal.seat(port, opened)
            if not watched:
                await rehearsal.play(lambda _: None)
                return
            _greet(site, port)
            if home:
                table = site.phones.links.path(OPEN_TABLE)
                opened.enter_context(seen_from_home(home, "rehearse", site, port, table=table))
            await asyncio.sleep(TIME_TO_OPEN)
            while True:
                await rehearsal.play(_tell_round)
                _tell_prizes(site.manager.now)
                await rehearsal.linger()


def _greet(site: Site, port: int) -> None:
    origin = addresses.origin(addresses.reachable(site.bound)[0], port)
    table, here = origin + site.phones.links.path(OPEN_TABLE), site.bound == LOOPBACK
    if not here:
        click.echo(f"{qr_code(table)}\nScan this to play at table {OPEN_TABLE}.\n")
    click.echo(
        "A rehearsal, with made-up players and quick dice. "
        f"Open these {'on this computer' if here else 'on this Wi-Fi'}.\n\n"
        f"Organiser: {guard.link(site, origin, 'organiser')}\n"
        f"Board:     {guard.link(site, origin, 'board')}\n"
        f"Table {OPEN_TABLE}:   {table}\n\n"
        f"Play at table {OPEN_TABLE}, and the hall slows down to a real drive's pace.\n"
        "It runs by itself, and you can press the organiser's buttons. Ctrl+C stops it."
    )


def _tell_round(now: Snapshot) -> None:
    last = now.drive.past[-1]
    tables = {player: f" at table {table}" for player, table in last.table_of.items()}
    callers = [now.name(each) + tables.get(each, "") for each in last.winners]
    click.echo(f"Round {last.number}: {listed(callers or ['over'])}")


def _tell_prizes(now: Snapshot) -> None:
    for award in now.awards:
        winners = listed([*map(now.name, award.winners)])
        click.echo(f"{PRIZES[award.prize]}: {winners}, with {award.total}")
    click.echo("That is the end. The pages stay open until Ctrl+C.")


def _as_json(now: Snapshot) -> dict[str, object]:
    def seat(played: DriveRound, player: int | None) -> dict[str, object]:
        parts, won = played.parts.get(player or 0, 0), player in played.winners
        score = now.drive.plan.options.points(parts, won)
        return {"player": player and now.name(player), "score": score}

    rounds = [
        {
            "tables": [[seat(each, player) for player in table] for table in each.tables],
            "winners": [*map(now.name, each.winners)],
        }
        for each in now.drive.past
    ]
    return {"rounds": rounds, "totals": {now.name(row.player): row.total for row in now.standings}}
