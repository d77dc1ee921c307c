import os
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from beetle_hardware import speaker as mixing
from beetle_hardware.speaker import RATE, RECENT_CLIPS, RETRY_SECONDS, MixerSpeaker
from tests.sound_card import look, runs, wait_until, write_clip

LONG = 120 * RATE


@pytest.fixture
def clip(tmp_path):
    return lambda level, samples=700: write_clip(tmp_path / f"{level}.wav", level, samples)


def test_speech_comes_out_in_order_without_gaps(speaker, card, clip):
    speaker.say([clip(100, 700), clip(200, 33), clip(300, 1500), clip(100, 700)])
    assert runs(card.hear_out()) == [(100, 700), (200, 33), (300, 1500), (100, 700)]


def test_new_speech_cuts_the_old_short(speaker, card, clip):
    speaker.say([clip(100, LONG), clip(200)])
    card.hear(100)
    speaker.say([clip(400)])
    old, new = [run for run in runs(card.hear_out()) if run[0]]
    assert old[0] == 100 and old[1] < LONG
    assert new == (400, 700)


def test_saying_nothing_stops_the_speech_and_not_the_effects(speaker, card, clip):
    speaker.play(clip(1000, LONG))
    card.hear(1000)
    speaker.say([clip(100, LONG)])
    card.hear(1100)
    speaker.say([])
    wait_until(lambda: card.heard()[-1] == 1000)
    assert [level for level, _ in runs(card.heard())] == [1000, 1100, 1000]


def test_a_flood_of_effects_leaves_room_for_speech(speaker, card, clip):
    effect = clip(1, 10 * RATE)
    for _ in range(40):
        speaker.play(effect)
    speaker.say([clip(1000)])
    card.hear(1015)
    assert max(card.heard()) == 1015


@pytest.mark.parametrize(("volume", "level"), [(0.5, 500), (0.25, 250), (7, 1000), (-1, 0)])
def test_volume_scales_speech_and_effects(speaker, card, clip, volume, level):
    speaker.set_volume(volume)
    speaker.say([clip(1000)])
    card.hear_out()
    speaker.play(clip(1000))
    heard = card.hear_out()
    assert max(heard) == level
    assert sum(heard) == 2 * 700 * level


def test_volume_changes_what_is_already_sounding(speaker, card, clip):
    speaker.say([clip(1000, LONG)])
    card.hear(1000)
    speaker.set_volume(0.5)
    card.hear(500)
    assert [level for level, _ in runs(card.heard())] == [1000, 500]


def test_only_preloaded_and_recent_clips_stay_in_memory(speaker, card, clip):
    click, old = clip(1000), clip(2000)
    speaker.preload([click])
    speaker.wait()
    speaker.say([old])
    card.hear_out()
    speaker.say([clip(level, 1) for level in range(1, RECENT_CLIPS + 1)])
    card.hear_out()
    click.unlink()
    clip(2000, 5)
    speaker.say([click, old])
    assert runs(card.hear_out())[-2:] == [(1000, 700), (2000, 5)]


def test_a_missing_clip_is_named_once_and_left_out(speaker, card, clip, tmp_path, caplog):
    speaker.play(tmp_path / "gone.ogg")
    speaker.say([clip(100), tmp_path / "gone.ogg", clip(200)])
    assert runs(card.hear_out()) == [(100, 700), (200, 700)]
    assert ["gone.ogg" in message for message in caplog.messages] == [True]


def test_no_card_is_logged_once_and_sound_returns_with_one(start, card, clip, caplog):
    speaker = start()
    speaker.preload([clip(1000)])
    speaker.set_volume(0.5)
    for _ in range(3):
        speaker.play(clip(100))
        speaker.say([clip(200)])
        card.now += RETRY_SECONDS
        look(speaker)
    assert not speaker.available
    assert ["No sound card" in message for message in caplog.messages] == [True]

    card.plug_in()
    look(speaker)
    assert not speaker.available, "Looking is slow, so it is not done at every poll."
    card.now += RETRY_SECONDS
    look(speaker)
    speaker.play(clip(1000))
    assert runs(card.hear_out()) == [(500, 700)]


