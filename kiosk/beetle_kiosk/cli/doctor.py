"""`beetle doctor`: check all that the settings need, and give the fix for each fault."""

import logging
import shutil
import tempfile
import textwrap
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import click

from beetle_hardware.epaper.models import PANELS
from beetle_hardware.protocols import HardwareError
from beetle_kiosk.cli import options
from beetle_kiosk.cli.play import play
from beetle_kiosk.engine.buttons import label
from beetle_kiosk.engine.effects import Quit
from beetle_kiosk.engine.settings import GAME_KEYS, Settings, keys_in
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.words import counted
from beetle_kiosk.messages import safe
from beetle_kiosk.overlays.checks import HandsOn
from beetle_kiosk.overlays.scenes import MessageCard
from beetle_kiosk.runtime.loop import Loop
from beetle_kiosk.screens.view import View
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage.folders import claim
from beetle_kiosk.tools.doctor import checks, looking, machine
from beetle_kiosk.tools.doctor.looking import Finding, Findings, fault

MARGIN = 24
COLOURS = {"ok": "green", "FAULT": "red", "not checked": "yellow"}
NOT_IN_A_TEST = (*GAME_KEYS, "quiet_hours", *keys_in("drive"))
STOP_THE_SERVICE = (
    "Run `sudo systemctl stop beetle`, then the doctor again, then `sudo systemctl start beetle`. "
    "The game in play is kept."
)


@dataclass
class Checklist:
    """The doctor's report. It prints each finding as it comes, since a panel is slow to answer."""

    verdicts: list[str] = field(default_factory=list)

    def add(self, subject: str, finding: Finding) -> None:
        self.verdicts.append(finding.verdict)
        width = max(40, shutil.get_terminal_size((1000, 0)).columns - MARGIN - 1)
        paragraphs = [finding.text, *([f"Fix: {finding.fix}"] if finding.fix else [])]
        wrap = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False).wrap
        text = f"\n{' ' * MARGIN}".join(line for each in paragraphs for line in wrap(safe(each)))
        verdict = click.style(f"{finding.verdict:13}", fg=COLOURS.get(finding.verdict))
        click.echo(f"{subject:11}{verdict}{text}")

    def check(self, subject: str, findings: Findings) -> bool:
        before = len(self.verdicts)
        try:
            for finding in findings:
                self.add(subject, finding)
        except (BeetleError, HardwareError) as error:
            self.add(subject, looking.fault_from(error))
        return "FAULT" not in self.verdicts[before:]

    def summary(self) -> str:
        faults, unchecked = self.verdicts.count("FAULT"), self.verdicts.count("not checked")
        if faults:
            return f"{counted(faults, 'fault')} to mend."
        return "No faults were found, but not all was checked." if unchecked else "All is well."


@click.command("doctor")
@options.settings("kiosk", "state")
@options.config
@click.option("--test", is_flag=True, help="Then try the screen, sound, buttons and lamps by hand.")
def command(config: Path | None, test: bool, **typed: object) -> int:
    """Check the settings, wiring, panel, display, sound and storage."""
    report = Checklist()
    finding, sources = looking.settings(options.given(typed), config)
    report.add("Settings", finding)
    settings = sources.settings()
    state = machine.service_state()
    report.add("Service", _service(state))
    with ExitStack() as held:
        # While we hold the lock, a service that keeps restarting cannot reach for the pins.
        holder = _holder(state, sources.folder, held)
        if holder:
            report.add("Hardware", holder)
        logging.disable(logging.WARNING)  # The adapters would say the same in other words.
        held.callback(logging.disable, logging.NOTSET)
        usable = _hardware(report, settings, in_use=bool(holder))
        report.check("Storage", looking.storage(sources.folder))
        if test and usable:
            report.check("Hands-on", _hands_on(sources))
        elif test:
            report.add("Hands-on", fault("The test cannot run.", "See to what is above."))
    click.echo(f"\n{report.summary()}")
    return int("FAULT" in report.verdicts)


