"""A rule set explained in plain words."""

from functools import lru_cache
from itertools import groupby
from math import prod

from beetle_kiosk.game import words
from beetle_kiosk.game.rules import Part, Rules

SECONDS_A_ROLL = 2
QUICK_ODDS = 2500  # With more possible creatures than this, the odds would hold a screen up.


def explain(rules: Rules) -> list[str]:
    die = "die" if rules.dice == 1 else "dice"
    kind = die if rules.sides == 6 else f"{rules.sides}-sided {die}"
    throw = f"Roll one {kind}" if rules.dice == 1 else f"Roll {rules.dice} {kind} and add them up"
    lines = [f"{throw}, and draw the part for that number:"]
    faces = {part: words.listed(part.faces, "or") for part in rules.parts}
    width = max(map(len, faces.values()))
    in_order = sorted(rules.parts, key=lambda part: part.faces[0])
    lines += [f"  {faces[part]:>{width}}  {_part(part, rules)}" for part in in_order]
    used = [face for part in rules.parts for face in part.faces]
    if idle := [face for face in rules.faces if face not in used]:
        lines.append(f"A roll of {words.listed(idle, 'or')} draws nothing.")
    if len(used) > len(set(used)):
        lines.append("Where parts share a number, the first in the file that fits takes it.")
    if rules.roll_again:
        lines.append("A roll that draws a part earns another roll.")
    lines.append(
        f'The first to draw all {words.counted(rules.size, "piece")} shouts "{rules.shout}"'
    )
    return lines


def has_quick_odds(rules: Rules) -> bool:
    return prod(part.rolls + 1 for part in rules.parts) <= QUICK_ODDS


@lru_cache(maxsize=64)
def duration(rules: Rules, players: int | None) -> str:
    """A sentence on the rolls that a creature takes, and a round's minutes for these players."""
    from beetle_kiosk.game.odds import if_exact  # A game starts without it.

    if not (odds := if_exact(rules)):
        return "There are too many possibilities to work out how long it takes."
    rolls = f"About {words.counted(round(odds.mean), 'roll')} to finish"
    if players is None:
        return f"{rolls}."
    minutes = max(1, round(odds.presses(players) * SECONDS_A_ROLL / 60))
    table = words.counted(players, "player")
    return f"{rolls}, and {words.counted(minutes, 'minute')} a round for {table}."


def in_die_order(rules: Rules) -> list[Part]:
    return sorted(rules.parts, key=lambda part: part.faces)


def faces_label(part: Part) -> str:
    """The faces that draw a part, with three or more in a row as a range."""
    runs = groupby(enumerate(part.faces), lambda each: each[1] - each[0])
    faces = ([face for _, face in run] for _, run in runs)
    return ",".join(f"{run[0]}–{run[-1]}" if run[2:] else ",".join(map(str, run)) for run in faces)


def chart_lines(rules: Rules, singly: bool = False) -> list[tuple[Part, str, str]]:
    """Each part in the order of the die, with what to call it and what it waits for.

    With `singly`, a part that comes one piece at a time says so too.
    """
    by_name = {part.name: part for part in rules.parts}
    lines = []
    for part in in_die_order(rules):
        notes = [f"{part.per_roll} a roll"] * ((part.count if singly else part.per_roll) > 1)
        if part.needs:
            notes.append(
                f"after the {words.listed([words.called(by_name[need]) for need in part.needs])}"
            )
        label = words.pieces(part.count, part) if part.count > 1 else part.name.capitalize()
        lines.append((part, label, ", ".join(notes) or "to start"))
    return lines


def _part(part: Part, rules: Rules) -> str:
    said = f"the {part.name}" if part.count == 1 else words.pieces(part.count, part)
    if part.count > 1 and part.per_roll > 1:
        said += (
            ", all at one roll" if part.per_roll >= part.count else f", {part.per_roll} at a roll"
        )
    needs = [f"the {words.called(other)}" for other in rules.parts if other.name in part.needs]
    return f"{said}, after {words.listed(needs)}" if needs else said
