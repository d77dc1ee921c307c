import math
import tomllib
from pathlib import Path

import numpy as np
import pytest
from pygame import mixer

from beetle_assets import RULES, SOUNDS
from beetle_hardware.speaker import RATE

WORKSHOP = Path(__file__).parents[2] / "assets" / "workshop" / "sounds"
LINES = {
    name: line if isinstance(line, str) else line["text"]
    for file in WORKSHOP.glob("lines/*.toml")
    for name, line in tomllib.loads(file.read_text("utf-8")).items()
}
EFFECTS = {"click", "rattle", "tick", "go", "inked", "fanfare", *(f"tone-{n}" for n in range(1, 7))}


def decode(name):
    return np.frombuffer(mixer.Sound(SOUNDS / f"{name}.ogg").get_raw(), np.int16)


def decibels(samples):
    """How loud the loudest tenth of a second is, against full scale."""
    step = RATE // 10
    loudest = max(np.linalg.norm(samples[at : at + step]) for at in range(0, len(samples), step))
    return 20 * math.log10(loudest / math.sqrt(step) / 32768)


def test_every_line_has_a_clip_made_from_its_words():
    assert {path.stem for path in SOUNDS.glob("*.ogg")} == LINES.keys() | EFFECTS
    tags = {name: f"={text}|".encode() for name, text in LINES.items()}
    assert [name for name in LINES if tags[name] not in (SOUNDS / f"{name}.ogg").read_bytes()] == []


@pytest.mark.parametrize("file", sorted(RULES.glob("*.toml")), ids=lambda path: path.stem)
def test_every_built_in_part_and_shout_is_spoken(file):
    rules = tomllib.loads(file.read_text("utf-8"))
    assert LINES[f"shout-{rules['shout'].strip('!').lower()}"] == rules["shout"]
    for name, part in rules["parts"].items():
        assert name in LINES[f"part-{name}"]
        assert part.get("count", 1) == 1 or name in LINES[f"parts-{name}"].lower()


def test_clips_start_at_once_end_quietly_and_are_even_but_for_the_shouts(speaker):
    levels = {}
    for name in [*LINES, *EFFECTS]:
        samples = decode(name)
        assert abs(samples[: RATE // 25]).max() > 100, name
        assert abs(samples[-10:]).max() < 100, name
        assert samples.max() < 32767 and samples.min() > -32768, name
        if name in LINES:
            levels[name] = decibels(samples)
    shouts = [levels.pop(name) for name in LINES if name.startswith("shout-")]
    assert max(levels.values()) - min(levels.values()) < 6
    assert min(shouts) > max(levels.values()) + 2


def test_each_seat_has_a_higher_note_than_the_last(speaker):
    def hertz(samples):
        return 10 * sum(samples[at] < 0 <= samples[at + 1] for at in range(1000, 1000 + RATE // 10))

    notes = [hertz(decode(f"tone-{seat}")) for seat in range(1, 7)]
    assert notes == pytest.approx([523, 587, 659, 784, 880, 1047], abs=11)


def test_a_roll_is_heard_as_the_rattle_then_the_number_then_the_part(speaker, card):
    names = ["rattle", "number-3", "part-leg"]
    speaker.say([SOUNDS / f"{name}.ogg" for name in names])
    assert b"".join(decode(name).tobytes() for name in names) in card.hear_out().tobytes()
