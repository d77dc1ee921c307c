"""The results: their page, which is also the printout, and their file."""

from aiohttp import web

from beetle_kiosk.drive.host import results
from beetle_kiosk.drive.host.printouts import unprintable
from beetle_kiosk.drive.web import media, pages


async def page(request: web.Request) -> web.Response:
    earlier, now = media.chosen_drive(request)
    plan, won = now.drive.plan, results.prizes(now)
    return pages.render(
        request,
        "scores",
        now=now,
        earlier=earlier,
        won=won,
        by_hand=unprintable(plan, map(now.name, won)) if won else [],
        title=results.title(plan),
        date=results.date_in_words(plan),
    )


async def csv(request: web.Request) -> web.Response:
    _, now = media.chosen_drive(request)
    headers = media.attachment(now.drive.plan, "results", ".csv")
    body = results.to_csv(now)
    return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)
