"""Users' recordings of the shout, as phones and editors save them."""

import math
import shutil
import wave
from array import array
from dataclasses import replace
from pathlib import Path

import pytest

from beetle_hardware.speaker import RATE
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.media.recording import MOST_SECONDS, as_wav, check_recording
from beetle_kiosk.runtime.voice import shout_clip
from tests.sound_card import runs, write_clip

# Each is a fifth of a second of a 440 Hz note at half of full scale, in stereo.
RECORDINGS = sorted((Path(__file__).parent / "recordings").iterdir())


def shouting(path):
    return replace(load_rules("classic"), recording=str(path))


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda path: path.name)
def test_a_recording_plays_in_tune(speaker, card, recording):
    speaker.say([shout_clip(shouting(recording))])
    half_waves = runs(level > 8000 for level in card.hear_out())
    forty_four_waves = sum(length for _, length in half_waves[10:98])
    assert forty_four_waves == pytest.approx(RATE / 10, abs=3)


def test_a_studio_wav_of_the_greatest_length_becomes_a_plain_one(tmp_path):
    note = array("i", (round(2**30 * math.sin(at / 96 * math.tau)) for at in range(96)))
    with wave.open(str(path := tmp_path / "Grand-mère’s SHOUT.WAV"), "wb") as file:
        file.setparams((2, 4, 48_000, 0, "NONE", ""))
        file.writeframes(note * 1000 * MOST_SECONDS)
    assert path.stat().st_size > 3_000_000
    with wave.open(str(as_wav(path))) as plain:
        assert plain.getparams()[:4] == (1, 2, RATE, RATE * MOST_SECONDS)


def test_the_copy_is_made_again_if_swept_away_and_a_lost_recording_gets_the_usual_shout(tmp_path):
    rules = shouting(write_clip(tmp_path / "ours.wav", 9000, 700))
    shutil.rmtree(shout_clip(rules).parents[1])
    assert shout_clip(rules).read_bytes() == (tmp_path / "ours.wav").read_bytes()
    (tmp_path / "ours.wav").unlink()
    assert shout_clip(rules).stem == "shout-finished"


@pytest.mark.parametrize("level", [150, 1500, 9000])
def test_a_quiet_recording_is_raised_to_the_voice_despite_a_click_and_a_pause(tmp_path, level):
    note = array("h", (round(level * math.sin(at / 8)) for at in range(RATE // 2)))
    with wave.open(str(path := tmp_path / "shout.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", [30_000, -30_000] * 50 + [0] * (3 * RATE)) + note)
    with wave.open(str(as_wav(path))) as played:
        heard = array("h", played.readframes(4 * RATE))
    assert math.hypot(*heard[-len(note) :]) / math.sqrt(len(note)) == pytest.approx(7700, rel=0.05)
    assert heard[0] > 25_000 and heard[1] < -25_000 and not any(heard[100:RATE])


def playlist(path):
    write_clip(path.with_name("other.wav"), 100, 700)
    path.write_text("ffconcat version 1.0\nfile other.wav\n")


def two_hours(path):
    """At one sample a second, so the file is small and only decoding it is costly."""
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 1, 0, "NONE", ""))
        file.writeframes(bytes(2 * 7200))


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: None, "There is no sound file"),
        (Path.mkdir, "There is no sound file"),
        (Path.touch, "save it as M4A, WAV, MP3, OGG or FLAC"),
        (lambda path: path.write_bytes(b"\0\0\0\x1cftypM4A " + bytes(500)), "cannot be played"),
        (playlist, "cannot be played"),
        (lambda path: write_clip(path, 1, 0), "nothing in it"),
        (lambda path: write_clip(path, 1, (MOST_SECONDS + 1) * RATE), "over 10 s"),
        (two_hours, "over 10 s"),
    ],
)
def test_a_bad_recording_is_named_with_the_cause(tmp_path, write, cause):
    path = tmp_path / "shout.wav"
    write(path)
    with pytest.raises(BeetleError, match=cause) as refusal:
        check_recording(path)
    assert str(path) in str(refusal.value)
