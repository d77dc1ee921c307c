"""The lesson's figures: the computer's games, a roll's chances, and the rules that can change."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import shake_128
from itertools import count, islice
from math import exp, log

from beetle_kiosk.game import odds, words
from beetle_kiosk.game.rules import Creature, Part, Rules
from beetle_kiosk.modes.classroom.lesson import Lesson

ROLLS_A_BATCH = 20_000
"""So few that a press never waits long, even on a Pi."""
FEWEST_A_BATCH = 10


def most_games(rules: Rules) -> int:
    return 10_000 if odds.if_exact(rules) else 1_000


def batch_size(rules: Rules, table: int) -> int:
    known = odds.if_exact(rules)
    return max(FEWEST_A_BATCH, int(ROLLS_A_BATCH / known.mean / table) if known else 0)


def batch(rules: Rules, table: int, seed: str) -> tuple[int, ...]:
    """One batch of the computer's games. The same seed always gives the same games."""
    pages = count()

    def noise(size: int) -> bytes:
        return shake_128(f"{seed} {next(pages)}".encode()).digest(size)

    known = odds.if_exact(rules)
    games = odds.games(known, noise) if known else _leaping(rules, seed)
    return tuple(min(islice(games, table)) for _ in range(batch_size(rules, table)))


def played_on(lesson: Lesson, games: tuple[int, ...]) -> tuple[int, ...]:
    """The lesson's computer games so far, and its next batch."""
    more = batch(lesson.rules, lesson.table, f"{lesson.seed} {lesson.runs} {len(games)}")
    return (games + more)[: most_games(lesson.rules)]


def _leaping(rules: Rules, seed: str) -> Iterator[int]:
    """Games too big or too long to chart, played by leaping over each run of wasted rolls."""
    throws = rules.sides**rules.dice
    for game in count():
        noise = memoryview(shake_128(f"{seed} {game}".encode()).digest(8 * rules.size)).cast("I")
        creature, rolls = rules.blank, 0
        for wait, pick in zip(noise[::2], noise[1::2], strict=True):
            if not (useful := _useful_throws(rules, creature)):
                break
            miss = 1 - len(useful) / throws
            rolls += 1 + (int(log((wait + 1) / 2**32) / log(miss)) if miss else 0)
            creature = rules.draw(creature, useful[pick % len(useful)]).creature
        yield rolls


def _useful_throws(rules: Rules, creature: Creature) -> list[int]:
    """Each useful face, once for every way of throwing it."""
    ways = odds.face_ways(rules.dice, rules.sides)
    return [face for face in rules.useful_faces(creature) for _ in range(ways[face])]


def useful_share(rules: Rules, creature: Creature) -> str:
    """The share of throws that are useful, as the class would count it: not cancelled down."""
    return f"{len(_useful_throws(rules, creature)):,} out of {rules.sides**rules.dice:,}"


def tally_chance(rules: Rules, face: int, count: int, rolls: int) -> float:
    """At most how likely fair dice are to stray so far from a face's share: Chernoff's bound."""
    share = odds.face_ways(rules.dice, rules.sides)[face] / rules.sides**rules.dice
    parts = (count, share), (rolls - count, 1 - share)
    return exp(sum(seen * log(rolls * due / seen) for seen, due in parts if seen))


def changes(rules: Rules) -> tuple[tuple[str, Rules], ...]:
    """The changes of rule that a class can try: each a sentence, and the rules that it makes."""
    found = []

    def offer(sentence: str, *changed: Part) -> None:
        by_name = {part.name: part for part in (*rules.parts, *changed)}
        found.append((sentence, replace(rules, parts=tuple(by_name.values()))))

    many = max(rules.parts, key=lambda part: part.count)
    if many.per_roll < many.count:
        sentence = f"One roll draws all {words.pieces(many.count, many)}"
        offer(sentence, replace(many, per_roll=many.count))
    if min(many.per_roll, many.count) > 1:
        offer(f"One roll draws only one {many.name}", replace(many, per_roll=1))
    if any(part.needs for part in rules.parts):
        offer("Any part may come first", *(replace(part, needs=()) for part in rules.parts))
    first = rules.parts[0]
    if others := [part for part in rules.parts if part.faces != first.faces]:
        other = max(others, key=lambda part: part.faces[-1])
        sentence = (
            f"Swap numbers: {words.listed(other.faces, 'or')} for the {words.called(first)},"
            f" {words.listed(first.faces, 'or')} for the {words.called(other)}"
        )
        offer(sentence, replace(first, faces=other.faces), replace(other, faces=first.faces))
    dice = "The die has" if rules.dice == 1 else "The dice have"
    sentence = f"{dice} {rules.sides + 2} sides, and the new numbers draw nothing"
    return (*found, (sentence, replace(rules, sides=rules.sides + 2)))
