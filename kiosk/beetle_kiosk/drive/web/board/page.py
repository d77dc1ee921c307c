"""The board's page, and what its templates may ask beyond what every page may."""

from dataclasses import dataclass

from aiohttp import web

from beetle_kiosk.drawing.chart import key_marks
from beetle_kiosk.drive.host import results
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.web import pages
from beetle_kiosk.drive.web.site import GATHER, SITE
from beetle_kiosk.game.rulebook import chart_lines
from beetle_kiosk.serving.events import EventStream, event

HEARTBEAT = 4.0


@dataclass(frozen=True)
class BoardView:
    """Which screen the board shows, and what goes on it."""

    now: Snapshot

    MOST_NAMED = 3
    """In one sentence. More players than this are counted."""
    MOST_TABLES_SHOWN = 20
    """With more tables than this, a name is quicker to find from A to Z."""

    @property
    def title(self) -> str:
        return results.title(self.now.drive.plan)

    @property
    def date(self) -> str:
        return results.date_in_words(self.now.drive.plan)

    @property
    def screen(self) -> str:
        """Which of its templates the board shows."""
        drive = self.now.drive
        if drive.tea:
            known = drive.stage == "prizes" or not drive.plan.cards
            return "standings" if known and self.now.standings else "notice"
        if drive.stage != "ready":
            renamed = {"doors": "welcome", "stopped": "call", "scoring": "call", "tally": "notice"}
            return renamed.get(drive.stage, drive.stage)
        if not drive.past:
            return "seats"
        return "moves" if self.now.changes else "notice"

    @property
    def leaders(self) -> list[int]:
        rows = [] if self.now.drive.plan.cards else self.now.standings
        return [row.player for row in rows if row.place == 1]

    @property
    def chart(self) -> list[tuple[tuple[int | str, ...], str, str]]:
        rules = self.now.drive.plan.rules
        return [(key_marks(rules, part), label, note) for part, label, note in chart_lines(rules)]


async def page(request: web.Request) -> web.Response:
    return pages.drive_page(request, "board/page", board=BoardView(request.app[SITE].manager.now))


async def changes(request: web.Request) -> web.StreamResponse:
    """The site's version as it changes, which the organiser's pages follow too."""
    site, stream = request.app[SITE], EventStream(HEARTBEAT, GATHER)
    with site.manager.subscribe(stream.wake), site.kiosks.subscribe(stream.wake):
        return await stream.serve(request, lambda: event(site.version))
