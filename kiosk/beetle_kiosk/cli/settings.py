"""`beetle settings`: the settings in force as TOML, each with where it came from."""

from pathlib import Path
from typing import Any

import click

from beetle_kiosk.cli import options, output
from beetle_kiosk.drawing.fonts import can_draw
from beetle_kiosk.engine.plan import Equipment, KioskPlan
from beetle_kiosk.engine.settings import SETTINGS
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.messages import safe
from beetle_kiosk.settings.editing import toml_value
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage import archive


@click.command("settings")
@options.settings("game", "picture", "kiosk", "drive", "state")
@options.config
def command(config: Path | None, **typed: object) -> None:
    """Print the settings that `beetle play` would use, and check them."""
    sources = Sources.read(options.given(typed), config)
    sources = sources.remembering(_memory(sources.folder))
    plan = sources.checked_plan()
    implied = _implied(plan)
    click.echo(f"# Settings file: {toml_value(str(sources.path)) if sources.path else 'none'}")
    click.echo(f"# State folder: {toml_value(str(sources.folder))}")
    names = [each.name for each in plan.settings.named]
    if warning := Equipment(can_draw=can_draw).undrawable(names):
        click.echo(f"# {warning}")
    for note in plan.content.notes:
        click.echo(f"# {safe(note)}")
    for key, (value, source) in sources.in_force().items():
        value = implied.get(key) if value is None else value
        if value is None and source != "default" and SETTINGS[key].group == "pins":
            click.echo(f'{key} = "none"  # {source}')
        elif value is None:
            click.echo(f"# {key} is not set")
        elif SETTINGS[key].secret:
            click.echo(f"# {key} is set, and is kept secret ({source})")
        else:
            click.echo(f"{key} = {toml_value(value)}  # {source}")


def _memory(folder: Path) -> dict[str, Any]:
    """What the kiosk remembers. A damaged folder does not stop `play`, so nor does it this."""
    try:
        return archive.memory_in(folder)
    except BeetleError as error:
        output.warn(f"beetle: {error} The menu's choices are left out.")
        return {}


def _implied(plan: KioskPlan) -> dict[str, object]:
    """What follows from the other settings, for keys that are not set."""
    settings = plan.settings
    game = settings.options(bool(settings.named) and plan.setup(settings.named).against_computer)
    return {
        "cooldown": settings.cooling,
        "screen": "window",
        "starter": game.starter,
        game.length.replace("-", "_"): game.goal,
    }
