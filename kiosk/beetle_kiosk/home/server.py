"""The whole home page: its key, its programs and its port."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from beetle_kiosk.home.app import make_app
from beetle_kiosk.home.children import Children
from beetle_kiosk.home.site import Home
from beetle_kiosk.serving.keys import Keyring
from beetle_kiosk.serving.listening import listening
from beetle_kiosk.storage import running

PORT = 8011
MOST_CONNECTIONS = 64


def make_home(state: Path, config: Path) -> Home:
    key = Keyring(state / running.FOLDER).key("home")
    return Home(state, config, Children(state, config), key)


@asynccontextmanager
async def serving(home: Home, address: str, port: int) -> AsyncIterator[int]:
    """Serve the pages, and give the port."""
    remedy = "choose another with --bind."
    async with listening(make_app(home), address, port, MOST_CONNECTIONS, remedy) as chosen:
        yield chosen
