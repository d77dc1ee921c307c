"""Bring the kiosk back to where it was, and say what went wrong on the way."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress

from beetle_kiosk.engine.effects import Count, Remember
from beetle_kiosk.engine.events import Event, Notice
from beetle_kiosk.engine.kiosk import Kiosk
from beetle_kiosk.engine.plan import Content, KioskPlan
from beetle_kiosk.modes import mode_for
from beetle_kiosk.overlays.menu import opened_by
from beetle_kiosk.runtime import voice
from beetle_kiosk.runtime.loop import Adapters, Loop
from beetle_kiosk.settings.sources import EDITED, Sources, edited_keys
from beetle_kiosk.storage.store import LAST_GOOD, MENU

log = logging.getLogger(__name__)

WARNING_SECONDS = 60.0
_FOLDERS = re.compile(r"""(?<!\S)(?:\w:)?[/\\](?:[^/\\:,;]*[/\\])+""")
"""All of a full path but the file's name. A folder's name may have spaces."""


def start(adapters: Adapters, plan: KioskPlan, sources: Sources) -> Loop:
    """The loop, with the mode that the settings ask for and any match that was unfinished."""
    store, post = adapters.store, adapters.inbox.post
    for warning in sources.encoding_warnings()[:1]:
        post(Notice("encoding", warning, lasts=WARNING_SECONDS))
    if sources.fault and sources.path:
        log.error("%s", sources.fault)
        cause = sources.fault.replace(str(sources.path), sources.path.name)
        post(Notice("settings", f"{cause} Playing on the last good settings.", "settings-fault"))
    else:
        store.apply(Remember(LAST_GOOD, sources.file))
        store.apply(Remember(MENU, sources.remembered))
        if store.folder and edited_keys(store.folder):
            store.commit()
            with suppress(OSError):
                (store.folder / EDITED).unlink()
    if warning := plan.equipment.undrawable([each.name for each in plan.settings.named]):
        log.warning("%s", warning)
        post(Notice("names", warning, lasts=WARNING_SECONDS))
    _take_content(plan.content, post)
    unfinished = store.take_up(plan.settings.mode, sources.asked())
    now = adapters.now(adapters.inbox.clock())
    state, effects = mode_for(plan.settings).code.start(plan, unfinished, now)
    return Loop(adapters, Kiosk(plan, state, opened_by), (Count("restarts"), *effects))


def _take_content(content: Content, post: Callable[[Event], None]) -> None:
    """Every fault in a mode's files is logged, and the first is shown for a while."""

    def report(fault: str) -> None:
        log.warning("%s", fault)
        brief = _FOLDERS.sub("", fault)
        post(Notice("content", brief, lasts=WARNING_SECONDS))

    for fault in reversed(content.faults):
        report(fault)
    if content.recordings:
        voice.prepare(content.recordings, report)
