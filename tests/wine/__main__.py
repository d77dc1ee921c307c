from pathlib import Path

import click

from tests.appliance.trial.machine import say
from tests.bench.released import PROJECT
from tests.wine import clicking, download, parts
from tests.wine.pc import PC
from tests.xvfb import virtual_display

STEPS = (parts.window, parts.host, parts.browser, parts.card, download.faults, clicking.clicks)
PARTS = {part.__name__: part for part in (*STEPS, parts.tests)}


@click.command()
@click.argument("chosen", nargs=-1, type=click.Choice(PARTS))
@click.option(
    "--work",
    type=click.Path(path_type=Path, resolve_path=True),
    default=PROJECT / "build/wine",
    help="Where the laptop and its screenshots are kept.",
)
def main(chosen, work):
    """Try Beetle on Windows' own CPython, under Wine, as root on Debian."""
    with virtual_display("2560x1440") as display:
        pc = PC(work, display)
        try:
            for name in chosen or PARTS:
                say(f"== {name}")
                PARTS[name](pc)
        finally:
            pc.switch_off()
    say(f"Every step passed. The screenshots are in {pc.shots}.")


main()
