"""A slide's prompt and keys. Under a finger the keys are buttons, with a number pad."""

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.buttons import ARROWS, RUB_OUT, arrow, button_face, put_button
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.palette import CARD, FADED, GOLD, INK, RED
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import HEADING, PLAIN, STRONG, width
from beetle_kiosk.engine.actions import BIG, InputAction
from beetle_kiosk.modes.classroom.scenes import SheetList, Slide

_TALL_PAD = ("123", "456", "789", "-0u", "<+")
_FLAT_PAD = ("12345-<", "67890u+")
"""< rubs out, and + adds."""


def put_controls(scene: Slide, region: Region, wide: bool) -> Box:
    """Put the prompt and the keys, and return the room that is left for the slide."""
    unit, ground, touch = region.unit, region.felt, region.look.touch
    lines = 1 if wide or (touch and _fit_in_a_row(scene, region)) else 2
    high = lines * max(region.finger, round(36 * unit)) if touch else (30 if wide else 62) * unit
    keys, rest = region.box.cut_bottom(high * bool(scene.keys))
    prompt, page = rest.cut_bottom(max(30, (44 if wide else 56 if touch else 76) * unit))
    region.put(prompt, _prompt, scene.prompt, scene.typed, scene.alert, unit, ground=ground)
    if touch and scene.keys:
        region.fill(keys, ground)
        _put_buttons(region, keys, scene.keys, lines)
    else:
        region.put(keys, _keys, scene.keys, lines, unit, ground=ground)
    pad = touch and scene.takes_text and not isinstance(scene.body, SheetList)  # Those are tapped.
    return _put_pad(scene, region, page, wide) if pad else page


def _fit_in_a_row(scene: Slide, region: Region) -> bool:
    others = sum(each.hint not in ARROWS for each in scene.keys)
    return region.box.w >= (2 * 1.3 + others * 1.4) * region.finger


def _put_buttons(region: Region, box: Box, keys: tuple[InputAction, ...], lines: int) -> None:
    """Put a finger's buttons. Back and next keep their corners, so that tapping on is safe."""
    size, cells = 16 * region.unit, []
    turners, middle = box.cut_bottom(box.h / lines)
    side = max(region.finger, min(7 * size, box.w / 6 * lines))
    for hint, cut in (("←", turners.cut_left), ("→", turners.cut_right)):
        cells += [(cut(side)[0], each) for each in keys if each.hint == hint]
    others = [each for each in keys if each.hint not in ARROWS]
    room = middle if lines > 1 else turners.inset(side, 0)
    wants = [(width(each.label, HEADING, 1) + 4.6) * size - region.finger for each in others]
    share = min(1, (room.w - region.finger * len(wants)) / sum(wants))
    widths = [region.finger + int(want * share) for want in wants]
    cells += zip(room.middle(sum(widths), room.h).columns(*widths), others, strict=True)
    for cell, each in cells:
        region.put(cell, _button, each, size, region.unit, ground=region.felt)
        region.target(cell, each.name)


def _button(canvas: Canvas, action: InputAction, size: float, unit: float) -> None:
    """A button, with its key beside it if that is one letter or an arrow."""
    main = action.name == BIG
    room, ink = button_face(canvas, unit, RED if main else CARD), CARD if main else INK
    if len(action.hint) == 1 and room.w > (width(action.label, HEADING, 1) + 2.4) * size:
        room = room.middle((width(action.label, HEADING, 1) + 2.2) * size, room.h)
        cap, room = (room.cut_right if action.hint == "→" else room.cut_left)(size * 1.5)
        if way := ARROWS.get(action.hint):
            arrow(canvas, cap, way, size * 0.4, ink)
        else:
            canvas.panel(cap := cap.middle(size * 1.25, size * 1.25), CARD, FADED, 1, size / 4)
            canvas.text(cap, action.hint, STRONG, size * 0.8, FADED)
    canvas.text(room, action.label, HEADING, size, ink, lines=2)


def _put_pad(scene: Slide, region: Region, page: Box, wide: bool) -> Box:
    unit, ground = region.unit, region.felt
    side, rows = max(region.finger, round(44 * unit)), _TALL_PAD if wide else _FLAT_PAD
    strip, rest = (
        page.cut_right(3 * side + 2 * round(4 * unit))
        if wide
        else page.cut_bottom(2 * side + 6 * unit)
    )
    region.fill(strip, ground)
    pad = strip.cut_bottom(len(rows) * max(side, 50 * unit * wide))[0].inset(4 * unit, 0)
    keys = {each.text: (each.name, each.label) for each in scene.actions if each.text}
    keys |= {"<": ("undo", RUB_OUT), "+": ("add", "Enter")}
    for line, row in zip(pad.grid(len(rows), 1), rows, strict=True):
        shares = [2 if key == "+" and wide else 1 for key in row]
        for cell, key in zip(line.columns(*shares), row, strict=True):
            if key in keys:
                put_button(region, cell, *keys[key], ground, main=key == "+")
    return rest


def _prompt(canvas: Canvas, prompt: str, typed: str | None, alert: bool, unit: float) -> None:
    room, ink = canvas.box.inset(10 * unit, 3 * unit), canvas.medium.on_felt
    if typed is not None:
        field, room = room.cut_right(120 * unit)
        _field(canvas, field.middle(field.w, 36 * unit), typed, unit)
        room = room.cut_right(8 * unit)[1]
    if alert:
        canvas.plate(room, RED, 6 * unit)
        room, ink = room.inset(6 * unit, 1), CARD
    canvas.text(room, prompt, HEADING, 23 * unit, ink, lines=2)


def _field(canvas: Canvas, box: Box, typed: str, unit: float) -> None:
    canvas.panel(box, CARD, GOLD, 2 * unit, 6 * unit)
    room = box.inset(10 * unit, 2 * unit)
    typed = f"…{typed[-7:]}" if len(typed) > 8 else typed
    end = canvas.text(room, typed, HEADING, 27 * unit, INK, "left").right if typed else room.x
    caret = Box(round(end + 3 * unit), room.y, max(1, round(2 * unit)), room.h)
    canvas.fill(caret.inset(0, 4 * unit), RED)


def _keys(canvas: Canvas, keys: tuple[InputAction, ...], lines: int, unit: float) -> None:
    box, across = canvas.box.inset(6 * unit, 2 * unit), -(-len(keys) // lines)
    rows = [keys[start : start + across] for start in range(0, len(keys), across)]
    for row, hints in zip(box.rows(*[1] * len(rows)), rows, strict=True):
        # In ems: the cap, and then its meaning.
        ems = [(_cap(each.hint), width(each.label, PLAIN, 1) + 1.7) for each in hints]
        size = min(max(12, 15 * unit), row.w / sum(map(sum, ems)))
        shares = [share for pair in ems for share in pair]
        cells = row.middle(sum(shares) * size, 22 * unit).columns(*shares)
        for each, cap, words in zip(hints, cells[::2], cells[1::2], strict=True):
            _keycap(canvas, cap, each.hint, size)
            ink = canvas.medium.gilt
            canvas.text(words.cut_left(size * 0.4)[1], each.label, PLAIN, size, ink, "left")


def _cap(key: str) -> float:
    return 1.6 if len(key) == 1 else width(key, STRONG, 0.9) + 1.2


def _keycap(canvas: Canvas, box: Box, key: str, size: float) -> None:
    canvas.panel(box, CARD, GOLD, size / 14, size / 4)
    if way := ARROWS.get(key):
        arrow(canvas, box, way, size * 0.36, INK)
    else:
        canvas.text(box.inset(1), key, STRONG, size * 0.9, INK)
