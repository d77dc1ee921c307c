"""Draw "Player 2" in place of a name that no font here can draw.

Only the picture changes. The stored match, the terminal and the host all have the real name.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from beetle_kiosk.drawing.fonts import COMMON, can_draw, drawable
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.game.round import Roll
from beetle_kiosk.game.rules import Rules


def with_stand_ins(scene: Scene) -> Scene:
    """The scene with each such name replaced, on its card and in every sentence."""
    seats = scene.seat_numbers()
    if COMMON.issuperset("".join(seats)):
        return scene
    labels = _labels(seats)
    if all(name == label for name, label in labels.items()):
        return scene
    # Every name is matched, longest first, since one may hold another: "Mia 🦄" and "🦄".
    pattern = re.compile("|".join(map(re.escape, sorted(seats, key=len, reverse=True))))
    changed: Scene = _reworded(scene, lambda text: pattern.sub(lambda at: labels[at[0]], text))
    return changed


def _labels(seats: dict[str, int]) -> dict[str, str]:
    """What is drawn for each name. Two that differ only by a lost emoji get their numbers."""
    drawn = {
        name: " ".join(drawable(name).split()) if can_draw(name) else f"Player {seat}"
        for name, seat in seats.items()
    }
    uses = Counter(drawn.values())
    return {
        name: f"{label} ({seats[name]})" if uses[label] > 1 and label != name else label
        for name, label in drawn.items()
    }


def _reworded(value: Any, reword: Callable[[str], str]) -> Any:
    """A frozen value with all its strings reworded. What does not change is shared."""
    if isinstance(value, str):
        return reword(value)
    if isinstance(value, Roll | Rules):  # Most of a match, and they name nobody.
        return value
    if type(value) is tuple:
        items = tuple(_reworded(each, reword) for each in value)
        return value if items == value else items
    if is_dataclass(value) and not isinstance(value, type):
        old = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
        new = {name: _reworded(each, reword) for name, each in old.items()}
        return value if new == old else replace(value, **new)
    return value
