"""The game's side of a Pi that hosts a drive. The host itself is another program."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from beetle_hardware.pi import OWN_ADDRESS
from beetle_kiosk.engine.events import Notice
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.overlays.hosting import OrganisersLink, ShowLink, StartHosting, StopHosting
from beetle_kiosk.overlays.scenes import Code
from beetle_kiosk.runtime.loop import Loop
from beetle_kiosk.runtime.set_up import joining_code
from beetle_kiosk.runtime.waiting import AGAIN
from beetle_kiosk.serving import addresses
from beetle_kiosk.serving.keys import kiosk_key
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage import running
from beetle_kiosk.storage.folders import exports_folder, write_whole
from beetle_kiosk.storage.wishes import HOSTING_NOTE, Hosting, Wishes

HOST = f"127.0.0.1:{addresses.PORT}"
NOTICE_SECONDS = 20.0


class HostingWatch:
    """Makes the kiosk a table of its own drive for as long as one is wished for."""

    def __init__(self, state: Path) -> None:
        self._state, self._wishes = state, Wishes(state)
        self._wish: Hosting | None = None
        self._started_here = False
        self._admitted: int | None = None

    def sources(self, given: Sources) -> Sources:
        """The settings for a start. What the kiosk otherwise is stays stored, for afterwards."""
        self._wish = self._wishes.hosting()
        if not self._wish:
            return given
        joins = {"mode": "table", "drive_key": kiosk_key(self._state), "drive_host": HOST}
        return replace(given, options={**given.options, **joins})

    def plan(self, plan: KioskPlan) -> KioskPlan:
        if not self._wish:
            return plan
        plan = plan.changed(table=(plan.settings.table or 1) if self._wish.is_table else None)
        return replace(plan, equipment=replace(plan.equipment, hosting=True))

    def watch(self, loop: Loop) -> None:
        adapters = loop.adapters

        def wish(effect: StartHosting | StopHosting) -> None:
            try:
                self._wish_for(effect)
            except OSError as error:
                words = f"That could not be saved ({error.strerror}), so nothing has changed."
                adapters.inbox.post(Notice("hosting", words, lasts=NOTICE_SECONDS))

        def job() -> None:
            if self._wishes.hosting() != self._wish:
                loop.quit = loop.quit or AGAIN
            elif isinstance(link := loop.kiosk.overlay, OrganisersLink):
                loop.cover(self._updated(link))

        def show_link(_: ShowLink) -> None:
            self._admitted = None
            loop.cover(self._updated(OrganisersLink(adapters.inbox.clock())))

        if self._started_here and self._wish:  # Never at boot, when anyone may be looking.
            show_link(ShowLink())
        self._started_here = False
        adapters.handlers[ShowLink] = show_link
        adapters.handlers |= dict.fromkeys((StartHosting, StopHosting), wish)
        adapters.periodic.append(job)
        self._tell_card()

    def _tell_card(self) -> None:
        note = exports_folder(self._state) / HOSTING_NOTE
        words = b"This kiosk is a drive's host.\n" if self._wish else b""  # That erases the copy.
        with suppress(OSError):
            if words != (note.read_bytes() if note.exists() else b""):
                write_whole(note, words)

    def _wish_for(self, effect: StartHosting | StopHosting) -> None:
        if isinstance(effect, StopHosting):
            self._wishes.set_hosting(None)
            return
        kiosk_key(self._state)
        self._wishes.set_hosting(Hosting(effect.own_wifi, is_table=effect.is_table))
        self._started_here = True

    def _updated(self, link: OrganisersLink) -> OrganisersLink | None:
        """The link as it now is, or None once a phone has opened it."""
        host = running.is_running(self._state, "host") and running.status(self._state, "host")
        if not host:
            return OrganisersLink(link.touched_at)
        if self._admitted is not None and host.admitted > self._admitted:
            return None
        self._admitted = host.admitted
        own = self._wishes.hotspot() if self._wish and self._wish.own_wifi else None
        found = [each for each in addresses.reachable(host.bound) if each != "127.0.0.1"]
        address = OWN_ADDRESS if own else next(iter(found), "")
        if address not in found:
            return OrganisersLink(link.touched_at, (), "Waiting for the Wi-Fi.")
        origin, path = addresses.origin(address, host.port), host.paths["organiser"]
        typed, key = origin.removeprefix("http://"), path.rpartition("/")[2]
        page = Code("Scan this on the hall’s Wi-Fi", origin + path, (f"{typed}/enter/", key))
        codes = [page]
        if own:
            codes = [joining_code(own), replace(page, heading="2. Run the drive")]
        message = f"For the board, open {typed}{host.paths['typed']} in any browser."
        return OrganisersLink(link.touched_at, tuple(codes), message)
