"""A kiosk on one table of a Beetle Drive."""

from beetle_kiosk.engine.mode import Mode, ModeCode


def _load() -> ModeCode:
    from beetle_kiosk.modes import table
    from beetle_kiosk.modes.drive_table import drawing, flow

    return ModeCode(flow.start, {**table.MODE.code.drawing, **drawing.DRAWING})


MODE = Mode("table", _load, joins_drive=True)
