"""The whole host: the pages, the broker, the link to the kiosks and the advert."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from beetle_kiosk.drive.host import descriptors
from beetle_kiosk.drive.host.kiosks import Kiosks
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.phones.choices import Phones
from beetle_kiosk.drive.host.phones.store import PhoneStore
from beetle_kiosk.drive.host.relay import Relay
from beetle_kiosk.drive.link import mosquitto, wire
from beetle_kiosk.drive.link.advert import advertise
from beetle_kiosk.drive.link.connection import Address
from beetle_kiosk.drive.web import guard
from beetle_kiosk.drive.web.app import serving
from beetle_kiosk.drive.web.site import Site
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.serving import addresses


def make_site(manager: DriveManager, folder: Path, bound: str, rules: Rules | None = None) -> Site:
    keys = {role: manager.keys.key(role) for role in guard.HOMES}
    store = PhoneStore(folder)
    kiosks = Kiosks(manager, folder, store.round)
    return Site(
        manager,
        keys,
        kiosks,
        Phones(kiosks, store, folder),
        manager.keys.key(wire.KIOSK_USER),
        bound,
        rules,
    )


@asynccontextmanager
async def hosting(
    site: Site, folder: Path, port: int, broker: Address | None = None
) -> AsyncIterator[int]:
    """Gives the pages' port. With no `broker`, one runs here on the next port up."""
    keys = {wire.HOST_USER: site.manager.keys.key(wire.HOST_USER), wire.KIOSK_USER: site.kiosk_key}
    async with AsyncExitStack() as opened:
        opened.enter_context(site.kiosks.following(asyncio.get_running_loop().call_soon))
        opened.enter_context(site.phones.running())
        site.phones.most = descriptors.room_for_tables()
        chosen, advice = await opened.enter_async_context(serving(site, port)), ""
        if broker:
            listen = site.bound if addresses.is_loopback(broker[0]) else broker[0]
            mosquitto.configure(folder, (listen, broker[1]), keys)
            advice = f"Start it with: {mosquitto.command(folder)}"
        else:
            from beetle_kiosk.drive.link.broker import embedded  # Slow to import.

            running = embedded(site.bound, chosen + 1 if port else 0, keys)
            broker = "localhost", await opened.enter_async_context(running)
        site.kiosks.broker = broker
        if addresses.is_loopback(broker[0]):
            broker = addresses.from_within(site.bound), broker[1]
        relay = Relay(site.kiosks, site.boot, broker, keys[wire.HOST_USER], advice)
        await opened.enter_async_context(relay.running())
        if not addresses.is_loopback(site.bound):
            advert = asyncio.create_task(
                advertise(site.bound, chosen, site.boot, site.phones.links.host_name)
            )
            opened.push_async_callback(asyncio.wait, [advert])
            opened.callback(advert.cancel)
        yield chosen
