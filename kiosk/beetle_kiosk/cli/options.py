"""Options that stand for settings. They are read by the same code as the settings file."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from beetle_kiosk.engine.settings import SETTINGS, Group, keys_in
from beetle_kiosk.files import values
from beetle_kiosk.settings.reading import WORDS, read_keys

F = TypeVar("F", bound=Callable[..., Any])

HEADINGS: dict[Group, str] = {
    "game": "The game",
    "picture": "The picture",
    "kiosk": "The mode, screen, buttons and sound",
    "drive": "As a table at a drive",
}


class GroupedCommand(click.Command):
    """A command whose help lists its options under a heading for each group of settings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {each: [] for each in HEADINGS.values()}
        for option in self.get_params(ctx):
            setting = SETTINGS.get(option.name or "")
            if row := option.get_help_record(ctx):
                heading = HEADINGS.get(setting.group if setting else "state", "Other options")
                sections.setdefault(heading, []).append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


config = click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings file."
)


def settings(*groups: Group) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for key in reversed(keys_in(*groups)):
            name, setting = key.replace("_", "-"), SETTINGS[key]
            flags = f"--{name}/--no-{name}" if setting.takes is values.flag else f"--{name}"
            metavar = "|".join(WORDS.get(key, ())) or setting.metavar or "N"
            command = click.option(flags, default=None, metavar=metavar, help=setting.help)(command)
        return command

    return decorate


def given(options: Mapping[str, object]) -> dict[str, Any]:
    return read_keys({key: value for key, value in options.items() if value is not None}, Path())
