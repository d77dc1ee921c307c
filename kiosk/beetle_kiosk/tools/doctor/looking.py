"""The doctor's checks that open no device, and so can be made while the game runs."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from beetle_hardware.protocols import HardwareError
from beetle_kiosk.engine.settings import Settings
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage import archive
from beetle_kiosk.storage.recovery import Survey
from beetle_kiosk.tools.doctor import machine

LEAST_FREE_MEGABYTES = 20


@dataclass(frozen=True)
class Finding:
    """One line of the doctor's report."""

    verdict: Literal["ok", "FAULT", "not needed", "not checked"]
    text: str
    fix: str = ""


Findings = Iterator[Finding]
fault = partial(Finding, "FAULT")


def settings(given: Mapping[str, Any], config: Path | None) -> tuple[Finding, Sources]:
    """Check the settings that the service would play on, and give them."""
    sources = Sources.read(given, config, forgiving=True)
    try:
        memory = archive.memory_in(sources.folder)
    except (BeetleError, OSError):  # The check of the storage will say why.
        memory = {}
    if sources.fault:
        fix = "Correct the file. The checks below are of what the kiosk plays on until then."
        return fault(sources.fault, fix), sources.remembering(memory)
    sources.settings()
    found = f"{sources.path} is sound." if sources.path else "There is no settings file."
    finding = Finding("ok", " ".join([found, *sources.encoding_warnings()]))
    return finding, sources.remembering(memory)


def pins(settings: Settings) -> Findings:
    wiring, panel = settings.pins, settings.has_panel
    unfitted = () if settings.buttons == "gpio" else dict(wiring.uses(panel=False))
    clashes = [each for each in machine.clashes(wiring, panel) if each[0] not in unfitted]
    for pin, use, owner, line in clashes:
        other = "and use USB or HDMI sound" if "sound" in owner else "or choose another pin"
        yield fault(
            f"GPIO {pin} is needed for {use}, but {owner} has it.",
            f"Take `{line}` out of /{machine.CONFIG} and restart the Pi, {other}.",
        )
    if not clashes:
        yield Finding("ok", "No pin has two uses.")


def storage(folder: Path) -> Findings:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as file:
            os.write(file.fileno(), b"beetle")
            os.fsync(file.fileno())
    except OSError as error:
        yield fault(
            f"Scores cannot be saved in {folder} ({error.strerror}).",
            "Make room there, or make it writable. A card that has turned read-only is worn out.",
        )
        return
    free = shutil.disk_usage(folder).free // 1_000_000
    faults = list(_storage_faults(folder, free))
    yield from faults or [Finding("ok", f"Scores are saved in {folder}, with {free:,} MB free.")]


def _storage_faults(folder: Path, free: int) -> Findings:
    if free < LEAST_FREE_MEGABYTES:
        yield fault(f"Only {free} MB are free in {folder}.", "Delete something from that disk.")
    if machine.overlay_failed():
        yield fault(
            "A read-only system was asked for in cmdline.txt, but the card is still written to.",
            "Run `sudo apt install overlayroot`, check that config.txt has `auto_initramfs=1`, "
            "and restart the Pi.",
        )
    if machine.forgets(folder):
        yield fault(
            "The system is read-only, so scores are forgotten at each power-off.",
            'Give them a drive of their own: see "A read-only system" in docs/troubleshooting.md.',
        )
    for path in sorted(folder.glob(f"*{archive.FILE}*")):
        if not os.access(path, os.R_OK | os.W_OK):
            yield fault(
                f"{path} cannot be written to.",
                f"Upgrade a kiosk’s card, or run `sudo chown -R --reference={folder} {folder}`.",
            )
            return
    try:
        with closing(Survey.of(folder, archive.FORMAT)) as survey:
            recovery = survey.recovery
        if recovery and recovery.cause != "restored":  # Then it is sound, and will be used.
            then = "use its copy" if recovery.restored else "begin afresh"
            advice = f"Beetle will set it aside at its next start, and {then}."
            yield fault(f"{folder / archive.FILE} is {recovery.cause}.", advice)
    except BeetleError as error:
        yield fault_from(error)


def fault_from(error: BeetleError | HardwareError) -> Finding:
    if error.fix:
        return fault(f"{error.cause}.", error.fix[0].upper() + error.fix[1:])
    return fault(error.cause)
