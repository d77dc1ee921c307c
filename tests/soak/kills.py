"""SIGKILL the real `beetle play` at random moments. No roll that was shown or said may be lost."""

import os
import random
import re
import signal
import tempfile
import time
from pathlib import Path

import beetle_kiosk.cli.play
import beetle_kiosk.screens.terminal  # noqa: F401 - loaded once, so each life starts sooner.
from beetle_hardware.speaker import MixerSpeaker
from beetle_kiosk.cli import run
from beetle_kiosk.game import words
from beetle_kiosk.storage import archive

CAPTION = re.compile(r"^(Player \d (?:gets [^!\n]*!|rolls [^.\n]*)).*\n", re.MULTILINE)
"""A whole line that tells of a roll, less the joke or remark that may follow."""


def live(folder, keys, output):
    os.dup2(keys, 0)
    os.dup2(output, 1)
    say = MixerSpeaker.say

    def say_and_tell(speaker, clips):
        if clips and clips[0].stem == "rattle":
            os.write(1, b"said a roll\n")
        say(speaker, clips)

    MixerSpeaker.say = say_and_tell
    os._exit(run(["--screen", "terminal", "--players", "4", "--state-dir", str(folder)]))


def one_life(folder, luck):
    """What was printed before the kill, which may come during start-up or in mid-commit."""
    keys, keyboard = os.pipe()
    with tempfile.TemporaryFile() as output:
        if not (child := os.fork()):
            live(folder, keys, output.fileno())
        end = time.monotonic() + luck.uniform(0, 0.25)
        while time.monotonic() < end:
            os.write(keyboard, b"\n")
            time.sleep(luck.uniform(0, 0.004))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "it stopped by itself"
        os.close(keys)
        os.close(keyboard)
        output.seek(0)
        return output.read().decode()


def stored(folder, since):
    """Captions of the stored rolls, by match. Reading a copy leaves recovery to the kiosk."""
    with tempfile.TemporaryDirectory() as copy:
        for file in folder.glob(f"{archive.FILE}*"):
            Path(copy, file.name).write_bytes(file.read_bytes())
        with archive.reading(Path(copy)) as database:
            return {
                each.id: [words.roll_caption(f"Player {r.seat + 1}", r) for r in each.match.rolls]
                for each in archive.entries(database, "WHERE id >= ? ORDER BY id", since)
            }


def kills(count):
    luck, last, before = random.Random(1), 1, []
    shown_in_all = in_play = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for _ in range(count):
            printed = one_life(folder, luck)
            shown = CAPTION.findall(printed)
            matches = stored(folder, last)
            after = [caption for captions in matches.values() for caption in captions]
            assert after[: len(before) + len(shown)] == before + shown, "a shown roll was lost"
            assert len(after) - len(before) >= printed.count("said a roll"), "a said roll was lost"
            last = max(matches, default=1)
            before = matches.get(last, [])
            shown_in_all += len(shown)
            in_play += bool(shown)
        assert not [file for file in folder.glob("*damaged*") if file.stat().st_size]
    print(f"{count:,} kills, {in_play:,} of them in play: none of {shown_in_all:,} rolls was lost")
