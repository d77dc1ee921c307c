"""Every sound that is not speech, built from sine waves and seeded noise."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from studio import RATE, Audio, band, fade, master, mix, noise, room, times, trim

# MIDI notes. C major pentatonic: any seats sound well together, and with the fanfare.
SEAT_NOTES = (72, 74, 76, 79, 81, 84)
C4, E4, F4, G4, A4, B4, C5, D5, E5, G5, C6 = 60, 64, 65, 67, 69, 71, 72, 74, 76, 79, 84

Resonance = tuple[float, float, float]
"""One way that a struck thing rings: hertz, strength, and seconds to die to a third."""

TABLE_TOP: tuple[Resonance, ...] = ((210, 0.6, 0.016), (470, 0.9, 0.012), (830, 0.7, 0.008))
DIE: tuple[Resonance, ...] = ((1750, 0.8, 0.005), (2900, 0.9, 0.004), (4400, 0.6, 0.003))


def hertz(note: float) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def ring(modes: Iterable[Resonance], seconds: float, tuning: float = 1) -> Audio:
    clock = times(seconds)
    waves = [
        strength * np.sin(2 * np.pi * pitch * tuning * clock) * np.exp(-clock / decay)
        for pitch, strength, decay in modes
    ]
    return fade(np.sum(waves, axis=0), 0.0003, seconds / 4)


def snap(seed: int, decay: float = 0.002) -> Audio:
    return band(noise(0.02, seed), 1200, 8000) * np.exp(-times(0.02) / decay)


def click() -> Audio:
    """A microswitch trips, and then the plunger reaches the bottom."""
    switch = ring([(2600, 1, 0.003), (4100, 0.6, 0.002)], 0.03)
    plunger = ring([(320, 0.8, 0.008), (950, 0.7, 0.005)], 0.04)
    return master(mix((0, switch), (0, snap(1) / 2), (0.009, plunger)), -20, -10)


def rattle() -> Audio:
    """Three shakes of the cup, a throw, and bounces that come ever closer together."""
    shakes = ((0, 0.5), (0.017, 0.3), (0.046, 0.6), (0.06, 0.3), (0.092, 0.5))
    bounces = ((0.14, 1), (0.202, 0.7), (0.245, 0.5), (0.274, 0.35), (0.293, 0.24), (0.305, 0.2))
    tunings = np.random.default_rng(3).uniform(0.85, 1.15, len(shakes + bounces))
    knocks = [
        (start, force * mix((0, ring(DIE, 0.03, tunings[seed])), (0, snap(seed))))
        for seed, (start, force) in enumerate(shakes + bounces)
    ]
    thuds = [(start, force * ring(TABLE_TOP, 0.05)) for start, force in bounces]
    return master(mix(*knocks, *thuds), -21, -6)


def marimba(note: int, seconds: float) -> Audio:
    # A marimba's bars are carved so that their overtones lie at 4 and about 10 times the note.
    bar = [(1, 1, seconds / 3), (2, 0.06, 0.04), (4, 0.3, 0.025), (9.8, 0.06, 0.006)]
    return fade(ring(bar, seconds, hertz(note)), 0.002, seconds / 4)


def tone(note: int) -> Audio:
    return master(marimba(note, 0.26), -20, -8)


def tick() -> Audio:
    block = ring([(1150, 1, 0.014), (1870, 0.4, 0.008), (3100, 0.2, 0.004)], 0.08)
    return master(mix((0, block), (0, snap(2) / 4)), -20, -8)


def go() -> Audio:
    run = [(0.065 * step, marimba(note, 0.2)) for step, note in enumerate((C5, E5, G5))]
    chord = [(0.195, marimba(C6, 0.42)), (0.195, marimba(E5, 0.42) / 2)]
    return master(mix(*run, *chord), -18, -6)


def inked() -> Audio:
    """A swish of the brush, and two soft notes, as a drawing takes its colour."""
    swish = fade(band(noise(0.09, seed=7), 2000, 7000), 0.02, 0.06) / 3
    return master(mix((0, swish), (0.02, marimba(G5, 0.14)), (0.08, marimba(C6, 0.2))), -24, -10)


def brass(note: float, seconds: float) -> Audio:
    """The lip scoops up to the note, and the harder it is blown, the brighter it is."""
    clock = times(seconds)
    scoop = -0.5 * np.exp(-clock / 0.018)
    vibrato = 0.11 * np.sin(2 * np.pi * 5.6 * clock + note) * (clock / 0.4 - 0.5).clip(0, 1)
    phase = 2 * np.pi * np.cumsum(hertz(note) * 2 ** ((scoop + vibrato) / 12)) / RATE
    tongued = 0.8 + 0.3 * np.exp(-clock / 0.07) + 0.2 * clock
    breath = fade(tongued, 0.022, max(0.03, seconds / 4))
    waves = [
        np.sin(harmonic * phase + harmonic**2)
        * breath ** (1 + harmonic / 4)
        * harmonic**0.3
        / (1 + (harmonic * hertz(note) / 1500) ** 2.4)
        for harmonic in range(1, int(9000 / hertz(note)))
    ]
    return np.asarray(np.sum(waves, axis=0))


def fanfare() -> Audio:
    """Ta-ta-ta taa, ta-ta-ta taaa: three trumpets and a trombone, a drum and a cymbal."""
    score = (
        (0.00, 0.10, (G4, E4)),
        (0.12, 0.10, (G4, E4)),
        (0.24, 0.10, (G4, E4)),
        (0.36, 0.32, (C5, G4, E4, C4)),
        (0.72, 0.10, (C5, A4, F4)),
        (0.84, 0.10, (D5, B4, G4)),
        (0.96, 0.10, (E5, C5, G4)),
        (1.08, 0.90, (G5, E5, C5, C4)),
    )
    players = [
        (start + late, brass(note + sharp, length) * force * (0.55 if place else 1))
        for start, length, chord in score
        for place, note in enumerate(chord)
        for late, sharp, force in ((0, 0, 1), (0.007, 0.07, 0.45))
    ]
    drum = ring([(1, 1.6, 0.2), (1.5, 0.9, 0.14), (2, 0.6, 0.1)], 0.7, hertz(C4) / 2)
    cymbal = band(noise(1, seed=5), 3500, 9500) * np.exp(-times(1) / 0.22) * 0.7
    whole = mix(*players, (0.36, drum), (1.08, drum), (1.08, fade(cymbal, 0.004, 0.2)))
    return master(trim(room(whole, 0.9, -10)), -15, -2.5)


EFFECTS: dict[str, Callable[[], Audio]] = {
    "click": click,
    "rattle": rattle,
    "tick": tick,
    "go": go,
    "inked": inked,
    "fanfare": fanfare,
    **{f"tone-{seat}": partial(tone, note) for seat, note in enumerate(SEAT_NOTES, 1)},
}
