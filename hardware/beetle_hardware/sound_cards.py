"""Choose the sound card that someone meant to be heard, and turn it up.

ALSA alone takes card 0, which is an empty headphone or HDMI socket on most Pis.
"""

import logging
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

log = logging.getLogger(__name__)

ROOT = Path("/")
KINDS = ("usb", "board", "hdmi", "headphones")
"""The best first."""

_OUTPUTS = re.compile("Master|PCM|Speaker|Headphone|Digital")
# Turned up, these would play a microphone through the speaker, and howl.
_INPUTS = re.compile(r"(Front |Rear |Headset )?(Mic|Sidetone|Loopback|Input|Line( In)?$)", re.I)
_CONTROL = re.compile(r"^Simple mixer control '(.*)',(\d+)\n\s+Capabilities:(.*)", re.MULTILINE)
_EDID_BLOCK, _CTA_TAG, _BASIC_AUDIO = 128, 0x02, 0x40


@dataclass(frozen=True)
class SoundCard:
    """A card that can play, by the name that ALSA gives it."""

    name: str
    kind: str
    mute: bool = False
    """It leads to a screen that does not say that it has speakers."""

    @property
    def device(self) -> str:
        return f"sysdefault:CARD={self.name}"

    def is_called(self, word: str) -> bool:
        return word.lower() in (self.kind, self.name.lower())


@dataclass(frozen=True)
class CardChoice:
    """Which card to prefer, by its kind or name, and whether its volume is ours to set."""

    wanted: str | None = None
    turn_up: bool = True

    def ranked(self) -> list[SoundCard]:
        def rank(card: SoundCard) -> tuple[bool, bool, int, str]:
            unasked = not card.is_called(self.wanted or "")
            return unasked, card.mute, KINDS.index(card.kind), card.name

        return sorted(plugged_in(), key=rank)


def has_own_default() -> bool:
    """Whether somebody has told ALSA where sound is to go, as a sound board's installer may."""
    with suppress(OSError):
        return bool(re.search(rb"(?m)^\s*pcm\.!default", (ROOT / "etc/asound.conf").read_bytes()))
    return False


def plugged_in() -> list[SoundCard]:
    cards = []
    for folder in ROOT.glob("sys/class/sound/card*"):
        outputs = folder.parent.glob(f"pcmC{folder.name.removeprefix('card')}D*p")
        with suppress(OSError):  # It may be unplugged as we look.
            if any(outputs) and (card := _card(folder)):  # A microphone has none.
                cards.append(card)
    return cards


def _card(folder: Path) -> SoundCard | None:
    name = (folder / "id").read_text().strip()
    if name.startswith("vc4hdmi"):
        for socket in ROOT.glob(f"sys/class/drm/card*-HDMI-A-{2 if name == 'vc4hdmi1' else 1}"):
            if (socket / "status").read_text().strip() == "connected":
                return SoundCard(name, "hdmi", mute=not _has_speakers(socket / "edid"))
        return None
    if any(re.fullmatch(r"usb\d+", part) for part in folder.resolve().parts):
        return SoundCard(name, "usb")
    return SoundCard(name, "headphones" if name == "Headphones" else "board")


def _has_speakers(edid: Path) -> bool:
    """A screen that takes any sound must set this flag, in an extension of its description."""
    data = edid.read_bytes()
    starts = range(_EDID_BLOCK, len(data) - 3, _EDID_BLOCK)
    return any(data[at] == _CTA_TAG and data[at + 3] & _BASIC_AUDIO for at in starts)


def turn_up(card: SoundCard) -> None:
    """Unmute the card, at its full volume. The game's own setting does the rest. It blocks."""
    level = "0dB" if card.kind == "headphones" else "100%"  # Past 0 dB, that socket distorts.
    try:
        for name, index, can in _CONTROL.findall(_amixer(card, "scontents")):
            # A USB speaker's maker names its control. A board has many that are best left alone.
            if not _INPUTS.match(name) if card.kind == "usb" else _OUTPUTS.fullmatch(name):
                steps = {level: r"\bp?volume", "unmute": r"\bp?switch"}
                if words := [word for word, needs in steps.items() if re.search(needs, can)]:
                    _amixer(card, "sset", f"'{name}',{index}", "playback", *words)
    except (OSError, subprocess.TimeoutExpired) as error:
        log.warning("The sound card %s could not be turned up (%s).", card.name, error)


def _amixer(card: SoundCard, *words: str) -> str:
    command = ["amixer", "--card", card.name, *words]
    return subprocess.run(command, capture_output=True, errors="replace", timeout=10).stdout