def test_looking_for_a_card_prints_nothing_and_leaks_nothing(start, card, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "hw:NoSuchCard")
    speaker, process = start(), psutil.Process()
    memory, files = process.memory_info().rss, len(process.open_files())
    for _ in range(100):
        card.now += RETRY_SECONDS
        look(speaker)
    assert not speaker.available
    assert capfd.readouterr() == ("", "")
    assert process.memory_info().rss - memory < 2_000_000
    assert len(process.open_files()) == files


@pytest.mark.skipif(sys.platform != "linux", reason="Needs ALSA")
def test_sdl_is_not_asked_again_until_alsa_has_a_card(start, card, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "hw:NoSuchCard")
    tries, real = [], mixing._open_card
    monkeypatch.setattr(mixing, "_open_card", lambda: (tries.append(1), real()))
    speaker = start()
    for _ in range(3):
        card.now += RETRY_SECONDS
        look(speaker)
    assert (len(tries), speaker.available) == (1, False)

    monkeypatch.setenv("AUDIODEV", "null")
    card.now += RETRY_SECONDS
    look(speaker)
    assert (len(tries), speaker.available) == (2, True)


def test_what_is_logged_during_a_look_is_not_lost(start, monkeypatch, capfd):
    real = mixing._open_card
    monkeypatch.setattr(mixing, "_open_card", lambda: (os.write(2, b"BUSY"), real()))
    start()
    assert "BUSY" in capfd.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="Needs a named pipe")
def test_an_unplugged_card_is_opened_again(start, card, clip, caplog):
    card.plug_in()
    os.mkfifo(card.file)
    plug = os.open(card.file, os.O_RDONLY | os.O_NONBLOCK)
    speaker = start()
    assert speaker.available
    os.close(plug)
    card.file.unlink()
    wait_until(lambda: look(speaker) or not speaker.available)
    speaker.say([clip(100)])
    assert ["has stopped" in message for message in caplog.messages] == [True]

    card.now += RETRY_SECONDS
    look(speaker)
    speaker.say([clip(200)])
    assert runs(card.hear_out()) == [(200, 700)]


HANGING_CARD = """
import os, sys, time
from beetle_hardware.sdl import sdl_function
from beetle_hardware.speaker import MixerSpeaker

speaker = MixerSpeaker()
while not sdl_function("SDL_WasInit")(0):
    time.sleep(0.001)
for _ in range(50):
    speaker.poll(), speaker.play(sys.argv[1]), speaker.say([]), speaker.set_volume(1)
    time.sleep(0.001)
assert not speaker.available and not speaker.fault
plug = os.open(os.environ["SDL_DISKAUDIOFILE"], os.O_RDONLY)
speaker.wait()
assert speaker.available
speaker.close()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Needs a named pipe")
def test_play_goes_on_while_a_card_takes_its_time_to_open(card, clip):
    """SDL cannot open the pipe until the main thread does, so a program that waits never ends."""
    card.plug_in()
    os.mkfifo(card.file)
    subprocess.run([sys.executable, "-c", HANGING_CARD, clip(100)], check=True, timeout=30)


def test_the_first_words_wait_for_the_first_look(card, clip, monkeypatch):
    card.plug_in()
    said, real = [], mixing._open_card
    monkeypatch.setattr(mixing, "_open_card", lambda: (wait_until(lambda: said), real()))
    with closing(MixerSpeaker()) as speaker:
        speaker.say([clip(100)])
        said.append(speaker.say([clip(200)]))
        speaker.wait()
        assert runs(card.hear_out()) == [(200, 700)]


def test_a_closed_speaker_stays_closed(speaker, card, clip):
    speaker.close()
    card.now += RETRY_SECONDS
    look(speaker)
    speaker.say([clip(100)])
    assert not speaker.available
    assert not any(card.heard())


@pytest.mark.skipif(sys.platform == "win32", reason="Needs signals")
def test_starting_prints_nothing_and_leaves_sigterm_alone(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    program = (
        "import signal; from beetle_hardware.speaker import MixerSpeaker\n"
        "(speaker := MixerSpeaker()).wait(); assert speaker.available\n"
        "signal.raise_signal(signal.SIGTERM)"
    )
    ours = {"PYGAME_HIDE_SUPPORT_PROMPT", "SDL_NO_SIGNAL_HANDLERS"}
    env = {name: value for name, value in os.environ.items() if name not in ours}
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, env=env)
    assert (run.returncode, run.stdout, run.stderr) == (-15, b"", b"")
