"""The museum exhibit: one visitor, one button, one creature, and nobody in charge."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from beetle_kiosk.engine.mode import Mode, ModeCode

if TYPE_CHECKING:
    from beetle_kiosk.engine.plan import Content, KioskPlan


def _defaults(given: Mapping[str, Any]) -> dict[str, Any]:
    """The exhibit's defaults. Even a key has a cool-down, so that the picture cannot flash."""
    return {"rules": "quick", "cooldown": None if given.get("screen") == "terminal" else 0.5}


def _read_content(plan: "KioskPlan") -> "Content":
    from beetle_kiosk.modes.exhibit.gallery_file import read_gallery

    return read_gallery(plan.settings, plan.rule_sets)


def _load() -> ModeCode:
    from beetle_kiosk.drawing.region import Drawer
    from beetle_kiosk.modes.exhibit import flow, scenes
    from beetle_kiosk.modes.exhibit.drawing import building, finish, invitation, label, placing

    return ModeCode(
        flow.start,
        {
            scenes.Invitation: Drawer(
                invitation.lay_out, invitation.motion, building.prewarm, invitation.loop
            ),
            scenes.Growing: Drawer(building.lay_out, building.motion, finish.prewarm),
            scenes.StillThere: Drawer(building.lay_out_warning),
            scenes.Grown: Drawer(finish.lay_out, finish.motion, loop=finish.loop),
            scenes.SpecimenLabel: Drawer(label.lay_out),
            scenes.Placing: Drawer(placing.lay_out),
        },
    )


MODE = Mode("exhibit", _load, _defaults, unattended=True, read_content=_read_content)
