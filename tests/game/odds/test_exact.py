from fractions import Fraction
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.odds import (
    Curve,
    Odds,
    exact,
    games,
    odds_of,
    win_shares,
)
from beetle_kiosk.game.rules import Part, Rules
from beetle_kiosk.game.setup import Player, Setup

CLASSIC = load_rules("classic")


@pytest.mark.parametrize(
    ("name", "mean"),
    [
        ("classic", 44.252838),
        ("british", 44.252838),
        ("wings", 44.498122),
        ("cootie", 48.952417),
        ("head-first", 43.318324),
    ],
)
def test_known_means(name, mean):
    odds = odds_of(load_rules(name))
    for found in (odds.mean, odds.mean_exact, odds.curve.mean):
        assert float(found) == pytest.approx(mean, abs=5e-7)


def test_means_as_fractions():
    assert odds_of(CLASSIC).mean_exact == Fraction(176184353, 3981312)
    assert odds_of(load_rules("cootie")).mean_exact == Fraction(584684533, 11943936)


def test_classic_alone():
    odds = odds_of(CLASSIC)
    assert [odds.curve.percentile(each) for each in (50, 90, 95)] == [42, 62, 69]
    assert odds.still_needed((1, 1, 0, 0, 0, 0)) == pytest.approx(36.952417, abs=5e-7)
    assert odds.still_needed(CLASSIC.whole) == 0
    assert (odds.least, odds.perfect_orders) == (13, 33_264)
    assert round(1 / odds.perfect_chance) == 392_638
    assert odds.face_use[3] == pytest.approx(6 / (odds.mean / 6))


def test_classic_at_a_table():
    odds = odds_of(CLASSIC)
    assert odds.win_chances(1) == (1,)
    assert odds.win_chances(2) == pytest.approx((0.5114, 0.4886), abs=5e-5)
    assert odds.win_chances(4) == pytest.approx((0.2624, 0.2539, 0.2458, 0.2380), abs=5e-5)
    assert [round(odds.presses(n), 1) for n in (1, 2, 4, 6)] == [44.3, 73.2, 125.8, 175.1]
    assert round(odds.curve.quickest_of(4).mean) == 32


def test_extra_rolls_on_a_game_small_enough_to_do_by_hand():
    odds = odds_of(Rules("Coins", (Part("head", (1,), count=2),), sides=2, roll_again=True))
    # Turn t finishes with chance t / 2^(t+1), and the rival is still in with (t + 1) / 2^t.
    first = sum(t / 2 ** (t + 1) * (t + 1) / 2**t for t in range(1, 60))
    assert odds.win_chances(2) == pytest.approx((first, 1 - first))
    assert odds.curve.median == 3  # Exactly half of all games end by then.


def test_a_game_with_no_luck_in_it():
    odds = odds_of(Rules("Sure", (Part("leg", (1, 2), count=3),), sides=2))
    assert (odds.curve.chances, odds.win_chances(2), odds.presses(2)) == ((0, 0, 0, 1), (1, 0), 5)


def random_rules(seed):
    random = Random(seed)
    dice, sides = random.choice([(1, 4), (1, 6), (2, 3), (3, 2)])
    parts = []
    for name in "abcd"[: random.randint(2, 4)]:
        faces = random.sample(range(dice, dice * sides + 1), random.randint(1, 2))
        needs = tuple(part.name for part in parts if random.random() < 0.4)
        parts.append(Part(name, tuple(faces), random.randint(1, 3), random.randint(1, 2), needs))
    random.shuffle(parts)
    return Rules("Random", tuple(parts), dice=dice, sides=sides, roll_again=seed % 2 == 1)


def near(samples, expected):
    return abs(fmean(samples) - expected) <= 4 * stdev(samples) / sqrt(len(samples))


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.sweep(first=4)
def test_real_matches_agree(seed):
    rules, random, players = random_rules(seed), Random(seed), 1 + seed % 3
    setup = Setup(rules, tuple(Player(str(seat)) for seat in range(players)))
    rounds = []
    for _ in range(300):
        match = Match.begin(setup)
        while not match.round.winners:
            match = match.roll(tuple(random.randint(1, rules.sides) for _ in range(rules.dice)))
        rounds.append(match.round)
    assert near([len(each.rolls) for each in rounds], odds_of(rules).presses(players))
    for seat, chance in enumerate(odds_of(rules).win_chances(players)):
        assert near([float(each.winners == (seat,)) for each in rounds], chance)


@pytest.mark.parametrize("seed", range(20))
def test_simulation_agrees(seed):
    odds = odds_of(random_rules(seed))
    counts = list(islice(games(odds, Random(seed).randbytes), 9_000))
    played = Curve.of(counts)
    assert near(counts, odds.mean)
    assert max(abs(played.within(n) - odds.curve.within(n)) for n in range(200)) < 0.02
    assert win_shares(counts, 3) == pytest.approx(odds.win_chances(3), abs=0.035)
    assert odds.curve.mean == pytest.approx(float(odds.mean_exact))
    assert odds.curve.within(odds.least - 1) == 0
    assert odds.curve.chance(odds.least) == pytest.approx(float(odds.perfect_chance))


def test_simulated_dice_are_exactly_fair():
    every_value = iter([b"".join(value.to_bytes(2) for value in range(2**16))])
    odds = odds_of(Rules("One", (Part("body", (1,)),)))
    counts = []
    with pytest.raises(RuntimeError):
        counts.extend(games(odds, lambda _: next(every_value)))
    assert len(counts) == 2**16 // 6


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (Rules("Big", tuple(Part(f"p{n}", (n,), 3) for n in range(1, 13)), sides=12), "20,000"),
        (Rules("Long", (Part("leg", (3,), 40),), dice=3, sides=20), "320,000 rolls"),
    ],
    ids=["states", "rolls"],
)
def test_past_a_limit_it_refuses(rules, cause):
    with pytest.raises(BeetleError, match=cause):
        odds_of(rules)


def test_a_fraction_too_long_to_print_is_refused(monkeypatch):
    monkeypatch.setattr(exact, "MOST_DIGITS", 5)
    with pytest.raises(BeetleError, match="5 digits"):
        str(Odds(CLASSIC).mean_exact)
