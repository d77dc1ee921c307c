"""A host and a kiosk with no typed address. It prints what the kiosk found, and the advert."""

import asyncio
import socket
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

from zeroconf import DNSIncoming, DNSOutgoing, DNSQuestion
from zeroconf.asyncio import AsyncZeroconf

from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.link import connection, finding, wire
from beetle_kiosk.drive.link.kiosk import LAST_HOST
from beetle_kiosk.drive.rehearsal.kiosk import SimulatedKiosk
from beetle_kiosk.drive.server import hosting, make_site
from beetle_kiosk.files.rules import load_rules


def look_up(name):
    """As Android's resolver does: one plain query from any port, which wants a plain answer."""
    query = DNSOutgoing(0, multicast=False, id_=7)
    query.add_question(DNSQuestion(f"{name}.", 1, 1))
    with socket.socket(type=socket.SOCK_DGRAM) as phone:
        phone.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton("10.13.0.1"))
        phone.settimeout(20)
        phone.sendto(query.packets()[0], ("224.0.0.251", 5353))
        answer = DNSIncoming(phone.recv(1500))
    assert answer.id == 7
    return socket.inet_ntoa(answer.answers()[0].address)


async def main(folder):
    assert {name for _, name in socket.if_nameindex()} >= {"hall", "far"}, "not our namespace"
    site = make_site(DriveManager(folder, load_rules("classic")), folder, "10.13.0.1")
    clock = asyncio.get_running_loop().time
    async with hosting(site, folder, 0):
        with ExitStack() as opened:
            kiosk = SimulatedKiosk(None, clock, opened, drive_key=site.kiosk_key, table=1)
            while kiosk.table.trouble or LAST_HOST not in kiosk.adapters.store.memory:
                await asyncio.sleep(0.05)
                kiosk.loop.advance()
            async with AsyncZeroconf() as zeroconf:
                name = f"beetle-{site.boot}.{wire.SERVICE}"
                advert = await zeroconf.async_get_service_info(wire.SERVICE, name)
            browsing = [each for each in threading.enumerate() if "Browser" in each.name]
            assert not browsing, "a search must leave no thread behind"
            print(
                kiosk.adapters.store.memory[LAST_HOST][0],
                kiosk.table.scene().title,
                advert.properties,
                await asyncio.to_thread(look_up, site.phones.links.host_name),
            )


if __name__ == "__main__":
    finding.BROWSE, connection.RETRY = 0.5, 0.05
    asyncio.run(main(Path(sys.argv[1])))
