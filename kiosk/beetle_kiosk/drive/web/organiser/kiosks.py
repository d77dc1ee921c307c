"""The page about kiosks, and the greeting that leads a kiosk to the broker."""

from dataclasses import dataclass

from aiohttp import web

from beetle_kiosk.drive.host.offered_files import offered
from beetle_kiosk.drive.link import own_files, wire
from beetle_kiosk.drive.referee.state import is_phone
from beetle_kiosk.drive.web.organiser import placing
from beetle_kiosk.drive.web.organiser.pages import render
from beetle_kiosk.drive.web.pages import own_address
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.serving import addresses
from beetle_kiosk.serving.links import same


@dataclass(frozen=True)
class KioskRow:
    """One kiosk on the page."""

    id: str
    code: str
    table: int
    alive: bool
    wants: int


async def hello(request: web.Request) -> web.Response:
    """The broker's address, for anyone, with proof that the host has the kiosks' key."""
    site = request.app[SITE]
    address, port = site.kiosks.broker
    if addresses.is_loopback(address):
        address = request.get_extra_info("sockname")[0]
    welcome = wire.Welcome(address, port, site.boot)
    body = wire.encode(welcome.signed(site.kiosk_key, request.match_info["challenge"]))
    return web.Response(body=body, content_type="application/json")


async def own_file(request: web.Request) -> web.Response:
    """The drive's own art or recording, for a kiosk that proves that it has the key."""
    site, name = request.app[SITE], request.match_info["name"]
    proof = request.headers.get(own_files.PROOF_HEADER, "")
    if not same(proof, own_files.proof(site.kiosk_key, name)):
        raise web.HTTPForbidden(text="That is for the drive’s kiosks.")
    for each in offered(site.manager.now.drive.plan.rules):
        if each.name == name:
            return web.Response(body=each.data, content_type="application/octet-stream")
    raise web.HTTPNotFound(text="The drive has no such file.")


async def page(request: web.Request) -> web.Response:
    site = request.app[SITE]
    kiosks, alive, tables = site.kiosks, site.kiosks.alive, site.manager.now.drive.kiosk_tables
    listed = [
        KioskRow(each, wire.code(each), tables.get(each, 0), each in alive, kiosks.wants(each))
        for each in sorted({*tables, *alive}, key=lambda each: (tables.get(each, 0), each))
        if not is_phone(each)
    ]
    seated = placing.tables_in_use(site.manager.now.drive)
    too_old = sorted(map(wire.code, kiosks.too_old.keys() - alive.keys()))
    return render(request, "kiosks", listed=listed, seated=seated, too_old=too_old)


async def confirm(request: web.Request) -> web.Response:
    site, kiosk = request.app[SITE], request.match_info["kiosk"]
    table = int(request.match_info["table"])
    return render(
        request,
        "kiosks/confirm",
        kiosk=kiosk,
        code=wire.code(kiosk),
        table=table,
        warning=placing.warning(site.kiosks, kiosk, table),
        agreed=placing.agreement(site.manager.now.drive, table),
    )


async def set_up(request: web.Request) -> web.Response:
    """The kiosks' key. It has a page of its own, so that it is shown only when asked for."""
    address, port = own_address(request)
    host = addresses.origin(address, port).removeprefix("http://")
    typed = host.removesuffix(f":{addresses.PORT}")
    return render(request, "kiosk-key", key=request.app[SITE].kiosk_key, typed=typed)