def _service(state: str) -> Finding:
    if not state:
        return Finding("not needed", "Beetle is not installed as a service here.")
    if state == "running":
        return Finding("ok", "The kiosk is running.")
    if state in ("dead", "failed"):
        return Finding("ok", "The kiosk is stopped. `sudo systemctl start beetle` starts it.")
    return fault(
        "The kiosk keeps trying to start.",
        "Mend any fault below. `journalctl -u beetle -n 20` shows what it says.",
    )


def _holder(state: str, folder: Path, held: ExitStack) -> Finding | None:
    if state == "running":
        text = "The beetle service holds the pins, the screen and the sound card."
        return Finding("not checked", text, STOP_THE_SERVICE)
    try:
        held.enter_context(claim(folder, "play"))
    except BeetleError:
        fix = STOP_THE_SERVICE if state else "Close it, and run the doctor again."
        return Finding("not checked", "A game is running, and holds the hardware.", fix)
    return None


def _hardware(report: Checklist, settings: Settings, in_use: bool) -> bool:
    """Check the hardware, and say whether there is enough for the hands-on test."""

    def check(
        subject: str, run: Callable[[Settings], Findings], needless: str, after: bool = True
    ) -> bool:
        if needless:
            report.add(subject, Finding("not needed", needless))
        elif in_use and run not in (looking.pins, checks.spi):
            report.add(subject, Finding("not checked", "It is in use."))
            return False
        elif not after:
            report.add(subject, Finding("not checked", "First mend what is above."))
            return False
        return bool(needless) or report.check(subject, run(settings))

    no_pins = "" if settings.has_pins else "These settings use no pins."
    no_buttons = "" if settings.buttons == "gpio" else "The keyboard is the button."
    no_spi = "" if settings.has_panel else "Only a real e-paper panel uses SPI."
    no_panel = "" if settings.screen in PANELS else "The screen is not e-paper."
    windowless = settings.has_panel or settings.screen in ("terminal", "browser")
    no_display = f"The screen is {settings.screen}." if windowless else ""

    check("Pins", looking.pins, no_pins)
    library = check("GPIO", checks.library, no_pins)
    check("Buttons", checks.buttons, no_buttons, after=library)
    spi = check("SPI", checks.spi, no_spi)
    panel = check("Panel", checks.panel, no_panel, after=settings.emulate or (library and spi))
    display = check("Display", checks.display, no_display)
    check("Sound", checks.sound, "" if settings.volume else "The volume is 0.")
    return library and panel and display and not in_use


def _hands_on(sources: Sources) -> Findings:
    """The menu's test, played in a scratch folder so that no stored match or counter changes."""
    chosen = {
        key: value
        for key, (value, source) in sources.in_force().items()
        if source != "default" and key not in NOT_IN_A_TEST
    }
    pressed: dict[str, bool] = {}

    def run(loop: Loop) -> Quit:
        loop.adapters.speaker.say(())  # The game underneath has begun to invite players.
        loop.cover(HandsOn(loop.kiosk.plan.equipment, loop.adapters.inbox.clock()))
        while isinstance(test := loop.kiosk.overlay, HandsOn) and not loop.quit:
            pressed.update({button: button in test.pressed for button in test.buttons})
            loop.advance()
        # E-paper keeps its last picture, and the game's would look ready to play.
        loop.adapters.screen.show(
            View(MessageCard("The test is over")), loop.adapters.inbox.clock()
        )
        return Quit()

    click.echo(
        "\nThe screen shows a test card, and every lamp is lit. Press each button: its lamp\n"
        "goes out, and a voice speaks. To finish, press the organiser's button again, or Ctrl+C.\n"
    )
    with tempfile.TemporaryDirectory() as scratch:
        play(Sources({**chosen, "state_dir": scratch}), run)
    for button, works in pressed.items():
        if works:
            yield Finding("ok", f"{label(button)} was pressed.")
        else:
            fix = "If you did press it, check its wires: one to its pin, and one to ground."
            yield fault(f"{label(button)} was not pressed.", fix)
