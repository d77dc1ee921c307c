"""The `beetle` command. Each subcommand is a module, imported only when it is used."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

import click

from beetle_hardware.protocols import HardwareError
from beetle_kiosk.cli import output
from beetle_kiosk.errors import BeetleError

EVERYDAY = {
    "home": "Open the home page, to do everything by clicking.",
    "play": "Play Beetle. This is what `beetle` alone does.",
    "host": "Run a Beetle Drive from a phone.",
    "rehearse": "Watch a whole drive of simulated kiosks.",
    "sheets": "Make score cards, signs and guides to print.",
    "scan": "Bring a coloured-in sheet to life, from a photo.",
    "card": "Make a flashed card install Beetle on a Raspberry Pi.",
    "rules": "List the rule sets, or explain and check one.",
    "settings": "Print the settings in force.",
    "history": "Show the matches that are stored.",
    "backup": "Save everything in one file.",
    "restore": "Go back to a backup, or bring one from another computer.",
}
OTHERS = {
    "replay": "Play given rolls, as text, pictures or JSON.",
    "players": "Print the names in a list of players.",
    "odds": "Work out how long a game takes, exactly.",
    "words": "Print the exhibit's script in a language, to record.",
    "doctor": "Check the wiring, panel, sound and storage.",
}
COMMANDS = EVERYDAY | OTHERS


@contextmanager
def _lasting() -> Iterator[None]:
    """Keep the collector from what is made here, or it would slow the start and later presses."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


class Commands(click.Group):
    """The group of subcommands, which imports each only when it is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        with _lasting():
            command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, commands in (("Commands", EVERYDAY), ("For looking closer", OTHERS)):
            with formatter.section(heading):
                formatter.write_dl(list(commands.items()))


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="beetle-kiosk")
def beetle() -> None:
    """Beetle, the dice-and-drawing game."""


def run(words: list[str]) -> int:
    """Run a command line and return its exit status. A fault is one sentence on standard error."""
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["play", *words]
    try:
        return int(beetle.main(words, "beetle", standalone_mode=False) or 0)
    except click.Abort:
        return 130
    except click.ClickException as error:
        cause, status = error.format_message(), error.exit_code
    except (BeetleError, HardwareError) as error:
        cause, status = str(error), 1
    except OSError as error:
        cause, status = f"{error.filename or 'The system'}: {error.strerror or error}.", 1
    with suppress(OSError):
        output.warn(f"beetle: {cause}")
    return status


def main() -> None:
    output.set_up()
    status = run(sys.argv[1:])
    output.finish()
    sys.exit(status)
