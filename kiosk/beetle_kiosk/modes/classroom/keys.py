"""The actions that a slide offers. Those with a hint are shown along the bottom."""

from collections.abc import Mapping
from dataclasses import replace

from beetle_kiosk.engine.actions import ROLL, InputAction, typing
from beetle_kiosk.engine.plan import Equipment
from beetle_kiosk.modes.classroom.entries import RESULT_PAGES, TYPING_PAGES
from beetle_kiosk.modes.classroom.lesson import Lesson


def actions(
    lesson: Lesson, equipment: Equipment, commands: Mapping[str, str], typed: str | None, calm: bool
) -> tuple[InputAction, ...]:
    """A slide's actions. `commands` are by letter, and show alone while it is not `calm`."""
    page, numbers = lesson.page, lesson.page in TYPING_PAGES

    def key(name: str, keys: tuple[str, ...], cap: str, word: str, shown: bool) -> InputAction:
        hint = (word if equipment.by_line else cap) * (shown and equipment.keyboard)
        return InputAction(name, name, keys, hint=hint, repeats=name == "undo" and bool(typed))

    found = [
        key("back", ("left", "up", "pageup"), "←", "left", calm and page != "guess"),
        key("next", ("right", "down", "pagedown"), "→", "right", calm and page != "review"),
        *[key("undo", ("backspace",), "Backspace", "undo", calm)] * numbers,
        *(key(name, (cap.lower(),), cap, cap, True) for cap, name in commands.items()),
    ]
    if page == "build" and not lesson.match.winners and equipment.pointer:
        found += [replace(ROLL, label="roll", hint="Space")]
    if numbers:
        found += [typing(each, each, each) for each in "1234567890-"]
        found += [typing("u", "U", "u")] * (page in RESULT_PAGES)
        found += [InputAction("add", "Enter", () if typed is None else ("enter", "tab"))]
    return tuple(found)
