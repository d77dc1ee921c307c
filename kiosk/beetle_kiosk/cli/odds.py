"""`beetle odds`: how long a game takes and who wins it, exactly and by simulation."""

import io
import json
import secrets
import sys
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

import click

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.odds import Curve, Odds, games, odds_of, win_shares
from beetle_kiosk.game.odds.graph import Graph
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.game.words import counted
from beetle_kiosk.media.checked_rules import load_checked
from beetle_kiosk.storage.folders import write_named

MOST_GAMES = 10_000_000
MOST_ROLLS = 1_000_000_000
FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".pdf": "PDF"}


@dataclass(frozen=True)
class Simulation:
    """The results of games played by the computer."""

    count: int
    seed: int
    curve: Curve
    wins: tuple[float, ...]
    """Empty if there were too few games to fill one table."""


@click.command()
@click.option("--rules", default="classic", metavar="NAME|FILE", help="A rule set or rules file.")
@click.option("--players", type=click.IntRange(1, MOST_SEATS), default=1, help="Seats in a round.")
@click.option("--simulate", type=click.IntRange(1, MOST_GAMES), help="Play this many games too.")
@click.option("--seed", type=int, help="Repeat a simulation exactly.")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw the curve.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table.")
def command(
    rules: str,
    players: int,
    simulate: int | None,
    seed: int | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Work out how many rolls a game takes, and each seat's chance of winning."""
    if plot and plot.suffix.lower() not in FORMATS:
        raise BeetleError(f"The plot's name must end in .png, .jpg or .pdf, not {plot.name}.")
    odds = odds_of(load_checked(rules))
    played = _simulate(odds, players, simulate, seed) if simulate else None
    if plot:
        _plot(odds, played, plot)
    report = _json if as_json else _table
    click.echo(report(odds, players, played))


def _simulate(odds: Odds, players: int, count: int, seed: int | None) -> Simulation:
    if count * odds.mean > MOST_ROLLS:
        most = int(MOST_ROLLS / odds.mean)
        raise BeetleError(f"These games are long, so the limit is {most:,} simulated games.")
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    endless = games(odds, Random(seed).randbytes)
    counts: list[int] = []
    with click.progressbar(length=count, label="Simulating", file=sys.stderr) as bar:
        while batch := min(count - len(counts), max(count // 100, 100)):
            counts.extend(islice(endless, batch))
            bar.update(batch)
    wins = win_shares(counts, players) if count >= players else ()
    return Simulation(count, seed, Curve.of(counts), wins)


def _plot(odds: Odds, played: Simulation | None, path: Path) -> None:
    from beetle_kiosk.screens.odds_plate import odds_plate  # Only a plot needs the fonts.

    half, most = odds.curve.median, odds.curve.percentile(95)
    graph = Graph(
        reach=odds.curve.percentile(99.7),
        curves=(("Exact chance", odds.curve),),
        bars=(f"Simulated games: {played.count:,}", played.curve) if played else None,
        marks=((f"Half finish by {half}", half), (f"19 in 20 by {most}", most)),
        caption="Rolls for one player to finish",
    )
    subtitle = f"{odds.mean:.1f} on average, and never fewer than {odds.least}"
    picture = io.BytesIO()
    odds_plate(odds.rules, graph, subtitle).save(picture, FORMATS[path.suffix.lower()])
    write_named(path, picture.getvalue())


def _figures(curve: Curve) -> dict[str, float]:
    marks = {"median": 50, "p90": 90, "p95": 95}
    return {"mean": curve.mean} | {key: curve.percentile(each) for key, each in marks.items()}


def _json(odds: Odds, players: int, played: Simulation | None) -> str:
    report = {
        "rules": odds.rules.name,
        "players": players,
        **_figures(odds.curve),
        "mean": float(odds.mean_exact),
        "mean_exact": str(odds.mean_exact),
        "least": odds.least,
        "perfect_orders": odds.perfect_orders,
        "perfect_chance": float(odds.perfect_chance),
        "win_chance": odds.win_chances(players),
        "presses": odds.presses(players),
        "face_use": odds.face_use,
        "distribution": odds.curve.chances,
    }
    if played:
        report["simulated"] = {
            "games": played.count,
            "seed": played.seed,
            **_figures(played.curve),
            "win_chance": played.wins,
            "distribution": played.curve.chances,
        }
    return json.dumps(report)


def _table(odds: Odds, players: int, played: Simulation | None) -> str:
    curves = [odds.curve, *([played.curve] if played else [])]
    heads = ["Exact", *(["Simulated"] if played else [])]
    lines = [
        f"{odds.rules.name}: {counted(odds.rules.size, 'part')}",
        "",
        _line("Rolls for one player", *heads),
        _line("  Mean", *(f"{curve.mean:.3f}" for curve in curves)),
        _line("  Most likely", *(curve.mode for curve in curves)),
        _line("  Half finish within", *(curve.median for curve in curves)),
        _line("  9 in 10 finish within", *(curve.percentile(90) for curve in curves)),
        _line("  19 in 20 finish within", *(curve.percentile(95) for curve in curves)),
        _line("  Fewest possible", odds.least),
    ]
    if players > 1:
        shares = [odds.win_chances(players), *([played.wins] if played and played.wins else [])]
        lines += ["", _line(f"A round for {players} players", *heads[: len(shares)])]
        for seat, chances in enumerate(zip(*shares, strict=True), 1):
            lines.append(_line(f"  Seat {seat} wins", *(f"{each:.2%}" for each in chances)))
        lines.append(
            _line("  The winner's own rolls", f"{odds.curve.quickest_of(players).mean:.1f}")
        )
        lines.append(_line("  Presses in all", f"{odds.presses(players):.1f}"))
    lines += ["", "How often a face draws something"]
    lines += [_line(f"  {face}", f"{use:.0%}") for face, use in odds.face_use.items() if use]
    lines += [
        "",
        f"The mean is exactly {odds.mean_exact}.",
        f"1 game in {round(1 / odds.perfect_chance):,} wastes no roll.",
        f"Orders that do it: {odds.perfect_orders:,}.",
    ]
    if played:
        lines.append(
            f"Simulated games: {played.count:,}. To repeat them, add --seed {played.seed}."
        )
    return "\n".join(lines)


def _line(label: str, *figures: object) -> str:
    return f"{label:28}" + "".join(f"{figure:>11}" for figure in figures)
