import os
import time
import wave
from array import array
from itertools import groupby

import pytest

from beetle_hardware.speaker import BUFFER, RATE, MixerSpeaker


class Card:
    """SDL's disk driver as a sound card. It is plugged in while its folder exists."""

    def __init__(self, folder):
        if os.name == "nt":
            pytest.skip("on Windows, SDL's disk driver loses its file's name")
        self.file = folder / "output.raw"
        self.now = 0.0

    def plug_in(self):
        self.file.parent.mkdir()

    def heard(self):
        data = self.file.read_bytes()
        return array("h", data[: len(data) // 2 * 2])

    def hear(self, level):
        """Wait until this sample value has come out."""
        wait_until(lambda: level in self.heard())

    def hear_out(self):
        """Wait for a silence that began after this call, and return all that came out."""
        quiet = 16 * BUFFER  # More than the driver can have mixed and not yet written.
        start = len(self.heard())
        wait_until(lambda: len(now := self.heard()) > start + quiet and not any(now[-quiet:]))
        return self.heard()


def wait_until(done):
    began = time.monotonic()
    while not done():
        waited = time.monotonic() - began
        assert waited < 20, "It never got there."
        time.sleep(min(0.002 + waited / 4, 0.1))  # Asking may cost more than what is awaited.


def look(speaker):
    """Poll, and wait for what that starts."""
    speaker.wait()
    speaker.poll()
    speaker.wait()


def write_clip(path, level, samples):
    """A WAV that holds one value, so that it is easy to find in the mixer's output."""
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", [level]) * samples)
    return path


def runs(samples):
    """(level, length) of each stretch, from the first sound to the last."""
    found = [(level, len(list(run))) for level, run in groupby(samples)]
    sounding = [place for place, (level, _) in enumerate(found) if level]
    return found[sounding[0] : sounding[-1] + 1] if sounding else []


@pytest.fixture
def card(tmp_path, monkeypatch):
    card = Card(tmp_path / "card")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(card.file))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")  # Milliseconds a buffer: ten times life.
    return card


@pytest.fixture
def start(card):
    speakers = []

    def start():
        speakers.append(MixerSpeaker(clock=lambda: card.now))
        speakers[-1].wait()
        return speakers[-1]

    yield start
    for speaker in speakers:
        speaker.close()


@pytest.fixture
def speaker(card, start):
    card.plug_in()
    return start()
