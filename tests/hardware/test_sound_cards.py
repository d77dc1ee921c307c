"""Choosing a card, with a folder for /sys and ALSA's own null device for each card's output."""

import os
import sys
from contextlib import closing

import pytest

from beetle_hardware import sound_cards
from beetle_hardware import speaker as mixing
from beetle_hardware.sound_cards import CardChoice, SoundCard
from beetle_hardware.speaker import RETRY_SECONDS, MixerSpeaker
from beetle_kiosk.runtime import service
from beetle_kiosk.runtime.sound import open_speaker
from tests.sound_card import look, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs ALSA")

MONITOR = bytes(128) + b"\x02\x03\x04\x80" + bytes(124)
TELEVISION = bytes(128) + b"\x02\x03\x04\xf0" + bytes(124)


class Pi:
    def __init__(self, root):
        self.root, self.now, self.broken, self.turned_up = root, 0.0, set(), []
        self.sound = root / "sys/class/sound"
        self.sound.mkdir(parents=True)
        self.plug(0, "Headphones")
        self.plug(1, "vc4hdmi0")
        self.plug(2, "vc4hdmi1")

    def plug(self, number, name, bus="platform", direction="p"):
        (device := self.root / "sys/devices" / bus / name).mkdir(parents=True)
        (device / "id").write_text(f"{name}\n")
        (self.sound / f"card{number}").symlink_to(device)
        (self.sound / f"pcmC{number}D0{direction}").touch()

    def screen(self, edid, socket=1):
        folder = self.root / f"sys/class/drm/card1-HDMI-A-{socket}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "status").write_text("disconnected\n" if edid is None else "connected\n")
        (folder / "edid").write_bytes(edid or b"")

    def later(self, speaker):
        speaker.wait()
        self.now += RETRY_SECONDS
        look(speaker)
        return speaker.card.name if speaker.available else None


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path)
    monkeypatch.setattr(sound_cards, "ROOT", tmp_path)
    monkeypatch.setattr(sound_cards, "turn_up", lambda card: pi.turned_up.append(card.name))
    device = property(lambda card: "hw:NoSuchCard" if card.name in pi.broken else "null")
    monkeypatch.setattr(SoundCard, "device", device)
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "null")
    return pi


def order(wanted=None):
    return [card.name for card in CardChoice(wanted).ranked()]


def test_the_order_of_cards(pi):
    pi.screen(TELEVISION, socket=2)
    pi.plug(3, "sndrpihifiberry")
    pi.plug(4, "Webcam", "usb1/1-1", direction="c")
    pi.plug(5, "UACDemoV10", "usb1/1-2")
    assert order() == ["UACDemoV10", "sndrpihifiberry", "vc4hdmi1", "Headphones"]
    assert [order(word)[0] for word in ("HDMI", "headphones", "SndRpiHifiberry", "gone")] == [
        *("vc4hdmi1", "Headphones", "sndrpihifiberry", "UACDemoV10")
    ]


@pytest.mark.parametrize("edid", [MONITOR, bytes(128), b"", TELEVISION[:130]])
def test_a_screen_with_no_speakers_comes_after_the_headphone_socket(pi, edid):
    pi.screen(edid)
    assert order() == ["Headphones", "vc4hdmi0"]


def test_the_sound_follows_a_television_and_a_speaker_as_they_come_and_go(pi, monkeypatch):
    opened, real = [], mixing._open_card
    monkeypatch.setattr(mixing, "_open_card", lambda: (opened.append(1), real()))
    pi.screen(TELEVISION)
    with closing(MixerSpeaker(lambda: pi.now, CardChoice())) as speaker:
        assert pi.later(speaker) == "vc4hdmi0"
        pi.screen(None)
        assert pi.later(speaker) == "Headphones"
        pi.broken = {"vc4hdmi0"}
        pi.screen(TELEVISION)
        assert pi.later(speaker) == "Headphones"
        pi.broken = set()
        assert pi.later(speaker) == "vc4hdmi0"
        pi.plug(3, "Speaker", "usb1/1-1")
        assert pi.later(speaker) == "Speaker"
        assert len(opened) == 4 and not speaker.fault
        wait_until(lambda: len(pi.turned_up) == 4)
        for card in pi.sound.glob("card*"):
            card.unlink()
        assert pi.later(speaker) is None and "silent" in speaker.fault


@pytest.mark.parametrize(
    ("kiosk", "setting", "chosen"), [(False, None, False), (False, "usb", True), (True, None, True)]
)
def test_a_desktop_keeps_its_card_and_its_volume(pi, monkeypatch, kiosk, setting, chosen):
    monkeypatch.setattr(service, "is_kiosk_user", lambda: kiosk)
    with closing(open_speaker(setting)) as speaker:
        speaker.wait()
        assert speaker.available and bool(speaker.card) == chosen
        assert ("so Headphones is used" in speaker.fault) == bool(setting)
    wait_until(lambda: bool(pi.turned_up) == kiosk)


def test_a_default_that_was_set_in_alsa_is_kept(pi, monkeypatch):
    monkeypatch.setattr(service, "is_kiosk_user", lambda: True)
    (pi.root / "etc").mkdir()
    (pi.root / "etc/asound.conf").write_text("pcm.!default bluealsa\n")
    with closing(open_speaker(None)) as speaker:
        speaker.wait()
        assert speaker.available and speaker.card is None


CONTROLS = """\
Simple mixer control 'PCM',1
  Capabilities: pvolume pvolume-joined
Simple mixer control 'Jabra SPEAK 410',0
  Capabilities: pvolume pswitch pswitch-joined
Simple mixer control 'Mic',0
  Capabilities: pvolume cvolume pswitch cswitch
Simple mixer control 'Headset',0
  Capabilities: cvolume cswitch
"""


@pytest.mark.parametrize(
    ("kind", "set_to"),
    [
        ("usb", ["'PCM',1 playback 100%", "'Jabra SPEAK 410',0 playback 100% unmute"]),
        ("headphones", ["'PCM',1 playback 0dB"]),
    ],
)
def test_outputs_are_turned_up_whatever_their_names_but_no_microphone(
    tmp_path, monkeypatch, kind, set_to
):
    (tmp_path / "controls").write_text(CONTROLS)
    script = f'cd {tmp_path}; [ "$3" = scontents ] && exec cat controls; shift 3; echo "$@" >>set'
    (tmp_path / "amixer").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "amixer").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    sound_cards.turn_up(SoundCard("Card", kind))
    assert (tmp_path / "set").read_text().splitlines() == set_to
