"""`beetle play`: put the kiosk together, and run it until it is told to stop."""

import logging
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from beetle_hardware.inputs import Closed
from beetle_hardware.protocols import Speaker
from beetle_kiosk.cli import options
from beetle_kiosk.engine.effects import OpenHome, Quit
from beetle_kiosk.engine.events import Notice
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.modes import mode_for
from beetle_kiosk.runtime import calendar, fault_watch, periodic, service, startup, voice, waiting
from beetle_kiosk.runtime.devices import Devices
from beetle_kiosk.runtime.inbox import Inbox
from beetle_kiosk.runtime.loop import Adapters, Loop
from beetle_kiosk.runtime.sound import open_speaker
from beetle_kiosk.runtime.spawning import spawn
from beetle_kiosk.screens.paper import PaperScreen
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage.database import Unreachable
from beetle_kiosk.storage.folders import claim
from beetle_kiosk.storage.running import Beacon, Status
from beetle_kiosk.storage.store import Store
from beetle_kiosk.tools.handlers import add_tools

if TYPE_CHECKING:
    from beetle_kiosk.runtime.hosting import HostingWatch

GOODBYE_SECONDS = 2.0
OPENING = Notice("home", "The home page is opening in your browser.", lasts=5.0)


@click.command("play", cls=options.GroupedCommand)
@options.settings("game", "picture", "kiosk", "drive", "state")
@options.config
def command(config: Path | None, **typed: object) -> None:
    """Play Beetle in a window, a browser or a terminal, or on a Raspberry Pi."""
    play(Sources.read(options.given(typed), config, forgiving=service.supervised()))


def play(sources: Sources, run: Callable[[Loop], Quit] = Loop.run) -> None:
    """Open the kiosk and play until it stops. `run` runs the loop, and says how it ended."""
    if not sources.fault:
        sources.settings()  # Refuse a bad option before anything is opened.
    inbox = Inbox()
    with service.stop_signals(lambda: inbox.post(Closed()), "SIGINT"):
        hosting = _hosting_watch(sources)
        while _goes_on(ending := _run_kiosk(sources, inbox, run, hosting)):
            if ending.mode:
                # It beats --mode, and a faulty gallery must not leave the screen with no menu.
                sources = replace(sources, options={**sources.options, "mode": ending.mode})
                sources = replace(sources, forgiving=True)
    if ending.power_off:
        service.power_off()


def _goes_on(ending: Quit) -> bool:
    return ending is waiting.AGAIN or bool(ending.mode)


def _hosting_watch(sources: Sources) -> "HostingWatch | None":
    if not service.this_pi():
        return None
    from beetle_kiosk.runtime.hosting import HostingWatch

    return HostingWatch(sources.folder)


def _run_kiosk(
    sources: Sources, inbox: Inbox, run: Callable[[Loop], Quit], hosting: "HostingWatch | None"
) -> Quit:
    """The game or, if its folder cannot be reached, only the wait for that."""
    ending = Quit()
    with ExitStack() as opened:
        held = opened.enter_context(claim(sources.folder, "play"))
        # Within the claim, so that it cannot reach for pins that the doctor is using.
        opened.enter_context(fault_watch.refusal_reported(lambda: sources))
        try:
            store, away = Store(sources.folder, calendar.clock_is_set), None
        except Unreachable as error:
            store, away, hosting = Store(None), error, None
        opened.callback(store.close)
        sources = (hosting.sources(sources) if hosting else sources).remembering(store.memory)
        plan = sources.plan()
        devices = Devices(plan.settings, inbox, opened, sources.folder)
        adapters, plan = _open_adapters(devices, store), replace(plan, equipment=devices.equipment)
        plan = hosting.plan(plan) if hosting else plan
        adapters.periodic.append(held.hold)
        try:
            if away:
                loop = waiting.start(adapters, plan, sources.folder, away)
            else:
                loop = startup.start(adapters, _joined(adapters, plan, opened), sources)
                _serve_pi(loop, sources.folder, opened, hosting)
            if devices.browser:
                devices.browser.begin(loop)
            if plan.settings.buttons == "gpio":
                adapters.periodic.append(partial(devices.follow_keyboard, loop))
            if service.supervised():
                fault_watch.watch(loop, devices, sources)
            _meet_home_page(adapters, devices, sources)
            service.notify("READY=1")
            ending = run(loop)
        finally:
            if not _goes_on(ending):
                service.notify("STOPPING=1")
            if devices.fault_lamp:
                devices.fault_lamp.tick(faulty=False)
            for lamps in adapters.lamps:
                lamps.light(())
            adapters.screen.stop(blank=ending.power_off)
        if ending.power_off:
            time.sleep(GOODBYE_SECONDS)
    return ending


def _meet_home_page(adapters: Adapters, devices: Devices, sources: Sources) -> None:
    """Let the home page see the game and stop it, and let the menu open the home page."""
    folder, settings, post = sources.folder, devices.settings, devices.inbox.post
    beacon = devices.opened.enter_context(closing(Beacon(folder, "play", lambda: post(Closed()))))
    screen = settings.screen or ("window" if devices.equipment.desktop else "terminal")
    status = Status(settings.mode, screen, *(devices.browser.place if devices.browser else ()))
    adapters.periodic.append(partial(beacon.tick, status))

    def open_home(_: OpenHome) -> None:
        spawn("home", {"state-dir": folder, "config": sources.path})
        post(OPENING)

    if not service.supervised():
        adapters.handlers[OpenHome] = open_home


def _serve_pi(loop: Loop, folder: Path, opened: ExitStack, hosting: "HostingWatch | None") -> None:
    if not (hosting and (pi := service.this_pi())):
        return
    from beetle_kiosk.runtime.set_up import Companion

    loop.adapters.periodic.append(companion := Companion(loop, folder, pi))
    logging.root.addHandler(companion.tail)
    opened.callback(logging.root.removeHandler, companion.tail)
    hosting.watch(loop)


def _joined(adapters: Adapters, plan: KioskPlan, opened: ExitStack) -> KioskPlan:
    if not mode_for(plan.settings).joins_drive:  # Then nothing touches the network.
        return plan
    from beetle_kiosk.drive.link.kiosk import join

    return join(adapters, plan, opened)


def _open_adapters(devices: Devices, store: Store) -> Adapters:
    # Python's usual 5 ms would let the painter's drawing hold up a press for that long.
    sys.setswitchinterval(0.0005)
    screen, opened, hours = devices.open(), devices.opened, devices.settings.quiet_hours
    jobs: list[Callable[[], None]] = [
        periodic.Watchdog(lambda: devices.buttons_alive() and screen.alive())
    ]
    if devices.browser:
        speaker: Speaker = devices.browser.screen
    else:
        speaker = mixer = opened.enter_context(closing(open_speaker(devices.settings.sound_card)))
        mixer.preload(voice.clips(*voice.INSTANT))
        jobs.append(mixer.poll)
        devices.sound_fault = lambda: mixer.fault
    if isinstance(screen, PaperScreen):
        jobs.append(periodic.RefreshCounter(screen.painter, store))
        opened.callback(jobs[-1])
    adapters = Adapters(devices.inbox, store, screen, speaker, devices.lamps, periodic=jobs)
    adapters.quiet = lambda: periodic.quiet_now(hours)
    add_tools(adapters)
    return adapters
