"""The probability lesson, for a teacher with a projector."""

from beetle_kiosk.engine.mode import Mode, ModeCode


def _load() -> ModeCode:
    from beetle_kiosk.drawing.region import Drawer
    from beetle_kiosk.modes.classroom import flow, pupils, scenes
    from beetle_kiosk.modes.classroom.drawing import slide

    return ModeCode(flow.start, {scenes.Slide: Drawer(slide.lay_out)}, pupils.page)


MODE = Mode("classroom", _load, afresh="New lesson")
