"""Sound through pygame's mixer. With no sound card it stays quiet, and keeps looking for one."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent import futures
from functools import lru_cache
from math import inf
from pathlib import Path

from beetle_hardware import alsa, sound_cards
from beetle_hardware.sdl import pygame, sdl_function, sdl_text
from beetle_hardware.sound_cards import CardChoice, SoundCard

log = logging.getLogger(__name__)

RATE = 22050  # That of the built-in clips, which then need no resampling.
BUFFER = 512  # Samples, or 23 ms. Half as many would wake an idle kiosk twice as often.
CHANNELS = 16
SPEECH_CHANNEL = 0
RECENT_CLIPS = 12  # Each holds about 40 KB, and takes under a millisecond to decode again.
RETRY_SECONDS = 5
UNUSABLE_SECONDS = 60
CLOSE_SECONDS = 1

_SDL_AUDIO = 0x10
_looker = futures.ThreadPoolExecutor(1, "sound card")
"""The one thread that opens and shuts cards, which can take seconds."""


class MixerSpeaker:
    """A Speaker for the main thread. A program has one mixer, so it needs only one of these.

    With a `choice` it follows the best card as they come and go. Otherwise the system chooses.
    Only `wait` and `close` ever wait for a card.
    """

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, choice: CardChoice | None = None
    ) -> None:
        self.available = False
        self.card: SoundCard | None = None
        self._choice = choice
        # Those that ALSA opens and SDL does not. Each try cuts short the sound of a working one.
        self._unusable_until: dict[SoundCard, float] = {}
        self._clock = clock
        self._next_try = clock()
        self._reported = False
        self._watching = False
        self._alsa_refused = False
        self._volume = 1.0
        self._wanted: set[Path] = set()
        self._preloaded: dict[Path, bytes] = {}
        self._recent = lru_cache(RECENT_CLIPS)(_decode)
        self._lock = threading.RLock()  # Held to use the mixer, and to change `available`.
        self._looked = False
        self._unsaid: Sequence[Path] = ()  # A game's first words come during the first look.
        self._job = _looker.submit(self._tend)

    @property
    def fault(self) -> str:
        if not self.available:
            return "No sound card can be opened, so play is silent." if self._looked else ""
        wanted = self._choice and self._choice.wanted
        if wanted and self.card and not self.card.is_called(wanted):
            return f"sound_card is {wanted}, which cannot be opened, so {self.card.name} is used."
        return ""

    def play(self, clip: Path) -> None:
        with self._lock:
            if self.available and (sound := self._join([clip])):
                sound.play()

    def say(self, clips: Sequence[Path]) -> None:
        with self._lock:
            if not self.available:
                self._unsaid = clips
                return
            speech = pygame.mixer.Channel(SPEECH_CHANNEL)
            speech.stop()
            if sound := self._join(clips):
                speech.play(sound)

    def set_volume(self, volume: float) -> None:
        """Set the volume, from 0 (silent) to 1, for what is sounding now as well."""
        with self._lock:
            self._volume = min(max(volume, 0.0), 1.0)
            for channel in range(CHANNELS if self.available else 0):
                if sound := pygame.mixer.Channel(channel).get_sound():
                    sound.set_volume(self._volume)

    def preload(self, clips: Iterable[Path]) -> None:
        """Keep these clips decoded, from now or from when there is a sound card."""
        self._wanted = self._wanted | set(clips)
        self._job = _looker.submit(self._decode_wanted)

    def poll(self) -> None:
        """Notice a lost sound card, and look for a missing or better one every few seconds."""
        if self._job.done():
            last, self._job = self._job, _looker.submit(self._tend)
            last.result()  # To raise what it raised.

    def wait(self) -> None:
        """Block until the present search for a sound card has ended."""
        self._job.result()

    def close(self) -> None:
        self._job = _looker.submit(self._end)
        futures.wait([self._job], CLOSE_SECONDS)

    def _end(self) -> None:
        self._shut()
        self._next_try = inf

    def _tend(self) -> None:
        if self.available and self._watching and not _card_is_playing():
            self._shut()
            self._report("The sound card has stopped")
        if self._clock() < self._next_try or (self.available and not self._choice):
            return
        if self._choice:
            self._follow(self._choice)
        elif not (self._alsa_refused and alsa.refuses()):  # ALSA says no far sooner than SDL.
            self._open()
        self._looked, self._next_try = True, self._clock() + RETRY_SECONDS

    def _decode_wanted(self) -> None:
        if self.available:
            for clip in self._wanted - self._preloaded.keys():
                self._preloaded[clip] = _decode(clip)

    def _follow(self, choice: CardChoice) -> None:
        """Move to the best card that opens. The one in use is not disturbed to find that out."""
        alsa.hush()
        for card in choice.ranked():
            if self.available and self.card and card.name == self.card.name:
                return
            if self._clock() < self._unusable_until.get(card, -inf) or alsa.refuses(card.device):
                continue
            self._shut()
            os.environ["AUDIODEV"] = card.device
            self._open()
            if self.available:
                self.card = card
                log.info("The sound card is %s.", card.name)
                if choice.turn_up:
                    threading.Thread(target=sound_cards.turn_up, args=[card], daemon=True).start()
                return
            self._unusable_until[card] = self._clock() + UNUSABLE_SECONDS
        self._shut()
        self._report("No sound card was found")

    def _open(self) -> None:
        alsa.hush()
        try:
            _open_card()
        except pygame.error as error:
            self._alsa_refused = str(error).startswith("ALSA")
            self._report(f"No sound card was found ({error})")
            return
        pygame.mixer.set_reserved(SPEECH_CHANNEL + 1)
        if self._reported:
            log.info("The sound is working again.")
        self._watching, self._reported = _card_is_playing(), False
        with self._lock:
            self.available = True
            if self._unsaid and not self._looked:
                self.say(self._unsaid)
        self._decode_wanted()

    def _shut(self) -> None:
        with self._lock:
            self.available = False
        pygame.mixer.quit()

    def _report(self, fault: str) -> None:
        if not self._reported:
            log.warning("%s. Play goes on in silence until one is plugged in.", fault)
        self._reported = True

    def _join(self, clips: Sequence[Path]) -> pygame.mixer.Sound | None:
        # One sound, because a channel can queue only one clip behind the one it is playing.
        samples = b"".join(self._preloaded.get(clip) or self._recent(clip) for clip in clips)
        if not samples:
            return None
        sound = pygame.mixer.Sound(buffer=samples)
        sound.set_volume(self._volume)
        return sound


def _open_card() -> None:
    """Ask SDL itself, as pygame.mixer.init stops every thread for as long as a card takes."""
    if sdl_function("SDL_InitSubSystem")(_SDL_AUDIO):
        raise pygame.error(sdl_text("SDL_GetError"))
    on_windows = sdl_text("SDL_GetCurrentAudioDriver") == "wasapi"
    if on_windows and not sdl_function("SDL_GetNumAudioDevices")(0):
        fault = "Windows lists none"  # SDL would wait eight seconds for one.
    # One fixed format, whatever the card, so that decoded clips outlive a change of card.
    elif sdl_function("Mix_OpenAudioDevice")(RATE, pygame.AUDIO_S16SYS, 1, BUFFER, None, 0):
        fault = sdl_text("SDL_GetError")
    else:
        pygame.mixer.set_num_channels(CHANNELS)  # With this, pygame takes up the open mixer.
        return
    sdl_function("SDL_QuitSubSystem")(_SDL_AUDIO)
    raise pygame.error(fault)


def _decode(clip: Path) -> bytes:
    try:
        return pygame.mixer.Sound(clip).get_raw()
    except (pygame.error, OSError) as error:
        log.warning("The sound file %s cannot be played (%s), so it is left out.", clip, error)
        return b""


def _card_is_playing() -> bool:
    """Whether SDL's card is still there. SDL goes on mixing without it, and pygame cannot tell."""
    first_device, playing = 2, 1
    return bool(sdl_function("SDL_GetAudioDeviceStatus")(first_device) == playing)
