"""Tell the network where the pages are, by zeroconf. The advert holds nothing secret."""

import asyncio
import logging

from beetle_kiosk.drive.link import wire
from beetle_kiosk.serving import addresses

log = logging.getLogger(__name__)

LOOK_EVERY = 5.0


async def advertise(bound: str, port: int, name: str, host_name: str) -> None:
    """Advertise the host until cancelled, following it from one network to the next.

    It also answers for `host_name`, which is how a sign printed last week finds tonight's address.
    """
    while True:
        own = _own(bound)
        try:
            await (
                _announce(bound, own, port, name, host_name) if own else _until_moved(bound, own)
            )
        except Exception as error:  # Paper tables and typed addresses work without it.
            log.warning("Tables must be given the host’s address: it has no name (%s).", error)
            await _until_moved(bound, own)


def _own(bound: str) -> list[str]:
    return [each for each in addresses.reachable(bound) if not addresses.is_loopback(each)]


async def _until_moved(bound: str, own: list[str]) -> None:
    while _own(bound) == own:
        await asyncio.sleep(LOOK_EVERY)


async def _announce(bound: str, own: list[str], port: int, name: str, host_name: str) -> None:
    from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

    service = AsyncServiceInfo(
        wire.SERVICE,
        f"beetle-{name}.{wire.SERVICE}",
        port,
        server=f"{host_name}.",
        parsed_addresses=own,
    )
    async with AsyncZeroconf(interfaces=own) as zeroconf:
        await zeroconf.async_register_service(service)
        await _until_moved(bound, own)
