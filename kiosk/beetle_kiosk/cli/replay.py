"""`beetle replay`: play given rolls through the real rules and pictures. It stores nothing."""

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import click

from beetle_kiosk.cli import options, report
from beetle_kiosk.engine.plan import Equipment
from beetle_kiosk.engine.settings import Settings
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import values
from beetle_kiosk.game.appearance import Appearance
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.modes.table.scenes import Playing, Won
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage.folders import write_named

MOST_ROLLS = 20_000
SEED = 2
"""Decides the beetles' looks, so that the same rolls always draw the same pictures."""
SIDES = (120, 3840)


@click.command("replay")
@click.option("--rolls", required=True, metavar="1,2,3", help="The faces, in the order rolled.")
@options.settings("game", "picture")
@click.option("--size", default="800x480", show_default=True, help="The size of the pictures.")
@click.option("--colour/--mono", default=None, help="Colour, or black and white as on e-paper.")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR|FILE.gif", help="Draw it.")
@click.option("--json", "as_json", is_flag=True, help="Print the rolls and scores as JSON.")
def command(
    rolls: str, size: str, colour: bool | None, out: Path | None, as_json: bool, **typed: object
) -> None:
    """Play the given rolls, as far as the end of the match.

    There are two players unless you say otherwise, and one player plays alone. Pictures are in
    black and white at the size of an e-paper panel, and otherwise in colour.
    """
    plan = Sources({"players": 2, "computer": False, **options.given(typed)}).plan()
    plan = replace(plan, equipment=Equipment(seat_keys=True))  # So that Speed stays Speed.
    faces, pixels = _faces(rolls, plan.rules), _size(size)
    appearance = Appearance(None if plan.settings.pure else SEED)
    scenes = _Scenes(Match.begin(plan.setup(plan.settings.named), appearance), faces)
    if out:
        _draw(scenes, pixels, colour, plan.settings, out)
    if as_json:
        match = deque(scenes.matches(), maxlen=1).pop()
        click.echo(json.dumps({"rolls": report.rolls(match), **report.summary(match)}))
    else:
        click.echo("\n".join(line for scene in scenes for line in _told(scene)))


def _draw(
    scenes: Sequence[Playing | Won],
    size: tuple[int, int],
    colour: bool | None,
    settings: Settings,
    out: Path,
) -> None:
    from beetle_kiosk.screens import film  # Slow to import.

    look = film.look(size, colour, settings)
    if out.suffix.lower() == ".gif":
        write_named(out, film.gif(scenes, look))
    elif out.suffix.lower() in (".png", ".jpg", ".jpeg", ".mp4", ".pdf") or out.is_file():
        raise BeetleError(f"--out must be a folder or a .gif file, and {out} is neither.")
    else:
        film.save_pictures(scenes, look, out)


@dataclass(frozen=True)
class _Scenes(Sequence[Playing | Won]):
    """A replay's scenes, played again whenever they are read.

    Each holds every roll so far, so a list of them would grow as the square of its length.
    """

    start: Match
    faces: list[int]

    def matches(self) -> Iterator[Match]:
        """The match at the start, and after each press."""
        yield (match := self.start)
        for number, face in enumerate(self.faces, 1):
            if match.winners:
                return
            match = match.onward().roll(match.setup.rules.dice_for(face))
            if not match.round.mid_press or number == len(self.faces):
                yield match

    def __iter__(self) -> Iterator[Playing | Won]:
        return map(_scene, self.matches())

    def __len__(self) -> int:
        return self._length

    @cached_property
    def _length(self) -> int:
        return sum(1 for _ in self.matches())

    def __getitem__(self, index: Any) -> Any:
        return _scene(next(islice(self.matches(), range(len(self))[index], None)))


def _scene(match: Match) -> Playing | Won:
    return commentary.won(match) if match.round.winners else commentary.playing(match)


def _faces(typed: str, rules: Rules) -> list[int]:
    items = re.findall(r"[^\s,;]+", typed)
    if not 1 <= len(items) <= MOST_ROLLS:
        raise BeetleError(f"--rolls takes 1 to {MOST_ROLLS:,} faces, not {len(items):,}.")
    read = values.whole(rules.faces[0], rules.faces[-1])
    return [read(f"Roll number {number}", item) for number, item in enumerate(items, 1)]


def _size(typed: str) -> tuple[int, int]:
    sides = re.split("[xX×]", typed)
    if len(sides) != 2:
        raise BeetleError(f"--size must look like 800x480, not {typed!r}.")
    read = values.whole(*SIDES)
    return read("The width", sides[0]), read("The height", sides[1])


def _told(scene: Playing | Won) -> Sequence[str]:
    """What happened, without the jokes, the prompt or the running count of parts."""
    if isinstance(scene, Won):
        return scene.words()[:-1]
    return replace(scene, headline=scene.headline.removesuffix(scene.remark)).words()[:-2]
