"""`beetle home`: the page from which everything is done by clicking."""

import asyncio
from contextlib import suppress
from pathlib import Path

import click

from beetle_kiosk.home import server
from beetle_kiosk.home.site import Home
from beetle_kiosk.serving import addresses
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.storage.folders import state_folder


@click.command()
@click.option(
    "--bind",
    default="127.0.0.1",
    metavar="ADDRESS[:PORT]",
    help="Where to listen. By default, only on this computer.",
)
@click.option(
    "--state-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where everything is stored.",
)
@click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings file."
)
def command(bind: str, state_dir: Path | None, config: Path | None) -> None:
    """Open the home page, to play, run a drive, print and set up by clicking."""
    address, port = addresses.split(bind, None, server.PORT)
    config = settings_file.find(config) or settings_file.personal()
    home = server.make_home(state_folder(state_dir), config)
    with suppress(KeyboardInterrupt):
        asyncio.run(_run(home, address, port))


async def _run(home: Home, address: str, port: int) -> None:
    async with server.serving(home, address, port) as chosen:
        click.echo(f"{addresses.origin(addresses.reachable(address)[0], chosen)}/enter/{home.key}")
        await asyncio.Event().wait()
