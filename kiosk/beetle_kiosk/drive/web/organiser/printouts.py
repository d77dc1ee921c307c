"""What the organiser takes away: the results, as a page and a file, and the printed sheets."""

import asyncio

from aiohttp import web

from beetle_kiosk.drive.host import printouts, results
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.web.fields import convert
from beetle_kiosk.drive.web.organiser.pages import render
from beetle_kiosk.drive.web.site import SITE
from beetle_kiosk.serving import slow
from beetle_kiosk.serving.files import attachment
from beetle_kiosk.tools.printing import KINDS


async def scores(request: web.Request) -> web.Response:
    earlier, now = _chosen_drive(request)
    plan, won = now.drive.plan, results.prizes(now)
    return render(
        request,
        "scores",
        now=now,
        earlier=earlier,
        won=won,
        by_hand=printouts.unprintable(plan, map(now.name, won)) if won else [],
        title=results.title(plan),
        date=results.date_in_words(plan),
    )


async def csv(request: web.Request) -> web.Response:
    _, now = _chosen_drive(request)
    name = results.file_name(now.drive.plan, "results", ".csv")
    return web.Response(body=results.to_csv(now), headers=attachment(name))


async def sheets(request: web.Request) -> web.Response:
    (_, now), query = _chosen_drive(request), request.query
    plan, kind = now.drive.plan, query.get("kind", "")
    tables = convert(query.get("tables", "1"), int)
    site, port = request.app[SITE], request.get_extra_info("sockname")[1]
    printout = await asyncio.to_thread(
        printouts.sheets,
        plan,
        [kind],
        query.get("paper", "a4"),
        tables,
        printouts.card_holders(now) if "named" in query else (),
        printouts.prizewinners(now),
        site.phones.links.printed(tables, port, site.kiosks.wifi.address),
        site.kiosks.wifi.shown,
    )
    name = results.file_name(plan, KINDS[kind], ".pdf")
    return await slow.download(request, lambda progress: (name, printout.pdf(progress)))


def _chosen_drive(request: web.Request) -> tuple[int, Snapshot]:
    """The earlier drive that was asked for, with its number, or else 0 and tonight's."""
    manager, number = request.app[SITE].manager, convert(request.query.get("drive", "0"), int)
    return number, manager.earlier(number) if number else manager.now
