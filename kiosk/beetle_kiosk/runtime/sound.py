"""Open the sound card that the settings ask for."""

import os
import sys
from typing import TYPE_CHECKING

from beetle_hardware.sound_cards import CardChoice, has_own_default
from beetle_kiosk.runtime import service

if TYPE_CHECKING:
    from beetle_hardware.speaker import MixerSpeaker


def open_speaker(sound_card: str | None) -> "MixerSpeaker":
    """Open the sound card. A desktop keeps its volume and, unless one is named, its card."""
    from beetle_hardware.speaker import MixerSpeaker  # Slow to import, so after any refusal.

    kiosk = service.is_kiosk_user()
    ours = sys.platform == "linux" and (sound_card or (kiosk and not has_own_default()))
    if ours and os.environ.setdefault("SDL_AUDIODRIVER", "alsa") == "alsa":
        return MixerSpeaker(choice=CardChoice(sound_card, turn_up=kiosk))
    return MixerSpeaker()
