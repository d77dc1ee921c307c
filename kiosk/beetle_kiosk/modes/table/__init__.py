"""A match at a table."""

from beetle_kiosk.engine.mode import Mode, ModeCode


def _load() -> ModeCode:
    from beetle_kiosk.drawing.region import Drawer
    from beetle_kiosk.modes.table import flow, scenes
    from beetle_kiosk.modes.table.drawing import joining, offers, playing, won

    return ModeCode(
        flow.start,
        {
            scenes.Joining: Drawer(joining.lay_out, prewarm=joining.prewarm, loop=joining.loop),
            scenes.Games: Drawer(offers.lay_out_games),
            scenes.Playing: Drawer(playing.lay_out, playing.motion, won.prewarm),
            scenes.Won: Drawer(won.lay_out, won.motion, loop=won.loop),
        },
    )


MODE = Mode("table", _load)
